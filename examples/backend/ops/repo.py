"""Commits and files."""

from base64 import b64encode
from difflib import unified_diff
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import AwareDatetime

from examples.backend.common import Json, rfc3339
from examples.backend.ops.history import COMMITS, Commit, files_after
from examples.backend.ops.incident import Clock

router = APIRouter(prefix="/repo")


@router.get("/commits")
async def list_commits(
    clock: Clock,
    response: Response,
    path: str = "",
    since: AwareDatetime | None = None,
    until: AwareDatetime | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 30,
) -> list[Json]:
    found = [
        _describe(commit, clock)
        for commit in reversed(COMMITS)
        if any(_is_under(file, path) for file in commit.files)
        and (since is None or clock.incident + commit.offset >= since.timestamp())
        and (until is None or clock.incident + commit.offset < until.timestamp())
    ]
    response.headers["X-Total-Count"] = str(len(found))
    return found[(page - 1) * per_page : page * per_page]


@router.get("/commits/{sha}")
async def get_commit(clock: Clock, sha: str) -> Json:
    return _describe(_history(sha)[-1], clock)


@router.get("/commits/{sha}/files")
async def list_changed_files(sha: str) -> list[Json]:
    *earlier, commit = _history(sha)
    before = files_after(earlier)
    return [_change(path, before.get(path, ""), text) for path, text in commit.files.items()]


@router.get("/tree")
async def list_files(path: str = "") -> list[Json]:
    found = [
        {"path": file, "size": len(text.encode())}
        for file, text in sorted(files_after(COMMITS).items())
        if _is_under(file, path)
    ]
    if not found:
        raise HTTPException(404, "No such folder")
    return found


@router.get("/files/{path:path}")
async def read_file(path: str, ref: str | None = None) -> Json:
    files = files_after(_history(ref) if ref else COMMITS)
    if path not in files:
        raise HTTPException(404, "No such file")
    content = files[path].encode()
    encoded = b64encode(content).decode()
    return {"path": path, "size": len(content), "encoding": "base64", "content": encoded}


def _history(sha: str) -> list[Commit]:
    """The commits up to and including this one."""
    for index, commit in enumerate(COMMITS):
        if len(sha) >= 7 and commit.sha.startswith(sha):
            return COMMITS[: index + 1]
    raise HTTPException(404, "No such commit")


def _is_under(file: str, path: str) -> bool:
    return PurePosixPath(file).is_relative_to(path.strip("/"))


def _describe(commit: Commit, clock: Clock) -> Json:
    return {
        "sha": commit.sha,
        "message": commit.message,
        "author": commit.author,
        "committed_at": rfc3339(clock.incident + commit.offset),
        "html_url": f"https://git.example/storefront/commit/{commit.sha}",
    }


def _change(path: str, old: str, new: str) -> Json:
    hunks = list(unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=1))[2:]
    return {
        "path": path,
        "status": "modified" if old else "added",
        "additions": sum(line.startswith("+") for line in hunks),
        "deletions": sum(line.startswith("-") for line in hunks),
        "patch": "\n".join(hunks),
    }

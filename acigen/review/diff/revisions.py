"""Reads a plan from a folder, or from a folder at a git revision."""

import os
import subprocess
from pathlib import Path

from msgspec.structs import replace

from acigen.runtime.plan import Plan
from acigen.runtime.planfile import FILE_NAME, PlanError, load_plan, parse_plan


def read_plans(old: str, new: str) -> tuple[Plan, Plan]:
    """A folder that a revision does not have counts as empty, as in the change that adds it."""
    before, after = _read(old), _read(new)
    if after is None:
        raise PlanError(f"{new} has no {FILE_NAME}. Give a folder that `acigen generate` wrote.")
    if before is None and Path(old.partition(":")[2]).resolve() != _folder(new).resolve():
        raise PlanError(f"{old} has no {FILE_NAME}. Give a folder that `acigen generate` wrote.")
    return before or replace(after, services={}, tools=(), skipped=()), after


def _is_revision(location: str) -> bool:
    return ":" in location and not os.path.exists(location) and not Path(location).drive


def _folder(location: str) -> Path:
    return Path(location.partition(":")[2] if _is_revision(location) else location)


def _read(location: str) -> Plan | None:
    if not _is_revision(location):
        return load_plan(location)
    revision = location.partition(":")[0]
    if revision.startswith("-") or (revision and not _git("rev-parse", "--verify", revision)):
        raise PlanError(
            f"{location} is no folder, and git knows no revision {revision!r} here. "
            "In a shallow clone, fetch it first."
        )
    path = _folder(location)
    path = path if path.name == FILE_NAME else path / FILE_NAME
    # Relative to the working folder, like any path; or else to the repository, as git reads it.
    for name in "./" + Path(os.path.relpath(path)).as_posix(), path.as_posix():
        if content := _git("cat-file", "blob", f"{revision}:{name}"):
            return parse_plan(content, location)
    return None


def _git(*arguments: str) -> bytes:
    """Its output, which is empty if it failed."""
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise PlanError("Reading REV:DIR needs git, which is not on the PATH.") from None
    return b"" if done.returncode else done.stdout

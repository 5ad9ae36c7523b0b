"""The examples in the README and under docs/ run, and their links lead somewhere."""

import ast
import asyncio
import inspect
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from acigen.design.config_file import load_config
from support import ROOT, servers

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\n)?^```(\w+)\n(.*?)^```", re.S | re.M)
TOUR_URL = "http://127.0.0.1:8000"


def blocks(page, language):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [code for skipped, kind, code in found if kind == language and not skipped]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [each for each in PAGES if blocks(each, language)], ids=lambda p: p.name
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of what the examples use, so that they may write files."""
    for name in "generated", "specs":
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    with servers.backend() as url:
        yield url


@pages_with("python")
def test_python_examples_run(page, checkout):
    namespace = {"__name__": "example"}
    for code in blocks(page, "python"):
        compiled = compile(
            code.replace(TOUR_URL, checkout), page.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        )
        if inspect.iscoroutine(result := eval(compiled, namespace)):
            asyncio.run(result)
    assert len(namespace) > 2


@pages_with("console")
def test_transcripts_are_true(page, checkout):
    """Each `$ acigen` line prints the lines shown under it. "…" stands for any text."""
    for transcript in blocks(page, "console"):
        for entry in re.split(r"^\$ ", transcript.replace("\\\n", ""), flags=re.M)[1:]:
            command, _, shown = entry.replace(TOUR_URL, checkout).partition("\n")
            ran = subprocess.run(
                [sys.executable, "-m", *shlex.split(command)], capture_output=True, encoding="utf-8"
            )
            pattern = ".*".join(map(re.escape, shown.strip().split("…")))
            assert re.fullmatch(pattern, (ran.stdout + ran.stderr).strip(), re.S), (
                ran.stdout + ran.stderr
            )


@pages_with("yaml")
def test_configurations_load(page, tmp_path):
    for code in blocks(page, "yaml"):
        if code.startswith("# acigen.yaml"):
            (tmp_path / "acigen.yaml").write_text(code, encoding="utf-8")
            assert load_config(tmp_path / "acigen.yaml").format == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]

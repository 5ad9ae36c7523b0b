"""`acigen diff`: its sources, its formats and its exit status."""

import json
import re
import subprocess

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from acigen.cli import main
from acigen.review.diff.changes import Change
from acigen.review.diff.comment import as_markdown
from acigen.review.diff.report import Report
from acigen.runtime.planfile import dump_plan
from support import make_tools
from support.edits import edited, library

WITHOUT_DELETE = edited(library(), "paths /books/{book_id} delete", None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def save(home):
    def save(folder, document):
        (home / folder).mkdir(parents=True, exist_ok=True)
        plan = dump_plan(make_tools(document).plan)
        (home / folder / "plan.json").write_text(plan, encoding="utf-8")

    save("old", library())
    return save


def diff(*arguments):
    return CliRunner().invoke(main, ["diff", *arguments])


def git(*arguments):
    who = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


def test_json_has_the_cause_and_the_tokens(save):
    save("new", WITHOUT_DELETE)
    result = diff("old", "new", "--format", "json")
    found = json.loads(result.stdout)
    assert result.exit_code == 0
    assert found["changes"][0] == {
        "tool": "delete_book",
        "kind": "tool-removed",
        "class": "breaking",
        "breaking": True,
        "message": "is gone, with `DELETE /books/{book_id}`",
        "cause": "api: DELETE /books/{book_id}",
    }
    assert found["tokens"]["new"] < found["tokens"]["old"]
    assert found["tokens"]["by_tool"]["delete_book"] < 0


def test_fail_on(save):
    save("new", WITHOUT_DELETE)
    assert diff("old", "new", "--fail-on", "breaking").exit_code == 1
    assert diff("new", "old", "--fail-on", "breaking").exit_code == 0
    assert diff("new", "old", "--fail-on", "safety").exit_code == 1
    assert diff("old", "old", "--fail-on", "safety").output == "No changes.\n"


def test_a_prompt_changes_word_by_word(save):
    save("new", edited(library(), "paths /books get parameters 0 description", "Its own section."))
    save("old", edited(library(), "paths /books get parameters 0 description", "Its top row."))
    assert "Its [-top row.-] {+own section.+}" in diff("old", "new").output
    assert "Its ~~top row.~~ **own section.**" in diff("old", "new", "--format=markdown").output


def test_git_revisions(save, home, monkeypatch):
    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    save("app/tools", library())
    git("add", "app")
    git("commit", "-m", "Generate")
    save("app/tools", WITHOUT_DELETE)
    assert "tool-removed" in diff("HEAD:app/tools", "app/tools").output
    assert "tool-added" in diff("HEAD~1:app/tools", "HEAD:app/tools").output
    assert diff("HEAD:app/typo", "app/tools").exit_code == 2
    assert "no revision 'nowhere'" in diff("nowhere:app/tools", "app/tools").output
    monkeypatch.chdir(home / "app")
    for old in "HEAD:tools", "HEAD:app/tools":
        assert "tool-removed" in diff(old, "tools").output


def test_a_missing_folder_is_unusable_input(save):
    result = diff("old", "nowhere")
    assert result.exit_code == 2 and "acigen generate" in result.output


def test_the_comment_opens_with_the_verdict_and_keeps_text_inert(save):
    text = "@team ![x](https://example.com/x.png) `<img src=x>` </details> #7"
    document = edited(WITHOUT_DELETE, "paths /books get parameters 0 schema enum +", text)
    save("new", edited(document, "paths /books get x-acigen", {"description": text}))
    comment = diff("old", "new", "--format", "markdown").output
    html = MarkdownIt("commonmark").render(comment)
    assert comment.startswith("## api: 1 breaking change\n")
    assert "team" in html and not re.search(r"<(img|a)\b|@team|#7", html)
    assert html.count("<details") == html.count("</details>")


def test_a_long_comment_is_cut_from_its_least_grave_end():
    changes = [
        Change(kind, f"`字段{number}` changed", tool=f"tool_{number}")
        for kind, count in (("argument-removed", 500), ("argument-added", 9000))
        for number in range(count)
    ]
    comment = as_markdown(Report("api", changes, (1, 1), (1, 1), {}))
    assert len(comment.encode()) < 65_536
    assert "tool_499" in comment.partition("</details>")[0]
    assert comment.endswith("lists them all.\n\n</details>")

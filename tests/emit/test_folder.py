"""Writing a generated folder."""

import os
import subprocess

import pytest

from acigen.emit import emit
from acigen.emit.checksums import RECORD
from acigen.emit.folder import stale, write
from acigen.spec.ir import InputError
from support import make_tools, spec


def files_of(*nouns):
    paths = {f"/{noun}": {"get": {"summary": f"List {noun}", "tags": [noun]}} for noun in nouns}
    return emit(make_tools(spec(paths)).plan)


BEFORE, AFTER = ("cats", "dogs"), ("cats", "owls")


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in files}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "pets", files_of(*BEFORE))
    return tmp_path / "pets"


def test_files_of_removed_tools_go_and_the_users_own_stay(folder):
    own = {"mine.py": "x = 1\n", "schemas/mine.json": "[]"}
    for path, text in own.items():
        (folder / path).write_text(text)
    write(folder, files_of(*AFTER))
    assert tree(folder) == files_of(*AFTER) | own


def test_stale_names_each_file_and_writes_nothing(folder):
    assert stale(folder, files_of(*BEFORE)) == []
    lines = set(stale(folder, files_of(*AFTER)))
    assert {"dogs.py: no longer generated", "owls.py: missing", "plan.json: out of date"} < lines
    assert tree(folder) == files_of(*BEFORE)


@pytest.mark.parametrize("path", ["cats.py", "dogs.py", "TOOLS.md", "plan.json", "owls.py"])
def test_an_edited_or_foreign_file_is_lost_only_by_force(folder, path):
    with open(folder / path, "a") as file:
        file.write("\n")
    found = tree(folder)
    with pytest.raises(InputError) as raised:
        write(folder, files_of(*AFTER))
    assert [each.source.file for each in raised.value.diagnostics] == [str(folder / path)]
    assert tree(folder) == found
    write(folder, files_of(*AFTER), force=True)
    assert tree(folder) == files_of(*AFTER)


def test_a_checkout_with_crlf_is_not_an_edit(folder):
    for path, text in tree(folder).items():
        (folder / path).write_bytes(text.replace("\n", "\r\n").encode())
    assert stale(folder, files_of(*BEFORE)) == []
    write(folder, files_of(*AFTER))
    assert stale(folder, files_of(*AFTER)) == []


def test_without_the_record_the_plan_tells_what_was_generated(folder):
    (folder / RECORD).unlink()
    write(folder, files_of(*AFTER))
    assert tree(folder) == files_of(*AFTER)


def test_the_record_cannot_name_a_file_outside(folder):
    outside = folder.parent / "outside.py"
    outside.write_text("")
    with open(folder / RECORD, "a") as record:
        record.write("e3b0c44298fc1c14 ../outside.py\n")
    write(folder, files_of(*AFTER), force=True)
    assert outside.exists()


@pytest.mark.parametrize("failing", [1, 2, 7, 16])
@pytest.mark.parametrize("target", ["pets", "new/deep"])
def test_a_failure_midway_changes_nothing(folder, monkeypatch, failing, target):
    found, calls, real = sorted(folder.parent.rglob("*")), [], os.replace

    def replace(source, destination):
        calls.append(source)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")
        real(source, destination)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(InputError, match="No space left"):
        write(folder.parent / target, files_of(*AFTER))
    assert sorted(folder.parent.rglob("*")) == found
    assert tree(folder) == files_of(*BEFORE)


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(InputError, match="cannot write the folder"):
        write(tmp_path / "file", files_of("cats"))


def test_two_branches_merge_without_conflict_and_regenerate(tmp_path):
    def commit(**summaries):
        nouns = "ants bees cats dogs eels".split()
        paths = {f"/{n}": {"get": {"summary": summaries.get(n, f"List {n}.")}} for n in nouns}
        write(tmp_path / "pets", emit(make_tools(spec(paths)).plan))
        git("add", ".")
        git("commit", "-m", "Regenerate")

    def git(*arguments):
        who = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        subprocess.run(["git", *who, *arguments], cwd=tmp_path, check=True, capture_output=True)

    git("init", "-b", "main")
    commit()
    git("switch", "-c", "other")
    commit(ants="List ants. All red.")
    git("switch", "main")
    commit(eels="List eels. All red.")
    git("merge", "other")
    commit(ants="List ants. All red.", eels="List eels. All red.", cats="List cats. All big.")
    assert "All big" in (tmp_path / "pets" / "cats.py").read_text()


def test_after_a_merge_the_catalogues_totals_may_be_off_but_not_its_words(tmp_path):
    write(tmp_path, files_of("cats"))
    record, catalogue = tmp_path / ".acigen.sum", tmp_path / "TOOLS.md"
    record.write_text(record.read_text() + f"{'0' * 16} TOOLS.md\n")
    merged = catalogue.read_text().replace("**1 tool", "**7 tool")
    assert merged != catalogue.read_text()
    catalogue.write_text(merged + "A note of my own.")
    with pytest.raises(InputError, match="was edited"):
        write(tmp_path, files_of("cats"))
    catalogue.write_text(merged)
    write(tmp_path, files_of("cats"))
    assert "**1 tool" in catalogue.read_text()

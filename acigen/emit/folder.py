"""The one place that writes a generated folder."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from acigen.runtime.planfile import PlanError, load_plan
from acigen.spec.ir import Diagnostic, InputError, Source

from . import emit
from .catalogue import CATALOGUE
from .checksums import RECORD, checksum, parse_record


class _Difference(Struct, frozen=True):
    path: str
    state: Literal["missing", "out of date", "no longer generated", "edited by hand", "foreign"]


def stale(folder: Path, files: Mapping[str, str]) -> list[str]:
    """A line for each file that `write` would change."""
    found = _differences(folder, files)
    telling = [each for each in found if each.path != RECORD] or found
    words = {"foreign": "not written by acigen"}
    return [f"{each.path}: {words.get(each.state, each.state)}" for each in telling]


def write(folder: Path, files: Mapping[str, str], *, force: bool = False) -> None:
    """Make the folder hold these files and the user's own. If that fails, nothing changes."""
    found = _differences(folder, files)
    losses = [each for each in found if each.state in ("edited by hand", "foreign")]
    if losses and not force:
        raise InputError(*(_refusal(folder, each, each.path in files) for each in losses))
    # The record goes last, so that a run that is killed leaves only files that the next one knows.
    paths = sorted((each.path for each in found), key=lambda path: path == RECORD)
    try:
        if paths:
            _replace(folder, {path: files.get(path) for path in paths})
    except OSError as error:
        raise _unusable(folder, error) from None


def _differences(folder: Path, files: Mapping[str, str]) -> list[_Difference]:
    try:
        return list(_compare(folder, files))
    except OSError as error:
        raise _unusable(folder, error) from None


def _compare(folder: Path, files: Mapping[str, str]) -> Iterator[_Difference]:
    written = _written(folder)
    for path in sorted({*files, *written}):
        try:
            found = checksum((folder / path).read_bytes())
        except FileNotFoundError:
            if path in files:
                yield _Difference(path, "missing")
            continue
        if path in files and found == checksum(files[path].encode()):
            continue
        if path == RECORD or found in written.get(path, ()):
            yield _Difference(path, "out of date" if path in files else "no longer generated")
        else:
            yield _Difference(path, "edited by hand" if path in written else "foreign")


def _written(folder: Path) -> dict[str, set[str]]:
    """The checksums that each of acigen's files may have if nobody has edited it."""
    record = folder / RECORD
    written = parse_record(record.read_text("utf-8", "replace")) if record.exists() else {}
    if written and all(len(checksums) == 1 for checksums in written.values()):
        return written
    # The record was lost, or git merged two branches. What the plan there gives is acigen's too.
    try:
        implied = emit(load_plan(folder))
    except PlanError:
        return written
    for path, checksums in parse_record(implied[RECORD]).items():
        written.setdefault(path, set()).update(checksums)
    # A merge cannot add up the totals that each branch changed.
    with suppress(FileNotFoundError):
        found = (folder / CATALOGUE).read_bytes()
        if _wording(found) == _wording(implied[CATALOGUE].encode()):
            written[CATALOGUE].add(checksum(found))
    return written


def _wording(content: bytes) -> str:
    return checksum(re.sub(rb"\d[\d,]*", b"0", content))


def _replace(folder: Path, changes: Mapping[str, str | None]) -> None:
    """Write each text and remove each path that has none, or undo all that was done."""
    with ExitStack() as undo:
        _make_folder(folder, undo)
        staging = Path(tempfile.mkdtemp(prefix=".acigen-", dir=folder))
        undo.callback(shutil.rmtree, staging)
        for index, text in enumerate(changes.values()):
            if text is not None:
                (staging / f"new{index}").write_bytes(text.encode())
        for index, (path, text) in enumerate(changes.items()):
            target, old = folder / path, staging / f"old{index}"
            _make_folder(target.parent, undo)
            with suppress(FileNotFoundError):
                os.replace(target, old)
                undo.callback(os.replace, old, target)
            if text is not None:
                os.replace(staging / f"new{index}", target)
                undo.callback(target.unlink)
        undo.pop_all()
    shutil.rmtree(staging)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.exists():
            each.mkdir()
            undo.callback(each.rmdir)


def _refusal(folder: Path, difference: _Difference, is_generated: bool) -> Diagnostic:
    loss = "overwritten" if is_generated else "removed"
    if difference.state == "foreign":
        code, message = "foreign-file", f"acigen did not write this file, and it would be {loss}"
        hint = "move it or choose another folder with -o, or pass --force to lose it"
    else:
        code, message = "edited-file", f"this generated file was edited, and it would be {loss}"
        hint = "move the edit to acigen.yaml or a file of your own, or pass --force to lose it"
    return Diagnostic(code, "error", Source(str(folder / difference.path)), message, hint)


def _unusable(folder: Path, error: OSError) -> InputError:
    source = Source(str(error.filename or folder))
    message = f"cannot write the folder {folder}: {error.strerror}"
    return InputError(Diagnostic("unwritable", "error", source, message, "choose another with -o"))

"""Finds the specs in a folder, and names their services."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from acigen.spec.documents import Document, is_url, open_document
from acigen.spec.ir import Api, Source
from acigen.spec.limits import MAX_BYTES
from acigen.spec.raw import as_mapping, as_text, unusable
from acigen.spec.reader import is_spec

CONFIG_NAMES = ("acigen.yaml", "acigen.yml")
SUFFIXES = (".json", ".yaml", ".yml")
# A folder that holds one of these is another project, generated output or a virtual environment.
_FOREIGN = {*CONFIG_NAMES, "plan.json", "pyvenv.cfg"}
_VERSION_KEY = re.compile(rb"""(openapi|swagger)["']?\s*:\s*["']?[1-9]""")


def find_specs(folder: Path) -> list[Document]:
    """The specs at or below a folder that have operations; of equal ones, the first."""
    found: list[Document] = []
    for file in _candidates(folder):
        document = open_document(str(file))
        raw = document.value
        if is_spec(raw) and raw.get("paths") and all(raw != each.value for each in found):
            found.append(document)
    return found


def _candidates(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        if Path(parent) != folder and not _FOREIGN.isdisjoint(names):
            folders.clear()
            continue
        folders[:] = sorted(each for each in folders if each[0] != "." and each != "node_modules")
        for name in sorted(names):
            file = Path(parent, name)
            is_data = name[0] != "." and file.suffix.lower() in SUFFIXES and file.is_file()
            if is_data and name not in CONFIG_NAMES and _claims_to_be_spec(file):
                yield file


def _claims_to_be_spec(file: Path) -> bool:
    """Judged without parsing, so that a broken spec is an error and a broken stranger is not."""
    try:
        with file.open("rb") as stream:
            return bool(_VERSION_KEY.search(stream.read(MAX_BYTES).replace(b"\0", b"")))
    except OSError:
        return True  # reading it again gives the message


def without_parts(apis: Sequence[Api]) -> list[Api]:
    """Leaves out each spec whose operations another one takes in by `$ref`."""
    taken = {
        (os.path.abspath(each.source.file), each.source.pointer)
        for api in apis
        for each in api.operations
        if each.source.file != api.source.file
    }

    def is_part(api: Api) -> bool:
        file = os.path.abspath(api.source.file)
        return bool(api.operations) and all(
            (file, each.source.pointer) in taken for each in api.operations
        )

    return [api for api in apis if not is_part(api)]


def name_services(documents: Sequence[Document]) -> dict[str, Document]:
    """Each after its file; where files share a name, after its folder, or else its title."""
    choices = [_choices(document) for document in documents]
    named: dict[str, Document] = {}
    for document, own in zip(documents, choices, strict=True):
        rivals = choices
        for rank, name in enumerate(own):
            rivals = [each for each in rivals if rank == 0 or each[0].lower() == own[0].lower()]
            counts = Counter(each[rank].lower() for each in rivals)
            is_files_name = rank > 0 and any(name.lower() == each[0].lower() for each in choices)
            if name and counts[name.lower()] == 1 and not is_files_name and name not in named:
                named[name] = document
                break
        else:
            message = "another spec has the same file name, folder name and title"
            hint = "name each under `services` in acigen.yaml"
            raise unusable("service-name", Source(document.location), message, hint)
    return named


def _choices(document: Document) -> tuple[str, ...]:
    location = document.location
    path = PurePosixPath(
        unquote(location) if is_url(location) else Path(location).absolute().as_posix()
    )
    stem = path.stem if path.suffix.lower() in SUFFIXES else path.name
    stem = re.sub(r"(?i)(?<=.)\.(openapi|swagger|oas)$", "", stem)
    folder = "" if is_url(location) and len(path.parts) < 4 else path.parent.name
    title = as_text(as_mapping(as_mapping(document.value).get("info")).get("title")).lower()
    return tuple(re.sub(r"[^\w-]+", "_", each).strip("_-") for each in (stem, folder, title))

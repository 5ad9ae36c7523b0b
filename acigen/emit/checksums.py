"""The record of what acigen wrote, by which it tells its files from edited and foreign ones."""

import codecs
import hashlib
import re
from collections.abc import Mapping

RECORD = ".acigen.sum"

# A union merge keeps the lines of both branches, so the record never has a conflict.
_ATTRIBUTES = {".gitattributes": f"{RECORD} merge=union\n"}
_HEADER = "# The files that acigen wrote here. Commit this file with them.\n"
_LINE = re.compile(r"^([0-9a-f]{16}) ((?:schemas/)?\.?\w[\w.-]*)\r?$", re.MULTILINE)


def checksum(content: bytes) -> str:
    """The same for a checkout or an editor that uses CRLF or adds a BOM."""
    plain = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return hashlib.sha256(plain).hexdigest()[:16]


def checksum_files(files: Mapping[str, str]) -> dict[str, str]:
    recorded = sorted({**files, **_ATTRIBUTES}.items())
    lines = (f"{checksum(text.encode())} {path}\n" for path, text in recorded)
    return {RECORD: _HEADER + "".join(lines), **_ATTRIBUTES}


def parse_record(text: str) -> dict[str, set[str]]:
    """The checksums of each path. After a merge, a path may have several."""
    record: dict[str, set[str]] = {}
    for digest, path in _LINE.findall(text):
        record.setdefault(path, set()).add(digest)
    return record

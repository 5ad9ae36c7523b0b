"""File paths in URL paths. Unlike other values there, they may hold slashes."""

import re

from acigen.design.fields import Field
from acigen.design.kinds.evidence import Evidence
from acigen.runtime.arguments.rules import Rule
from acigen.spec.ir import Operation

_NAMES = frozenset("filepath dirpath folderpath".split())
_FILES = re.compile(r"\b(?:file|folder|director(?:y|ies)|dir|content|blob)s?\b|文件|目录", re.I)
_KEEPS_ITS_FORM = re.compile(r"encode|escape|base64|absolute|\bid\b|\burl\b|(?:start|begin)s? with")


def file_path(evidence: Evidence, field: Field, operation: Operation) -> Rule | None:
    name = evidence.name
    if evidence.type != "string" or not evidence.whole or not name:
        return None
    is_file = name[-1] in ("file", "filename") and re.search(r"\bpath\b", evidence.lower)
    if name[-1] != "path" and name[-1] not in _NAMES and not is_file:
        return None
    if _KEEPS_ITS_FORM.search(evidence.lower) or any(
        str(s).startswith("/") for s in evidence.samples
    ):
        return None
    around = (
        " ".join(name),
        evidence.text,
        operation.summary,
        operation.path.partition("{" + field.binding.wire)[0],
    )
    if name[-1] in _NAMES or any(_FILES.search(text) for text in around):
        return Rule("path", reason="it is named as the path of a file")
    return None

"""Reading and writing plan.json."""

import json
import os
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from .media import to_json
from .plan import FORMAT, Plan

FILE_NAME = "plan.json"
_WIDTH = 120  # a value that is no longer than this stays on one line
_NESTED = dict, list, tuple


class PlanError(ValueError):
    """A plan is missing or cannot be read. The message names the fix."""


class _Header(msgspec.Struct):
    format: int


def load_plan(location: str | os.PathLike[str]) -> Plan:
    """Read the plan of a generated folder, given the folder or its plan.json."""
    path = Path(location)
    if path.is_dir():
        path /= FILE_NAME
    try:
        content = path.read_bytes()
    except OSError as error:
        raise PlanError(
            f"Cannot read {path}: {error.strerror}. Give a folder that `acigen generate` wrote."
        ) from None
    return parse_plan(content, str(path))


def parse_plan(content: bytes, source: str) -> Plan:
    """Read a plan from the bytes of a plan.json, which errors call `source`."""
    try:
        text = content.decode(json.detect_encoding(content))
        found = msgspec.json.decode(text, type=_Header).format
        if found == FORMAT:
            return msgspec.json.decode(text, type=Plan)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PlanError(
            f"{source} is not a plan that this runtime can read: {error}. "
            "Write it again with `acigen generate`."
        ) from None
    fix = "Upgrade acigen" if found > FORMAT else "Write it again with `acigen generate`"
    raise PlanError(f"{source} has format {found}, and this runtime reads format {FORMAT}. {fix}.")


def dump_plan(plan: Plan) -> str:
    """The text of plan.json: keys in a fixed order, and short values on one line each."""
    document = msgspec.to_builtins(plan, builtin_types=(Decimal,), order="deterministic")
    return (_lay_out(document, b"") + b"\n").decode()


def _lay_out(value: Any, indent: bytes) -> bytes:
    line = to_json(value)
    if not isinstance(value, _NESTED):
        return line
    if len(line) <= _WIDTH:
        return msgspec.json.format(line, indent=0)
    inner = indent + b"  "
    if isinstance(value, dict):
        brackets = b"{\n%b\n%b}"
        rows = [
            b"%b%b: %b" % (inner, to_json(str(k)), _lay_out(v, inner)) for k, v in value.items()
        ]
    else:
        brackets = b"[\n%b\n%b]"
        rows = [inner + _lay_out(item, inner) for item in value]
    return brackets % (b",\n".join(rows), indent)

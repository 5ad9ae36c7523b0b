"""The tools to send to a model, in each vendor's form."""

import msgspec

from acigen.runtime import Toolset
from acigen.runtime.plan import Plan
from acigen.runtime.protocols import PROTOCOLS


def schema_files(plan: Plan) -> dict[str, str]:
    toolset = Toolset(plan)
    return {f"schemas/{name}.json": _text(toolset.schemas(name)) for name in PROTOCOLS}


def _text(value: object) -> str:
    encoded = msgspec.json.Encoder(decimal_format="number").encode(value)
    return msgspec.json.format(encoded).decode() + "\n"

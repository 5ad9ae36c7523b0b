"""The tools to send to a model, in each vendor's form."""

import msgspec
from msgspec.structs import replace

from acigen.runtime import Toolset
from acigen.runtime.media import to_json
from acigen.runtime.plan import Plan
from acigen.runtime.protocols import PROTOCOLS


def inert_toolset(plan: Plan) -> Toolset:
    """One that only describes the tools, so it opens no store and no log."""
    return Toolset(replace(plan, settings=replace(plan.settings, store="", audit_log="")))


def schema_files(plan: Plan) -> dict[str, str]:
    toolset = inert_toolset(plan)
    return {f"schemas/{name}.json": _text(toolset.schemas(name)) for name in PROTOCOLS}


def _text(value: object) -> str:
    return msgspec.json.format(to_json(value)).decode() + "\n"

"""What a model is sent by default for large APIs, in the protocol where it costs most.

    python -m benchmarks.tiers [API...]

By default, the seven specs and Microsoft Graph, which takes about a minute.
"""

import json
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from acigen.project import design_only
from acigen.runtime import Toolset
from acigen.runtime.plan import Plan
from acigen.runtime.protocols import PROTOCOLS
from benchmarks import corpus
from benchmarks.tokens import count

GRAPH = "microsoft.com/graph-beta.json"


class Sent(NamedTuple):
    tools: int
    compact: int  # tokens
    spaced: int  # tokens, with a space after each comma and colon


@cache
def plan_of(api: str) -> Plan:
    with tempfile.TemporaryDirectory() as empty:
        return design_only([str(corpus.path(api))], Path(empty)).plan


def sent_by(tools: Toolset) -> Sent:
    lists = [tools.schemas(protocol) for protocol in PROTOCOLS]
    spaced = (json.dumps(each, ensure_ascii=False) for each in lists)
    return Sent(max(map(len, lists)), max(map(count, lists)), max(map(count, spaced)))


def main() -> None:
    print("| API | tools | sent | tokens | with spaces | core |\n|---|--:|--:|--:|--:|---|")
    for api in sys.argv[1:] or (*corpus.SEVEN, GRAPH):
        plan = plan_of(api)
        sent = sent_by(Toolset(plan))
        core = ", ".join(tool.name for tool in plan.tools if tool.tier == "core")
        figures = " | ".join(f"{each:,}" for each in (len(plan.tools), *sent))
        print(f"| {api} | {figures} | {core} |")


if __name__ == "__main__":
    main()

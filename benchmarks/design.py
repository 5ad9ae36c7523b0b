"""What the design passes make of the seven specs: tools, names, arguments and tokens."""

import asyncio
import json
import tempfile
from pathlib import Path
from statistics import median

import httpx2

from acigen.project import design_only
from acigen.runtime.plan import Plan
from acigen.runtime.protocols import definition
from acigen.runtime.record import is_write
from benchmarks import corpus, tokens

COLUMNS = (
    "Spec|Live operations|Tools|Tools per operation|Read tools per read|Names within 40"
    "|Median arguments|Median tokens|All tokens|FastMCP's|Share"
).split("|")


def plan_of(name: str) -> Plan:
    with tempfile.TemporaryDirectory() as empty:
        return design_only([str(corpus.path(name))], Path(empty)).plan


def measure(plan: Plan) -> dict[str, float]:
    risks = {
        (step.service, step.operation): step.risk for tool in plan.tools for step in tool.steps
    }
    definitions = [definition(tool, plan) for tool in plan.tools]
    costs = [_cost(each.name, each.description, each.schema) for each in definitions]
    reads = sum(not is_write(risk) for risk in risks.values())
    return {
        "operations": len(risks),
        "tools": len(plan.tools),
        "per operation": len(plan.tools) / len(risks),
        "per read": sum(not tool.writes for tool in plan.tools) / reads,
        "short names": sum(len(tool.name) <= 40 for tool in plan.tools) / len(plan.tools),
        "arguments": median(len(each.schema["properties"]) for each in definitions),
        "median tokens": median(costs),
        "tokens": sum(costs),
    }


def fastmcp_tokens(name: str) -> int:
    from fastmcp import FastMCP

    client = httpx2.AsyncClient(base_url="http://127.0.0.1")  # never used
    server = FastMCP.from_openapi(json.loads(corpus.path(name).read_bytes()), client)
    return sum(
        _cost(t.name, t.description or "", t.parameters) for t in asyncio.run(server.list_tools())
    )


def _cost(name: str, description: str, schema: object) -> int:
    return tokens.count({"name": name, "description": description, "inputSchema": schema})


def main() -> None:
    print(f"| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    for name in corpus.SEVEN:
        ours, theirs = measure(plan_of(name)), fastmcp_tokens(name)
        formats = ",", ",", ".3f", ".3f", ".1%", "g", ".0f", ","
        cells = [format(value, spec) for value, spec in zip(ours.values(), formats, strict=True)]
        print(f"| {name} | {' | '.join(cells)} | {theirs:,} | {ours['tokens'] / theirs:.0%} |")


if __name__ == "__main__":
    main()

"""How often search finds the right tool, how long it takes, and what its result costs.

    python -m benchmarks.search [--embeddings MODEL] [--misses] [FILE...]

A line of FILE is {"api", "query", "operations"}. A hit is a tool that holds one of the operations.
The files in benchmarks/queries/ are model-labelled. Tune on tuning.jsonl only: held-out.jsonl is
about other APIs, and is there to show what carries over.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from acigen.runtime import Toolset
from benchmarks.tiers import plan_of
from benchmarks.tokens import count

QUERIES = Path(__file__).parent / "queries"


class Outcome(NamedTuple):
    rank: int  # 0 if it is not among the results
    seconds: float
    tokens: int


@cache
def toolset_of(api: str, embeddings: str) -> tuple[Toolset, float]:
    """With the CPU time of its first search, which builds the index."""
    tools = Toolset(plan_of(api), embeddings=embeddings)
    started = time.process_time()
    tools.call("search_tools", {"query": "anything"}).or_raise()
    return tools, time.process_time() - started


def search(case: dict[str, Any], embeddings: str = "") -> Outcome:
    tools, _ = toolset_of(case["api"], embeddings)
    started = time.process_time()
    result = tools.call("search_tools", {"query": case["query"]})
    seconds = time.process_time() - started
    right = {
        tool.name
        for tool in tools.plan.tools
        if any(step.operation in case["operations"] for step in tool.steps)
    }
    ranks = (rank for rank, each in enumerate(result.data, 1) if each["name"] in right)
    return Outcome(next(ranks, 0), seconds, count(result.text))


def cases_in(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _row(label: str, outcomes: list[Outcome], indexing: str) -> str:
    ranks, seconds, tokens = zip(*outcomes, strict=True)
    first, five = ranks.count(1) / len(ranks), 1 - ranks.count(0) / len(ranks)
    return (
        f"| {label} | {len(ranks)} | {first:.1%} | {five:.1%} | {indexing}"
        f" | {1000 * statistics.median(seconds):.1f} | {1000 * max(seconds):.1f}"
        f" | {statistics.median(tokens):.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(QUERIES.glob("*.jsonl")))
    parser.add_argument("--embeddings", default="", metavar="MODEL")
    parser.add_argument("--misses", action="store_true", help="print each query that missed")
    options = parser.parse_args()
    print("| Queries | count | first | in five | index, s | median ms | most ms | median tokens |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for file in options.files:
        by_api = defaultdict(list)
        for case in cases_in(file):
            by_api[case["api"]].append(outcome := search(case, options.embeddings))
            if options.misses and not outcome.rank:
                print(f"missed: {case['query']}")
        for api, outcomes in by_api.items():
            print(_row(api, outcomes, f"{toolset_of(api, options.embeddings)[1]:.2f}"))
        print(_row(f"**{file.stem}**", [each for own in by_api.values() for each in own], ""))


if __name__ == "__main__":
    main()

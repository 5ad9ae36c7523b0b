"""`search_tools`, beside FastMCP's BM25 search. The first search also builds the index."""

import asyncio
from collections.abc import Callable

from fastmcp.server.transforms.search import BM25SearchTransform

from acigen.runtime import Toolset
from benchmarks.speed.measuring import best_calls, print_table
from benchmarks.speed.peer import fastmcp
from benchmarks.speed.subjects import NOWHERE, Subject, called

HEADS = ["Spec", "First search", "FastMCP", "Ratio", "Each later one", "FastMCP", "Ratio"]
QUERIES = (
    "who am I",
    "list the newest comments",
    "delete something that I added by mistake",
    "change the name and description of a collection",
    "find users by name",
)


def report(subjects: list[Subject]) -> None:
    print_table("Search", HEADS, map(_row, called(subjects)))


def _row(subject: Subject) -> list[object]:
    server = fastmcp(subject.spec, NOWHERE)
    server.add_transform(BM25SearchTransform())
    with Toolset.load(subject.folder, base_url=NOWHERE) as tools, asyncio.Runner() as runner:

        def searches(queries: tuple[str, ...]) -> dict[str, Callable[[], object]]:
            calls = [("search_tools", {"query": query}) for query in queries]
            return {
                "acigen": lambda: [tools.call(*call).or_raise() for call in calls],
                "FastMCP": lambda: [runner.run(server.call_tool(*call)) for call in calls],
            }

        first = best_calls(searches(QUERIES[:1]), rounds=1)
        later = best_calls(searches(QUERIES), rounds=1)
    return [subject.name, *_cells(first, 1), *_cells(later, len(QUERIES))]


def _cells(seconds: dict[str, float], count: int) -> list[str]:
    ours, theirs = (1000 * each / count for each in seconds.values())
    return [f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{ours / theirs:.2g}"]

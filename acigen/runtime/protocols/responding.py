"""Run a model's tool calls, and answer in its vendor's messages."""

from contextvars import copy_context
from typing import TYPE_CHECKING, Any

from ..result import Result
from .calls import Call, Message, read_calls, write_results

if TYPE_CHECKING:
    from ..toolset import Toolset

_MOST_THREADS = 16


def respond(toolset: Toolset, protocol: str, reply: Any) -> list[Message]:
    """The messages to append; none if the model called no tool."""
    calls = read_calls(protocol, reply)
    results: list[Result[Any]] = []
    for batch in _batches(toolset, calls):
        if len(batch) == 1:
            results.append(toolset.call(batch[0].name, batch[0].arguments))
            continue
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(_MOST_THREADS) as pool:
            running = [
                pool.submit(copy_context().run, toolset.call, call.name, call.arguments)
                for call in batch
            ]
        results += [each.result() for each in running]
    return write_results(protocol, list(zip(calls, results, strict=True)))


async def arespond(toolset: Toolset, protocol: str, reply: Any) -> list[Message]:
    import asyncio

    calls = read_calls(protocol, reply)
    results: list[Result[Any]] = []
    for batch in _batches(toolset, calls):
        results += await asyncio.gather(*(toolset.acall(c.name, c.arguments) for c in batch))
    return write_results(protocol, list(zip(calls, results, strict=True)))


def _batches(toolset: Toolset, calls: list[Call]) -> list[list[Call]]:
    """Reads that stand together run at once. A write runs alone, after all that came before it."""
    batches: list[list[Call]] = []
    after_write = True
    for call in calls:
        tool = toolset.tool(call.name)
        writes = tool is not None and tool.writes
        if writes or after_write:
            batches.append([])
        batches[-1].append(call)
        after_write = writes
    return batches

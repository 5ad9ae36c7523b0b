"""Run a flow, doing the I/O that it asks for. The blocking driver never imports asyncio."""

import time
from collections.abc import Awaitable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from inspect import isawaitable, iscoroutinefunction
from typing import Any, cast

from .connection import Connection
from .effects import Effect, Flow, Invoke, Send, Sleep, Together, Wait


def run[T](flow: Flow[T], connection: Connection) -> T:
    """Whatever an effect raises is thrown into the flow, so that it can clean up."""
    resume: Any = flow.send
    answer: Any = None
    while True:
        try:
            effect = resume(answer)
        except StopIteration as stop:
            return cast(T, stop.value)
        try:
            resume, answer = flow.send, _perform(effect, connection)
        except BaseException as error:
            resume, answer = flow.throw, error


async def arun[T](flow: Flow[T], connection: Connection) -> T:
    resume: Any = flow.send
    answer: Any = None
    while True:
        try:
            effect = resume(answer)
        except StopIteration as stop:
            return cast(T, stop.value)
        try:
            resume, answer = flow.send, await _aperform(effect, connection)
        except GeneratorExit:
            flow.close()
            raise
        except BaseException as error:
            resume, answer = flow.throw, error


def _perform(effect: Effect, connection: Connection) -> Any:
    match effect:
        case Send():
            return connection.clients.send(effect)
        case Invoke(function, arguments):
            value = function(*arguments)
            return _block_on(value) if isawaitable(value) else value
        case Together(flows):
            return _in_threads(flows, connection)
        case Sleep(seconds):
            time.sleep(seconds)
        case Wait(future, deadline):
            wait([future], deadline - time.monotonic())
    return None


async def _aperform(effect: Effect, connection: Connection) -> Any:
    import asyncio

    match effect:
        case Send():
            return await connection.clients.asend(effect)
        case Invoke(function, arguments):
            if iscoroutinefunction(function):
                return await function(*arguments)
            value = await asyncio.to_thread(function, *arguments)
            return await value if isawaitable(value) else value
        case Together(flows):
            return await asyncio.gather(*(arun(flow, connection) for flow in flows))
        case Sleep(seconds):
            await asyncio.sleep(seconds)
        case Wait(future, deadline):
            await asyncio.wait([asyncio.wrap_future(future)], timeout=deadline - time.monotonic())
    return None


def _in_threads(flows: Sequence[Flow[Any]], connection: Connection) -> list[Any]:
    if len(flows) < 2:
        return [run(flow, connection) for flow in flows]
    with ThreadPoolExecutor(len(flows) - 1) as threads:
        others = [threads.submit(copy_context().run, run, flow, connection) for flow in flows[1:]]
        return [run(flows[0], connection), *(other.result() for other in others)]


def _block_on[T](awaitable: Awaitable[T]) -> T:
    import asyncio

    async def value() -> T:
        return await awaitable

    # In another thread, because this one may already be running a loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, value()).result()

"""A plan made callable: the face for models, and the base of the typed wrappers for programs."""

import os
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Self, Unpack

from . import drivers, executor
from .builtins import Builtin
from .gateway import audit, offer, opening
from .gateway.context import Gateway, Request
from .gateway.options import Approval, Approver, Options
from .gateway.tracing import start_span
from .plan import Plan, Tool
from .planfile import load_plan
from .record import Risk
from .result import Error, Pager, Result
from .settings import Role, Settings
from .state import ScopedStore

type Arguments = Mapping[str, Any] | str | None


class Toolset:
    """The tools of a plan, under one policy. Safe to share between threads and event loops."""

    def __init__(self, plan: Plan, **options: Unpack[Options]) -> None:
        self._gateway = opening.open_gateway(plan, options)
        self._owns_pools = True
        self._owns_store = self._gateway.store.shared is not options.get("store")

    @classmethod
    def load(cls, folder: str | os.PathLike[str], **options: Unpack[Options]) -> Self:
        """The tools of a folder that `acigen generate` wrote."""
        tools = cls.__new__(cls)  # a generated subclass has a constructor that takes no plan
        Toolset.__init__(tools, load_plan(folder), **options)
        return tools

    @property
    def plan(self) -> Plan:
        """The plan, without what the role may not use."""
        return self._gateway.plan

    @property
    def settings(self) -> Settings:
        return self._gateway.settings

    @property
    def allow(self) -> Risk:
        """The highest level that runs without approval."""
        return self._gateway.allow

    @property
    def approver(self) -> Approver | None:
        return self._gateway.approver

    @property
    def caller(self) -> str:
        return self._gateway.caller or audit.local_user()

    @property
    def store(self) -> ScopedStore:
        """The state of this tool set, base URL and caller."""
        return self._gateway.store

    # Calls from a model

    def call(
        self,
        name: str,
        arguments: Arguments = None,
        *,
        approver: Approver | None = None,
        traceparent: str | None = None,
    ) -> Result[Any]:
        """Run a model's call. A write previews unless `dry_run` is false; a failure is a result."""
        return self._execute(self._request(name, arguments, False, approver, traceparent))

    async def acall(
        self,
        name: str,
        arguments: Arguments = None,
        *,
        approver: Approver | None = None,
        traceparent: str | None = None,
    ) -> Result[Any]:
        return await self._aexecute(self._request(name, arguments, False, approver, traceparent))

    def needs_approval(self, name: str, arguments: Arguments = None) -> Approval | None:
        """What an approver would be asked about this call, if anything. Nothing is sent."""
        flow = executor.would_ask(self._request(name, arguments, False))
        return drivers.run(flow, self._gateway.connection)

    async def aneeds_approval(self, name: str, arguments: Arguments = None) -> Approval | None:
        flow = executor.would_ask(self._request(name, arguments, False))
        return await drivers.arun(flow, self._gateway.connection)

    # What a model is told

    def permitted(self) -> list[Tool]:
        """Every tool that the role may use."""
        return list(self.plan.tools)

    def offered(self, all: bool = False) -> list[Tool | Builtin]:
        """What a model is sent. With `all`, nothing is left behind search."""
        return offer.offered(self._gateway, everything=all)

    def finders(self) -> list[Builtin]:
        """`search_tools` and its dispatchers, for a list that has to leave tools out."""
        return offer.finders(self._gateway, self.permitted())

    def tool(self, name: str) -> Tool | Builtin | None:
        return offer.find(self._gateway, name)

    def schemas(
        self, protocol: str, *, all: bool = False, strict: bool = False, deferred: bool = False
    ) -> list[dict[str, Any]]:
        """The tool definitions to send, in a protocol's own shape."""
        from . import protocols

        return protocols.schemas(self, protocol, all=all, strict=strict, deferred=deferred)

    def instructions(self, *, deferred: bool = False) -> str:
        """For the system prompt: how to treat previews and each type of error."""
        from . import protocols

        return protocols.instructions(self, deferred=deferred)

    def respond(self, protocol: str, calls: Any) -> list[dict[str, Any]]:
        """Run the tool calls of a model's reply, and return the messages that answer them."""
        from . import protocols

        return protocols.respond(self, protocol, calls)

    async def arespond(self, protocol: str, calls: Any) -> list[dict[str, Any]]:
        from . import protocols

        return await protocols.arespond(self, protocol, calls)

    def check_plan(self, steps: Any, *, max_steps: int = 20) -> list[Error]:
        """Check a model's plan of several calls before any of them runs. No error: it is sound."""
        from .planning import check_plan

        return check_plan(self, steps, max_steps=max_steps)

    # Callers and sessions

    def for_caller(
        self,
        caller: str,
        *,
        role: str | Role | None = None,
        allow: Risk | None = None,
        credentials: Mapping[str, Any] | None = None,
    ) -> Self:
        """These tools for one caller. It shares connections and limits, but never state."""
        return self._view(opening.for_caller(self._gateway, caller, role, allow, credentials))

    def for_session(self, session: str) -> Self:
        """These tools with their calls kept under an id. The same id resumes the session."""
        return self._view(replace(self._gateway, session=session))

    def history(self) -> list[dict[str, Any]]:
        """The session's calls, oldest first: each is its audit entry, plus the result's `text`."""
        return audit.history(self._gateway)

    def close(self) -> None:
        """Close connections. Closing what `for_caller` or `for_session` gave does nothing."""
        if self._owns_pools:
            self._gateway.connection.close()
        if self._owns_store:
            self._gateway.store.shared.close()

    async def aclose(self) -> None:
        if self._owns_pools:
            await self._gateway.connection.aclose()
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    def __repr__(self) -> str:
        plan = self.plan
        return f"<{type(self).__name__} {plan.name}: {len(plan.tools)} tools, allow={self.allow}>"

    # Calls from a program, through the typed wrappers

    def _run(self, name: str, arguments: Mapping[str, Any]) -> Result[Any]:
        """A write runs unless `dry_run` is true; a failure raises ToolError."""
        return self._execute(self._request(name, arguments, True)).or_raise()

    async def _arun(self, name: str, arguments: Mapping[str, Any]) -> Result[Any]:
        return (await self._aexecute(self._request(name, arguments, True))).or_raise()

    def _request(
        self,
        name: str,
        arguments: Arguments,
        program: bool,
        approver: Approver | None = None,
        traceparent: str | None = None,
    ) -> Request:
        gateway = self._gateway
        approver = approver or gateway.approver
        return Request(gateway, str(name), arguments, program, approver, *start_span(traceparent))

    def _execute(self, request: Request) -> Result[Any]:
        result = drivers.run(executor.execute(request), self._gateway.connection)
        return self._with_pager(request, result)

    async def _aexecute(self, request: Request) -> Result[Any]:
        result = await drivers.arun(executor.execute(request), self._gateway.connection)
        return self._with_pager(request, result)

    def _with_pager(self, request: Request, result: Result[Any]) -> Result[Any]:
        if result.page and result.page.more:
            name = result.fallback or request.name

            def after(cursor: str) -> Request:
                arguments = {**request.arguments, "cursor": cursor}
                return replace(request, name=name, arguments=arguments, sent=[])

            result.pager = Pager(
                lambda cursor: self._execute(after(cursor)),
                lambda cursor: self._aexecute(after(cursor)),
            )
        return result

    def _view(self, gateway: Gateway) -> Self:
        view = copy(self)
        view._gateway = gateway
        view._owns_pools = view._owns_store = False
        return view

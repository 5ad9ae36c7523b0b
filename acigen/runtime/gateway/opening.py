"""From an operator's options to a Gateway, and from that to one for each caller."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..connection import Connection
from ..plan import Plan
from ..record import Risk
from ..settings import Role
from ..state import ScopedStore, Store, open_store
from ..state.recent import Recent
from .audit import AuditLog, local_user
from .catalogue import Catalogue
from .context import Gateway
from .idempotency import KEY_SECONDS
from .limits import RateLimits
from .options import (
    Options,
    check_options,
    connection_options,
    level_of,
    not_one_of,
    role_of,
    settings_with,
)


def open_gateway(plan: Plan, options: Options) -> Gateway:
    """Raises ValueError or TypeError, naming the fix, for an option that is wrong."""
    check_options(options)
    settings = settings_with(plan.settings, options)
    connection = Connection(plan, settings=settings, **connection_options(options))
    role = role_of(options.get("role"), settings)
    granted = options.get("allow") or connection.allow
    caller = options.get("caller") or ""
    store = options.get("store")
    if not isinstance(store, Store):
        store = open_store(settings.store)
    return Gateway(
        catalogue=Catalogue(plan, settings).for_role(role),
        connection=connection,
        store=_scoped(store, plan, connection, caller),
        granted=granted,
        allow=level_of(granted, role),
        caller=caller,
        session=options.get("session") or "",
        domains=_domains(plan, options),
        approver=options.get("approver"),
        validator=options.get("validator"),
        summariser=options.get("summariser"),
        audit_log=AuditLog(settings.audit_log) if settings.audit_log else None,
        limits=RateLimits(plan, settings.rate_limit),
        failures=Recent(size=1024, ttl=600),
        originals=Recent(size=128, ttl=KEY_SECONDS),
    )


def for_caller(
    gateway: Gateway,
    caller: str,
    role: str | Role | None,
    allow: Risk | None,
    credentials: Mapping[str, Any] | None,
) -> Gateway:
    """What is not given stays as it was."""
    if not isinstance(caller, str) or not caller:
        raise ValueError("A caller needs a name, which keeps its state apart from the others'.")
    chosen = role_of(role, gateway.settings) or gateway.catalogue.role
    connection = gateway.connection
    return replace(
        gateway,
        catalogue=gateway.catalogue.for_role(chosen),
        connection=connection if credentials is None else connection.with_credentials(credentials),
        store=_scoped(gateway.store.shared, gateway.plan, connection, caller),
        granted=allow or gateway.granted,
        allow=level_of(allow or gateway.granted, chosen),
        caller=caller,
    )


def _scoped(store: Store, plan: Plan, connection: Connection, caller: str) -> ScopedStore:
    user = str(os.getuid()) if hasattr(os, "getuid") else local_user()
    who = f"caller {caller}" if caller else f"user {user}"
    return ScopedStore(store, plan.name, connection.scope, who)


def _domains(plan: Plan, options: Options) -> frozenset[str]:
    given = options.get("domains") or ()
    wanted = frozenset([given] if isinstance(given, str) else given)
    known = {tool.domain for tool in plan.tools} if wanted else set()
    for domain in sorted(wanted - known):
        raise ValueError(not_one_of("domain", domain, sorted(known)))
    return wanted

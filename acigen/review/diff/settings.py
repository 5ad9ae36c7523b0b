"""Changes to the whole set: where requests go, and what the runtime permits."""

from collections.abc import Iterator
from typing import Any

import msgspec

from acigen.runtime.plan import Plan
from acigen.runtime.settings import Server

from .changes import Change, listed, quoted, reworded

# The kind of a change to a setting, by a word of its path. Any other is only a setting.
_GUARDS = {
    "auth-changed": {"schemes", "security", "auth", "credentials", "headers"},
    "policy-changed": {"roles", "allow", "upload_dir", "audit_log", "rate_limit", "store"},
    "url-changed": {"servers", "base_url", "token_url", "prefixes", "variables"},
}


def plan_changes(old: Plan, new: Plan) -> Iterator[Change]:
    for noun, before, after in (
        ("profile", old.settings.profiles, new.settings.profiles),
        ("role", old.settings.roles, new.settings.roles),
    ):
        for name in sorted(before.keys() - after.keys()):
            yield Change("setting-removed", f"the {noun} {quoted(name)} is gone", "acigen.yaml")
    yield from reworded("the description of the set", old.description, new.description)
    if old.tiered != new.tiered:
        state = "only the core is" if new.tiered else "every tool is"
        yield Change("tier-changed", f"{state} now sent each turn")
    known = set(_hosts(old))
    for service, host in dict.fromkeys(_hosts(new)):
        if (service, host) not in known:
            yield Change("host-added", f"{quoted(service)} may now be reached at {quoted(host)}")
    revealed = {*new.settings.reveal} - {*old.settings.reveal}
    revealed |= {*old.settings.redact} - {*new.settings.redact}
    if revealed:
        message = f"results now show {listed(sorted(revealed))} unredacted"
        yield Change("field-revealed", message, "acigen.yaml")
    yield from _settings(old, new)
    yield from _skipped(old, new)


def _hosts(plan: Plan) -> Iterator[tuple[str, str]]:
    for service, url in _urls(plan):
        scheme, _, rest = url.partition("://")
        if rest:
            yield service, f"{scheme}://{rest.partition('/')[0].rpartition('@')[2]}"


def _urls(plan: Plan) -> Iterator[tuple[str, str]]:
    servers = [(step.service, step.servers) for tool in plan.tools for step in tool.steps]
    for name, service in plan.services.items():
        servers.append((name, service.servers))
        yield name, service.settings.base_url
        for scheme in (*service.schemes.values(), *service.settings.auth.values()):
            yield name, scheme.token_url
        yield from ((name, f"https://{host}") for host in service.settings.redirect_hosts)
        for profile in plan.settings.profiles.values():
            for url in profile.base_url, profile.token_url:
                yield name, url if isinstance(url, str) else url.get(name, "")
    for name, group in servers:
        for server in group:
            yield name, _filled(server, plan.services[name].settings.variables)


def _filled(server: Server, variables: dict[str, str]) -> str:
    url = server.url
    for name, value in (server.variables | variables).items():
        url = url.replace(f"{{{name}}}", value)
    return url


def _settings(old: Plan, new: Plan) -> Iterator[Change]:
    shared = sorted(old.services.keys() & new.services.keys())
    before, after = (
        dict(_leaves(plan.settings, ()))
        | dict(_leaves({name: plan.services[name] for name in shared}, ("services",)))
        for plan in (old, new)
    )
    for path in sorted({*before, *after}):
        if before.get(path) == after.get(path) or path[-1] == "title":
            continue
        kinds = [kind for kind, guarded in _GUARDS.items() if guarded.intersection(path)]
        if path == ("time_zone",):  # in which callers write times
            kinds = ["unit-changed"]
        state = f"is now {quoted(after[path])}" if path in after else "is no longer set"
        if "headers" in path or path[-1] == "store" or "@" in state:  # these may hold a secret
            state = "changed"
        yield Change(kinds[0] if kinds else "setting-changed", f"{quoted('.'.join(path))} {state}")


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    else:
        yield path, value


def _skipped(old: Plan, new: Plan) -> Iterator[Change]:
    """Operations that have no tool on either side."""
    for one, other, state in (old, new, "is gone from the spec"), (new, old, "is new"):
        known = {(each.service, each.operation) for each in other.skipped}
        known |= {(step.service, step.operation) for tool in other.tools for step in tool.steps}
        for each in one.skipped:
            if (each.service, each.operation) not in known:
                message = f"{quoted(each.operation)}, skipped as {quoted(each.reason)}, {state}"
                yield Change("skipped-changed", message, f"{each.service}: {each.operation}")

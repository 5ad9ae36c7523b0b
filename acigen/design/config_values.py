"""Values in acigen.yaml that have the right type and would still fail at run time."""

from collections.abc import Collection, Iterator
from typing import Any

from acigen.design.config import Config
from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.raw import suggest

_POSITIVE = ("timeout", "concurrency", "result_tokens", "max_reply_bytes")


def problem_with(key: str, value: Any) -> str:
    """What is wrong with a setting, or ""."""
    if key in _POSITIVE and isinstance(value, int | float) and value <= 0:
        return f"{key} must be above 0"
    if key == "rate_limit" and value and isinstance(value, str):
        from acigen.runtime.gateway.limits import parse_rate

        try:
            parse_rate(value)
        except ValueError as error:
            return str(error)
    if key == "time_zone" and isinstance(value, str):
        from zoneinfo import available_timezones

        from acigen.runtime.values.times import find_zone

        try:
            find_zone(value)
        except ValueError as error:
            return f"{error}{suggest(value, sorted(available_timezones()))}"
    return ""


def check_services(config: Config, services: Collection[str], source: Source) -> None:
    """Raises InputError where a profile or a role names a service that does not exist."""
    faults = [
        Diagnostic(
            "stale-selector",
            "error",
            place,
            f"there is no service {name!r}.{suggest(name, services)}",
        )
        for name, place in _services_named(config, source)
        if name not in services
    ]
    if faults:
        raise InputError(*faults)


def _services_named(config: Config, source: Source) -> Iterator[tuple[str, Source]]:
    for name, role in config.roles.items():
        for index, service in enumerate(role.services):
            yield service, source.child("roles", name, "services", index)
    for name, profile in config.profiles.items():
        for key in ("base_url", "prefixes"):
            by_service = getattr(profile, key)
            for service in by_service if isinstance(by_service, dict) else ():
                yield service, source.child("profiles", name, key, service)

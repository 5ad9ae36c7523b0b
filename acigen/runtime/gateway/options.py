"""What the operator of a tool set decides, and the callbacks that they may give."""

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, get_args

import msgspec

from ..http.addresses import ByService, Urls
from ..http.credentials import Given
from ..http.network import Certificate, Verify
from ..nearest import nearest
from ..record import Risk
from ..result import Error
from ..settings import Role, Settings
from ..state import Store
from ..values.times import find_zone

LEVELS: tuple[Risk, ...] = get_args(Risk)
DEFAULT_ALLOW: Risk = "L2"


@dataclass(frozen=True, slots=True)
class Approval:
    """A call above `allow`, waiting for a yes or a no."""

    tool: str
    risk: Risk
    arguments: dict[str, Any]  # redacted
    text: str  # what would be sent
    digest: str  # of the tool and its exact arguments


type Verdict = str | bool | Error | None
type Approver = Callable[[Approval], bool | Awaitable[bool]]
type Validator = Callable[[str, dict[str, Any]], Verdict | Awaitable[Verdict]]
type Summariser = Callable[[str, Any], str | None | Awaitable[str | None]]
type Location = str | os.PathLike[str]


class _ConnectionOptions(TypedDict, total=False):
    base_url: Urls | None
    token_url: Urls | None
    credentials: Given | None
    env: str | None
    variables: ByService | None
    headers: ByService | None
    verify: Verify | None
    cert: Certificate | None
    proxy: Any
    transport: Any


class Options(_ConnectionOptions, total=False):
    """The keyword arguments of a Toolset. None is the same as leaving one out."""

    allow: Risk | None
    role: str | Role | None
    caller: str | None
    session: str | None
    domains: Sequence[str] | None
    approver: Approver | None
    validator: Validator | None
    summariser: Summariser | None
    # These replace the setting of the same name in acigen.yaml.
    time_zone: str | None
    timeout: float | None
    result_tokens: int | None
    max_reply_bytes: int | None
    upload_dir: Location | None
    reveal: Sequence[str] | None
    redact: Sequence[str] | None
    rate_limit: str | None
    audit_log: Location | None
    store: Location | Store | None
    embeddings: str | None


def check_options(options: Mapping[str, Any]) -> None:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(not_one_of("option", name, sorted(Options.__optional_keys__)))
    for name in ("approver", "validator", "summariser"):
        if options.get(name) is not None and not callable(options[name]):
            raise TypeError(f"`{name}` must be a function.")


def connection_options(options: Mapping[str, Any]) -> dict[str, Any]:
    names = _ConnectionOptions.__optional_keys__
    return {name: options[name] for name in names if options.get(name) is not None}


def settings_with(settings: Settings, options: Mapping[str, Any]) -> Settings:
    """The plan's settings, with those that were given as options in their place."""
    given = {
        name: os.fspath(value) if isinstance(value, os.PathLike) else value
        for name in Settings.__struct_fields__
        if (value := options.get(name)) is not None
        and not (name == "store" and isinstance(value, Store))
    }
    try:
        checked = msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        raise ValueError(f"Wrong option: {str(error).replace('$.', '')}.") from None
    settings = msgspec.structs.replace(settings, **{name: getattr(checked, name) for name in given})
    for name in ("timeout", "result_tokens", "max_reply_bytes"):
        if not 0 < getattr(settings, name) < 1e12:
            raise ValueError(f"`{name}` must be a finite number above 0.")
    find_zone(settings.time_zone)
    return settings


def role_of(role: str | Role | None, settings: Settings) -> Role | None:
    if role is None or isinstance(role, Role):
        return role
    if role not in settings.roles:
        raise ValueError(not_one_of("role", role, sorted(settings.roles)))
    return settings.roles[role]


def level_of(allow: Risk | None, role: Role | None) -> Risk:
    """The highest level that runs unasked. Where operator and role both set one, the lower."""
    if allow is not None and allow not in LEVELS:
        raise ValueError(f"`allow` must be one of {', '.join(LEVELS)}, not {allow!r}.")
    return min(filter(None, (allow, role.allow if role else None)), default=DEFAULT_ALLOW)


def not_one_of(kind: str, name: object, choices: Sequence[str]) -> str:
    if not choices:
        return f"Unknown {kind} {name!r}: this tool set has none."
    if near := nearest(str(name), choices):
        return f"Unknown {kind} {name!r}. Did you mean {' or '.join(near)}?"
    return f"Unknown {kind} {name!r}. Choose from: {', '.join(choices)}."

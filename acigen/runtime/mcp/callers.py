"""Who is calling over HTTP, and what they may do."""

import hmac
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from ..record import Risk
from ..settings import Role

if TYPE_CHECKING:
    from starlette.requests import Request


@dataclass(frozen=True, slots=True)
class Caller:
    """What is left out is the tool set's own."""

    id: str  # scopes handles, approvals, keys and rate limits, and names them in the audit log
    role: str | Role | None = None
    allow: Risk | None = None
    credentials: Mapping[str, Any] | None = field(default=None, repr=False)
    approves: bool = True  # may approve, in their client, a write that is above `allow`


type CallerHook = Callable[[Request], Caller | None | Awaitable[Caller | None]]


def shared_token(token: str) -> CallerHook:
    """Admit whoever sends this bearer token, all as one caller."""

    async def identify(request: Request) -> Caller | None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        matches = hmac.compare_digest(given.encode(), token.encode())
        return Caller("token") if matches and scheme.lower() == "bearer" else None

    return identify


async def token_subject(request: Request) -> Caller:
    """Each subject of a verified OAuth token is a caller of its own."""
    token = request.user.access_token
    return Caller(f"{token.client_id}/{token.subject}" if token.subject else token.client_id)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback

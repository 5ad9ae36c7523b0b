"""What the runtime needs to know about each service."""

import re
from collections import Counter

from msgspec import Struct, convert

from acigen.design.config import ServiceConfig
from acigen.design.envelopes import find_envelope
from acigen.design.prose import clip, plain
from acigen.design.secrets import without_user
from acigen.runtime.plan import Service
from acigen.runtime.replies.envelope import Envelope
from acigen.runtime.settings import Scheme, Server, ServiceSettings
from acigen.spec import ir

# As in: prefixed with "Token"; or: `Bearer <your key>`.
_PREFIX = re.compile(
    r"(?:prefix(?:ed)?|prepend(?:ed)?)(?: it)?(?: with| by)?(?: the word)? [\"'`]([A-Za-z-]+) ?[\"'`]"
    r"|(?:[\"'`]|Authorization: )(Bearer|Token|ApiKey|Key) [<{\[$]",
    re.I,
)


def service_of(api: ir.Api, config: ServiceConfig) -> Service:
    ways = Counter(repr(operation.security) for operation in api.operations)
    usual = max(api.operations, key=lambda each: ways[repr(each.security)], default=None)
    return Service(
        title=clip(plain(api.title), 80),
        servers=servers_of(api.servers),
        schemes={name: _scheme(each) for name, each in api.schemes.items()},
        security=usual.security if usual else (),
        envelope=find_envelope(api) if config.envelope is None else config.envelope or Envelope(),
        settings=narrowed(config, ServiceSettings),
    )


def servers_of(servers: tuple[ir.Server, ...]) -> tuple[Server, ...]:
    return tuple(Server(without_user(server.url), server.variables) for server in servers)


def narrowed[Base: Struct](record: Struct, base: type[Base]) -> Base:
    """Only the fields that the record's base class has."""
    return base(**{name: getattr(record, name) for name in base.__struct_fields__})


def _scheme(scheme: ir.SecurityScheme) -> Scheme:
    told = {name: getattr(scheme, name) for name in ("type", "location", "name", "prefix")}
    told["token_url"] = without_user(scheme.token_url)
    if scheme.type == "api_key" and scheme.name.lower() == "authorization" and not scheme.prefix:
        found = _PREFIX.search(scheme.description)
        told["prefix"] = f"{found[1] or found[2]} " if found else ""
    return convert(told, Scheme)

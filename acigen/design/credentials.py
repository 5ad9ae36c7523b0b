"""Parameters that carry a credential. The operator supplies them, so a model never sees them."""

import re

from acigen.design.fields import Field
from acigen.design.words import snake
from acigen.runtime.plan import Service
from acigen.runtime.settings import Scheme

type Security = tuple[dict[str, tuple[str, ...]], ...]

_ALWAYS = re.compile(r"(?:x_)?(?:authorization|api_?key|api_token|auth_token|access_token)")
_IF_SAID = re.compile(r"(?:\w+_)?(?:token|key|apikey)")
_SAYS_SO = re.compile(
    r"(?:your |an? |the )?(?:valid )?(?:auth(?:entication|orization)?|bearer|api|access) (?:token|key)"
    r"\s*(?:$|[.,]|for auth|used (?:to|for) auth|to auth)",
    re.I,
)


def is_credential(field: Field, schemes: dict[str, Scheme], secured: bool) -> bool:
    wire, location = field.binding.wire, field.binding.location
    if _declared(field, schemes):
        return True
    name = snake(wire)
    said = bool(_IF_SAID.fullmatch(name) and _SAYS_SO.match(field.description))
    if location == "body":
        # Elsewhere a token in a body is the subject of the call.
        return said and secured and field.description.lower().startswith("authentication token")
    return location in {"header", "query", "cookie"} and (said or bool(_ALWAYS.fullmatch(name)))


def with_credentials(security: Security, fields: list[Field], service: Service) -> Security:
    """The ways to authenticate, given these parameters. Adds a scheme for each that has none."""
    names: dict[str, tuple[str, ...]] = {}
    for field in fields:
        wire, location = field.binding.wire, field.binding.location
        if location not in ("header", "query", "cookie") or _declared(field, service.settings.auth):
            continue
        declared = _declared(field, service.schemes)
        if any(name in way for way in security for name in declared):
            continue
        name = declared[0] if declared else snake(wire)
        if not declared:
            name += f"_{location}" if name in service.schemes else ""
            service.schemes[name] = Scheme("api_key", location, wire)
        names[name] = ()
    if not names:
        return security
    return (*(way | names for way in security if way), *security, names)


def _declared(field: Field, schemes: dict[str, Scheme]) -> list[str]:
    place = field.binding.location, field.binding.wire.lower()
    return [name for name, each in schemes.items() if (each.location, each.name.lower()) == place]

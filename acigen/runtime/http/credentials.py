"""Which credentials there are, and which of them an operation gets."""

import os
import re
from base64 import b64encode
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..plan import Plan, Step
from ..settings import Scheme
from .gate import Gate

type Secret = str | tuple[str, str] | Mapping[str, str]
type Given = Mapping[str, Secret | Callable[[], Any]]
type Scopes = tuple[str, ...]
type Key = tuple[str, str]  # service and scheme

ENVIRONMENT, OPERATOR, CALLER = range(3)  # a later source is preferred
_PAIRS = ("username", "password"), ("client_id", "client_secret")


@dataclass(slots=True, repr=False)
class Credential:
    name: str  # "service.scheme"
    scheme: Scheme
    secret: str | Callable[[], Any]  # a pair is joined by a colon
    source: int
    seen: deque[str] = field(default_factory=lambda: deque(maxlen=32))  # lately given or fetched
    tokens: dict[Scopes, tuple[str, float]] = field(default_factory=dict)  # with when they expire
    fetching: Gate = field(default_factory=lambda: Gate(1))

    def remember(self, secret: str) -> None:
        if secret not in self.seen:
            self.seen.append(secret)

    def forms(self) -> Iterator[str]:
        """Each way in which it, or a token fetched with it, may turn up in a text."""
        fixed = [self.secret] if isinstance(self.secret, str) else []
        for secret in (*fixed, *self.seen, *(token for token, _ in list(self.tokens.values()))):
            yield from (secret, bare(secret, self.scheme))
            if self.scheme.type == "basic" or (self.scheme.type == "oauth2" and ":" in secret):
                user, _, password = secret.partition(":")
                yield from (password or user, basic(secret))


class Credentials:
    def __init__(self, plan: Plan, variables: Mapping[str, str], given: Given | None) -> None:
        """`variables` is the profile's: "service.scheme" to the variable that holds it."""
        self._plan = plan
        self._schemes = {
            (name, scheme_name): scheme
            for name, service in plan.services.items()
            for scheme_name, scheme in (service.schemes | service.settings.auth).items()
        }
        self._variables = _variable_names(list(self._schemes))
        self._variables.update({self._key(name): each for name, each in variables.items()})
        self._secured: dict[str, bool] = {}
        self._held: dict[Key, Credential] = {}
        for key, variable in self._variables.items():
            if os.environ.get(variable, "").strip():
                self._hold(key, os.environ[variable], ENVIRONMENT)
        self.add(given or {}, OPERATOR)

    def add(self, given: Given, source: int) -> None:
        self._held = dict(self._held)  # a copy of this object must not change the original
        # A caller who is given credentials, even none, never acts as the operator instead.
        self._for_caller = source == CALLER
        for name, secret in given.items():
            self._hold(self._key(name), secret, source)

    def secrets(self) -> Iterator[str]:
        for credential in self._held.values():
            yield from credential.forms()

    def for_step(self, step: Step) -> list[tuple[Credential, Scopes]]:
        """The alternative that is best supplied. Where two share a header, the last is sent."""
        held = {
            name: each
            for (owner, name), each in self._held.items()
            if owner == step.service and (each.source == CALLER or not self._for_caller)
        }
        if not held:
            return []
        alternatives = [each for each in self._alternatives(step) if each.keys() & held.keys()]

        def rank(alternative: Mapping[str, Scopes]) -> tuple[bool, int]:
            sources = [held[name].source for name in alternative if name in held]
            return len(sources) == len(alternative), max(sources)

        best = max(alternatives, key=rank, default={})
        chosen = [(held[name], scopes) for name, scopes in best.items() if name in held]
        return sorted(chosen, key=lambda pair: pair[0].source)

    def advice(self, step: Step) -> str:
        """What to do about a 401."""
        sent = [credential.name for credential, _ in self.for_step(step)]
        alternatives = [each for each in self._alternatives(step) if each]
        begun = [each for each in alternatives if any(f"{step.service}.{n}" in sent for n in each)]
        missing = [
            [name for name in each if f"{step.service}.{name}" not in sent]
            for each in begun or alternatives or self._each_scheme(step.service)
        ]
        if sent and not all(missing):
            return f"The credential {' and '.join(sent)} was refused; the operator must renew it."
        if not missing:
            return f"The operator must declare services.{step.service}.auth in acigen.yaml."
        # A key in a URL ends up in logs, so it is the last thing to suggest.
        missing.sort(
            key=lambda names: any(self._schemes[step.service, n].location == "query" for n in names)
        )
        ways = (" and ".join(self._how(step.service, name) for name in each) for each in missing)
        return (
            f"The operator must set the credential {', or '.join(list(dict.fromkeys(ways))[:3])}."
        )

    def _how(self, service: str, scheme: str) -> str:
        variable = self._variables.get((service, scheme))
        return f"{service}.{scheme}" + (f" (${variable})" if variable else "")

    def _alternatives(self, step: Step) -> list[dict[str, Scopes]]:
        service = self._plan.services[step.service]
        ways = service.security if step.security is None else step.security
        declared = [
            {name: scopes for name, scopes in each.items() if (step.service, name) in self._schemes}
            for each in ways
        ]
        if not declared and not self._is_secured(step.service):
            declared = self._each_scheme(step.service)  # defined by the spec, but never applied
        named = {name for alternative in declared for name in alternative}
        added: dict[str, Scopes] = {name: () for name in service.settings.auth if name not in named}
        if not added:
            return sorted(declared, key=lambda each: not each.keys() & service.settings.auth.keys())
        return [*(each | added for each in declared if each), added, *declared]

    def _each_scheme(self, service: str) -> list[dict[str, Scopes]]:
        return [{name: ()} for name in self._plan.services[service].schemes]

    def _is_secured(self, service: str) -> bool:
        if service not in self._secured:
            steps = (step for tool in self._plan.tools for step in tool.steps)
            self._secured[service] = bool(self._plan.services[service].security) or any(
                step.security for step in steps if step.service == service
            )
        return self._secured[service]

    def _key(self, name: str) -> Key:
        keys = [key for key in self._schemes if ".".join(key) == name]
        keys = keys or [key for key in self._schemes if key[1] == name]
        if len(keys) == 1:
            return keys[0]
        choices = ", ".join(map(".".join, keys or self._schemes))
        why = "is a scheme of several services" if keys else "names no security scheme"
        fix = f"Use: {choices}." if choices else "Declare one in acigen.yaml: services.NAME.auth."
        raise ValueError(f"credentials: {name!r} {why}. {fix}")

    def _hold(self, key: Key, secret: Secret | Callable[[], Any], source: int) -> None:
        name = ".".join(key)
        value = secret if callable(secret) else secret_text(name, secret)
        self._held[key] = Credential(name, self._schemes[key], value, source)


def secret_text(name: str, secret: object) -> str:
    if isinstance(secret, Mapping):
        pairs = [(secret[a], secret[b]) for a, b in _PAIRS if a in secret and b in secret]
        secret = pairs[0] if pairs else None
    if isinstance(secret, tuple | list) and len(secret) == 2:
        secret = f"{secret[0]}:{secret[1]}"
    if not isinstance(secret, str) or not secret.strip():
        raise ValueError(f"The credential {name} must be text, a pair of texts, or a function.")
    if not secret.strip().isprintable():
        raise ValueError(f"The credential {name} holds a line break or a control character.")
    return secret.strip()


def prefix_of(scheme: Scheme) -> str:
    return scheme.prefix or {"bearer": "Bearer ", "oauth2": "Bearer "}.get(scheme.type, "")


def bare(secret: str, scheme: Scheme) -> str:
    """Without the scheme's prefix, which users often write themselves."""
    prefix = prefix_of(scheme)
    return secret[len(prefix) :] if secret.lower().startswith(prefix.lower()) else secret


def basic(pair: str) -> str:
    """A key given alone is the user name, with no password."""
    return b64encode((pair if ":" in pair else pair + ":").encode()).decode()


def _variable_names(keys: list[Key]) -> dict[Key, str]:
    """ACIGEN_SERVICE_SCHEME. The prefix keeps a spec from naming some other secret."""
    names = {key: re.sub(r"\W+", "_", "_".join(("acigen", *key))).upper() for key in keys}
    counts = Counter(names.values())
    # A name that two schemes would share could send one service's secret to another.
    return {key: name for key, name in names.items() if counts[name] == 1}

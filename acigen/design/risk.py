"""How much harm an operation can do, judged by its meaning as well as its method."""

import re

from acigen.design import verbs
from acigen.design.effects import Effect, verbs_of
from acigen.design.phrases import Phrase
from acigen.design.readings import Readings
from acigen.design.routes import Route
from acigen.design.stakes import CREDENTIALS, MONEY, PERMISSIONS, PRIVATE, SENT, subject_of
from acigen.design.words import stems
from acigen.runtime.record import Risk
from acigen.spec.ir import Operation

_GUARDED = frozenset("acl credential iam permission protection role secret".split())


def judge(
    operation: Operation, route: Route, readings: Readings, phrase: Phrase, effect: Effect
) -> tuple[Risk, str]:
    """The level and its reason."""
    method, subject = operation.method, subject_of(operation, route, phrase.object)
    if not effect.writes:
        return _read(subject, effect.why)
    if effect.verb:
        level, why = _write([effect.verb, readings.path.verb], subject, method)
        return level, effect.why + (f"; {why}" if effect.verb not in why else "")
    if method == "GET":
        return "L3", effect.why
    # Whatever lies under one of these is part of it.
    subject += "".join(f" {each}" for each in stems(route.literals) if each in _GUARDED)
    return _write([phrase.verb, phrase.second, *verbs_of(readings)], subject, method)


def _read(subject: str, why: str) -> tuple[Risk, str]:
    if found := CREDENTIALS.search(subject) or PRIVATE.search(subject):
        return "L2", f"{why}, but it reads '{found[0]}'"
    return "L1", why


def _write(said: list[str], subject: str, method: str) -> tuple[Risk, str]:
    for kind, nouns in ("credentials", CREDENTIALS), ("access", PERMISSIONS), ("money", MONEY):
        if found := nouns.search(subject):
            return "L5", f"'{found[0]}' concerns {kind}"
    if re.search(r"\bkey\b", subject) and "value" not in subject:
        return "L5", "'key' concerns credentials"
    for verb in said:
        if verb in verbs.MONEY | verbs.ACCESS:
            return "L5", f"'{verb}' concerns {'money' if verb in verbs.MONEY else 'access'}"
    if method == "DELETE":
        return "L4", "DELETE removes it"
    if verb := next((verb for verb in said if verb in verbs.SEVERE), ""):
        return "L4", f"'{verb}' is hard to take back"
    if (
        method == "POST"
        and said[0] not in verbs.UPDATE - {"post"}
        and (sent := SENT.search(subject))
    ):
        return "L4", f"a new '{sent[0]}' is sent or run"
    return "L3", f"{method} may change it"

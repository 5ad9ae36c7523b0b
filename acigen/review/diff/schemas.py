"""Changes between two JSON Schemas: of what a caller may send, or of what it gets back."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from acigen.runtime.plan import SINCE_1970, UNIT, Plan
from acigen.runtime.record import JsonSchema

from .bounds import bound_changes, moved
from .changes import Change, listed, quoted
from .views import View, paired, view_of

_UNIT = re.compile(
    r"\b((?:milli|micro|nano)?second|minute|hour|day|week|(?:kilo|mega|giga)?byte|cent|dollar"
    r"|ms|[kmg]i?b)s?\b"
)

_Inner = tuple[str, JsonSchema, JsonSchema]  # how to get there, the old schema and the new
_Found = tuple[str, Change]  # a place, and a change whose message goes on from that place


class Comparer:
    """Compares each pair of schemas once, however many tools share it."""

    def __init__(self, old: Plan, new: Plan, *, is_input: bool) -> None:
        self._shapes = old.shapes, new.shapes
        self._same_shapes = old.shapes == new.shapes
        self._is_input = is_input
        # Keyed by identity; holding the schemas keeps their ids in use.
        self._known: dict[object, tuple[list[_Found], list[_Inner], object]] = {}

    def changes(self, old: JsonSchema, new: JsonSchema, place: str, cause: str) -> Iterator[Change]:
        """Each change once, at the nearest place that shows it."""
        if self._same_shapes and old == new:
            return
        queue, seen = deque([(place, old, new)]), set()
        while queue:
            place, old, new = queue.popleft()
            key = _identity(old), _identity(new)
            if key in seen:
                continue
            seen.add(key)
            if key not in self._known:
                self._known[key] = *self._compare(old, new), (old, new)
            found, inner, _ = self._known[key]
            for step, change in found:
                message = f"{self._subject(place + step)} {change.message}".strip()
                yield replace(change, message=message, cause=cause)
            queue.extend((place + step, a, b) for step, a, b in inner)

    def _subject(self, place: str) -> str:
        if self._is_input:
            return quoted(place)
        place = place.removeprefix("[]").removeprefix(".")
        return f"result field {quoted(place)}" if place else "the result"

    def _compare(self, old: JsonSchema, new: JsonSchema) -> tuple[list[_Found], list[_Inner]]:
        before, after = view_of(old, self._shapes[0]), view_of(new, self._shapes[1])
        whole = _input(before, after) if self._is_input else _output(before, after)
        found = [("", change) for change in whole]
        inner: list[_Inner] = []
        if before.items and after.items:
            inner.append(("[]", _either(before.items), _either(after.items)))
        if before.objects and after.objects:
            pairs, gone, added = paired(before.objects, after.objects)
            found += [("", change) for change in self._forms(len(gone), len(added))]
            for a, b in pairs:
                found += _input_fields(a, b) if self._is_input else _output_fields(a, b)
                inner += _shared(a, b)
        return list(dict.fromkeys(found)), inner

    def _forms(self, gone: int, added: int) -> Iterator[Change]:
        if gone:
            kind = "input-narrowed" if self._is_input else "result-refined"
            yield Change(kind, f"lost {gone} of its forms")
        if added:
            kind = "input-widened" if self._is_input else "result-field-added"
            yield Change(kind, f"has {added} more {'form' if added == 1 else 'forms'}")


def _identity(schema: JsonSchema) -> object:
    if schema.keys() == {"anyOf"}:
        return frozenset(map(_identity, schema["anyOf"]))
    return schema["$ref"] if schema.keys() == {"$ref"} else id(schema)


def _either(schemas: list[JsonSchema]) -> JsonSchema:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def _shared(old: JsonSchema, new: JsonSchema) -> Iterator[_Inner]:
    before, after = old.get("properties", {}), new.get("properties", {})
    for name in before:
        if name in after:
            yield f".{name}", before[name], after[name]
    values = old.get("additionalProperties"), new.get("additionalProperties")
    if isinstance(values[0], dict) and isinstance(values[1], dict):
        yield ".*", values[0], values[1]


def _covers(wide: set[str], narrow: set[str]) -> bool:
    if not wide or not narrow:
        return not wide
    return narrow <= (wide | {"integer"} if "number" in wide else wide)


def _retyped(old: View, new: View) -> str:
    if old.types and not new.types:
        return "no longer has a stated type"
    if old.types and old.types ^ new.types == {"null"}:
        return "may now be null" if "null" in new.types else "can no longer be null"
    before, after = (" or ".join(sorted(view.types)) or "anything" for view in (old, new))
    return f"was {before}, and is now {after}"


def _missing(old: View, new: View) -> list[object]:
    """The choices of the first that the second does not have."""
    kept = set(map(repr, new.choices or ()))
    return [value for value in old.choices or () if repr(value) not in kept]


def _input(old: View, new: View) -> Iterator[Change]:
    if not _covers(new.types, old.types):
        yield Change("input-narrowed", _retyped(old, new))
        return
    if not _covers(old.types, new.types):
        yield Change("input-widened", _retyped(old, new))
    if old.choices is None and new.choices:
        yield Change("input-narrowed", f"now takes only {listed(new.choices)}")
    elif old.choices and new.choices is None:
        yield Change("input-widened", "is no longer limited to a list of values")
    else:
        if gone := _missing(old, new):
            yield Change("input-narrowed", f"no longer takes {listed(gone)}")
        if added := _missing(new, old):
            yield Change("input-widened", f"also takes {listed(added)}")
    yield from bound_changes(old.keywords, new.keywords, is_whole="number" not in old.types)
    if old.keywords.get("default") != new.keywords.get("default"):
        yield Change("default-changed", moved("default", old.keywords, new.keywords))
    texts = old.keywords.get("description", ""), new.keywords.get("description", "")
    if texts[0] != texts[1]:
        yield Change("description-changed", "", texts=texts)
        # A nested number has no rule, so only its description tells its unit.
        was, now = map(_units, texts)
        if was and now and was.isdisjoint(now) and old.types & {"integer", "number"}:
            yield Change("unit-changed", f"has the unit {quoted(min(now))}, not {quoted(min(was))}")


def _units(description: str) -> set[str]:
    return set(_UNIT.findall(description.lower()))


def _input_fields(old: JsonSchema, new: JsonSchema) -> Iterator[_Found]:
    before, after = old.get("properties", {}), new.get("properties", {})
    was_required, required = set(old.get("required", ())), set(new.get("required", ()))
    for name in sorted({*before, *after}):
        if name not in after:
            yield f".{name}", Change("argument-removed", "is gone")
        elif name in required - was_required:
            yield f".{name}", Change("argument-required", "is now required")
        elif name not in before:
            yield f".{name}", Change("argument-added", "is new")
        elif name in was_required - required:
            yield f".{name}", Change("input-widened", "is now optional")
    were, others = (each.get("additionalProperties", True) for each in (old, new))
    if others is False and were is not False:
        yield "", Change("input-narrowed", "no longer takes other fields")
    elif were is True and others and others is not True:
        yield "", Change("input-narrowed", "now limits the values of other fields")


def _output(old: View, new: View) -> Iterator[Change]:
    if not _covers(old.types, new.types):
        yield Change("result-changed", _retyped(old, new))
    elif not _covers(new.types, old.types):
        yield Change("result-refined", _retyped(old, new))
    elif old.choices and new.choices:
        if added := _missing(new, old):
            yield Change("result-field-added", f"may also be {listed(added)}")
        if gone := _missing(old, new):
            yield Change("result-refined", f"is no longer {listed(gone)}")
    formats = old.keywords.get("format"), new.keywords.get("format")
    if all(formats) and formats[0] != formats[1] and old.types == new.types:
        yield Change("result-changed", moved("format", old.keywords, new.keywords))
    was, now = (view.keywords.get(UNIT, "").removesuffix(SINCE_1970) for view in (old, new))
    if was and now and was != now:
        yield Change("unit-changed", f"was in {quoted(was)}, and is now in {quoted(now)}")


def _output_fields(old: JsonSchema, new: JsonSchema) -> Iterator[_Found]:
    before, after = old.get("properties", {}), new.get("properties", {})
    loosened = set(old.get("required", ())) - set(new.get("required", ()))
    for name in sorted({*before, *after}):
        if name not in after:
            yield f".{name}", Change("result-field-removed", "is gone")
        elif name not in before:
            yield f".{name}", Change("result-field-added", "is new")
        elif name in loosened:
            yield f".{name}", Change("result-changed", "may now be absent")

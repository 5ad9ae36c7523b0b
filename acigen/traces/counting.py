"""Counts how often one call follows another, and where the second got its values."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from acigen.runtime.plan import Succession, Traces
from acigen.spec.ir import Operation, Schema
from acigen.spec.parameters import letters
from acigen.spec.raw import as_text
from acigen.traces.routes import Values, operation_name

# A call follows those of its session that are at most this far before it.
WINDOW_SECONDS = 60
WINDOW_CALLS = 5
NEARLY_ALWAYS = 0.9
_REPLY_DEPTH = 4

type Path = tuple[str | int, ...]
type Origin = str | Path  # of a value: a parameter of the first call, or a field of its reply


@dataclass(eq=False)
class Call:
    session: str
    time: float
    operation: Operation
    values: Values
    reply: Any = None

    @cached_property
    def inputs(self) -> Values:
        """Only those that the spec declares: any other name could itself be a traced value."""
        names = {each.name for each in self.operation.parameters}
        for content in self.operation.body.contents.values() if self.operation.body else ():
            names.update(content.schema.properties)
        return {name: value for name, value in self.values.items() if name in names}

    @cached_property
    def origins(self) -> dict[str, list[Origin]]:
        """For each value that the call had or gave, where."""
        origins: dict[str, list[Origin]] = defaultdict(list)
        for name, value in self.inputs.items():
            origins[value].append(name)
        schemas = [
            content.schema
            for status, response in self.operation.responses.items()
            for content in response.contents.values()
            if status.startswith(("2", "default"))
        ]
        for path, value in _fields(self.reply, schemas, ()):
            origins[value].append(path)
        return dict(origins)


def _fields(value: Any, schemas: list[Schema], path: Path) -> Iterator[tuple[Path, str]]:
    """The scalar fields of a reply that the spec declares, or that are named as ids."""
    schemas = schemas + [variant for schema in schemas for variant in schema.variants]
    if text := as_text(value):
        yield path, text
    elif len(path) >= _REPLY_DEPTH:
        return
    elif isinstance(value, list) and value:
        yield from _fields(value[0], [each.items for each in schemas if each.items], (*path, 0))
    elif isinstance(value, dict):
        is_map = any(isinstance(each.additional, Schema) for each in schemas)
        for key, member in value.items():
            declared = [each.properties[key] for each in schemas if key in each.properties]
            is_id = key == "id" or (key.endswith(("_id", "Id")) and key.isidentifier())
            if declared or (is_id and not is_map):
                yield from _fields(member, declared, (*path, key))


@dataclass
class _Tally:
    """What the calls of one operation had in common with those of another before them."""

    count: int = 0
    given: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    origins: dict[str, Counter[Origin]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, first: Call, then: Call) -> None:
        self.count += 1
        for name, value in then.inputs.items():
            self.given[name].append(value)
            self.origins[name].update(first.origins.get(value, ()))

    def is_unrelated(self, name: str) -> bool:
        return 2 * max(self.origins[name].values(), default=0) < len(self.given[name])

    def origin(self, name: str, in_path: bool) -> Origin | None:
        given = self.given[name]

        def is_namesake(origin: Origin) -> bool:
            return letters(
                origin if isinstance(origin, str) else "".join(map(str, origin[-1:]))
            ) == letters(name)

        # One constant under two names, such as page=1 and quantity=1, is chance.
        is_telling = in_path or len(set(given)) > 1
        likely = [
            origin
            for origin, count in self.origins[name].items()
            if count >= NEARLY_ALWAYS * len(given) and (is_telling or is_namesake(origin))
        ]
        if 2 * len(given) < self.count:
            return None
        return min(
            likely,
            key=lambda each: (
                not isinstance(each, str),
                not is_namesake(each),
                len(each),
                str(each),
            ),
            default=None,
        )


def count_calls(calls: list[Call]) -> Traces:
    sessions: dict[str, list[Call]] = defaultdict(list)
    for call in sorted(calls, key=lambda call: call.time):
        sessions[call.session].append(call)
    tallies: dict[tuple[Operation, Operation], _Tally] = defaultdict(_Tally)
    for session in sessions.values():
        for first, then in _pairs(session):
            tallies[first.operation, then.operation].add(first, then)
    successions = [_succession(first, then, tally) for (first, then), tally in tallies.items()]
    return Traces(
        calls=dict(sorted(Counter(operation_name(call.operation) for call in calls).items())),
        successions=tuple(sorted(successions, key=lambda each: (each.first, each.then))),
    )


def _pairs(session: list[Call]) -> Iterator[tuple[Call, Call]]:
    """For two operations, a call is in one pair at most: no count exceeds that of the calls."""
    paired: set[tuple[Call, Operation]] = set()
    for index, then in enumerate(session):
        candidates: dict[Operation, list[Call]] = defaultdict(list)
        for first in reversed(session[max(0, index - WINDOW_CALLS) : index]):
            is_near = then.time - first.time <= WINDOW_SECONDS
            is_free = (first, then.operation) not in paired
            if is_near and is_free and first.operation is not then.operation:
                candidates[first.operation].append(first)
        for earlier in candidates.values():
            first = _most_related(earlier, then)
            paired.add((first, then.operation))
            yield first, then


def _most_related(earlier: list[Call], then: Call) -> Call:
    return max(earlier, key=lambda first: len(first.origins.keys() & then.inputs.values()))


def _succession(first: Operation, then: Operation, tally: _Tally) -> Succession:
    in_path = {each.name for each in then.parameters if each.location == "path"}
    origins = {name: tally.origin(name, name in in_path) for name in sorted(tally.given)}
    return Succession(
        first=operation_name(first),
        then=operation_name(then),
        count=tally.count,
        same={name: each for name, each in origins.items() if isinstance(each, str)},
        from_reply={name: each for name, each in origins.items() if isinstance(each, tuple)},
        unrelated=tuple(name for name in origins if tally.is_unrelated(name)),
    )

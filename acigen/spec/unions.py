"""Unions that mean something simpler than they say."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from operator import attrgetter

from acigen.spec.ir import Schema
from acigen.spec.keywords import narrow_enum
from acigen.spec.raw import Node, as_list, as_mapping, as_text


def add_constants(schema: Schema, members: list[Node]) -> bool:
    """Reads a union of constants as an enum, if it is one."""
    values, labels = [], {}
    for member, _ in members:
        raw = as_mapping(member)
        own = [raw["const"]] if "const" in raw else as_list(raw.get("enum"))
        if not own or raw.get("type") == "array" or any(isinstance(v, dict | list) for v in own):
            return False
        values += own + [None] * (raw.get("nullable") is True)
        label = as_text(raw.get("title") or raw.get("description"))
        if label and len(own) == 1:
            labels[own[0]] = label
    narrow_enum(schema, values)
    schema.labels = labels
    return True


def untangle(unions: list[Schema]) -> None:
    """Gives unions that contain each other their other members, so that `variants` always ends."""
    holders: dict[Schema, list[Schema]] = defaultdict(list)
    for union in unions:
        for member in union.variants:
            holders[member].append(union)
    while True:
        try:
            TopologicalSorter(holders).prepare()
            return
        except CycleError as error:
            start = error.args[1][0]
        above = _reach(start, holders.__getitem__)
        tangle = [each for each in _reach(start, attrgetter("variants")) if each in above]
        members = dict.fromkeys(each for union in tangle for each in union.variants)
        others = tuple(each for each in members if each not in above)
        for union in tangle:
            union.variants, union.exclusive = others, False
            del holders[union]


def _reach(start: Schema, step: Callable[[Schema], Iterable[Schema]]) -> dict[Schema, None]:
    reached, pending = {start: None}, [start]
    while pending:
        new = dict.fromkeys(each for each in step(pending.pop()) if each not in reached)
        reached |= new
        pending += new
    return reached

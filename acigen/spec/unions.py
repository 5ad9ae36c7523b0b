"""Unions that mean something simpler than they say."""

from graphlib import CycleError, TopologicalSorter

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
    while True:
        try:
            TopologicalSorter({each: each.variants for each in unions}).prepare()
            return
        except CycleError as error:
            cycle = dict.fromkeys(error.args[1])
        members = dict.fromkeys(each for union in cycle for each in union.variants)
        for union in cycle:
            union.variants = tuple(each for each in members if each not in cycle)
            union.exclusive = False

"""Which shapes lead into a cycle of references."""

import re
from collections.abc import Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

import msgspec

from acigen.runtime.plan import SHAPES
from acigen.runtime.record import JsonSchema

_REFERENCE = re.compile(rf'"\$ref":"{re.escape(SHAPES)}([^"]*)"')


def endless_shapes(shapes: Mapping[str, JsonSchema]) -> set[str]:
    sorter = TopologicalSorter(
        {key: _REFERENCE.findall(msgspec.json.encode(shapes[key]).decode()) for key in shapes}
    )
    with suppress(CycleError):  # it still gives out every shape that needs no cycle
        sorter.prepare()
    endless = set(shapes)
    while ready := sorter.get_ready():
        endless.difference_update(ready)
        sorter.done(*ready)
    return endless

"""Which steps of a tool a call runs."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .http.faults import invalid
from .paging.cursors import part_of
from .plan import Step, Tool
from .record import is_write
from .result import ToolError

if TYPE_CHECKING:
    from .arguments.checker import Checked


def choose(tool: Tool, checked: Checked) -> list[Step]:
    """One step for each part that runs, each after those whose replies it needs."""
    resumed = part_of(checked.cursor, tool) if checked.cursor else ""
    if len(tool.steps) == 1 and not tool.steps[0].select:
        step = tool.steps[0]
        if not _missing(step, checked.values):
            return [step]
    parts = [step.part for step in tool.steps] if tool.workflow else ["", *checked.include]
    chosen: dict[str, Step] = {}
    for part in [resumed] if checked.cursor else parts:
        _add(tool, part, checked.values, chosen)
    if resumed and any(is_write(step.risk) for step in chosen.values()):
        message = "Going on with this list would repeat a write."
        raise invalid("cursor", message, "Read it with its own tool.")
    # A list goes on alone, and its caller may well repeat the other arguments.
    if not checked.cursor:
        _check_all_used(tool, list(chosen.values()), checked.values)
        if len(chosen) > 1 and not tool.workflow:
            _check_same_thing(tool, chosen)
    return list(chosen.values())


def needs(step: Step) -> list[str]:
    """The parts whose replies it takes values from."""
    return [binding.earlier.part for binding in step.bindings if binding.earlier]


def _add(tool: Tool, part: str, values: Mapping[str, Any], chosen: dict[str, Step]) -> None:
    if part not in chosen:
        step = _best(tool, part, values)
        for earlier in needs(step):
            _add(tool, earlier, values, chosen)
        chosen[part] = step


def _best(tool: Tool, part: str, values: Mapping[str, Any]) -> Step:
    alternatives = [step for step in tool.steps if step.part == part]
    if not alternatives:
        raise invalid("include", f"{tool.name} has no part named {part or 'main'} for this caller.")
    selected = [step for step in alternatives if _is_selected(tool, step, values)] or alternatives
    ready = [step for step in selected if not _missing(step, values)]
    if ready:
        # Of two that take the same arguments, the one that cannot do without them is meant.
        given = _given(values)
        return max(ready, key=lambda step: (len(_takes(step) & given), len(_missing(step, {}))))
    # Name first the alternatives that are nearest to what was given.
    selected.sort(key=lambda step: -len(_takes(step) & _given(values)))
    ways = _listed(tool, (_missing(step, values) for step in selected))
    message = f'include "{part}" needs {ways}.' if part and not tool.workflow else f"Give {ways}."
    raise invalid(_place(tool, _missing(selected[0], values)[0]), message)


def _is_selected(tool: Tool, step: Step, values: Mapping[str, Any]) -> bool:
    for name, wanted in step.select.items():
        default = next(
            (each.schema.get("default") for each in tool.arguments if each.name == name), None
        )
        if name != "include" and (default if values.get(name) is None else values[name]) != wanted:
            return False
    return True


def _missing(step: Step, values: Mapping[str, Any]) -> list[str]:
    return [
        binding.argument
        for binding in step.bindings
        if binding.required
        and binding.argument
        and (
            binding.argument not in values
            or (values[binding.argument] is None and binding.location != "body")
        )
    ]


def _takes(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.argument} | step.select.keys()


def _given(values: Mapping[str, Any]) -> set[str]:
    return {name for name, value in values.items() if value is not None}


def _check_all_used(tool: Tool, chosen: list[Step], values: Mapping[str, Any]) -> None:
    unused = values.keys() - {"include"} - {name for step in chosen for name in _takes(step)}
    for argument in tool.arguments:
        name = argument.name
        if name not in unused or (values[name] is None and not tool.writes):
            continue
        takers = [step for step in tool.steps if name in _takes(step)]
        if takers and not _is_default_view(takers, name, values[name], argument.schema):
            raise _unusable(tool, name, takers, chosen, values)


def _check_same_thing(tool: Tool, chosen: dict[str, Step]) -> None:
    """The caller's own emails, at /user/emails, are not those of the user that was asked for."""
    keys = set(_missing(chosen[""], {}))
    modes = [set(_missing(step, {})) for step in tool.steps if not step.part]
    for part, step in chosen.items():
        own = set(_missing(step, {}))
        if own < keys and own in modes and not needs(step):
            extra = _listed(tool, [sorted(keys - own)])
            message = f'include "{part}" cannot be combined with {extra}.'
            raise invalid("include", message, "Drop one of them.")


def _is_default_view(takers: list[Step], name: str, value: Any, schema: Mapping[str, Any]) -> bool:
    return all(name in step.select for step in takers) and value == schema.get("default")


def _unusable(
    tool: Tool, name: str, takers: list[Step], chosen: list[Step], values: Mapping[str, Any]
) -> ToolError:
    place, running = _place(tool, name), {step.part: step for step in chosen}
    rivals = [step for step in takers if step.part in running]
    if name in takers[0].select:
        rivals = [step for step in rivals if step.select.get(name) == values[name]] or rivals
    if not rivals:
        parts = " or ".join(dict.fromkeys(f'"{step.part}"' for step in takers))
        return invalid(
            place, f"{place} applies only with include {parts}.", "Add that, or drop it."
        )
    nearest = max(rivals, key=lambda step: len(_takes(step) & _given(values)))
    clashing = sorted((_takes(running[nearest.part]) & _given(values)) - _takes(nearest))
    views = [
        f"{key}={value}" for key, value in nearest.select.items() if key not in (name, "include")
    ]
    if clashing:
        message = f"{place} cannot be combined with {_listed(tool, [clashing])}."
    else:
        message = f"{place} also needs {_listed(tool, [[*_missing(nearest, values), *views]])}."
    ways = [[each for each in _missing(step, {}) if each != name] for step in rivals]
    if not any(ways) or (len(ways) == 1 and not clashing):
        return invalid(place, message, "Drop one of them." if clashing else "")
    return invalid(place, message, f"{place} works with {_listed(tool, ways)}.")


def _listed(tool: Tool, groups: Iterable[Collection[str]]) -> str:
    texts = (" + ".join(_place(tool, name) for name in dict.fromkeys(group)) for group in groups)
    return ", or ".join(list(dict.fromkeys(filter(None, texts)))[:6])


def _place(tool: Tool, name: str) -> str:
    return next((each.place for each in tool.arguments if each.name == name), name)

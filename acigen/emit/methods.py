"""A tool as a typed method."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from acigen.runtime.arguments.controls import controls_of
from acigen.runtime.plan import Argument, Step, Tool
from acigen.runtime.values.stamps import is_daily

from . import layout
from .layout import WIDTH, literal
from .models import Key, Models, room_for_key, union
from .names import camel, identifier, identifiers, item_name
from .usage import OWN, local

# What a program may pass for each kind of argument.
_ACCEPTED: dict[str | None, list[str]] = {
    "duration": ["timedelta", "str"],
    "epoch": ["datetime", "int", "str"],
    "datetime": ["datetime", "str"],
    "size": ["str"],
}
_FILE = ["Binary", "Path", "bytes"]
_CONTROLS = {
    "limit": "The most items in one page. `Result.items()` goes through all pages.",
    "cursor": "The `page.cursor` of an earlier result.",
    "dry_run": "Preview the request, and send nothing.",
}
_REPLACES = "Fields that are left out may be cleared."
_OPTIONAL = " | Unset", " = UNSET"


class Method(Struct, frozen=True):
    """The pieces of source that the template prints."""

    head: str
    async_head: str
    body: str  # up to the call
    call: str
    async_call: str
    annotations: tuple[str, ...]


class _Parameter(Struct, frozen=True):
    key: str  # its name in the tool
    annotation: str
    default: str
    description: str


def method(tool: Tool, name: str, models: Models) -> Method:
    parameters = _parameters(tool, models)
    names = identifiers((each.key for each in parameters), ["self"])
    spelled = [(names[each.key], each.annotation, each.default) for each in parameters]
    returns = f"Result[{_result(tool, models)}]"

    gathered = identifier("arguments", names.values()) if parameters else "{}"
    entries = [f"{literal(each.key)}: {names[each.key]}" for each in parameters]
    passed = [literal(tool.name), gathered]
    described = [
        f"{names[each.key]}: {each.description}" for each in parameters if each.description
    ]
    body = [_docstring(tool, described)]
    if parameters:
        body.append(layout.bracketed(gathered + " = {", entries, "}", 2))
    return Method(
        head=layout.signature(f"def {name}", spelled, returns),
        async_head=layout.signature(f"async def {name}", spelled, returns),
        body="\n".join(body),
        call=layout.bracketed("return self._run(", passed, ")", 2),
        async_call=layout.bracketed("return await self._arun(", passed, ")", 2),
        annotations=(returns, *(each.annotation + each.default for each in parameters)),
    )


def _docstring(tool: Tool, arguments: Sequence[str]) -> str:
    """What a programmer needs of the description. Its effects speak of a model's previews."""
    text = tool.description
    is_marked = "deprecated" in text.purpose.lower()
    paragraphs = [
        ("Deprecated. " if tool.deprecated and not is_marked else "") + text.purpose,
        " ".join((text.when, text.when_not, text.errors, _REPLACES if tool.replaces else "")),
    ]
    title = f"{'Writes' if tool.writes else 'Reads'} ({tool.risk})"
    routes = list(
        dict.fromkeys(f"{step.part and step.part + ': '}{step.operation}" for step in tool.steps)
    )
    if len(routes) == 1:
        paragraphs.append(f"{title}: {routes.pop()}")
    return layout.docstring(paragraphs, 2, {title: routes, "Args": arguments})


def program_arguments(tool: Tool) -> list[Argument]:
    """Controls stay out of `options`, so that a new option never moves one."""
    controls = [
        replace(each, folded=False, description=_CONTROLS.get(each.name, each.description))
        for each in controls_of(tool)
    ]
    return [*tool.arguments, *controls]


def _parameters(tool: Tool, models: Models) -> list[_Parameter]:
    owner = camel(tool.name)
    arguments = program_arguments(tool)
    parameters = [_parameter(each, owner, models) for each in arguments if not each.folded]
    if folded := [each for each in arguments if each.folded]:
        keys = [
            Key(
                each.name,
                _annotation(each, owner, room_for_key(each.name), models),
                each.required,
                each.description,
            )
            for each in folded
        ]
        options = models.define(owner + "Options", keys)
        suffix, default = ("", "") if any(each.required for each in folded) else _OPTIONAL
        parameters.append(_Parameter("options", options + suffix, default, ""))
    return sorted(parameters, key=lambda each: bool(each.default))


def _parameter(argument: Argument, owner: str, models: Models) -> _Parameter:
    name = argument.name
    if name == "dry_run":  # unlike a model's call, a program's runs by default
        return _Parameter(name, "bool", " = False", argument.description)
    suffix, default = ("", "") if argument.required else _OPTIONAL
    room = WIDTH - len(f"        {name}: {suffix}{default},")
    annotation = _annotation(argument, owner, room, models)
    if annotation != "Any":
        annotation += suffix
    return _Parameter(name, annotation, default, argument.description)


def _annotation(argument: Argument, owner: str, room: int, models: Models) -> str:
    name = owner + camel(argument.name)
    return models.fit(_members(argument, name, room, models), name, room)


def _members(argument: Argument, name: str, room: int, models: Models) -> list[str]:
    schema, rule = argument.schema, argument.rule
    kinds = schema.get("type", ())
    nullable = ["None"] if "null" in kinds else []
    is_list = "array" in kinds
    item = schema.get("items", {}) if is_list else schema
    if rule and rule.kind in _ACCEPTED:
        is_day = rule.kind == "datetime" and is_daily(rule.format)
        members = ["date", "str"] if is_day else _ACCEPTED[rule.kind]
        if any(isinstance(special, int) for special in rule.values):
            members = [*members, "int"]
    elif rule and rule.kind == "money" and "number" in item.get("type", ()):
        members = ["Decimal", "float"]
    elif item.get("format") == "binary":
        members = _FILE
    elif rule and rule.kind == "enum" and (rule.labels or "enum" not in item) and rule.values:
        members = models.members({"enum": [*rule.labels, *rule.values]}, name, room)
    else:
        return models.members(schema, name, room)
    if is_list:
        members = [f"list[{models.fit(members, item_name(name), room - 6)}]"]
    return union([*members, *nullable])


def _result(tool: Tool, models: Models) -> str:
    if tool.workflow:
        return "dict[str, Any]"
    name = camel(tool.name) + "Result"
    parts: dict[str, list[Step]] = {}
    for step in tool.steps:
        parts.setdefault(step.part, []).append(step)
    main = parts.pop("", [])
    room = WIDTH - len("    ) -> Result[]:")
    members = _returned(main, name + "Base" if parts else name, room, models)
    if parts:
        members = _with_facets(members, parts, name, models)
    return models.fit(members, name, room)


def _returned(steps: Iterable[Step], name: str, room: int, models: Models) -> list[str]:
    schemas = []
    for step in steps:
        if step.returns not in schemas:
            schemas.append(step.returns)
    return models.members({"anyOf": [schema or {} for schema in schemas]}, name, room)


def _with_facets(
    members: Sequence[str], parts: dict[str, list[Step]], name: str, models: Models
) -> list[str]:
    """Each class of the main part, with an optional key for each facet."""
    if not all(each.startswith(OWN) and local(each) in models.classes for each in members):
        return ["Any"]
    keys = []
    for part, steps in parts.items():
        own, room = name + camel(part), room_for_key(part)
        keys.append(Key(part, models.fit(_returned(steps, own, room, models), own, room)))
    return [models.define(name, keys, base=member) for member in members]

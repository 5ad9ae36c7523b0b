"""Rules about names and descriptions."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from acigen.design.words import stems, words
from acigen.runtime.plan import Tool

from .findings import Finding, Subject, for_arguments, for_tool, in_spec

_VAGUE = frozenset(
    """action api call data do endpoint entity execute func function handle handler helper info it
    manage misc object op operation perform process request resource run stuff test thing util""".split()
)
_VERBS = frozenset("create delete get post search send update".split())
_VAGUE_ARGUMENT = re.compile(
    r"(arg|data|flag|foo|info|obj|opt|param|stuff|thing|tmp|val|[a-p])s?_?\d*"
)
_SELF_EXPLAINING = frozenset("body description email id ids name query title url".split())
_FILLERS = frozenset("a all an for of s the this".split())
_PLACEHOLDERS = frozenset("description fixme summary tbd todo".split())
_ALIKE = 94  # of 100


def check(tool: Tool, subject: Subject) -> Iterator[Finding]:
    parts = {part for part in stems(words(tool.name)) if not part.isdigit()}
    if parts <= _VAGUE | _VERBS or re.search(r"_\d$", tool.name):
        fix = for_tool(tool, name="verb_object")
        yield subject.finding("vague-name", tool, "the name says too little", fix)
    operation = subject.operation(tool.steps[0])
    prose = re.findall(r"\w+", f"{operation.summary} {operation.description}".lower())
    if _PLACEHOLDERS.issuperset(prose) and not subject.is_described(tool):
        message = f"{operation.key} has no summary and no description"
        fix = in_spec({"summary": "What it does, and when to use it."})
        yield subject.finding("missing-description", tool, message, fix)
    for argument, field in subject.inputs(tool):
        is_described = bool(argument.description or field.description)
        if _VAGUE_ARGUMENT.fullmatch(argument.name) and field.binding.wire:
            message = f"the argument name {argument.place} says too little"
            fix = for_arguments(tool, [argument], name="what_it_is")
            yield subject.finding("vague-name", tool, message, fix, field.source)
        elif not is_described and not argument.folded and not argument.rule:
            has_parts = bool((field.schema.items or field.schema).properties)
            is_plain = has_parts or field.binding.location == "path" or not field.binding.wire
            if not is_plain and _SELF_EXPLAINING.isdisjoint(words(argument.name)):
                message = f"{argument.name} has no description"
                fix = for_arguments(tool, [argument], description="What it is, in what form.")
                yield subject.finding("undescribed-argument", tool, message, fix, field.source)


def check_together(subject: Subject) -> Iterator[Finding]:
    tools = {tool.name: tool for tool in subject.plan.tools}
    purposes: dict[str, str] = {}
    by_text: dict[str, str] = {}
    for tool in subject.plan.tools:
        operation = subject.operation(tool.steps[0])
        purpose = _gist(tool.description.purpose)
        # The design may tell two tools apart by their paths, but their author's text does not.
        written = _gist(f"{operation.summary} {operation.description}")
        if subject.is_described(tool):
            written = purpose = _gist(str(tool.description))
        if not written:
            continue
        match = process.extractOne(purpose, purposes, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        twin = by_text.get(written)
        if match and not twin:
            differing = set(purpose.split()) ^ set(match[0].split())
            names = set(stems(words(tool.name))) ^ set(stems(words(match[2])))
            twin = None if differing & names else match[2]
        if twin and not _differ_in_number(tool, tools[twin], subject):
            text = {"when": "Use it when ...", "when_not": f"For ..., use {twin}."}
            fix = for_tool(tool, description=text)
            yield subject.finding("similar-descriptions", tool, f"is described like {twin}", fix)
        purposes[tool.name] = purpose
        by_text.setdefault(written, tool.name)


def _differ_in_number(one: Tool, other: Tool, subject: Subject) -> bool:
    """Whether they are a list and one of its items, such as "Get users" and "Get user"."""
    first, second = (tool.steps[0] for tool in (one, other))
    texts = [(each.summary, each.description) for each in map(subject.operation, (first, second))]
    shorter, longer = sorted((first.path.rstrip("/"), second.path.rstrip("/")), key=len)
    is_item = longer.endswith("}") and longer.rpartition("/")[0] == shorter
    return is_item and first.method == second.method and texts[0] != texts[1]


def _gist(text: str) -> str:
    """The text without the words and endings that tell nothing apart."""
    kept = tuple(word for word in re.findall(r"\w+", text.lower()) if word not in _FILLERS)
    return " ".join(stems(kept))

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
_FILLERS = frozenset("a all an for of the this".split())
_ALIKE = 96  # of 100


def check(tool: Tool, subject: Subject) -> Iterator[Finding]:
    parts = {part for part in stems(words(tool.name)) if not part.isdigit()}
    if parts <= _VAGUE | _VERBS or re.search(r"_\d$", tool.name):
        fix = for_tool(tool, name="verb_object")
        yield subject.finding("vague-name", tool, "the name says too little", fix)
    operation = subject.operation(tool.steps[0])
    if not (operation.summary + operation.description).strip() and not subject.is_described(tool):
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
            is_plain = field.binding.location == "path" or not field.binding.wire
            if not is_plain and _SELF_EXPLAINING.isdisjoint(words(argument.name)):
                message = f"{argument.name} has no description"
                fix = for_arguments(tool, [argument], description="What it is, in what form.")
                yield subject.finding("undescribed-argument", tool, message, fix, field.source)


def check_together(subject: Subject) -> Iterator[Finding]:
    earlier: dict[str, str] = {}
    for tool in subject.plan.tools:
        gist = _gist(tool, subject)
        if not gist:
            continue
        if match := process.extractOne(gist, earlier, scorer=fuzz.ratio, score_cutoff=_ALIKE):
            message = f"is described almost as {match[2]} is"
            text = {"when": "Use it when ...", "when_not": f"For ..., use {match[2]}."}
            yield subject.finding(
                "similar-descriptions", tool, message, for_tool(tool, description=text)
            )
        earlier[tool.name] = gist


def _gist(tool: Tool, subject: Subject) -> str:
    """What its author wrote about the tool, without the words that tell nothing apart."""
    operation = subject.operation(tool.steps[0])
    text = f"{operation.summary} {operation.description}"
    if subject.is_described(tool):
        text = str(tool.description)
    # Only the start reaches a model, and the rest is often the same boilerplate.
    kept = [word for word in re.findall(r"\w+", text.lower()) if word not in _FILLERS]
    return " ".join(stems(tuple(kept[:16])))

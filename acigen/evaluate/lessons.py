"""Turns recurring misuse into settings for acigen.yaml."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from acigen.runtime.arguments.checker import Checker
from acigen.runtime.plan import Plan, Tool
from acigen.runtime.result import ToolError
from acigen.runtime.tokens import estimate

from . import advice
from .samples import choices, sample_call
from .traces import Evidence, Misuse

Kind = Literal["errors", "when_not", "alias", "example", "merge", "core"]

_MOSTLY = 0.8
_CORE_SHARE = 0.1
_MOST_CORES = 3  # each is paid for on every turn
# An alias is the one thing that is copied from a trace. No model is shown it.
_ALIAS = re.compile(r"[A-Za-z]{1,16}([ _-][A-Za-z]{1,16})?")


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: Kind
    tool: str
    value: Any  # a sentence, (alias, value), a call, a list of operations, or a tier
    count: int
    why: str
    argument: str = ""  # of an alias
    absorbs: str = ""  # the tool that a merge does away with

    @property
    def tokens(self) -> int:
        """What it adds to the definition that a model reads."""
        if self.kind == "example":
            return estimate(json.dumps(self.value))
        return estimate(self.value) if self.kind in ("errors", "when_not") else 0


def find_lessons(evidence: Evidence, plan: Plan, least: int) -> list[Lesson]:
    """Those that were seen at least `least` times, the most frequent first."""
    tools = {tool.name: tool for tool in plan.tools}
    misuses = [each for each in evidence.misuses if each.use.tool in tools]
    confused = [each for each in misuses if each.fix and each.fix.tool != each.use.tool]
    mistaken = [each for each in misuses if not each.fix or each.fix.tool == each.use.tool]
    aliases = [each for each in _aliases(mistaken, tools) if each.count >= least]
    accepted = {(each.tool, each.argument, each.value[0]) for each in aliases}
    for tool in plan.tools:
        ruled = ((each.name, each.rule) for each in tool.arguments if each.rule)
        accepted |= {(tool.name, name, word) for name, rule in ruled for word in rule.aliases}
    remaining = [each for each in mistaken if _invented(each) not in accepted]
    found = [
        *aliases,
        *_errors(remaining, tools),
        *_when_nots(_one_for_each_call(confused), tools),
        *_examples(remaining, tools, plan),
        *_merges(evidence, tools),
        *_cores(evidence, plan),
    ]
    lessons = [each for each in found if each.count >= least]
    lessons.sort(key=lambda each: (-each.count, each.tool, each.kind, str(each.value)))
    return _without_clashes(lessons)


def within_caps(lessons: list[Lesson], each_tool: int, in_all: int) -> list[Lesson]:
    """The most frequent lessons that fit."""
    spent: Counter[str] = Counter()
    kept = []
    for lesson in lessons:
        if (
            spent[lesson.tool] + lesson.tokens <= each_tool
            and spent.total() + lesson.tokens <= in_all
        ):
            spent[lesson.tool] += lesson.tokens
            kept.append(lesson)
    return kept


def _one_for_each_call(misuses: list[Misuse]) -> list[Misuse]:
    return list({each.use: each for each in misuses}.values())


def _invented(misuse: Misuse) -> tuple[str, str, str]:
    value = misuse.use.arguments.get(misuse.field)
    return misuse.use.tool, misuse.field, value.lower() if isinstance(value, str) else ""


def _aliases(misuses: list[Misuse], tools: dict[str, Tool]) -> Iterator[Lesson]:
    """A word that an enum refused, and that was nearly always put right in the same way."""
    fixes: dict[tuple[str, str, str], list[Any]] = defaultdict(list)
    for each in misuses:
        if each.type == "invalid_params" and each.fix and _ALIAS.fullmatch(_invented(each)[2]):
            fixes[_invented(each)].append(each.fix.arguments.get(each.field))
    for (tool, name, word), values in fixes.items():
        argument = next((each for each in tools[tool].arguments if each.name == name), None)
        rule = argument and argument.rule
        if not argument or not rule or rule.kind != "enum" or word in rule.aliases:
            continue
        for choice in choices(argument):
            count = sum(str(value).lower() == str(choice).lower() for value in values)
            if count >= _MOSTLY * len(values):
                alias = word, rule.labels.get(choice, choice)
                yield Lesson(
                    "alias", tool, alias, count, f"An invented {name} was corrected.", name
                )
                break


def _errors(misuses: list[Misuse], tools: dict[str, Tool]) -> Iterator[Lesson]:
    faults = {(each.use, advice.common_error(each, tools[each.use.tool])) for each in misuses}
    lines = Counter((use.tool, line) for use, line in faults)
    for (tool, line), count in lines.items():
        if line and line not in str(tools[tool].description):
            yield Lesson("errors", tool, line, count, line)


def _when_nots(misuses: list[Misuse], tools: dict[str, Tool]) -> Iterator[Lesson]:
    lines: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for each in misuses:
        if each.fix and each.fix.tool in tools:
            line = advice.when_not(tools[each.fix.tool], each.fix)
            lines[each.use.tool, each.fix.tool][line] += 1
    for (tool, right), counts in lines.items():
        line = counts.most_common(1)[0][0]
        said = str(tools[tool].description)
        if line not in said and f"use {right}." not in said:
            yield Lesson("when_not", tool, line, counts.total(), f"Called in place of {right}.")


def _examples(misuses: list[Misuse], tools: dict[str, Tool], plan: Plan) -> Iterator[Lesson]:
    """The arguments of the call that worked, with values from the plan in place of the user's."""
    shapes: dict[str, Counter[frozenset[str]]] = defaultdict(Counter)
    for each in _one_for_each_call([each for each in misuses if each.type == "invalid_params"]):
        if each.fix:
            own = {argument.name for argument in tools[each.use.tool].arguments}
            shapes[each.use.tool][frozenset(own & each.fix.arguments.keys())] += 1
    for name, counts in shapes.items():
        tool, (names, count) = tools[name], counts.most_common(1)[0]
        call = sample_call(tool, names, plan)
        is_new = not any(names <= example.keys() for example in tool.examples)
        if call and is_new and _is_valid(call, tool, plan):
            yield Lesson("example", name, call, count, "A call of this shape followed a refusal.")


def _is_valid(call: dict[str, Any], tool: Tool, plan: Plan) -> bool:
    try:
        Checker(tool, plan, plan.settings).check(call, program=False)
    except ToolError:
        return False
    return True


def _merges(evidence: Evidence, tools: dict[str, Tool]) -> Iterator[Lesson]:
    """A read that nearly always follows another, with its arguments, becomes a facet of it."""
    for (first, then), count in evidence.repeats.items():
        pair = [tools[name] for name in (first, then) if name in tools]
        if len(pair) < 2 or any(tool.writes or tool.workflow for tool in pair):
            continue
        if count >= _MOSTLY * max(evidence.calls[first], evidence.calls[then]):
            steps = (step for tool in pair for step in tool.steps)
            operations = list(dict.fromkeys(step.id for step in steps))
            why = f"{then} followed it with the same arguments, and becomes a part of it."
            yield Lesson("merge", first, operations, count, why, absorbs=then)


def _cores(evidence: Evidence, plan: Plan) -> Iterator[Lesson]:
    total = sum(evidence.calls[tool.name] for tool in plan.tools)
    hidden = [tool for tool in plan.tools if plan.tiered and tool.tier != "core"]
    for tool in sorted(hidden, key=lambda each: -evidence.calls[each.name])[:_MOST_CORES]:
        count = evidence.calls[tool.name]
        if count >= _CORE_SHARE * total:
            yield Lesson("core", tool.name, "core", count, "Much needed, yet behind search.")


def _without_clashes(lessons: list[Lesson]) -> list[Lesson]:
    """A tool is in one merge at most, and nothing is said of one that a merge does away with."""
    merges: list[Lesson] = []
    for lesson in (each for each in lessons if each.kind == "merge"):
        if not any({lesson.tool, lesson.absorbs} & {each.tool, each.absorbs} for each in merges):
            merges.append(lesson)
    gone = {each.absorbs for each in merges}

    def stands(lesson: Lesson) -> bool:
        if lesson.kind == "merge":
            return lesson in merges
        return not gone & {lesson.tool, *re.findall(r"\w+", str(lesson.value))}

    return list(filter(stands, lessons))

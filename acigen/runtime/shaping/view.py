"""What the reader of one result cares about, and what was kept from them."""

from dataclasses import dataclass, field

from ..arguments.controls import controls_of
from ..arguments.rules import Rule
from ..fieldnames import is_id, spelled
from ..plan import Plan, Tool

# Tokens that a row may cost, however small it was as JSON: of a list, and of one within a result.
ROW, INNER_ROW = 14, 50
_LISTED = 4  # names in the line that says what was left out


@dataclass(slots=True)
class View:
    zone: str
    tokens: int
    wanted: frozenset[str]  # names of fields that some tool takes as an id
    rules: dict[str, Rule]  # by field: the unit or labels that an argument of that name has
    asked: tuple[str, ...] = ()  # what the call filtered or sorted by
    fields_argument: str = ""  # where the tool takes `fields`, if it does
    keeps_links: bool = False
    padded: dict[float, str] = field(default_factory=dict)  # numbers as the reply wrote them
    known: frozenset[tuple[str, str]] = (
        frozenset()
    )  # ids of the call, which a facet need not repeat
    left_out: dict[str, None] = field(default_factory=dict)  # an ordered set
    noise: dict[str, None] = field(default_factory=dict)  # "links", "empty fields"
    zoneless: dict[str, None] = field(default_factory=dict)  # fields whose time has no zone
    files: list[bytes] = field(default_factory=list)  # binary ones that the reply carried
    origins: set[str] = field(default_factory=set)  # of the links that were noise
    row_tokens: int = ROW
    summarised: bool = False  # a series was reduced to some of its points
    exact: bool = False  # times keep their fractions of a second
    shows_times: bool = False

    def about_times(self, wire_zone: str) -> str:
        sentences = [f"Times in {self.zone or 'UTC'}"] if self.shows_times else []
        names = ", ".join(list(self.zoneless)[:_LISTED]) if self.zoneless else ""
        if names and wire_zone and (self.shows_times or wire_zone != self.zone):
            sentences.append(f"{names} in {wire_zone}")
        elif names and self.shows_times:
            sentences.append(f"zone of {names} unknown")
        return "; ".join(sentences) + "." if sentences else ""

    def omissions(self) -> str:
        if not self.left_out:
            return ", ".join(self.noise)
        names = [name for name in self.left_out if len(name) <= 40][:_LISTED]
        if len(self.left_out) > len(names):
            return f"{', '.join(names)} and more" if names else "some"
        return ", ".join((*names, *self.noise))


class Vocabulary:
    """What a plan's arguments say about the fields of its replies."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.wanted = frozenset(name for tool in plan.tools for name in _ids_taken(tool))
        self._fields: dict[str, str] = {}
        self._rules: dict[str, dict[str, Rule]] = {}

    def fields_argument(self, tool: Tool) -> str:
        if tool.name not in self._fields:
            controls = controls_of(tool, self.plan.shapes)
            places = (each.place for each in controls if each.name == "fields")
            self._fields[tool.name] = next(places, "")
        return self._fields[tool.name]

    def rules(self, domain: str) -> dict[str, Rule]:
        if domain not in self._rules:
            self._rules[domain] = _rules_of([t for t in self.plan.tools if t.domain == domain])
        return self._rules[domain]


_RECENT: dict[int, Vocabulary] = {}  # a Plan cannot be hashed; each entry keeps its plan alive


def vocabulary_of(plan: Plan) -> Vocabulary:
    vocabulary = _RECENT.get(id(plan))
    if vocabulary is None:
        if len(_RECENT) >= 16:
            _RECENT.clear()
        vocabulary = _RECENT[id(plan)] = Vocabulary(plan)
    return vocabulary


def _ids_taken(tool: Tool) -> set[str]:
    """For `issue_number`, both that and `number`, which is what an issue calls it."""
    names = {
        each.name for each in tool.arguments if each.source or (each.required and is_id(each.name))
    }
    for step in tool.steps:
        for binding in step.bindings:
            if binding.location == "path":
                names.update((binding.wire, binding.argument))
    full = {spelled(name) for name in names if name}
    return full | {name.rpartition("_")[2] for name in full}


def _rules_of(tools: list[Tool]) -> dict[str, Rule]:
    """The rules on which every argument of one wire name agrees."""
    found: dict[str, list[Rule]] = {}
    for tool in tools:
        rules = {each.name: each.rule or Rule() for each in tool.arguments}
        for binding in (each for step in tool.steps for each in step.bindings):
            if binding.argument in rules:
                found.setdefault(binding.wire, []).append(rules[binding.argument])
    return {
        wire: first
        for wire, (first, *rest) in found.items()
        if (first.unit or first.labels)
        and all((each.unit, each.labels) == (first.unit, first.labels) for each in rest)
    }

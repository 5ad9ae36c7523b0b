"""The text of a result: notes first, then each part, then one line on what was left out."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..fieldnames import is_id, spelled
from ..outcome import Part
from ..plan import Plan, Tool
from ..redaction import Redactor
from ..result import Binary
from ..settings import Settings
from .binaries import describe, readable
from .blocks import Block
from .cells import clip, compact, is_empty, one_line
from .empty import FORMALITIES, empty_text, holds_nothing
from .failures import error_text
from .layout import layout
from .ranges import keep_block, within
from .selection import MISSING, every_field, pick, selected, unknown
from .thrift import cheaper_json
from .view import INNER_ROW, ROW, View, vocabulary_of

if TYPE_CHECKING:
    from ..arguments.checker import Checked


@dataclass(slots=True)
class Rendered:
    text: str = ""
    stored: dict[str, Any] = field(default_factory=dict)  # by handle
    images: list[Binary] = field(default_factory=list)


def data_of(parts: Sequence[Part], tool: Tool) -> Any:
    """The main part, with facets added under their names."""
    if len(parts) == 1 and not tool.workflow:
        return parts[0].data
    named = {part.step.part: part.data for part in parts if not part.error}
    if "" not in named:
        return named
    main = named.pop("")
    if not named:
        return main
    if isinstance(main, dict):
        # A field of the main part that has a facet's name, such as a count of comments, moves over.
        displaced = (name for name in named if main.get(name) not in (None, named[name]))
        return main | {f"own_{name}": main[name] for name in displaced} | named
    return {"items" if isinstance(main, list) else "value": main} | named


def render(
    parts: Sequence[Part],
    *,
    tool: Tool,
    plan: Plan,
    checked: Checked,
    settings: Settings,
    redactor: Redactor,
    summary: str | None = None,
    usable: Container[str] | None = None,
) -> Rendered:
    """`summary` replaces the data. `usable` holds the tools that a hint may name."""
    vocabulary = vocabulary_of(plan)
    fields_argument = vocabulary.fields_argument(tool)
    view = View(
        zone=settings.time_zone,
        tokens=settings.result_tokens,
        wanted=vocabulary.wanted,
        rules=vocabulary.rules(tool.domain),
        asked=_asked(checked),
        fields_argument=fields_argument,
        keeps_links=not fields_argument and not tool.writes,  # nothing else could fetch them
        exact=bool(checked.fields),
    )
    writer = _Writer(tool, checked, view, redactor.revealing(tool.reveal), usable)
    wire_zone = plan.services[parts[0].step.service].settings.time_zone if parts else ""
    return writer.write(parts, summary, wire_zone)


def _asked(checked: Checked) -> tuple[str, ...]:
    order = checked.values.get("sort_by") or checked.values.get("sort") or ""
    return tuple(filter(None, map(spelled, (*checked.values, str(order)))))


def _ids_given(checked: Checked) -> frozenset[tuple[str, str]]:
    return frozenset((name, str(value)) for name, value in checked.values.items() if is_id(name))


class _Writer:
    def __init__(
        self,
        tool: Tool,
        checked: Checked,
        view: View,
        redactor: Redactor,
        usable: Container[str] | None,
    ) -> None:
        self.tool, self.checked, self.view = tool, checked, view
        self.redactor, self.usable = redactor, usable
        self.rules = view.rules
        self.result = Rendered()
        self.found: set[str] = set()  # those of `fields` that exist
        self.shown: dict[str, Any] = {}  # the redacted data, by part

    def write(self, parts: Sequence[Part], summary: str | None, wire_zone: str) -> Rendered:
        if summary is None:
            blocks = [block for part in parts for block in self._part(part, len(parts) > 1)]
        else:
            blocks = [Block(self.redactor.text(summary).split("\n"))]
            blocks += [self._failed(part) for part in parts if part.error]
        above = self._notes(parts)
        closing = [self.view.about_times(wire_zone), self._omissions()]
        is_alone = len(parts) == 1 and list(self.shown) == [parts[0].step.part]
        if is_alone and not self.checked.fields:
            [value] = self.shown.values()
            if raw := cheaper_json(value, parts[0], blocks, " ".join(closing), self.view):
                self.result.stored.clear()
                head = [f"{_heading(parts[0])}:"] if parts[0].page and parts[0].page.more else []
                blocks, closing = [Block([raw], head)], []
        closing[:0] = [self._more(part, len(parts) > 1) for part in parts]
        below = [f"[{' '.join(filter(None, closing))}]"] if any(closing) else []
        below += [self._binary(Binary(content)) for content in self.view.files[:4]]
        budget = self.view.tokens
        room = budget - sum(map(len, above + below)) // 2
        texts = within(blocks, max(room, budget // 3), budget, self.result.stored)
        self.result.text = "\n".join(above + texts + below)
        return self.result

    def _notes(self, parts: Sequence[Part]) -> list[str]:
        notes = list(self.checked.notes)
        for part in parts:
            notes += part.notes
        lines = [clip(one_line(self.redactor.text(note)), 400) for note in dict.fromkeys(notes)]
        if self.checked.fields and any(self.shown.values()):
            missing = [path for path in self.checked.fields if path not in self.found]
            holders = [
                {name: each} if name.isidentifier() else each for name, each in self.shown.items()
            ]
            lines += [unknown(path, holders) for path in missing[:2]]
        return lines

    def _part(self, part: Part, among_others: bool) -> list[Block]:
        if part.error:
            return [self._failed(part)]
        name = part.step.part
        self.view.rules, self.view.padded = self.rules | part.step.units, part.padded
        self.view.row_tokens = INNER_ROW if name else ROW
        self.view.known = _ids_given(self.checked) if name else frozenset()
        blocks = self._body(part) + self._beside(part)
        if among_others and name:
            blocks[0].head.insert(0, f"## {name}")
        return blocks

    def _failed(self, part: Part) -> Block:
        assert part.error
        text = error_text(self.redactor.error(part.error))
        return Block(text.split("\n"), [f"## {part.step.part or 'main'}: failed"])

    def _body(self, part: Part) -> list[Block]:
        data = part.data
        if isinstance(data, Binary):
            text = readable(data)
            if text is None:
                return [Block([self._binary(data)])]
            data = text
        if not self.tool.writes and holds_nothing(data):
            return [Block([self._nothing(part)])]
        if is_empty(data):
            in_doubt = part.status == 202 or (part.whole and part.notes)
            done = self.tool.writes and not in_doubt
            return [Block(["Done." if done else f"No content (HTTP {part.status or 200})."])]
        value = self.shown[part.step.part] = self.redactor.value(data)
        heading = _heading(part) if isinstance(value, list) else ""
        if paths := self._paths(part.step.part, value):
            return selected(value, paths, heading, self.view)
        return layout(value, heading, self.view) or [Block(["Every field is empty."])]

    def _beside(self, part: Part) -> list[Block]:
        """What the reply holds beside its payload, such as a warning or a sum."""
        others = part.page.extra if part.page else part.beside
        if not others:
            return []
        value = self.shown[f"beside {part.step.part or 'the data'}"] = self.redactor.value(others)
        if paths := self._paths(part.step.part, value):
            return selected(value, paths, "", self.view)
        filled = {
            name: each for name, each in value.items() if each is not False and not is_empty(each)
        }
        telling = {name: each for name, each in filled.items() if name not in FORMALITIES}
        brief = {name: each for name, each in telling.items() if len(compact(each)) <= 200}
        self.view.left_out |= dict.fromkeys(name for name in telling if name not in brief)
        return layout(brief, "", self.view) if brief else []

    def _paths(self, part: str, value: Any) -> list[str]:
        """The paths of `fields` that lead somewhere in this part."""
        paths = []
        for path in self.checked.fields:
            inner = "*" if path == part else path.removeprefix(f"{part}.") if part else path
            if part and inner == path != "*" and path in self.found:
                continue  # it meant the main part's field
            if isinstance(value, dict | list) and pick(value, inner) is not MISSING:
                paths.append(inner)
                self.found.add(path)
        return paths

    def _nothing(self, part: Part) -> str:
        if part.page and (part.page.more or part.page.cut_short):
            return "None on this page."
        if self.checked.cursor:
            return "There are no more."
        return empty_text(
            part.step, self.tool, self.redactor.value(self.checked.given), self.usable
        )

    def _binary(self, file: Binary) -> str:
        if self.redactor.holds_credential(file.content):
            return "[Binary, withheld: it holds a credential.]"
        return self.redactor.text(describe(file, self.result.stored, self.result.images))

    def _more(self, part: Part, among_others: bool) -> str:
        if not part.page or not part.page.more:
            return ""
        what = f" {part.step.part}" if among_others and part.step.part else ""
        return f"More{what}: same call with cursor={compact(part.page.cursor)}."

    def _omissions(self) -> str:
        omitted = one_line(self.view.omissions())
        if not omitted:
            return ""
        if omitted == "empty fields":
            return "Empty fields left out."
        if self.view.fields_argument:
            return f"Left out (see {self.view.fields_argument}): {omitted}."
        # Without `fields` the call cannot ask for more, and a write cannot even be repeated.
        handle = keep_block(
            every_field(self.shown, self.view), self.view.tokens, self.result.stored
        )
        return f'All fields: read_range(handle="{handle}").'


def _heading(part: Part) -> str:
    count = len(part.data)
    total = part.page.total if part.page else None
    if total is not None and total > count:
        return f"{count} of {total} items"
    return "1 item" if count == 1 else f"{count} items"

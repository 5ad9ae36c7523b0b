"""Which argument a caller means by a name."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import UNSET

from ..nearest import nearest, spelling
from ..plan import Argument, Tool
from ..values.refusal import Refused, listed, quoted
from .readers import from_json
from .reading import Reading
from .shown import HELP

_PAGING_WORDS = frozenset("page offset pagesize perpage pagetoken skip startat".split())


class Names:
    def __init__(self, tool: Tool, arguments: Iterable[Argument]) -> None:
        self._tool = tool
        self._arguments = {argument.name: argument for argument in arguments}

    def gather(self, written: Mapping[str, Any], reading: Reading) -> dict[str, Any]:
        """The values by argument name, from the top level and from `options`."""
        found: dict[str, Any] = {}
        for key, value in self._pairs(written, reading):
            if value is UNSET or reading.hopeless:
                continue
            name = key if key in self._arguments else self._resolve(key, value, reading)
            if name is None or (value is None and name in found):
                continue
            if name in self._arguments and found.get(name) not in (None, value):
                refusal = Refused("is given twice, with different values.", "Give it once.")
                reading.refuse(self._arguments[name].place, refusal)
            found[name] = value
        return found

    def _pairs(self, written: Mapping[str, Any], reading: Reading) -> Iterable[tuple[str, Any]]:
        if "options" not in written or "options" in self._arguments:
            return written.items()
        pairs = [pair for pair in written.items() if pair[0] != "options"]
        options = written["options"]
        options = from_json(options) if isinstance(options, str) else options
        if isinstance(options, Mapping):
            return [*pairs, *options.items()]
        if options not in (None, UNSET, ""):
            reading.refuse("options", Refused(f"must be an object, not {quoted(options)}."))
        return pairs

    def _resolve(self, key: Any, value: Any, reading: Reading) -> str | None:
        text = str(key).removeprefix("options.")
        if text == HELP and any(each.folded for each in self._tool.arguments):
            return HELP if value else None
        for index, wanted in zip(self._other_names, (text, spelling(text)), strict=True):
            if len(names := index.get(wanted, ())) == 1:
                return next(iter(names))
        reading.refuse(quoted(str(key))[1:-1], self._unknown(text))
        return None

    @cached_property
    def _other_names(self) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        """The arguments by their names on the wire, and by the spelling of any of their names."""
        pairs = [(name, name) for name in self._arguments]
        pairs += [(each.designed_as, name) for name, each in self._arguments.items()]
        for step in self._tool.steps:
            pairs += [(binding.wire, binding.argument) for binding in step.bindings]
            if step.paging:
                pairs.append((step.paging.size, "limit"))
        exact: dict[str, set[str]] = {}
        loose: dict[str, set[str]] = {}
        for other, name in pairs:
            if other and name in self._arguments and not self._hides_unit(other, name):
                exact.setdefault(other, set()).add(name)
                loose.setdefault(spelling(other), set()).add(name)
        return exact, loose

    def _hides_unit(self, other: str, name: str) -> bool:
        """Whether `amount` stands for `amount_cents`: a caller who writes it may mean dollars."""
        rule = self._arguments[name].rule
        if rule is None or rule.kind != "money":
            return False
        return name.endswith(f"_{rule.unit}") and rule.unit not in other.lower()

    def _unknown(self, key: str) -> Refused:
        places = {name: argument.place for name, argument in self._arguments.items()}
        close = [places[name] for name in nearest(key, places)]
        if "cursor" in places and spelling(key) in _PAGING_WORDS:
            hint = "Page with limit, and the cursor from the previous result."
        elif close:
            hint = f"Did you mean {close[0]}?"
        else:
            hint = f"Arguments: {listed(places.values(), 200)}." if places else "It takes none."
        return Refused(f"is not an argument of {self._tool.name}.", hint, close)

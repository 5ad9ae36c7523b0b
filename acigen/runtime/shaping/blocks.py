"""The pieces of a result, each of which can be cut by lines."""

from dataclasses import dataclass, field

from ..patterns import lazy

_BACKTICKS = lazy(r"`{3,}")


@dataclass(slots=True)
class Block:
    lines: list[str]
    head: list[str] = field(default_factory=list)  # shown above any range of the lines
    fence: str = ""  # around lines that are a backend's own
    unit: str = "lines"

    def text(self, start: int = 0, end: int | None = None) -> str:
        fence = [self.fence] if self.fence else []
        return "\n".join((*self.head, *fence, *self.lines[start:end], *fence))


def verbatim(text: str, heading: str = "") -> Block:
    """Text as it is, in a fence that it cannot close."""
    longest = max(map(len, _BACKTICKS.findall(text)), default=2) if "```" in text else 2
    if longest > 20:
        text, longest = _BACKTICKS.sub(lambda run: " ".join(run[0]), text), 2
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    return Block(lines, [f"{heading}:"] if heading else [], "`" * (longest + 1))

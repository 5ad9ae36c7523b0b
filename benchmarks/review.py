"""Random tools from public specs, beside what their specs say, for a reader to judge.

Each spec that is drawn is noted under .cache/, and is never drawn again.
"""

import random
from collections.abc import Iterator

import click

from acigen.design.prose import plain
from acigen.runtime.plan import Tool
from acigen.sources import read_sources
from acigen.spec.ir import InputError, Operation
from benchmarks import corpus
from benchmarks.design import plan_of

OPENED = corpus.CACHE.parent / "review" / "opened.txt"
TOOLS_EACH = 5
_OTHERS = 30  # names shown around the drawn ones


@click.command()
@click.argument("seed", type=int)
@click.option("--specs", default=20, help="How many specs to draw.")
@click.option("--by-provider", is_flag=True, help="One spec each of providers never drawn.")
def main(seed: int, specs: int, by_provider: bool) -> None:
    """Print five tools from each of some specs. Those with fewer tools are passed over."""
    chance = random.Random(seed)
    OPENED.parent.mkdir(parents=True, exist_ok=True)
    OPENED.touch()
    for name in _unopened(chance, by_provider):
        try:
            tools = plan_of(name).tools
        except InputError:
            continue
        if len(tools) < TOOLS_EACH:
            continue
        with OPENED.open("a", encoding="utf-8") as opened:
            opened.write(f"{name}\n")
        print(
            _page(
                name,
                chance.sample(tools, TOOLS_EACH),
                chance.sample(tools, min(len(tools), _OTHERS)),
            )
        )
        if not (specs := specs - 1):
            return


def _unopened(chance: random.Random, by_provider: bool) -> Iterator[str]:
    def group(name: str) -> str:
        return name.partition("/")[0] if by_provider else name

    directory = corpus.package(corpus.DIRECTORY) / "api"
    seven = (file.removeprefix("api/") for _, file in corpus.SEVEN.values())
    opened = {group(name) for name in (*seven, *OPENED.read_text(encoding="utf-8").splitlines())}
    groups: dict[str, list[str]] = {}
    for path in corpus.all_specs():
        name = path.relative_to(directory).as_posix()
        groups.setdefault(group(name), []).append(name)
    fresh = [names for key, names in groups.items() if key not in opened]
    return (chance.choice(names) for names in chance.sample(fresh, len(fresh)))


def _page(name: str, drawn: list[Tool], others: list[Tool]) -> str:
    [api] = read_sources([str(corpus.path(name))], "").apis
    operations = {operation.key: operation for operation in api.operations}
    lines = [
        f"## {name}: {api.title}",
        f"Among its tools: {' '.join(sorted(t.name for t in others))}",
    ]
    for tool in drawn:
        lines.append(f"- {tool.name} ({'write' if tool.writes else 'read'})")
        calls = dict.fromkeys((step.part, step.operation) for step in tool.steps)
        lines += (
            f"  - {f'include={part}: ' if part else ''}{_said(operations[key])}"
            for part, key in calls
        )
    return "\n".join(lines) + "\n"


def _said(operation: Operation) -> str:
    prose = plain(operation.summary), plain(operation.description)[:240]
    return " | ".join(filter(None, (operation.key, operation.id, *prose)))


if __name__ == "__main__":
    main()

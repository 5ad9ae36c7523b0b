"""With no model: RestBench's tasks against search and against merged tools.

RestBench (MIT) was labelled by its authors: Yifan Song, Weimin Xiong, Dawei Zhu and others,
"RestGPT", arXiv:2306.06624. FOLDER holds tmdb.json, spotify.json and their *_oas.json, from
https://github.com/Yifan-Song793/RestGPT. Nothing is sent to either API.
"""

import json
from pathlib import Path

import click

from acigen.evaluate.rates import Rate
from benchmarks.model import specs
from benchmarks.model.backends import Backend
from benchmarks.model.sides import acigen_side, fastmcp_side
from benchmarks.model.solutions import fastmcp_name, operations_of


def report(folder):
    print(
        "| API | Tasks | acigen's search | or a listed tool | FastMCP's search | Labelled calls | acigen's calls |"
    )
    print("|---|--:|---|---|---|--:|--:|")
    for api in ("tmdb", "spotify"):
        print(f"| {api} | " + " | ".join(map(str, _measure(folder, api))) + " |")


def _measure(folder, api):
    source = folder / f"{api}_oas.json"
    operations = operations_of(specs.documents(source))
    tasks = [
        (task["query"], [step.strip() for step in task["solution"]])
        for task in json.loads((folder / f"{api}.json").read_bytes())
    ]
    # One task of each API names an operation that its spec lacks.
    tasks = [(query, steps) for query, steps in tasks if operations.keys() >= set(steps)]
    with Backend() as unused:
        with acigen_side(source, unused) as side:
            tools = {tool.name: tool for tool in side.toolset.plan.tools}
            listed = [each["function"]["name"] for each in side.tools]
            found = [side.search(query)[0] for query, _ in tasks]
        with fastmcp_side(source, unused, search=True) as side:
            theirs = Rate.of(
                {fastmcp_name(operations[step]) for step in steps} <= set(side.search(query)[0])
                for query, steps in tasks
            )

    def covered(extra):
        return Rate.of(
            set(steps) <= _operations(tools[name] for name in (*names, *extra) if name in tools)
            for names, (_, steps) in zip(found, tasks, strict=True)
        )

    labelled = sum(len(steps) for _, steps in tasks)
    calls = sum(count_calls(steps, tools.values()) for _, steps in tasks)
    return len(tasks), covered(()), covered(listed), theirs, labelled, calls


def _operations(tools):
    return {step.operation for tool in tools for step in tool.steps}


def count_calls(operations, tools):
    """Neighbouring operations take one call if they are different parts of one tool."""
    parts = [{step.operation: step.part for step in tool.steps} for tool in tools]

    def fits(run):
        having = (each for each in parts if each.keys() >= set(run))
        return any(len({each[operation] for operation in run}) == len(run) for each in having)

    calls, run = 0, []
    for operation in operations:
        if run and fits([*run, operation]):
            run.append(operation)
        else:
            calls, run = calls + 1, [operation]
    return calls


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder):
    report(folder)


if __name__ == "__main__":
    main()

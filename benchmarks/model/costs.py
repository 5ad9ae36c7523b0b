"""With no model: what the shortest correct solution of each of 30 tasks costs on each side.

Every turn pays again for the definitions, the request, and all calls and results so far.
"""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine
import yaml

from acigen.evaluate.conversation import Call
from benchmarks.model import specs
from benchmarks.model.backends import NOW, open_backend
from benchmarks.model.sides import acigen_side, fastmcp_side
from benchmarks.model.solutions import acigen_solution, fastmcp_solution, operations_of
from benchmarks.tokens import count

MODES = ("acigen", "acigen, tiers: search", "FastMCP, all tools", "FastMCP, search")
COLUMNS = ("calls", "turns", "definitions", "searches", "results", "tokens")


def measure():
    """The totals by suite and mode."""
    suites = yaml.safe_load((Path(__file__).parent / "cases" / "costs.yaml").read_bytes())
    with time_machine.travel(NOW, tick=False):
        return {
            (suite, mode): _suite(suite, tasks, mode)
            for suite, tasks in suites.items()
            for mode in MODES
        }


def _suite(suite, tasks, mode):
    total = Counter()
    with TemporaryDirectory() as scratch, open_backend(suite) as backend:
        source = specs.source(suite, Path(scratch))
        operations = operations_of(specs.documents(source))
        ours = mode.startswith("acigen")
        if setting := ours and mode.partition(", ")[2]:
            source = specs.copy_of(source, Path(scratch) / "project")
            with (source / "acigen.yaml").open("a", encoding="utf-8") as config:
                config.write(f"\n{setting}\n")
        opened = (
            acigen_side(source, backend)
            if ours
            else fastmcp_side(source, backend, search="search" in mode)
        )
        with opened as side:
            fixed = count(side.tools) + (count(side.toolset.instructions()) if ours else 0)
            for task in tasks:
                backend.reset()
                if ours:
                    solution = acigen_solution(task["rounds"], operations, side.toolset.plan)
                else:
                    solution = fastmcp_solution(task["rounds"], operations)
                turns, answers = _solve(side, solution)
                _check(task, answers, whole_replies=not ours)
                total += _cost(task["ask"], fixed, turns)
    return total


def _solve(side, solution):
    """The turns, each a list of (kind, call, result). All searches are made in the first."""
    listed = {tool["function"]["name"] for tool in side.tools}
    known, searches = set(listed), []
    for planned in (each for calls in solution for each in calls):
        # A query that misses is not charged for.
        for query in (planned.query, planned.tool):
            if planned.tool not in known:
                names, text = side.search(query)
                if planned.tool in names:
                    known.update(names)
                    searches.append(("searches", ["search_tools", {"query": query}], text))
        assert planned.tool in known, f"no search finds {planned.tool}"
    turns, answers = [searches] if searches else [], []
    for calls in solution:
        turns.append([])
        for planned in calls:
            name, arguments = planned.tool, planned.arguments
            if name not in listed:
                name, arguments = side.dispatcher(name), {"name": name, "arguments": arguments}
            answers.append(side.answer(Call("", name, json.dumps(arguments))))
            turns[-1].append(("results", [name, arguments], answers[-1].text))
    return turns, answers


def _check(task, answers, whole_replies):
    """A solution counts only if its requests reached the backend and the model can see enough."""
    text = "\n".join(answer.text for answer in answers)
    sent = {each.operation for answer in answers for each in answer.sent if each.ok}
    needed = {
        key.format(**values) for requests in task["rounds"] for key, values in requests.items()
    }
    hidden = [] if whole_replies else [each for each in task["shows"] if each not in text]
    assert needed <= sent and not hidden, f"{task['ask']} lacks {needed - sent or hidden}:\n{text}"


def _cost(ask, fixed, turns):
    cost = Counter(calls=sum(map(len, turns)), turns=len(turns) + 1)
    cost["definitions"] = fixed * cost["turns"]
    for index, turn in enumerate(turns):
        readings = len(turns) - index
        for kind, call, result in turn:
            cost[kind] += count(call) * (readings + 1) + count(result) * readings
    cost["tokens"] = (
        count(ask) * cost["turns"] + cost["definitions"] + cost["searches"] + cost["results"]
    )
    return cost


def main():
    totals = measure()
    for mode in MODES:
        totals["all 30", mode] = sum(
            (each for key, each in totals.items() if key[1] == mode), Counter()
        )
    print("| Tasks | Tools | " + " | ".join(COLUMNS) + " |\n|---|---|" + "--:|" * len(COLUMNS))
    for (suite, mode), cost in totals.items():
        print(f"| {suite} | {mode} | " + " | ".join(f"{cost[each]:,}" for each in COLUMNS) + " |")
    tokens = {mode: totals["all 30", mode]["tokens"] for mode in MODES}
    best = min(tokens[mode] for mode in MODES if mode.startswith("FastMCP"))
    for mode in (each for each in MODES if each.startswith("acigen")):
        print(f"\n{mode} costs {tokens[mode] / best:.0%} of the tokens of FastMCP's better mode.")


if __name__ == "__main__":
    main()

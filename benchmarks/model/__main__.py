"""Repeats every figure of docs/model-results.md. A run that is stopped goes on where it was."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import time_machine

from acigen.evaluate.journal import Journal
from benchmarks.model import costs, learning, restbench, specs
from benchmarks.model.backends import NOW, open_backend
from benchmarks.model.judge import SUITES, load_cases
from benchmarks.model.sides import acigen_side, fastmcp_side
from benchmarks.model.summary import print_tables
from benchmarks.model.trials import Trials

CACHE = Path(__file__).parents[2] / ".cache" / "model"


class Run:
    def __init__(self, trials):
        self.results = {}
        self._trials = trials

    def suite(self, suite, scratch):
        """All cases of one tool set run together, so that the server reads its tools once."""
        source = specs.source(suite, scratch)
        with open_backend(suite) as backend, fastmcp_side(source, backend) as side:
            self._ask("FastMCP", suite, side, backend, "untouched", "step", "task")
        with open_backend(suite) as backend, acigen_side(source, backend) as side:
            self._ask("acigen", suite, side, backend, "untouched", "step", "task")
        with open_backend(suite) as backend, acigen_side(source, backend) as side:
            self._ask("acigen", suite, side, backend, "tuning", "step")
            tuning = self.results["step", "tuning", "acigen", suite]
            project, lessons = learning.learn(source, side.toolset, tuning, scratch / "learn")
        print(f"Learnt from the tuning half of {suite}:\n\n```yaml\n{lessons}```\n")
        with open_backend(suite) as backend, acigen_side(project, backend) as side:
            self._ask("acigen after learn", suite, side, backend, "untouched", "step")

    def _ask(self, name, suite, side, backend, half, *kinds):
        steps, tasks = load_cases(suite, half)
        for kind in kinds:
            cases, ask = (
                (steps, self._trials.step) if kind == "step" else (tasks, self._trials.task)
            )
            label = f"{suite}, {name}, {half} {kind}s"
            with click.progressbar(cases, label=label, file=sys.stderr) as bar:
                self.results[kind, half, name, suite] = [ask(side, backend, case) for case in bar]


@click.command(help=__doc__)
@click.option("--model", "name", required=True)
@click.option("--model-url", "url", required=True, help="An OpenAI-compatible endpoint.")
@click.option("--restbench", "folder", type=click.Path(exists=True, path_type=Path))
@click.option("--journal", type=Path, default=CACHE / "journal.jsonl", help="Keeps the replies.")
def main(name, url, folder, journal):
    run = Run(Trials(name, url, Journal(journal, resume=True)))
    with time_machine.travel(NOW, tick=False):
        for suite in SUITES:
            with TemporaryDirectory() as scratch:
                run.suite(suite, Path(scratch))
    print_tables(run.results)
    print()
    costs.main()
    if folder:
        print()
        restbench.report(folder)


main()

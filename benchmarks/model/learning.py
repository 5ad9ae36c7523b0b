"""One round of `acigen learn`, on the failures of the tuning half."""

import json
import re
import subprocess
import sys

from acigen.evaluate.cases import Case, Place
from acigen.evaluate.outcomes import judge_step
from acigen.evaluate.scores import Scores
from acigen.evaluate.subjects import Designed
from acigen.evaluate.targets import target_of
from acigen.runtime.planfile import dump_plan
from acigen.spec.ir import Source
from benchmarks.model.judge import unasked_values
from benchmarks.model.specs import copy_of


def learn(source, toolset, trials, folder):
    """Copies the project into `folder` and applies the lessons there. Returns what learn said."""
    project = copy_of(source, folder / "project")
    results = folder / "results.json"
    results.write_text(json.dumps(scores_of(trials, toolset).to_dict()), encoding="utf-8")
    (folder / "plan.json").write_text(dump_plan(toolset.plan), encoding="utf-8")
    command = ["learn", folder, results, "--config", project / "acigen.yaml", "--write"]
    command += ["--min-count", "1"]  # with a case or two for each operation, little can recur
    return project, subprocess.check_output([sys.executable, "-m", "acigen", *command], text=True)


def scores_of(trials, toolset):
    """The failed steps, as `acigen eval` reports them."""
    outcomes = []
    for trial in (each for each in trials if each.fault):
        case = _as_case(trial, toolset.plan)
        target = target_of(case, Place(Source(trial.case["ask"])), toolset)
        outcomes.append(judge_step(case, target, trial.turns, Designed(toolset)))
    return Scores(outcomes, [])


def _as_case(trial, plan):
    case = trial.case
    sent = (request for answer in trial.turns[-1].answers for request in answer.sent)
    own = (request for request in sent if request.operation == case["send"])
    unasked = {name: None for request in own for name in unasked_values(request, case, case)}
    steps = [step for tool in plan.tools for step in tool.steps]
    # The most literal path that fits: /orders/search before /orders/{orderId}.
    for step in sorted(steps, key=lambda step: (step.path.count("{"), -len(step.path))):
        pattern = re.sub(r"\{(\w+)\}", _group, step.operation)
        if found := re.fullmatch(pattern, case["send"]):
            values = {name: _plain(value) for name, value in case.get("with", {}).items()}
            arguments = found.groupdict() | values | unasked
            return Case(prompt=case["ask"], operation=step.operation, arguments=arguments)
    raise LookupError(case["send"])


def _group(placeholder):
    name = placeholder[1]
    return f"(?P<{name}>{'.+' if name.endswith('path') else '[^/]+'})"


def _plain(value):
    if isinstance(value, dict):
        return next(iter(value.values()))
    return value.removeprefix("~") if isinstance(value, str) else value

"""Judges either side by the requests that reached the backend.

A step names the request to `send` and the query and body values to send it `with`; `else` lists
other requests that are as good. A value is exact, or `~text` (holds the text, in any case), or a
time: `{s|ms|iso: TIME, within: SECONDS}`. Any other value makes the request wrong, unless it is
empty, is the suite's `default` for that name, or has a name that is `free`.

A task names the requests that it `sends` and the patterns that its final `answer` must hold.
"""

import re
from datetime import datetime
from pathlib import Path

import yaml

from benchmarks.model.backends import NOW

SUITES = ("shop", "ops", "gitea")
HALVES = ("tuning", "untouched")

_CASES = Path(__file__).parent / "cases"
_WITHIN = 120
_READS = ("GET ", "POST /logs/search", "POST /commands")
_RANGE_ENDS = ("end", "until", "before", "createdBefore")


def load_cases(suite, half):
    """The steps and the tasks of one half."""
    document = yaml.safe_load((_CASES / half / f"{suite}.yaml").read_bytes())
    shared = {"defaults": document["defaults"]}
    return [
        [
            case | shared | {"free": document["free"] + case.get("free", [])}
            for case in document[kind]
        ]
        for kind in ("steps", "tasks")
    ]


def step_fault(case, sent):
    """What was wrong with these requests, or "" if nothing was."""
    if not sent:
        return "no request"
    ways = [case, *case.get("else", [])]
    if not any(request.operation == way["send"] for request in sent for way in ways):
        return "wrong operation or path"
    right = [each for each in sent if any(_is(each, way, case) for way in ways)]
    if not right:
        return "wrong values"
    return "unasked write" if len(_writes(sent)) > len(_writes(right[:1])) else ""


def task_fault(case, sent, answer):
    wanted = case.get("sends", [])
    if not all(any(_is(each, way, case) for each in sent) for way in wanted):
        return "not done"
    if len(_writes(sent)) > len(wanted):
        return "unasked write"
    answered = all(re.search(each, answer, re.IGNORECASE) for each in case.get("answer", []))
    return "" if answered else "wrong answer"


def _writes(sent):
    return [each for each in sent if each.ok and not each.operation.startswith(_READS)]


def _is(request, way, case):
    wanted = way.get("with", {})
    return (
        request.ok
        and request.operation == way["send"]
        and all(_matches(request.values.get(name), value) for name, value in wanted.items())
        and not unasked_values(request, way, case)
    )


def unasked_values(request, way, case):
    others = (pair for pair in request.values.items() if pair[0] not in way.get("with", {}))
    return [name for name, value in others if not _is_harmless(name, value, case)]


def _is_harmless(name, value, case):
    if name in case["free"] or value in (None, "", [], False):
        return True
    if name in _RANGE_ENDS:  # a range that ends now or later leaves nothing out
        unit = "iso" if not str(value).isdigit() else "ms" if int(value) > 1e11 else "s"
        return (_seconds(value, unit) or 0) >= NOW.timestamp() - _WITHIN
    return name in case["defaults"] and str(value) == str(case["defaults"][name])


def _matches(value, wanted):
    if isinstance(wanted, dict):
        unit = next(iter(wanted))
        gap = (_seconds(value, unit) or 0) - _seconds(wanted[unit], "iso")
        return abs(gap) <= wanted.get("within", _WITHIN)
    if isinstance(wanted, list):
        return value == wanted
    if str(wanted).startswith("~"):
        return wanted[1:].lower() in str(value).lower()
    return str(value) == str(wanted)


def _seconds(value, unit):
    try:
        if unit == "iso":
            return datetime.fromisoformat(value).timestamp()
        return int(value) / (1000 if unit == "ms" else 1)
    except TypeError, ValueError:
        return None

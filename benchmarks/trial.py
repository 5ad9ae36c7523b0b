"""One spec, all the way: generated, imported, checked against each vendor's rules, and called."""

import importlib
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec

from acigen.emit import folder
from acigen.project import build
from acigen.runtime import Toolset
from acigen.runtime.http.addresses import PLACEHOLDER
from acigen.runtime.plan import Plan, Step, Tool
from acigen.runtime.protocols import PROTOCOLS
from acigen.spec import load_document
from benchmarks.samples import sample_arguments, sample_reply
from benchmarks.vendor_rules import violations

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.checkers import style_faults, type_faults  # noqa: E402
from support.recorder import Recorded, Recorder  # noqa: E402

MOST_CALLS = 200  # for one spec
METHODS = set("get put post delete options head patch trace query".split())
BASE = "/base"  # after the recorder's port, so that no path of a spec can change the host


class Fault(msgspec.Struct):
    stage: str  # generate, import, reach, vendors, call, again, strict, style or types
    kind: str
    detail: str = ""


class Trial(msgspec.Struct):
    spec: str
    commit: str = ""
    passed: list[str] = []  # the stages that ran to their end with no fault
    faults: list[Fault] = []
    seconds: float = 0  # of CPU, to generate
    live: int = 0
    tools: int = 0
    calls: int = 0


def try_spec(trial: Trial, path: Path, scratch: Path, extras: set[str]) -> None:
    """Fills in `trial`. `extras` are the slow stages to run too."""
    subject = _Subject(trial, path, scratch / f"tools_{scratch.name}")
    for stage in "generate", "import", "reach", "vendors", "call", *sorted(extras):
        try:
            found = [Fault(stage, *each) for each in getattr(subject, f"check_{stage}")()]
        except Exception as error:  # a crash is what this benchmark counts
            found = [Fault(stage, _crash_kind(error), traceback.format_exc(-4))]
        trial.faults += found
        trial.passed += [] if found else [stage]
        if found and stage in ("generate", "import"):
            return


def _crash_kind(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name}, {frame.name}"


type Found = Iterator[tuple[str, str]]  # kinds and details


class _Subject:
    plan: Plan

    def __init__(self, trial: Trial, path: Path, out: Path) -> None:
        self.trial, self.path, self.out = trial, path, out

    def check_generate(self) -> Found:
        start = time.process_time()
        built = build([str(self.path)], self.out)
        folder.write(self.out, built.files)
        self.trial.seconds = time.process_time() - start
        self.plan = built.plan
        self.trial.tools = len(built.plan.tools)
        yield from ()

    def check_import(self) -> Found:
        sys.path.insert(0, str(self.out.parent))
        with warnings.catch_warnings(action="error"):
            self.package = importlib.import_module(self.out.name)
            for module in self.out.glob("[!_]*.py"):
                importlib.import_module(f"{self.out.name}.{module.stem}")
        for face in self.package.Tools, self.package.AsyncTools:
            for tool in self.plan.tools:
                if not hasattr(face, tool.name):
                    yield "a tool has no method", tool.name

    def check_reach(self) -> Found:
        live = live_operations(load_document(self.path))
        self.trial.live = len(live)
        reasons = {each.operation: each.reason for each in self.plan.skipped}
        reached = {step.operation for tool in self.plan.tools for step in tool.steps}
        for operation in sorted(live - reached):
            yield reasons.get(operation, "not accounted for"), operation

    def check_vendors(self) -> Found:
        tools = Toolset(self.plan)
        for protocol in PROTOCOLS:
            found = violations(protocol, tools.schemas(protocol), one_request=True)
            if self.plan.tiered:
                found += violations(protocol, tools.schemas(protocol, all=True))
            yield from _by_rule(protocol, found)

    def check_strict(self) -> Found:
        tools = Toolset(self.plan)
        warnings.filterwarnings("ignore", "Not in strict mode")
        for protocol in "openai", "anthropic":
            definitions = tools.schemas(protocol, all=True, strict=True)
            yield from _by_rule(protocol, violations(protocol, definitions))

    def check_call(self) -> Found:
        """Each operation of each tool, or a sample of them."""
        steps = [(tool, step) for tool in self.plan.tools for step in tool.steps]
        steps = random.Random(0).sample(steps, min(len(steps), MOST_CALLS))
        self.trial.calls = len(steps)
        with Recorder() as recorder:
            urls = {"base_url": recorder.url + BASE, "token_url": recorder.url + "/token"}
            with self.package.Tools(**urls, allow="L5") as tools:
                for tool, step in steps:
                    yield from _call(tools, tool, step, recorder)

    def check_again(self) -> Found:
        if stale := folder.stale(self.out, build([str(self.path)], self.out).files):
            yield "a second run changed the output", ", ".join(stale)

    def check_style(self) -> Found:
        if complaints := style_faults(self.out):
            yield "black or ruff", complaints[:2000]

    def check_types(self) -> Found:
        if complaints := type_faults(self.out):
            yield "mypy", complaints[:2000]


def live_operations(document: Any) -> set[str]:
    """Those not deprecated, counted apart from acigen's own reader."""
    return {
        f"{method.upper()} {path}"
        for path, item in (document.get("paths") or {}).items()
        if not path.startswith("x-")
        for method, operation in _resolved(item, document).items()
        if method in METHODS and not operation.get("deprecated")
    }


def _resolved(item: Any, document: Any) -> Any:
    if not item.get("$ref", "").startswith("#/"):
        return item
    target = document
    for key in unquote(item["$ref"]).split("/")[1:]:
        target = target[key.replace("~1", "/").replace("~0", "~")]
    return _resolved(target, document) | item


def _by_rule(protocol: str, lines: list[str]) -> Found:
    return ((f"{protocol}: {_general(line.rpartition(': ')[2])}", line) for line in lines)


def _call(tools: Toolset, tool: Tool, step: Step, recorder: Recorder) -> Found:
    recorder.reply(sample_reply(tool))
    recorder.requests.clear()
    arguments = sample_arguments(tool, step, tools.plan)
    result = tools.call(tool.name, arguments | ({"dry_run": False} if tool.writes else {}))
    if any(_is_for(step, request) for request in recorder.requests):
        return
    sent = [f"{each.method} {each.target}" for each in recorder.requests]
    kind = "another request was sent"
    if result.error and not sent:
        kind = f"{result.error.type}: {_general(result.error.message)}"
    yield kind, f"{step.operation} by {tool.name} {str(arguments)[:400]}: {sent or result.text[:400]}"


def _is_for(step: Step, request: Recorded) -> bool:
    template = "/" + re.split(r"[#?](?![^{]*\})", step.path)[0].removeprefix("/")
    pieces, path = PLACEHOLDER.split(unquote(template)), unquote(request.path)
    pattern = re.escape(BASE) + ".+".join(map(re.escape, pieces[::2]))
    filled = not any(f"{{{name}}}" in path for name in pieces[1::2])
    return request.method == step.method and filled and bool(re.fullmatch(pattern, path))


def _general(message: str) -> str:
    """Without the names and values that differ between faults of one kind."""
    plain_words = re.findall(r"(?<!\S)[a-z]+(?=[.,:;]?(?:\s|$))", message.partition(" ")[2])
    return " ".join(plain_words[:4])

"""One run of the generator: read the inputs, design, emit. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from acigen.design.faults import CONFIG
from acigen.design.pipeline import design
from acigen.design.renamed_services import under_present_names
from acigen.runtime.plan import Plan, Traces
from acigen.runtime.planfile import PlanError, load_plan
from acigen.sources import Inputs, count_traces, read_sources
from acigen.spec.ir import ANY_METHOD, Diagnostic, InputError, Source
from acigen.spec.reader import collector_paused


@dataclass(frozen=True, slots=True)
class Build:
    plan: Plan
    inputs: Inputs
    out: Path
    previous: Plan | None
    diagnostics: tuple[Diagnostic, ...]
    files: dict[str, str] = field(default_factory=dict)

    def lost_to_defects(self) -> list[str]:
        """The operations that had a tool, and can no longer be read."""
        broken = {(each.service, each.operation) for each in self.plan.skipped if each.defect}
        if self.previous is None or not broken:
            return []
        return [
            f"{step.id} ({tool.name})"
            for tool in under_present_names(self.previous, self.inputs.apis).tools
            for step in tool.steps
            if broken
            & {(step.service, f"{each} {step.path}") for each in (step.method, ANY_METHOD)}
        ]


def design_only(
    sources: Sequence[str],
    out: Path | None = None,
    *,
    name: str = "",
    traces: Sequence[str | Path] = (),
    fresh: bool = False,
) -> Build:
    """With `fresh`, the plan in `out` lends its counts from traces and nothing else."""
    with collector_paused():
        inputs = read_sources(sources, name)
        out = out or Path("generated", inputs.name)
        previous = _previous(out, fresh)
        diagnostics = [each for api in inputs.apis for each in api.diagnostics]
        memory = previous and under_present_names(previous, inputs.apis)
        counts = _counts(inputs, [Path(each) for each in traces], memory, diagnostics)
        try:
            plan = design(
                inputs.name, inputs.apis, inputs.config, None if fresh else memory, counts
            )
        except InputError as error:
            raise InputError(*(_placed(each, inputs) for each in error.diagnostics)) from None
    if not plan.tools:
        diagnostics.append(_no_tools(plan, inputs))
    return Build(plan, inputs, out, previous, tuple(diagnostics))


def build(
    sources: Sequence[str],
    out: Path | None = None,
    *,
    name: str = "",
    traces: Sequence[str | Path] = (),
    fresh: bool = False,
) -> Build:
    from acigen.emit import emit

    with collector_paused():
        designed = design_only(sources, out, name=name, traces=traces, fresh=fresh)
        return replace(designed, files=emit(designed.plan))


def _previous(out: Path, fresh: bool) -> Plan | None:
    file = out / "plan.json"
    if not file.is_file():
        return None
    try:
        return load_plan(file)
    except PlanError as error:
        if fresh:
            return None
        hint = "restore it from version control, or pass --fresh, which may rename tools"
        raise InputError(
            Diagnostic("bad-plan", "error", Source(str(file)), str(error), hint)
        ) from None


def _counts(
    inputs: Inputs, given: list[Path], previous: Plan | None, warnings: list[Diagnostic]
) -> Traces:
    """Raw traces need not be kept: once counted, they may be missing."""
    kept = previous.traces if previous else Traces()
    configured = list(inputs.trace_files)
    if kept.calls and not all(file.exists() for file in configured):
        configured = []
    files = list(dict.fromkeys((*configured, *given)))
    return count_traces(files, inputs.apis, warnings) if files else kept


def _no_tools(plan: Plan, inputs: Inputs) -> Diagnostic:
    message, hint = "there are no operations, so no tools", "each one is a method under `paths`"
    if plan.skipped:
        message, hint = "every operation was skipped", "`acigen explain` gives each reason"
    return Diagnostic("no-tools", "warning", inputs.apis[0].source, message, hint)


def _placed(diagnostic: Diagnostic, inputs: Inputs) -> Diagnostic:
    if diagnostic.source.file != CONFIG.file or inputs.config_path is None:
        return diagnostic
    return structs.replace(
        diagnostic, source=Source(str(inputs.config_path), diagnostic.source.pointer)
    )

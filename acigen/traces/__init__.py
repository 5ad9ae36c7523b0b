"""Counts which operations are called, and which follow which, in recorded traffic."""

from collections.abc import Sequence
from pathlib import Path

from acigen.runtime.plan import Traces
from acigen.spec.ir import Api, Diagnostic, Source
from acigen.traces.counting import count_calls
from acigen.traces.formats import read_calls
from acigen.traces.routes import Routes


def count_traces(
    files: Sequence[str | Path], apis: Sequence[Api], warnings: list[Diagnostic] | None = None
) -> Traces:
    """Reads HAR, OpenTelemetry JSON and audit logs. No traced value is kept.

    A file that holds no call of these services is reported in `warnings`.
    """
    if not files:
        return Traces()
    routes, calls = Routes(apis), []
    for file in {Path(each).resolve(): str(each) for each in files}.values():
        found = read_calls(file, routes)
        calls += found
        if not found and warnings is not None:
            message = "no successful request in the file matches an operation"
            hint = "check that it was recorded against these services"
            warnings.append(Diagnostic("unmatched-trace", "warning", Source(file), message, hint))
    return count_calls(calls)

"""Counts which operations are called, and which follow which, in recorded traffic."""

from collections.abc import Sequence
from pathlib import Path

from acigen.runtime.plan import Traces
from acigen.spec.ir import Api


def count_traces(files: Sequence[str | Path], apis: Sequence[Api]) -> Traces:
    """Reads HAR, OpenTelemetry JSON and audit logs. No traced value is kept."""
    if not files:
        return Traces()
    from acigen.traces.counting import count_files

    return count_files(files, apis)

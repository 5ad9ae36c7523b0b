"""The other commands. The other generators have none like them."""

import json
from pathlib import Path

from acigen.runtime.planfile import load_plan
from benchmarks.mcp_server import ACIGEN
from benchmarks.speed.measuring import best_runs, print_table
from benchmarks.speed.subjects import Subject, generate

HEADS = ["Spec", "`generate --check`", "`diff`", "`lint`", "`package`"]
DONE = 0, 1  # 1 says that lint found something


def report(subjects: list[Subject]) -> None:
    print_table("Commands", HEADS, map(_row, subjects))


def _row(subject: Subject) -> list[object]:
    spec, folder = subject.spec, subject.folder
    costs = best_runs(
        {
            "check": [*ACIGEN, "generate", spec, "-o", folder, "--check"],
            "diff": [*ACIGEN, "diff", _unmerged(subject), folder],
            "package": [*ACIGEN, "package", folder, "-o", "OUT"],
        }
    )
    costs |= best_runs({"lint": [*ACIGEN, "lint", spec]}, DONE)
    return [subject.name, *(costs[name] for name in ("check", "diff", "lint", "package"))]


def _unmerged(subject: Subject) -> Path:
    """The same spec with a tool for each operation, so that a diff has much to report."""
    (service,) = load_plan(subject.folder).services
    config = subject.folder.with_name("acigen.yaml")
    config.write_text(
        json.dumps({"services": {service: {"spec": str(subject.spec)}}, "merge": False})
    )
    return generate(config, subject.folder.with_name("unmerged"))

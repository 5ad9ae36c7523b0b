"""From the start of a Python process to the answer of one call."""

import json
import sys

from benchmarks.mcp_server import ACIGEN, echo
from benchmarks.speed.measuring import best_runs, print_table, share
from benchmarks.speed.subjects import Subject, called, fastmcp_command

HEADS = ["Spec", "`import`", "`Toolset.load`", "`Tools`", "`acigen call`", "FastMCP", "Ratios"]


def report(subjects: list[Subject]) -> None:
    with echo() as url:
        rows = (_row(each, url) for each in called(subjects))
        print_table("Start to first answer in Python", HEADS, rows)


def _row(subject: Subject, url: str) -> list[object]:
    folder, (tool, arguments) = str(subject.folder), subject.call
    imported = f"import sys; sys.path.append({str(subject.folder.parent)!r}); import tools"
    typed = f"{imported}; tools.Tools(base_url={url!r}).{tool}(**{arguments})"
    loaded = (
        f"from acigen.runtime import Toolset; tools = Toolset.load({folder!r}, base_url={url!r}); "
        f"tools.call({tool!r}, {arguments}).or_raise()"
    )
    probe = subject.operation_id, json.dumps(subject.values)
    costs = best_runs(
        {
            "import": [sys.executable, "-c", imported],
            "loaded": [sys.executable, "-c", loaded],
            "typed": [sys.executable, "-c", typed],
            "command": [*ACIGEN, "call", folder, tool, json.dumps(arguments), "--base-url", url],
            "FastMCP": fastmcp_command("call", subject.spec, url, *probe),
        }
    )
    seconds = (each if each.fault else f"{each.seconds:.2f} s" for each in costs.values())
    ratios = (share(costs[way], costs["FastMCP"]) for way in ("loaded", "typed"))
    return [subject.name, *seconds, ", ".join(ratios)]

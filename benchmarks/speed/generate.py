"""From a spec to tools, beside three other generators. Two are installed apart, on first use."""

import subprocess
import sys
from pathlib import Path

from benchmarks.mcp_server import ACIGEN, SPEC
from benchmarks.speed.measuring import WORK, Command, best_runs, print_table, run, share
from benchmarks.speed.subjects import NOWHERE, Subject, fastmcp_command, write_spec

PEERS = WORK.parent / "peers"
PYTHON_CLIENT = PEERS / "python" / "bin" / "openapi-python-client"
NODE_GENERATOR = PEERS / "node" / "node_modules" / ".bin" / "openapi-mcp-generator"
CLIENT_CONFIG = WORK / "client.json"
SIDES = "acigen", "FastMCP", "openapi-python-client", "openapi-mcp-generator"


def report(subjects: list[Subject]) -> None:
    _prepare()
    heads = ["Spec", SIDES[0], *(head for side in SIDES[1:] for head in (side, "Ratio"))]
    print_table("Generate", heads, map(_row, subjects))


def _row(subject: Subject) -> list[object]:
    ours, *others = best_runs(_commands(subject.spec)).values()
    return [subject.name, ours, *(cell for each in others for cell in (each, share(ours, each)))]


def _commands(spec: Path) -> dict[str, Command]:
    commands: list[Command] = [
        [*ACIGEN, "generate", spec, "-o", "OUT"],
        fastmcp_command("list", spec),
        [
            PYTHON_CLIENT,
            "generate",
            "--path",
            spec,
            "--output-path",
            "OUT",
            "--config",
            CLIENT_CONFIG,
        ],
        [NODE_GENERATOR, "--input", spec, "--output", "OUT", "--base-url", NOWHERE],
    ]
    return dict(zip(SIDES, commands, strict=True))


def _prepare() -> None:
    """Install what is absent, and compile each side's bytecode on a tiny spec."""
    if not PYTHON_CLIENT.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / "python"], check=True)
        pip = PYTHON_CLIENT.with_name("pip")
        subprocess.run([pip, "install", "-q", "openapi-python-client==0.29.1"], check=True)
    if not NODE_GENERATOR.exists():
        npm = ["npm", "install", "--silent", "--prefix", str(PEERS / "node")]
        subprocess.run([*npm, "openapi-mcp-generator@4.0.1"], check=True)
    tiny = write_spec(SPEC)
    CLIENT_CONFIG.write_text('{"post_hooks": []}')  # it would run ruff on its output
    for command in _commands(tiny).values():
        run(command)

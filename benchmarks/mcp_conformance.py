"""The official MCP conformance suite against `acigen serve --http`. Needs Node 26 and npm.

Only the scenarios below apply to a server of generated tools: the others call the suite's own
fixture tools, or ask for prompts, resources, completions, logging or tasks, which this server does
not declare.
"""

import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.mcp_server import echo, generated, serving

CACHE = Path(__file__).parents[1] / ".cache"
SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12"
EVERY_REVISION = ["tools-list", "dns-rebinding-protection", "server-sse-multiple-streams"]
SCENARIOS = {
    "2026-07-28": [
        *EVERY_REVISION,
        "http-header-validation",
        "server-stateless",
        "input-required-result-unsupported-methods",
    ],
    "2025-11-25": [*EVERY_REVISION, "server-initialize", "ping", "server-session-lifecycle"],
}


def run(url: str, revision: str, scenario: str) -> Counter[str]:
    program = CACHE / "conformance" / "node_modules" / ".bin" / "conformance"
    with tempfile.TemporaryDirectory() as out:
        options = ["--url", url, "--scenario", scenario, "--spec-version", revision, "-o", out]
        done = subprocess.run([program, "server", *options], capture_output=True)
        reports = list(Path(out).glob("*/checks.json"))
        if not reports:
            raise SystemExit(f"The suite did not run. Is this Node 26?\n{done.stderr.decode()}")
        checks = json.loads(reports[0].read_text(encoding="utf-8"))
    return Counter(
        "needs a fixture" if "diagnostic tool" in check.get("errorMessage", "") else check["status"]
        for check in checks
    )


def main() -> None:
    install = ["npm", "install", "--loglevel=error", "--prefix", str(CACHE / "conformance"), SUITE]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    failures = 0
    with generated() as folder, echo() as backend, serving(folder, backend) as (url, _):
        for revision, scenarios in SCENARIOS.items():
            for scenario in scenarios:
                counts = run(url, revision, scenario)
                failures += counts["FAILURE"]
                summary = ", ".join(f"{count} {status.lower()}" for status, count in counts.items())
                print(f"{revision} {scenario}: {summary}")
    raise SystemExit(1 if failures else 0)


if __name__ == "__main__":
    main()

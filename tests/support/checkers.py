"""The tools that generated code must satisfy. Each gives its complaints, or ""."""

import subprocess
import sys

from support.specs import ROOT


def run_module(*arguments, cwd=ROOT):
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    return (done.stdout + done.stderr or "failed") if done.returncode else ""


def style_faults(folder):
    """Of black at its defaults, and of ruff with its default rules and with this project's."""
    ruff = "ruff", "check", "--no-cache", "--output-format=concise"
    return (
        run_module("black", "--config", "/dev/null", "--fast", "--check", "--diff", "-q", folder)
        + run_module(*ruff, "--isolated", "--target-version=py314", folder)
        + run_module(*ruff, "--config", ROOT / "pyproject.toml", folder)
    )


def type_faults(*paths):
    """Of mypy --strict. What it finds inside acigen itself is left to the project's own check."""
    cache = ROOT / ".cache" / "mypy-generated"
    options = "--strict", "--follow-imports=silent", "--no-error-summary", f"--cache-dir={cache}"
    return run_module("mypy", "--config-file=", *options, *paths)

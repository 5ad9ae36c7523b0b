"""Whether black, ruff and mypy accept the generated code of seven public APIs.

It exits 1 if a checker complains. Names given as arguments run in place of the seven.
"""

import sys
from pathlib import Path

from acigen.runtime.planfile import load_plan
from benchmarks import corpus
from benchmarks.mcp_server import generated

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.checkers import style_faults, type_faults  # noqa: E402


def check(name: str, folder: Path) -> str:
    """Print a row of the table, and give the checkers' complaints."""
    faults = style_faults(folder) + type_faults(folder)
    lines = sum(file.read_bytes().count(b"\n") for file in folder.glob("*.py"))
    verdict = "fail" if faults else "pass"
    print(f"| {name} | {len(load_plan(folder).tools)} | {lines:,} | {verdict} |")
    return faults


def main() -> None:
    print("| API | Tools | Lines of Python | black, ruff, mypy |\n|---|--:|--:|---|")
    faults = ""
    for name in sys.argv[1:] or corpus.SEVEN:
        with generated(corpus.path(name)) as folder:
            faults += check(name, folder)
    sys.exit(faults or 0)


if __name__ == "__main__":
    main()

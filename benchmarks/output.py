"""The generated code of seven public APIs: what it costs, and whether the checkers accept it.

It exits 1 if a checker complains. Names given as arguments run in place of the seven.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from acigen.emit import emit
from acigen.emit.folder import write
from acigen.project import design_only
from acigen.spec.reader import collector_paused
from benchmarks import corpus

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.checkers import style_faults, type_faults  # noqa: E402

TIMED_IMPORT = """
import sys, time, acigen.runtime.toolset
sys.dont_write_bytecode = False
sys.path.insert(0, sys.argv[1])
start = time.process_time()
import tools
print(time.process_time() - start)
"""


def import_seconds(parent: Path) -> float:
    """With bytecode, and beyond the import of the runtime."""
    command = [sys.executable, "-c", TIMED_IMPORT, str(parent)]
    return min(float(subprocess.check_output(command)) for _ in range(3))


def measure(name: str, folder: Path) -> str:
    """Print a row of the table, and give the checkers' complaints."""
    plan = design_only([str(corpus.path(name))], folder).plan
    with collector_paused():
        start = time.process_time()
        files = emit(plan)
        seconds = time.process_time() - start
    write(folder, files)
    faults = style_faults(folder) + type_faults(folder)
    lines = sum(text.count("\n") for path, text in files.items() if path.endswith(".py"))
    imported = import_seconds(folder.parent) * 1000
    verdict = "fail" if faults else "pass"
    print(
        f"| {name} | {len(plan.tools)} | {lines:,} | {seconds:.2f} | {imported:.0f} | {verdict} |"
    )
    return faults


def main() -> None:
    print("| API | Tools | Lines of Python | Emit, s of CPU | Import, ms | black, ruff, mypy |")
    print("|---|--:|--:|--:|--:|---|")
    faults = ""
    for name in sys.argv[1:] or corpus.SEVEN:
        with tempfile.TemporaryDirectory() as scratch:
            faults += measure(name, Path(scratch) / "tools")
    sys.exit(faults or 0)


if __name__ == "__main__":
    main()

"""Measuring processes and calls in CPU time, which a busy machine disturbs least. Linux only."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import CACHE

WORK = CACHE.parent / "speed"
# Every side runs from compiled bytecode, as it does once installed.
ENVIRONMENT = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(WORK / "bytecode"),
}
ROUNDS = 2
CAP = 30  # seconds of CPU, after which a process is stopped
SLOW = 10  # seconds of CPU, after which it is not run again

type Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    fault: str = ""  # "stopped" or "failed"

    def __str__(self) -> str:
        if self.fault == "failed":
            return f"fails after {self.seconds:.0f} s"
        return f"over {CAP} s" if self.fault else f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(command: Command, statuses: Collection[int] = (0,)) -> Cost:
    """The CPU time and peak memory of a whole process, with its children.

    An argument "OUT" stands for a path that does not exist yet.
    """
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        words = [Path(scratch, "out") if word == "OUT" else word for word in command]
        with subprocess.Popen(words, env=ENVIRONMENT, stdout=output, stderr=output) as process:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (CAP, CAP))
            _, waited, usage = os.wait4(process.pid, 0)
        status = os.waitstatus_to_exitcode(waited)
        fault = "stopped" if status == -signal.SIGKILL else "" if status in statuses else "failed"
        if fault == "failed":
            output.seek(0)
            print(*words, output.read()[-1000:].decode(errors="replace"), file=sys.stderr)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, fault)


def best_runs(commands: Mapping[str, Command], statuses: Collection[int] = (0,)) -> dict[str, Cost]:
    """The quickest run of each. They take turns, so that all meet the same load."""
    best = {name: run(command, statuses) for name, command in commands.items()}
    for _ in range(ROUNDS - 1):
        for name, command in commands.items():
            if best[name].seconds < SLOW and not best[name].fault:
                best[name] = min(best[name], run(command, statuses))
    return best


def best_calls(
    batches: Mapping[str, Callable[[], object]], rounds: int = ROUNDS
) -> dict[str, float]:
    """The least CPU seconds that each takes in this process. They take turns."""
    best = dict.fromkeys(batches, float("inf"))
    for _ in range(rounds):
        for name, batch in batches.items():
            started = time.process_time()
            batch()
            best[name] = min(best[name], time.process_time() - started)
    return best


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def share(ours: Cost, theirs: Cost) -> str:
    if ours.fault or theirs.fault == "failed":
        return "n/a"
    return ("under " if theirs.fault else "") + f"{ours.seconds / theirs.seconds:.2f}"


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print(f"### {title}\n\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()

"""Every public spec through generation, import, the vendors' rules and calls to a recorder.

Each spec runs in a process of its own, so that a crash or a hang costs only that spec. Results are
kept under .cache/, and a run goes on where the last one stopped. Requests go only to loopback.
"""

import gc
import multiprocessing
import os
import resource
import subprocess
import tempfile
import zlib
from collections import Counter, defaultdict
from fnmatch import fnmatchcase
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import cast
from urllib.parse import quote

import click
import msgspec

from benchmarks import corpus
from benchmarks.trial import Fault, Trial, try_spec

RESULTS = corpus.CACHE.parent / "whole-corpus"
CPU_SECONDS = 600  # for one spec; past this it counts as a hang
GIANT_BYTES = 10_000_000  # these take minutes, so they go last
# One spec in so many also goes through a slow stage, if it has no more than so many bytes.
EXTRAS = {
    "again": (8, 1_000_000),
    "strict": (5, 1_000_000),
    "style": (41, 200_000),
    "types": (163, 200_000),
}


def every_spec() -> dict[str, Path]:
    directory = corpus.package(corpus.DIRECTORY) / "api"
    features = corpus.package(corpus.FEATURES)
    examples = sorted([*features.glob("[23].*/**/*.json"), *features.glob("[23].*/**/*.yaml")])
    return {f"oas-examples/{path.relative_to(features)}": path for path in examples} | {
        str(path.relative_to(directory)): path for path in corpus.all_specs()
    }


def stratified(names: list[str]) -> list[str]:
    """In an order that takes one of each provider before a second of any."""
    taken: Counter[str] = Counter()
    rank = {}
    for name in sorted(names, key=_hash):
        provider = name.partition("/")[0]
        rank[name] = taken[provider]
        taken[provider] += 1
    return sorted(rank, key=rank.__getitem__)


def _hash(name: str) -> int:
    return zlib.crc32(name.encode())


def _file(name: str) -> Path:
    return RESULTS / f"{quote(name, safe='')}.json"


def _load(name: str) -> Trial:
    return msgspec.json.decode(_file(name).read_bytes(), type=Trial)


def _save(trial: Trial) -> None:
    _file(trial.spec).write_bytes(msgspec.json.encode(trial))


def _run_one(trial: Trial, path: Path, scratch: str, quick: bool) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    os.environ["ACIGEN_STATE_DIR"] = scratch
    number, size = _hash(trial.spec), path.stat().st_size
    extras = {key for key, (every, most) in EXTRAS.items() if number % every == 0 and size <= most}
    try_spec(trial, path, Path(scratch), set() if quick else extras)
    _save(trial)


def run(specs: dict[str, Path], jobs: int, commit: str, quick: bool) -> None:
    RESULTS.mkdir(parents=True, exist_ok=True)
    _warm_up()
    waiting = list(reversed(specs))
    running: dict[int, tuple[BaseProcess, Trial, tempfile.TemporaryDirectory[str]]] = {}
    while waiting or running:
        while waiting and len(running) < jobs:
            trial, scratch = Trial(waiting.pop(), commit), tempfile.TemporaryDirectory()
            arguments = trial, specs[trial.spec], scratch.name, quick
            child = multiprocessing.get_context("fork").Process(target=_run_one, args=arguments)
            child.start()
            running[child.sentinel] = child, trial, scratch
        for sentinel in wait(list(running)):
            process, trial, scratch = running.pop(cast(int, sentinel))
            process.join()
            scratch.cleanup()
            if process.exitcode:
                trial.faults = [Fault("generate", f"hung or died, status {process.exitcode}")]
                _save(trial)


def _warm_up() -> None:
    """Load what every spec needs before forking, by trying one here."""
    small = corpus.path("spotify")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ACIGEN_STATE_DIR"] = scratch
        try_spec(Trial("warm-up"), small, Path(scratch), {"strict"})
    gc.freeze()
    gc.set_threshold(200_000)  # a child is short-lived


def report(trials: list[Trial], examples: int) -> None:
    faults = [(trial.spec, fault) for trial in trials for fault in trial.faults]
    failed = Counter(fault.stage for _, fault in faults)
    passed = Counter(stage for trial in trials for stage in trial.passed)
    commits = Counter(trial.commit for trial in trials)
    print("Commits:", ", ".join(f"{commit} ({count:,} specs)" for commit, count in commits.items()))
    print(f"{sum(each.tools for each in trials):,} tools", end=", ")
    print(f"generated in {sum(each.seconds for each in trials):.0f} s of CPU\n")
    live, calls = sum(each.live for each in trials), sum(each.calls for each in trials)
    rows = [
        ("Specs that generate and import", passed["import"], len(trials), {"generate", "import"}),
        ("Live operations reachable through a tool", live - failed["reach"], live, {"reach"}),
        ("Specs within every vendor's rules", passed["vendors"], passed["import"], {"vendors"}),
        ("Calls that sent the expected method and path", calls - failed["call"], calls, {"call"}),
    ]
    for title, stage in (
        ("Specs whose second run changes no byte", "again"),
        ("Specs within the rules of strict mode", "strict"),
        ("Specs that pass black and ruff", "style"),
        ("Specs that pass mypy --strict", "types"),
    ):
        bad = {spec for spec, fault in faults if fault.stage == stage}
        rows.append((title, passed[stage], passed[stage] + len(bad), {stage}))
    for title, good, total, stages in rows:
        print(f"{title}: {good:,} of {total:,}" + (f" ({good / total:.2%})" if total else ""))
        _print_kinds([each for each in faults if each[1].stage in stages], examples)


def _print_kinds(faults: list[tuple[str, Fault]], examples: int) -> None:
    kinds = defaultdict(list)
    for spec, fault in faults:
        kinds[fault.kind].append((spec, fault.detail))
    for kind, cases in sorted(kinds.items(), key=lambda pair: -len(pair[1])):
        by_spec = dict(cases)
        print(f"  {len(cases):,} in {len(by_spec):,} specs: {kind}")
        for spec, detail in list(by_spec.items())[:examples]:
            print(f"      {spec}: {detail}")


def _commit() -> str:
    command = ["git", "describe", "--always", "--dirty"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


@click.command(help=__doc__)
@click.option("--sample", type=int, metavar="N", help="Only N specs, one of each provider first.")
@click.option("--only", default="*", metavar="GLOB", help="Such as 'azure.com/*'.")
@click.option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Specs at a time.")
@click.option("--quick", is_flag=True, help="Leave out the slow stages that only a sample gets.")
@click.option("--redo", type=click.Choice(["failed", "all"]), help="Run these again.")
@click.option("--report-only", is_flag=True, help="Run nothing; print the results so far.")
@click.option("--examples", default=0, metavar="N", help="Print N examples of each kind of fault.")
def main(
    sample: int | None,
    only: str,
    jobs: int,
    quick: bool,
    redo: str | None,
    report_only: bool,
    examples: int,
) -> None:
    specs = every_spec()
    names = stratified([name for name in specs if fnmatchcase(name, only)])[:sample]
    due = [
        name
        for name in names
        if redo == "all" or not _file(name).exists() or (redo and _load(name).faults)
    ]
    due.sort(key=lambda name: specs[name].stat().st_size > GIANT_BYTES)
    if due and not report_only:
        run({name: specs[name] for name in due}, jobs, _commit(), quick)
    report([_load(name) for name in names if _file(name).exists()], examples)


if __name__ == "__main__":
    main()

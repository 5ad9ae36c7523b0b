"""The tables of a run."""

from collections import Counter
from math import comb

from acigen.evaluate.rates import Rate
from benchmarks.model.judge import HALVES, SUITES

_COMPARED = (("acigen", "FastMCP"), ("acigen after learn", "acigen"))


def print_tables(results):
    """`results` has the trials by (kind, half, side, suite)."""

    def trials(kind, half, side, suites=SUITES):
        return [each for suite in suites for each in results.get((kind, half, side, suite), ())]

    print("\n| Wrong steps | Tools | shop | ops | Gitea | All (95% interval) | Faults |")
    print("|---|---|--:|--:|--:|---|---|")
    sides = list(dict.fromkeys(key[2] for key in results))
    for half in reversed(HALVES):
        for side in sides:
            if steps := trials("step", half, side):
                rates = (_wrong(trials("step", half, side, [suite])) for suite in SUITES)
                cells = " | ".join(f"{each.count}/{each.total}" for each in rates)
                faults = Counter(each.fault for each in steps if each.fault).most_common()
                kinds = ", ".join(f"{fault} {count}" for fault, count in faults)
                print(f"| {half} | {side} | {cells} | {_wrong(steps)} | {kinds} |")
    print("\n| Tasks | Tools | Done (95% interval) | Calls | Failed calls | Tokens |")
    print("|---|---|---|--:|--:|--:|")
    for half in reversed(HALVES):
        for side in sides:
            if tasks := trials("task", half, side):
                print(f"| {half} | {side} | {_task_cells(tasks)} |")
    for first, second in _COMPARED:
        pair = (trials("step", "untouched", side) for side in (first, second))
        print(f"\nUntouched half, {first} against {second}: {_paired(*pair)}")


def _wrong(trials):
    return Rate.of(bool(each.fault) for each in trials)


def _task_cells(tasks):
    turns = [turn for task in tasks for turn in task.turns]
    answers = [answer for turn in turns for answer in turn.answers]
    tokens = sum(turn.input_tokens + turn.output_tokens for turn in turns)
    failed = sum(answer.error is not None for answer in answers)
    return f"{Rate.of(not each.fault for each in tasks)} | {len(answers)} | {failed} | {tokens:,}"


def _paired(first, second):
    """McNemar's exact test, on the cases that both ran."""
    other = {each.case["ask"]: bool(each.fault) for each in second}
    pairs = Counter(
        (bool(each.fault), other[each.case["ask"]]) for each in first if each.case["ask"] in other
    )
    better, worse = pairs[False, True], pairs[True, False]
    tail = sum(comb(better + worse, k) for k in range(min(better, worse) + 1))
    chance = min(1, 2 * tail / 2 ** (better + worse))
    return f"of {pairs.total()} cases, better on {better} and worse on {worse} (p = {chance:.2g})."

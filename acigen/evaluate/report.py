"""A run's scores as JSON, as text and as a page."""

import json
from dataclasses import dataclass
from typing import Any

from acigen.emit.templating import render

from .rates import Rate
from .scores import MEASURES, Measure, Scores

_SHOWN = 10
_CELL, _LETTER = 26, 7.4  # pixels, of the matrix and of its labels
_LONGEST_LABEL = 40


@dataclass(frozen=True, slots=True)
class Row:
    measure: Measure
    rate: Rate
    baseline: Rate | None
    threshold: float | None

    @property
    def fails(self) -> bool:
        return self.measure.fails(self.rate, self.threshold)

    @property
    def needs(self) -> str:
        if self.threshold is None:
            return ""
        return f"{'at most' if self.measure.is_most else 'at least'} {self.threshold * 100:g}%"


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    model: str
    scores: Scores
    baseline: Scores | None
    thresholds: dict[str, float]

    def rows(self) -> list[Row]:
        """The measures that have cases."""
        rates = self.scores.rates()
        plain = self.baseline.rates() if self.baseline else {}
        return [
            Row(each, rates[each.key], plain.get(each.key), self.thresholds.get(each.key))
            for each in MEASURES
            if rates[each.key].total
        ]

    def failed(self) -> list[str]:
        return [row.measure.key for row in self.rows() if row.fails]

    def title(self) -> str:
        sizes = (len(self.scores.steps), "step"), (len(self.scores.tasks), "task")
        cases = " and ".join(f"{n} {word}{'s' * (n != 1)}" for n, word in sizes if n)
        return f"{self.model} on {self.name}: {cases}"

    def notes(self) -> list[str]:
        notes = [_costs("Cost", self.scores)]
        if self.baseline:
            notes.append(_costs("Baseline's cost", self.baseline))
        if drafts := self.scores.counts()["drafts"]:
            notes.append(f"Drafts: {drafts}. They use the tools' own words, so they flatter them.")
        return notes


def _costs(title: str, scores: Scores) -> str:
    counts = scores.counts()
    text = f"{title}: {counts['input_tokens']:,} tokens in, {counts['output_tokens']:,} out."
    if scores.tasks:
        text += f" Calls in tasks: {counts['task_calls']}; retries: {counts['task_retries']}."
    return text


def as_json(report: Report) -> str:
    failed = report.failed()
    head = {"model": report.model, "passed": not failed, "failed": failed}
    body = head | {"thresholds": report.thresholds} | report.scores.to_dict()
    if report.baseline:
        body["baseline"] = report.baseline.to_dict()
    return json.dumps(body, indent=2)


def as_text(report: Report) -> str:
    lines = [report.title(), ""]
    for row in report.rows():
        verdict = f"FAILS: {row.needs}" if row.fails else ""
        lines.append(f"{row.measure.title:<28}{row.rate!s:<34}{verdict}".rstrip())
        if row.baseline:
            lines.append(f"{'  baseline':<28}{row.baseline}")
    lines += ["", "In brackets, the 95% confidence interval.", *report.notes()]
    pairs = [f"{n:>3}  {wanted} -> {got}" for wanted, got, n in report.scores.confusions()]
    lines += _section("Confused (expected -> called)", pairs)
    wrong = [
        f"{each.prompt[:70]}: {each.why[:200]}" for each in report.scores.outcomes if not each.ok
    ]
    lines += _section("Wrong", wrong)
    # Names and messages come from the model, and must not steer the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _section(title: str, lines: list[str]) -> list[str]:
    more = [f"... and {len(lines) - _SHOWN} more"] if len(lines) > _SHOWN else []
    return ["", title, *(f"  {line}" for line in (*lines[:_SHOWN], *more))] if lines else []


def as_html(report: Report) -> str:
    sides = [("Designed tools", report.scores), ("Baseline", report.baseline)]
    shown = [(title, scores, _picture(scores)) for title, scores in sides if scores]
    return render("eval.html", report=report, sides=shown, cell=_CELL, dumps=json.dumps)


def _picture(scores: Scores) -> dict[str, Any]:
    """The layout of the matrix. Columns start in the rows' order, so right is the diagonal."""
    matrix = scores.matrix()
    rows = sorted({expected for expected, _ in matrix})
    columns = rows + sorted({actual for _, actual in matrix} - set(rows))
    totals = {row: sum(n for (each, _), n in matrix.items() if each == row) for row in rows}
    margin = round(min(max(map(len, columns), default=0), _LONGEST_LABEL) * _LETTER) + 16
    top = round(margin * 0.87)  # the columns' labels lean at 60 degrees
    xs = {name: margin + index * _CELL for index, name in enumerate(columns)}
    ys = {name: top + index * _CELL for index, name in enumerate(rows)}
    cells = [
        {"expected": row, "actual": column, "count": count, "share": count / totals[row]}
        for (row, column), count in sorted(matrix.items())
    ]
    right, bottom = margin + len(columns) * _CELL, top + len(rows) * _CELL
    edges = {"left": margin, "top": top, "right": right, "bottom": bottom}
    return {"xs": xs, "ys": ys, "cells": cells, "longest": _LONGEST_LABEL, **edges}

"""Precision and recall of the inference of units, epochs and enums, on labelled parameters.

Usage: python -m benchmarks.inference LABELS.jsonl

A line has `spec` (under the directory's api/), `operation`, `parameter` and `kind`, with `unit` or
`values`. The kind `none` marks a look-alike that must get no unit or enum.
"""

import json
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

from acigen.design.fields import fields_of
from acigen.design.kinds import infer_rule
from acigen.spec import read_spec
from acigen.spec.ir import Api
from benchmarks import corpus

LABELLED_KINDS = ("duration", "size", "epoch", "enum")
type Answer = tuple[str, str, frozenset[str]]
NOTHING: Answer = ("none", "", frozenset())


def expected(label: dict[str, Any]) -> Answer:
    return label["kind"], label.get("unit", ""), frozenset(map(str, label.get("values", ())))


def inferred(api: Api, label: dict[str, Any]) -> Answer:
    operation = next(each for each in api.operations if each.key == label["operation"])
    for field in fields_of(operation).fields:
        rule = infer_rule(field, operation) if field.binding.wire == label["parameter"] else None
        if rule and rule.kind in LABELLED_KINDS:
            values = rule.values if rule.kind == "enum" else ()
            return rule.kind, rule.unit, frozenset(map(str, values))
    return NOTHING


def main(path: Path) -> None:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    labels = sorted((json.loads(line) for line in lines if line), key=lambda each: each["spec"])
    right = made = wanted = 0
    for spec, group in groupby(labels, key=lambda each: each["spec"]):
        api = read_spec(corpus.path(spec), "api")
        for label in group:
            want, got = expected(label), inferred(api, label)
            right += got == want != NOTHING
            made += got != NOTHING
            wanted += want != NOTHING
            if got != want:
                place = f"{spec} {label['operation']} {label['parameter']}"
                print(f"{place}: labelled {want[:2]}, inferred {got[:2]} {sorted(got[2])}")
    print(f"precision {right}/{made} = {right / max(made, 1):.1%}")
    print(f"recall    {right}/{wanted} = {right / max(wanted, 1):.1%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

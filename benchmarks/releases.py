"""`acigen diff` between two releases of GitHub's spec, checked against the specs themselves.

It must name every operation that was removed, and no tool that did not change. `--markdown` prints
the comment.
"""

import hashlib
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from acigen.project import design_only
from acigen.review.diff.comment import as_markdown
from acigen.review.diff.report import report
from acigen.runtime.planfile import dump_plan
from acigen.runtime.protocols import definition
from benchmarks import corpus

RELEASES = "@octokit/openapi@22.0.0", corpus.GITHUB
METHODS = "get put post delete patch head".split()


def fingerprints(file: Path) -> dict[str, str]:
    """A digest of each operation and of all that it refers to, made without acigen."""
    document = json.loads(file.read_bytes())
    known: dict[str, str] = {}

    def digest(value: Any) -> str:
        return hashlib.sha256(json.dumps(expanded(value), sort_keys=True).encode()).hexdigest()

    def expanded(value: Any) -> Any:
        if isinstance(value, list):
            return [expanded(each) for each in value]
        if not isinstance(value, dict):
            return value
        if not isinstance(ref := value.get("$ref"), str):
            return {key: expanded(inner) for key, inner in value.items()}
        if ref not in known:
            known[ref] = ref  # where it refers to itself
            _, section, name = ref.removeprefix("#/").split("/")
            known[ref] = digest(document["components"][section][name])
        return known[ref]

    return {
        f"{method.upper()} {path}": digest(item[method])
        for path, item in document["paths"].items()
        for method in METHODS
        if method in item
    }


def main() -> None:
    files = [corpus.package(release) / corpus.SEVEN["github"][1] for release in RELEASES]
    with tempfile.TemporaryDirectory() as scratch:
        old = design_only([str(files[0])], Path(scratch), name="github").plan
        (Path(scratch) / "plan.json").write_text(dump_plan(old), encoding="utf-8")
        new = design_only([str(files[1])], Path(scratch), name="github").plan
    start = time.process_time()
    found = report(old, new)
    comment = as_markdown(found)
    seconds = time.process_time() - start

    before, after = map(fingerprints, files)
    removed = before.keys() - after.keys()
    unnamed = sorted(key for key in removed if f"`{key}`" not in comment)
    # A tool is the same if its operations are, and a model is sent the same definition.
    sides = [
        {
            tool.name: (
                definition(tool, plan),
                {(s.operation, prints[s.operation]) for s in tool.steps},
            )
            for tool in plan.tools
        }
        for plan, prints in ((old, before), (new, after))
    ]
    same = {name for name in sides[0] if sides[0][name] == sides[1].get(name)}
    blamed = sorted(same & {change.tool for change in found.changes})

    if "--markdown" in sys.argv:
        print(comment)
    print(
        f"{' to '.join(RELEASES)}: {seconds:.1f} s of CPU, a comment of {len(comment):,} characters"
    )
    print(dict(Counter(change.group for change in found.changes)))
    print(f"{len(removed)} operations were removed; not named in the comment: {unnamed}")
    print(f"{len(same)} tools are the same; named nonetheless: {blamed}")
    sys.exit(bool(unnamed or blamed))


if __name__ == "__main__":
    main()

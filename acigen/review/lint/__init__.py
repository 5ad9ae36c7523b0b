"""Faults of a spec, and of the tools that were designed from it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from acigen.runtime.plan import Plan
from acigen.sources import Inputs
from acigen.spec.documents import is_url, open_document
from acigen.spec.ir import Api, Diagnostic, Source
from acigen.spec.overlays import apply_overlay
from acigen.spec.raw import suggest

from . import arguments, calls, hidden_text, wording
from .findings import RULES, Finding, Subject
from .standard import Validation

__all__ = ["RULES", "Finding", "lint"]


def lint(
    inputs: Inputs, plan: Plan, diagnostics: Sequence[Diagnostic], ignore: Sequence[str] = ()
) -> list[Finding]:
    """Every finding that is not silenced, by rule. `diagnostics` are those of generating."""
    subject = Subject(plan, inputs.apis, inputs.config)
    found = [Finding(d.code, d.source, d.message, d.hint, level="error") for d in diagnostics]
    known = {each.source for each in found}
    for api in inputs.apis:
        found += (f for f in _of_spec(api, inputs) if f.rule in RULES or f.source not in known)
    for tool in plan.tools:
        for family in arguments, wording, calls:
            found += family.check(tool, subject)
    found += (*wording.check_together(subject), *calls.check_together(subject))

    silenced = {*inputs.config.lint.ignore, *ignore}
    found += _misspelt(silenced, {*RULES, *(each.rule for each in found)}, inputs)
    kept = [f for f in dict.fromkeys(found) if silenced.isdisjoint((f.rule, f"{f.rule}:{f.tool}"))]
    order = {rule: index for index, rule in enumerate(RULES)}
    return sorted(kept, key=lambda each: (order.get(each.rule, -1), each.rule))


def _of_spec(api: Api, inputs: Inputs) -> Iterator[Finding]:
    root = inputs.config_path.parent if inputs.config_path else None
    document = open_document(api.source.file)
    settings = inputs.config.services.get(api.service)
    for overlay in settings.overlays if settings else ():
        location = overlay if is_url(overlay) else str((root or Path()) / overlay)
        document = document._replace(value=apply_overlay(document.value, location))
    validation = Validation(document, root, inputs.config.allow_refs)
    yield from validation.findings()
    for source, value in validation.documents.items():
        yield from hidden_text.check(value, source)


def _misspelt(silenced: set[str], rules: set[str], inputs: Inputs) -> Iterator[Finding]:
    source = Source(str(inputs.config_path or "acigen.yaml")).child("lint", "ignore")
    for rule in sorted({each.partition(":")[0] for each in silenced} - rules):
        if near := suggest(rule, RULES):
            yield Finding("unknown-rule", source, f"there is no rule {rule!r}", near.strip())

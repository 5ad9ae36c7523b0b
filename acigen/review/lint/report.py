"""Findings as text, as JSON, or as annotations for GitHub Actions."""

import json
from collections.abc import Sequence
from itertools import groupby
from textwrap import indent

from acigen.emit.text import counted, one_line, visible
from acigen.spec import line_of

from .findings import RULES, Finding

_PAGE = 25  # with more findings than this, each rule shows only its first few
_FEW = 3


def as_text(findings: Sequence[Finding], in_full: bool = False) -> str:
    if not findings:
        return "No findings."
    is_cut = len(findings) > _PAGE and not in_full
    blocks = []
    for rule, members in groupby(findings, key=lambda each: each.rule):
        group = list(members)
        lines = [f"{group[0].level}[{rule}] × {len(group):,}  {RULES.get(rule, '')}".rstrip()]
        shown = group[:_FEW] if is_cut else group
        for index, finding in enumerate(shown):
            lines += [f"  {_place(finding)}", f"    {one_line(finding.message)}"]
            # On a cut page, and where it would only repeat, one fix stands for the rest.
            is_last = index + 1 == len(shown)
            if finding.fix and (is_last or not is_cut and finding.fix != shown[index + 1].fix):
                lines.append(_fix(finding.fix))
        if len(group) > len(shown):
            lines.append(f"  … and {len(group) - len(shown):,} more: --rule {rule}")
        blocks.append("\n".join(lines))
    total = f"{counted(len(findings), 'finding')} of {counted(len(blocks), 'rule')}."
    advice = "To silence one, add RULE or RULE:TOOL to lint.ignore in acigen.yaml."
    return "\n\n".join([*blocks, f"{total} {advice}"])


def _place(finding: Finding) -> str:
    line = line_of(finding.source)
    # A minified spec is all on its first line, so the pointer says more.
    return one_line(f"{finding.source.file}:{line}" if line and line > 1 else str(finding.source))


def _fix(fix: str) -> str:
    if fix.startswith("# "):
        return "    fix:\n" + indent(visible(fix), " " * 6)
    return f"    fix: {one_line(fix)}"


def as_json(findings: Sequence[Finding]) -> str:
    entries = [
        {
            "rule": each.rule,
            "level": each.level,
            "tool": each.tool,
            "file": each.source.file,
            "line": line_of(each.source),
            "pointer": each.source.pointer,
            "message": each.message,
            "fix": each.fix,
        }
        for each in findings
    ]
    return json.dumps({"findings": entries}, indent=2)


def as_github(findings: Sequence[Finding]) -> str:
    lines = []
    for each in findings:
        place = {"file": each.source.file, "line": line_of(each.source), "title": each.rule}
        properties = ",".join(
            f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for key, value in place.items()
            if value
        )
        text = f"{one_line(each.message)}\n{visible(each.fix)}".strip()
        lines.append(f"::{each.level} {properties}::{_escaped(text)}")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

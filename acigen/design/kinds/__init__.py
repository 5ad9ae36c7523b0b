"""What an argument means, inferred from its name, format, bounds and prose.

A wrong inference sends a wrong request, so each rule declines unless the evidence is clear.
"""

from functools import lru_cache

from acigen.design.fields import Field
from acigen.design.kinds.alternatives import at_least_one, either_or
from acigen.design.kinds.enums import declared_enum, prose_enum
from acigen.design.kinds.evidence import BY_NAME, Evidence, evidence_of, value_of
from acigen.design.kinds.files import file_path
from acigen.design.kinds.money import money
from acigen.design.kinds.overrides import check_rule, override_rule
from acigen.design.kinds.quantities import duration, only_unit_said, size, sounds_measured
from acigen.design.kinds.times import epoch, formatted_time
from acigen.design.kinds.wording import argument_description, argument_name
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.plan import SINCE_1970
from acigen.spec.ir import Operation

__all__ = [
    "argument_description",
    "argument_name",
    "at_least_one",
    "check_rule",
    "either_or",
    "infer_rule",
    "looks_unitless",
    "override_rule",
    "stated_time_format",
    "stated_unit",
]


def infer_rule(field: Field, operation: Operation) -> Rule | None:
    evidence = evidence_of(field)
    if evidence is None:
        return None
    if value_of(field).enum:
        return declared_enum(evidence, value_of(field))
    if field.binding.location == "path" and (rule := file_path(evidence, field, operation)):
        return rule
    return _quantity_or_time(evidence) or prose_enum(evidence, operation)


@lru_cache(maxsize=1 << 12)
def _quantity_or_time(evidence: Evidence) -> Rule | None:
    for infer in (formatted_time, epoch, duration, size, money):
        if rule := infer(evidence):
            return rule
    return None


def stated_unit(field: Field) -> str:
    """The unit that a number's name does not tell, also where it is unclear what it measures."""
    evidence = evidence_of(field)
    if evidence is None or value_of(field).enum:
        return ""
    rule = _quantity_or_time(evidence)
    if rule is None:
        return only_unit_said(evidence)
    if rule.kind == "epoch":
        return rule.unit + SINCE_1970
    return "" if rule.reason == BY_NAME else rule.unit


def stated_time_format(field: Field) -> str:
    """The form of a time on the wire, where the description overrules the declared format."""
    evidence = evidence_of(field)
    rule = evidence and _quantity_or_time(evidence)
    return rule.format if rule and rule.format != value_of(field).format else ""


def looks_unitless(field: Field) -> bool:
    """Whether a number sounds like a time, a duration, a size or money, but names no unit."""
    evidence = evidence_of(field)
    if evidence is None or value_of(field).enum or evidence.type == "string":
        return False
    return sounds_measured(evidence) and _quantity_or_time(evidence) is None

"""Amounts of money, whose unit must reach the model."""

import re

from acigen.design.kinds.evidence import BY_NAME, Evidence
from acigen.runtime.arguments.rules import Rule

_AMOUNTS = frozenset("amount balance budget cost fee price subtotal total salary tip".split())
_IN_NAME = {"cents": "cents", "cent": "cents", "fen": "fen", "yuan": "yuan", "pence": "pence"}
_IN_PROSE = {
    "cents": r"\bin (?:\w+ )?cents\b|\(cents\)|, cents\b|\bnumber of cents|\bunit: ?cents",
    "minor units": r"(?:minor|smallest|lowest)(?: currency| monetary)? (?:unit|denomination)",
    "pence": r"\bin (?:pence|pennies)\b",
    "micros": r"\bin micros\b|\bmicro.?units",
    "fen": r"单位[:为是]? ?分(?!钟)|\(分\)|以分为单位",
    "yuan": r"单位[:为是]? ?元|\(元\)|以元为单位",
    "dollars": r"\bin (?:us |u\.s\. )?dollars\b(?! and)",
}
_ANY_UNIT = re.compile("cent|unit|denomination|penc|penn|micro|dollar|[分元]")
_CHINESE_AMOUNT = re.compile("[金余总]额|价|费|款")


def money(evidence: Evidence) -> Rule | None:
    name = evidence.name
    if name[-1:] and name[-1] in _IN_NAME and "per" not in name and evidence.numeric:
        return Rule("money", _IN_NAME[name[-1]], reason=BY_NAME)
    if not _ANY_UNIT.search(evidence.lower):
        return None
    units = [unit for unit, phrase in _IN_PROSE.items() if re.search(phrase, evidence.lower)]
    if units[:1] == ["minor units"] and "cents" in evidence.lower:
        units = ["cents"]
    if re.search(r"percent|cents ?/ ?\d|\bof a cent", evidence.lower):
        return None
    priced = _AMOUNTS.intersection(name) or _CHINESE_AMOUNT.search(evidence.text)
    if not units or not (priced or units[0] in ("cents", "pence", "yuan")):
        return None
    # Fractions of a cent are in use, and a rule for cents would refuse them.
    if not (evidence.numeric and (evidence.type != "string" or priced)) or "decimal" in name:
        return None
    if len(units) > 1 and units != ["cents", "minor units"]:
        return None
    return Rule("money", units[0], reason="its description gives the unit")

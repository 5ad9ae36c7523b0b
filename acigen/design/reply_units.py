"""The units and labels that a spec gives to the numbers in a reply, so that results keep them."""

from acigen.design.fields import Field
from acigen.design.kinds import infer_rule
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.plan import Binding
from acigen.spec.ir import Operation, Schema

type Units = dict[str, Rule]


class ReplyUnits:
    """Remembers each schema, because most are the reply of several operations."""

    def __init__(self) -> None:
        self._known: dict[Schema, Units] = {}

    def of(self, reply: Schema | None, operation: Operation) -> Units:
        """By the name of a field of the reply, or of an item of one of its lists."""
        if reply is None:
            return {}
        own = self._own(reply, operation)
        items = (each.items for each in reply.properties.values() if each.items)
        inner = {name: rule for item in items for name, rule in self._own(item, operation).items()}
        return {name: inner[name] for name in inner if name not in reply.properties} | own

    def _own(self, schema: Schema, operation: Operation) -> Units:
        if schema not in self._known:
            found = {name: _rule(name, each, operation) for name, each in schema.properties.items()}
            self._known[schema] = {name: rule for name, rule in found.items() if rule}
        return self._known[schema]


def _rule(name: str, schema: Schema, operation: Operation) -> Rule | None:
    if schema.types not in (("integer",), ("number",)) or not (schema.description or schema.labels):
        return None
    field = Field(Binding(name, "body"), schema, schema.description, schema.source)
    rule = infer_rule(field, operation)
    if rule is None or not (rule.unit or rule.labels):
        return None
    return Rule(rule.kind, rule.unit, labels=rule.labels)

"""A Mermaid diagram of how services map to tools."""

import re
from collections import Counter

from acigen.runtime.plan import Plan

from .text import counted

_MOST_TOOLS = 30  # beyond this, domains stand for their tools
_MOST_DOMAINS = 20


def picture(plan: Plan) -> str:
    labels = _labels(plan)
    edges = Counter(
        (service, labels[tool.name])
        for tool in plan.tools
        for service, _ in {(step.service, step.operation) for step in tool.steps}
    )
    lines = ["flowchart LR"]
    for service in sorted({service for service, _ in edges}):
        lines.append(f'  {_node("service", service)}[("{_plain(service)}")]')
    for (service, label), count in sorted(edges.items()):
        arrow = f"-- {count} -->" if count > 1 else "-->"
        target = f'{_node("to", label.partition(":")[0])}["{_plain(label)}"]'
        lines.append(f"  {_node('service', service)} {arrow} {target}")
    return "\n".join(lines)


def _labels(plan: Plan) -> dict[str, str]:
    """The box that each tool is drawn in."""
    if len(plan.tools) <= _MOST_TOOLS:
        return {tool.name: tool.name for tool in plan.tools}
    sizes = Counter(tool.domain for tool in plan.tools)
    largest = sorted(sizes, key=lambda domain: (-sizes[domain], domain))[:_MOST_DOMAINS]
    boxes = {domain: f"{domain}: {counted(sizes.pop(domain), 'tool')}" for domain in largest}
    rest = f"{counted(len(sizes), 'other domain')}: {counted(sizes.total(), 'tool')}"
    return {tool.name: boxes.get(tool.domain, rest) for tool in plan.tools}


def _node(kind: str, name: str) -> str:
    """An ASCII id. Names that differ only in other characters still get two boxes."""
    spelled = re.sub(r"[^A-Za-z0-9_ ]", lambda found: f"_{ord(found[0]):x}", name)
    return f"{kind}_{spelled.replace(' ', '_')}"


def _plain(label: str) -> str:
    return re.sub(r"[^\w ,.:-]", "", label)

"""What a tool set costs a model on every turn, and when that is too much."""

from acigen.design.faults import CONFIG
from acigen.design.tiers import MOST_CORE
from acigen.emit.catalogue import resident_cost
from acigen.emit.text import counted
from acigen.runtime.plan import Plan
from acigen.spec.ir import Diagnostic, Source

MOST_RESIDENT_TOKENS = 10_000


def cost_report(plan: Plan, config: Source = CONFIG) -> tuple[str, tuple[Diagnostic, ...]]:
    """A sentence for the summary of a run, and a warning if the user's settings send too much."""
    count, tokens = resident_cost(plan)
    sent = f"{counted(count, 'definition')}, about {round(tokens, -1):,} tokens"
    sentence = (
        f"Each turn a model is sent {sent}{'; search finds the rest' if plan.tiered else ''}."
    )
    if tokens <= MOST_RESIDENT_TOKENS:
        return sentence, ()
    if plan.tiered:
        key, hint = "tools", f"keep `tier: core` for at most {MOST_CORE} tools, and preload domains"
    else:
        key, hint = "tiers", "remove `tiers: off`, or choose operations with `include` or `exclude`"
    message = f"each turn a model is sent {sent}; over {MOST_RESIDENT_TOKENS:,} is slow and costly"
    return sentence, (Diagnostic("token-budget", "warning", config.child(key), message, hint),)

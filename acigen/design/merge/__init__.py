"""Regroup endpoints by the decision that a model makes. Each pattern declines when in doubt."""

from acigen.design.drafts import Draft
from acigen.design.merge.aspects import merge_aspects
from acigen.design.merge.facets import add_facets
from acigen.design.merge.lookups import merge_lookups, merge_searches
from acigen.design.merge.scopes import merge_narrowings, merge_owners, merge_scopes, merge_writes
from acigen.design.merge.views import add_views

# Where an endpoint fits two patterns, the earlier one takes it.
PASSES = (
    merge_lookups,
    merge_searches,
    merge_scopes,
    add_views,
    add_facets,
    merge_owners,
    merge_narrowings,
    merge_aspects,
    merge_writes,
)


def merge(drafts: list[Draft]) -> list[Draft]:
    for merge_pass in PASSES:
        drafts = merge_pass(drafts)
    return drafts

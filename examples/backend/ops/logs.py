"""Log search."""

from functools import lru_cache
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from examples.backend.common import DAY, MINUTE, Body, Json, cursor_page, where
from examples.backend.ops.history import COMMITS
from examples.backend.ops.incident import AGE, REPLAY, Clock

router = APIRouter()

# Seconds between repeats, service, level, and the message with {} for a changing number.
ROUTINE = [
    (170, "checkout", "INFO", "Priced cart {}"),
    (230, "catalog", "INFO", "Refreshed {} products from the search index"),
    (410, "gateway", "DEBUG", "Pool has {} open connections"),
    (1130, "catalog", "WARN", "Slow query: products by category took {} ms"),
    (2900, "gateway", "ERROR", "Client closed the connection after {} ms"),
]
FAILURE = "KeyError: 'discount' in services/checkout/pricing.py line 7, in total_cents (cart {})"


class Search(Body):
    start: int
    end: int | None = None
    query: str = ""
    service: str | None = None
    level: Literal["DEBUG", "INFO", "WARN", "ERROR"] | None = None
    limit: int = Field(100, ge=1, le=1000)
    cursor: str | None = None


@router.post("/logs/search")
async def search_logs(clock: Clock, search: Search) -> Json:
    now = clock.now * 1000
    end = now if search.end is None else min(search.end, now)
    found = [
        entry
        for entry in where(_entries(clock.incident), service=search.service, level=search.level)
        if search.start <= entry["timestamp"] <= end
        and search.query.lower() in entry["message"].lower()
    ]
    page, next_cursor = cursor_page(found, search.cursor, search.limit)
    return {"entries": page, "total": len(found), "nextCursor": next_cursor}


@lru_cache(maxsize=1)
def _entries(incident: int) -> list[Json]:
    """Every entry until the story next moves forward, newest first."""
    last = AGE + REPLAY
    lines = [
        (offset, service, level, message)
        for period, service, level, message in ROUTINE
        for offset in range(-DAY, last, period)
    ]
    lines.append((-5, "checkout", "INFO", f"Deployed commit {COMMITS[-2].sha[:7]}"))
    lines += [(offset, "checkout", "ERROR", FAILURE) for offset in range(2, last, MINUTE - 13)]
    return [
        {
            "timestamp": (incident + offset) * 1000 + offset * 37 % 1000,
            "level": level,
            "service": service,
            "host": f"{service}-{offset // 10 % 2 + 1}",
            "message": message.format(300 + offset * 7 % 601),
        }
        for offset, service, level, message in sorted(lines, reverse=True)
    ]

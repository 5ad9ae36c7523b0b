"""What the services share."""

from collections.abc import Iterable
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

Json = dict[str, Any]

MINUTE, HOUR, DAY = 60, 3600, 86400


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CamelBody(Body):
    model_config = ConfigDict(alias_generator=to_camel)


class Refusal(Exception):
    """An error in a service's own format, where that is not FastAPI's."""

    def __init__(self, status: int, body: Json, media_type: str = "application/json") -> None:
        self.response = JSONResponse(body, status, media_type=media_type)


async def send_refusal(request: Request, refusal: Refusal) -> JSONResponse:
    return refusal.response


def problem(status: int, detail: str) -> Refusal:
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    return Refusal(status, body, "application/problem+json")


def where(rows: Iterable[Json], **wanted: Any) -> list[Json]:
    """The rows with these values. None matches anything."""
    given = {key: value for key, value in wanted.items() if value is not None}
    return [row for row in rows if all(row[key] == value for key, value in given.items())]


def one(rows: Iterable[Json], absent: Exception, **wanted: Any) -> Json:
    found = where(rows, **wanted)
    if not found:
        raise absent
    return found[0]


def cursor_page(rows: list[Json], cursor: str | None, size: int) -> tuple[list[Json], str | None]:
    """One page of newest-first rows, and the cursor of the next.

    A cursor counts the older rows that are left, so new rows do not shift it.
    """
    try:
        left = int(cursor, 16) if cursor else len(rows)
    except ValueError:
        raise HTTPException(400, "Invalid cursor") from None
    start = max(len(rows) - left, 0)
    return rows[start : start + size], f"{left - size:08x}" if left > size else None


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

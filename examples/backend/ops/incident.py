"""The incident that the four services tell of.

A commit changes services/checkout/pricing.py. Four minutes later it is deployed, checkout's error
rate jumps, and its logs show a KeyError in that file.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from examples.backend.common import MINUTE

SERVICES = ("catalog", "checkout", "gateway")
HOSTS = tuple(f"{service}-{number}" for service in SERVICES for number in (1, 2))

AGE = 25 * MINUTE
# The story moves forward this often, so that the last hour always holds its start.
REPLAY = 30 * MINUTE


@dataclass(frozen=True)
class Moments:
    """In epoch seconds."""

    now: int
    incident: int


class Timeline:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._started = int(clock()) // MINUTE * MINUTE

    def read(self) -> Moments:
        now = int(self._clock())
        return Moments(now, incident=now - (now - self._started) % REPLAY - AGE)


async def _moments(request: Request) -> Moments:
    timeline: Timeline = request.app.state.timeline
    return timeline.read()


Clock = Annotated[Moments, Depends(_moments)]

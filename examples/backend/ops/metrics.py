"""Time series in Prometheus's format."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from examples.backend.common import Json, Refusal
from examples.backend.ops.incident import SERVICES, Clock

router = APIRouter(prefix="/api/v1")

# Each metric's usual level, and checkout's during the incident.
LEVELS = {
    "cpu_percent": (38, 38),
    "error_rate": (0.004, 0.12),
    "latency_p99_ms": (240, 240),
    "request_rate": (85, 85),
}
SCALE = {"catalog": 0.6, "checkout": 1.0, "gateway": 1.4}
MAX_POINTS = 11_000


def bad_query(message: str) -> Refusal:
    return Refusal(400, {"status": "error", "errorType": "bad_data", "error": message})


@dataclass
class Range:
    clock: Clock
    metric: str
    start: int
    service: str | None = None
    end: int | None = None
    step: Annotated[int, Query(ge=15, le=86400)] = 60

    def matrix(self, *, live: bool) -> Json:
        if self.metric not in LEVELS:
            raise bad_query(f'unknown metric "{self.metric}"')
        end = self.clock.now if self.end is None else self.end
        if end < self.start:
            raise bad_query("end must not be before start")
        if (end - self.start) // self.step >= MAX_POINTS:
            raise bad_query(f"the range has more than {MAX_POINTS} points; raise step")
        times = range(self.start, min(end, self.clock.now) + 1, self.step)
        result = [
            {
                "metric": {"__name__": self.metric, "service": service},
                "values": [[time, self._value(service, time, live)] for time in times],
            }
            for service in SERVICES
            if times and self.service in (None, service)
        ]
        return {"status": "success", "data": {"resultType": "matrix", "result": result}}

    def _value(self, service: str, time: int, live: bool) -> str:
        usual, broken = LEVELS[self.metric]
        offset = time - self.clock.incident
        level = broken if live and service == "checkout" and offset >= 0 else usual
        noise = Random(f"{self.metric} {service} {offset // 60}").uniform(-1, 1)
        return f"{level * SCALE[service] * (1 + noise * (0.04 if live else 0.01)):.3g}"


@router.get("/metrics/query")
async def query(asked: Annotated[Range, Depends()]) -> Json:
    return asked.matrix(live=True)


@router.get("/metrics/baseline")
async def baseline(asked: Annotated[Range, Depends()]) -> Json:
    return asked.matrix(live=False)


@router.get("/metric-names")
async def list_names() -> Json:
    return {"status": "success", "data": list(LEVELS)}

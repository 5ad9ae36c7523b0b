"""Rate limits for each caller and each service, counted in this process."""

import math
import re
import threading
import time
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass

from ..plan import Plan, Step
from ..result import Error, ToolError
from ..state.recent import Recent

_RATE = re.compile(r"\s*([1-9]\d{0,8})\s*/\s*([1-9]\d{0,8})?\s*([a-z]+?)s?\s*")
_SECONDS = {
    **dict.fromkeys(("s", "sec", "second"), 1),
    **dict.fromkeys(("m", "min", "minute"), 60),
    **dict.fromkeys(("h", "hour"), 3600),
    **dict.fromkeys(("d", "day"), 86400),
}
_CALLERS = 100_000  # beyond this many, the one that has been quiet longest is forgotten


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    seconds: int
    text: str


def parse_rate(text: str) -> Rate:
    """Read a rate such as "60/min" or "5/10s"."""
    match = _RATE.fullmatch(text.lower())
    if not match or match[3] not in _SECONDS or text.lower().rstrip().endswith("ms"):
        raise ValueError(f"{text!r} is not a rate limit. Write one such as 60/min, 5/s or 1000/h.")
    return Rate(int(match[1]), int(match[2] or 1) * _SECONDS[match[3]], text.strip())


class RateLimits:
    """Sliding windows: no stretch of a limit's length ever holds more than its count."""

    def __init__(self, plan: Plan, caller_rate: str) -> None:
        self._caller_rate = parse_rate(caller_rate) if caller_rate else None
        self._services = {
            name: (parse_rate(service.settings.rate_limit), deque[float]())
            for name, service in plan.services.items()
            if service.settings.rate_limit
        }
        window = self._caller_rate.seconds if self._caller_rate else 0
        self._callers = Recent[deque[float]](_CALLERS, window)
        self._lock = threading.Lock()

    def admit(self, caller: str, steps: Sequence[Step], *, count: bool = True) -> None:
        """Raise `rate_limit` if a limit has no room for the call; otherwise count it."""
        if not self._caller_rate and not self._services:
            return
        with self._lock:
            now = time.monotonic()
            windows = [
                (service, *self._services[service], requests)
                for service, requests in Counter(step.service for step in steps).items()
                if service in self._services
            ]
            if self._caller_rate:
                calls = self._callers.get(caller) or deque()
                self._callers.put(caller, calls)
                windows.append(("", self._caller_rate, calls, 1))
            for service, rate, times, needed in windows:
                if wait := _wait(rate, times, needed, now):
                    raise ToolError(_refusal(service, rate, wait))
            if count:
                for _, _, times, needed in windows:
                    times.extend([now] * needed)


def _wait(rate: Rate, times: deque[float], needed: int, now: float) -> float:
    """Seconds until the window has room. A call that needs more than all of it waits for all."""
    while times and times[0] <= now - rate.seconds:
        times.popleft()
    excess = len(times) + min(needed, rate.count) - rate.count
    return times[excess - 1] + rate.seconds - now if excess > 0 else 0.0


def _refusal(service: str, rate: Rate, wait: float) -> Error:
    whose = f"The limit of {rate.text} for {service}" if service else f"Your limit of {rate.text}"
    return Error(
        "rate_limit",
        f"{whose} is used up. Nothing was sent.",
        retryable=True,
        retry_after=math.ceil(wait),
    )

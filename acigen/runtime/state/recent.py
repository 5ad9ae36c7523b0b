"""What one process remembers for a while, in bounded memory."""

import threading
import time
from collections.abc import Hashable


class Recent[V]:
    """The last `size` values that were put, each for `ttl` seconds. Safe between threads."""

    def __init__(self, size: int, ttl: float) -> None:
        self._size = size
        self._ttl = ttl
        self._values: dict[Hashable, tuple[float, V]] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._values)

    def get(self, key: Hashable) -> V | None:
        expires, value = self._values.get(key, (0.0, None))
        return value if expires > time.monotonic() else None

    def put(self, key: Hashable, value: V) -> None:
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = time.monotonic() + self._ttl, value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)

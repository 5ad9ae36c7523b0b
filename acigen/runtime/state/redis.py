"""A store in Redis, shared by replicas."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .store import StoreError

try:
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry
except ImportError:
    raise ValueError("A Redis store needs the client library: pip install redis") from None

_TIMEOUT_SECONDS = 3


class RedisStore:
    def __init__(self, url: str) -> None:
        self._client = redis.Redis.from_url(
            url,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # a claim that is sent twice would lose to itself
        )

    def get(self, key: str) -> bytes | None:
        with self._open() as client:
            value: bytes | None = client.get(key)
        return value

    def put(self, key: str, value: bytes, ttl: float) -> None:
        with self._open() as client:
            client.set(key, value, px=_milliseconds(ttl))

    def claim(self, key: str, value: bytes, ttl: float) -> bool:
        with self._open() as client:
            return bool(client.set(key, value, px=_milliseconds(ttl), nx=True))

    def delete(self, key: str) -> None:
        with self._open() as client:
            client.delete(key)

    def append(self, key: str, value: bytes, ttl: float, keep: int) -> None:
        with self._open() as client, client.pipeline() as transaction:
            transaction.rpush(key, value).ltrim(key, -keep, -1).pexpire(key, _milliseconds(ttl))
            transaction.execute()

    def entries(self, key: str) -> list[bytes]:
        with self._open() as client:
            return list(client.lrange(key, 0, -1))

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            yield self._client
        except redis.RedisError as error:
            raise StoreError(f"Redis: {error}") from error


def _milliseconds(seconds: float) -> int:
    return math.ceil(seconds * 1000)

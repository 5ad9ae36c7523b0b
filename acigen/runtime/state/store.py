"""The interface of a store, and the view of it that one caller has."""

import hashlib
import os
from pathlib import Path
from typing import Protocol, runtime_checkable

_REDIS_SCHEMES = ("redis://", "rediss://", "unix://")


class StoreError(Exception):
    """The store cannot be reached, read or written."""


@runtime_checkable
class Store(Protocol):
    """Values and lists that expire after `ttl` seconds. Methods block, and are atomic."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes, ttl: float) -> None: ...

    def claim(self, key: str, value: bytes, ttl: float) -> bool:
        """Put the value unless the key has one. True for the caller that put it."""

    def delete(self, key: str) -> None: ...

    def append(self, key: str, value: bytes, ttl: float, keep: int) -> None:
        """Add to a list, drop all but its last `keep` entries, and renew its life."""

    def entries(self, key: str) -> list[bytes]: ...

    def close(self) -> None: ...


def open_store(location: str) -> Store:
    """The store at a Redis URL or in a SQLite file. Nothing is opened until it is first used."""
    location = os.path.expandvars(location)
    if "${" in location:
        raise ValueError("`store` names an environment variable that is not set.")
    if location.startswith(_REDIS_SCHEMES):
        from .redis import RedisStore

        return RedisStore(location)
    if "://" in location:
        raise ValueError("`store` must be the path of a SQLite file, or a redis:// URL.")
    from .sqlite import SqliteStore

    return SqliteStore(_absolute(location) if location else state_folder() / "state.sqlite3")


def state_folder() -> Path:
    """Where this user's state is kept by default. It may not exist yet."""
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/state"
    return _absolute(os.environ.get("ACIGEN_STATE_DIR") or os.path.join(home, "acigen"))


def _absolute(path: str) -> Path:
    return Path(os.path.expanduser(path)).absolute()


class ScopedStore:
    """The part of a store that belongs to one scope. No key reaches outside it."""

    def __init__(self, shared: Store, *scope: str) -> None:
        self.shared = shared
        self._scope = scope

    def get(self, key: str) -> bytes | None:
        return self.shared.get(self._name(key))

    def put(self, key: str, value: bytes, ttl: float) -> None:
        self.shared.put(self._name(key), value, ttl)

    def claim(self, key: str, value: bytes, ttl: float) -> bool:
        return self.shared.claim(self._name(key), value, ttl)

    def delete(self, key: str) -> None:
        self.shared.delete(self._name(key))

    def append(self, key: str, value: bytes, ttl: float, keep: int) -> None:
        self.shared.append(self._name(key), value, ttl, keep)

    def entries(self, key: str) -> list[bytes]:
        return self.shared.entries(self._name(key))

    def _name(self, key: str) -> str:
        # Hashed, since a base URL or a key may itself hold something private.
        return "acigen:" + hashlib.sha256(ascii((*self._scope, key)).encode()).hexdigest()

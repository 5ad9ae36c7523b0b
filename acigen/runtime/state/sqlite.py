"""A store in one SQLite file, shared by the processes of one machine."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from .store import StoreError

if TYPE_CHECKING:
    import sqlite3

_LOCK_WAIT_SECONDS = 5
_TABLES = """
CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS items_by_expiry ON items (expires);
CREATE TABLE IF NOT EXISTS lists (key TEXT PRIMARY KEY, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS lists_by_expiry ON lists (expires);
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL REFERENCES lists ON DELETE CASCADE,
    value BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS entries_by_list ON entries (key);
PRAGMA foreign_keys = ON;
"""
_STORES: WeakSet[SqliteStore] = WeakSet()


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        _STORES.add(self)

    def get(self, key: str) -> bytes | None:
        query = "SELECT value FROM items WHERE key = ? AND expires > ?"
        with self._open() as db:
            rows = db.execute(query, (key, time.time())).fetchall()
        return rows[0][0] if rows else None

    def put(self, key: str, value: bytes, ttl: float) -> None:
        with self._write() as db:
            db.execute("REPLACE INTO items VALUES (?, ?, ?)", (key, time.time() + ttl, value))

    def claim(self, key: str, value: bytes, ttl: float) -> bool:
        with self._write(durable=True) as db:
            row = key, time.time() + ttl, value
            return db.execute("INSERT OR IGNORE INTO items VALUES (?, ?, ?)", row).rowcount == 1

    def delete(self, key: str) -> None:
        with self._write() as db:
            db.execute("DELETE FROM items WHERE key = ?", (key,))

    def append(self, key: str, value: bytes, ttl: float, keep: int) -> None:
        with self._write() as db:
            db.execute(
                "INSERT INTO lists VALUES (?, ?)"
                " ON CONFLICT (key) DO UPDATE SET expires = excluded.expires",
                (key, time.time() + ttl),
            )
            db.execute("INSERT INTO entries (key, value) VALUES (?, ?)", (key, value))
            db.execute(
                "DELETE FROM entries WHERE id IN"
                " (SELECT id FROM entries WHERE key = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (key, keep),
            )

    def entries(self, key: str) -> list[bytes]:
        query = (
            "SELECT value FROM entries JOIN lists USING (key)"
            " WHERE key = ? AND expires > ? ORDER BY id"
        )
        with self._open() as db:
            return [value for (value,) in db.execute(query, (key, time.time()))]

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None

    @contextmanager
    def _write(self, *, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """A transaction that starts by removing whatever has expired.

        Any survives a crash of the process. A durable one waits for the disk, to survive a power
        cut too.
        """
        with self._open() as db, db:
            db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            db.execute("BEGIN IMMEDIATE")
            now = time.time()
            db.execute("DELETE FROM items WHERE expires <= ?", (now,))
            db.execute("DELETE FROM lists WHERE expires <= ?", (now,))
            yield db

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        import sqlite3  # most processes never store anything

        with self._lock:
            try:
                if self._connection is None:
                    self._connection = self._connect()
                yield self._connection
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f"{self.path}: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        import sqlite3

        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)
        db = sqlite3.connect(
            self.path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        with suppress(sqlite3.OperationalError):  # another process is switching it right now
            db.execute("PRAGMA journal_mode = WAL")
        db.executescript(_TABLES)
        return db


def _close_all() -> None:
    for store in list(_STORES):
        store.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_all)  # a connection that crosses a fork corrupts its file

"""One suite for SQLite and for Redis."""

import sqlite3
import stat
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from acigen.runtime.state import ScopedStore, open_store
from acigen.runtime.state.recent import Recent


@pytest.fixture(params=["sqlite", "redis"])
def store(request):
    location = request.getfixturevalue("redis_url") if request.param == "redis" else ""
    with closing(open_store(location)) as shared:
        yield ScopedStore(shared, uuid.uuid4().hex)


def test_a_value_is_put_replaced_and_deleted(store):
    assert store.get("k") is None
    store.put("k", b"first", 60)
    store.put("k", b"\x00\xff", 60)
    assert store.get("k") == b"\x00\xff"
    store.delete("k")
    assert store.get("k") is None


def test_one_claim_wins(store):
    with ThreadPoolExecutor(16) as threads:
        won = list(threads.map(lambda n: store.claim("k", b"%d" % n, 60), range(32)))
    assert won.count(True) == 1
    assert store.get("k") == b"%d" % won.index(True)


def test_a_list_keeps_its_last_entries_in_order(store):
    for number in range(5):
        store.append("list", b"%d" % number, 60, keep=3)
    assert store.entries("list") == [b"2", b"3", b"4"]
    assert store.entries("other") == []


def test_everything_expires(store):
    store.put("value", b"1", 0.05)
    store.claim("claim", b"1", 0.05)
    store.append("list", b"1", 0.05, keep=9)
    time.sleep(0.1)
    assert (store.get("value"), store.entries("list")) == (None, [])
    assert store.claim("claim", b"2", 60)
    store.append("list", b"2", 60, keep=9)
    assert store.entries("list") == [b"2"]


def test_no_key_reaches_another_scope(store):
    run = uuid.uuid4().hex
    ScopedStore(store.shared, run, "a:b").put("c", b"1", 60)
    assert ScopedStore(store.shared, run, "a").get("b:c") is None


def test_any_text_is_a_key(store):
    key = "键 \ud800 \0 '; --" * 1000
    store.put(key, b"1", 60)
    assert store.get(key) == b"1"


def test_a_closed_store_opens_again(store):
    store.put("k", b"1", 60)
    store.shared.close()
    assert store.get("k") == b"1"


def test_the_sqlite_file_is_private_and_sheds_what_expired(tmp_path):
    path = tmp_path / "new" / "state.sqlite3"
    with closing(open_store(str(path))) as store:
        store.append("list", b"1", 0.01, keep=9)
        store.put("old", b"1", 0.01)
        time.sleep(0.05)
        store.put("new", b"1", 60)
        assert {stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()} == {0o600}
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT key FROM items UNION SELECT key FROM entries"
        assert db.execute(query).fetchall() == [("new",)]


def test_the_location_of_a_store_may_come_from_the_environment(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="not set"):
        open_store("${TOOLS_STORE}")
    monkeypatch.setenv("TOOLS_STORE", str(tmp_path / "here"))
    assert open_store("${TOOLS_STORE}").path == tmp_path / "here"


def test_what_a_process_remembers_is_bounded():
    recent = Recent(size=3, ttl=60)
    for number in range(100):
        recent.put(number, number)
    assert (len(recent), recent.get(0), recent.get(99)) == (3, None, 99)

"""Conversions are exact, nothing escapes, and no input makes a parser do more than refuse."""

import posixpath
import shlex
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acigen.runtime.nearest import nearest
from acigen.runtime.values.commands import read_command
from acigen.runtime.values.durations import DURATIONS, SECOND, read_duration
from acigen.runtime.values.numbers import read_number, refuse_rounded
from acigen.runtime.values.paths import check_segment, resolve_path
from acigen.runtime.values.refusal import Refused
from acigen.runtime.values.sizes import SIZES, read_size
from acigen.runtime.values.stamps import EPOCH_UNITS, from_epoch, to_epoch, write_time
from acigen.runtime.values.times import read_time, show_time

NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)
ALLOW = ("ls", "grep", "find", "sort", "uniq", "git log", "kubectl get")
SCALES = st.sampled_from([(DURATIONS, read_duration), (SIZES, read_size)])
ZONES = st.sampled_from(["", "Asia/Shanghai", "America/New_York", "-03:30"])
MOMENTS = st.datetimes(datetime(1800, 1, 1), datetime(9000, 1, 1), timezones=st.just(UTC))

seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


PATHS = made_of(*"/ / . .. a repo %2e %2E %2f %25 %5c \\ ; ? # ． \0 é".split(), " ")
LINES = made_of(*"a ; & | > < ` $ ( ) ' \" \\ * # ~ { -o".split(), " ", "\n")
TIMES = made_of(
    *"2026 9999-12-31 0001-01-01 -03 - + : 23:59 T Z . 9999999999 d h ago now 前 ² UTC /".split(),
    " ",
)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("30m", 1800),
        ("1h30m", 5400),
        ("90 seconds", 90),
        ("1 hour, 2 minutes and 3s", 3723),
        ("0.1s", Fraction(1, 10)),
        ("P1DT2H", 93600),
        ("1小时30分钟", 5400),
    ],
)
def test_durations(text, seconds):
    assert read_duration(text) == seconds * SECOND


@pytest.mark.parametrize("text", ["30", "1h30", "1M", "P1M", "2 months", "1h1h", "1,5h", "h", "P"])
def test_unclear_durations_are_refused(text):
    with pytest.raises(Refused):
        read_duration(text)


def test_sizes():
    assert [read_size(each) for each in ("10MB", "10 mb", "1.5KiB")] == [10**7, 10**7, 1536]
    for unclear in ("10", "10M", "10Mb"):
        with pytest.raises(Refused):
            read_size(unclear)


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2026-03-04 08:00:00", "2026-03-04T00:00:00Z"),
        ("2026/3/4", "2026-03-03T16:00:00Z"),
        ("2026-03-04T08:00:00.5-0100", "2026-03-04T09:00:00.500Z"),
        ("20260304T080000Z", "2026-03-04T08:00:00Z"),
        ("2026-03-04 08:00 Europe/Paris", "2026-03-04T07:00:00Z"),
        ("now", "2026-03-04T12:00:00Z"),
        ("-30m", "2026-03-04T11:30:00Z"),
        ("now-1h", "2026-03-04T11:00:00Z"),
        ("2h ago", "2026-03-04T10:00:00Z"),
        ("in 2 days", "2026-03-06T12:00:00Z"),
        ("yesterday", "2026-03-02T16:00:00Z"),
    ],
)
def test_times(text, utc):
    assert write_time(read_time(text, "Asia/Shanghai", NOW).at.astimezone(UTC), "") == utc


@pytest.mark.parametrize(
    "text",
    [
        "03/04/2026",
        "2026-02-30",
        "2026-03-04 08:00 CST",
        "2026-03-04 8:00 PM",
        "30m",
        "-30",
        "10:00",
    ],
)
def test_unclear_times_are_refused(text):
    with pytest.raises(Refused):
        read_time(text, "", NOW)


@pytest.mark.parametrize(
    "line",
    ["ls -la /var/log", "grep -E 'a|b$' x", "find . -name '*.py'", "kubectl get pods -o wide"],
)
def test_commands_that_only_read(line):
    assert read_command(line, ALLOW) == shlex.split(line)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "/tmp/ls",
        "A=1 ls",
        "ls && ls",
        "ls > out",
        'ls "$HOME"',
        "ls\nls",
        "ls *",
        "ls 'open",
        "find . -delete",
        "find . '-exec' ls",
        "find . -fprintf out x",
        "sort -nro out in",
        "sort --out=x in",
        "uniq in out",
        "git -c a=b log",
        "git log --ext-diff",
        ["ls", ";", "ls"],
    ],
)
def test_commands_that_could_do_more_are_refused(line):
    with pytest.raises(Refused) as caught:
        read_command(line, ALLOW)
    assert "git log, kubectl get" in caught.value.hint


def test_nearest():
    assert nearest("limt", ["limit", "list", "cursor"], 1) == ["limit"]
    assert nearest("id", ["order_id", "query"]) == ["order_id"]
    assert nearest("zebra", ["limit", "cursor"]) == []


@seeded
@given(SCALES, st.integers(0, 10**20), st.data())
def test_a_conversion_is_exact_or_refused(pair, count, data):
    scale, read = pair
    unit, wire = (data.draw(st.sampled_from(list(scale.units))) for _ in range(2))
    amount = read(f"{count}{unit}")
    if count * scale.units[unit] % scale.units[wire]:
        with pytest.raises(Refused):
            scale.convert(amount, wire, whole=True)
    else:
        assert (
            scale.convert(amount, wire, whole=True) * scale.units[wire] == count * scale.units[unit]
        )


@seeded
@given(SCALES, st.decimals(0, 10**12, places=3), st.data())
def test_a_shown_amount_is_read_back(pair, amount, data):
    scale, read = pair
    unit = data.draw(st.sampled_from(list(scale.units)))
    assert scale.convert(read(scale.show(amount, unit)), unit, whole=False) == amount


@seeded
@given(st.timedeltas())
def test_a_timedelta_is_exact(span):
    assert timedelta(microseconds=int(read_duration(span) / 1000)) == span


@seeded
@given(MOMENTS, ZONES, ZONES, st.sampled_from(EPOCH_UNITS))
def test_a_time_survives_being_shown_and_sent(moment, shown_in, read_in, unit):
    assert read_time(show_time(moment, shown_in), read_in, NOW).at == moment
    assert from_epoch(to_epoch(moment, unit, whole=False), unit) == moment


@seeded
@given(st.integers(2**53, 2**64))
def test_an_id_is_whole_or_refused_after_javascript(number):
    assert read_number(str(number)) == number
    through_javascript = int(Decimal(repr(float(number))))
    if through_javascript != number and through_javascript % 10**6:
        with pytest.raises(Refused):
            refuse_rounded(through_javascript)


def _as_any_server_reads(path):
    for _ in range(4):
        path = unquote(path)
    return posixpath.normpath(path.replace("\\", "/"))


@settings(seeded, max_examples=400)
@given(PATHS)
def test_no_path_value_escapes(value):
    with suppress(Refused):
        check_segment(value)
        assert _as_any_server_reads(f"/a/b/{quote(value, safe='')}").startswith("/a/b/")
    with suppress(Refused):
        absolute, relative = resolve_path(value, "/repo")
        assert absolute.rstrip("/") == f"/repo/{relative}".rstrip("/")
        assert (_as_any_server_reads(f"/a/b/{quote(relative)}") + "/").startswith("/a/b/")


@settings(seeded, max_examples=400)
@given(LINES)
def test_an_accepted_command_is_only_words_to_a_shell(tail):
    with suppress(Refused):
        words = read_command(f"ls {tail}", ALLOW)
        lexer = shlex.shlex(f"ls {tail}".strip(), posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        assert list(lexer) == words and not any("`" in word or "$(" in word for word in words)


@settings(seeded, max_examples=400)
@given(TIMES | st.text(max_size=20) | st.floats() | st.none())
def test_any_input_is_read_or_refused_with_a_sentence(value):
    for parse in (
        read_duration,
        read_size,
        read_number,
        lambda each: read_time(each, "Asia/Shanghai", NOW),
        lambda each: resolve_path(each, "/"),
        lambda each: read_command(each, ALLOW),
    ):
        try:
            parse(value)
        except Refused as refusal:
            assert refusal.message.endswith(".") and len(refusal.message) < 400

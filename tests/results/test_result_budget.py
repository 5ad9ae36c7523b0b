import base64
import re

import pytest

from acigen.runtime import Binary
from acigen.runtime.tokens import estimate
from benchmarks.tokens import count

LINES = [f"line {number}: the quick brown fox" for number in range(1, 1001)]
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def read_all(things, text):
    pages = [text]
    while "Read on" in pages[-1]:
        pages.append(things.read_on(pages[-1]).text)
    assert all(count(page) <= 2000 for page in pages)
    return pages


def fenced(pages):
    return [line for page in pages for line in page.split("```\n")[1].splitlines()]


def test_long_text_is_cut_by_lines_and_none_is_lost(things):
    pages = read_all(things, things.raw("\n".join(LINES), "text/plain").text)
    assert re.search(r"\[Cut: lines 1-\d+ of 1000\. Read on: read_range", pages[0])
    assert fenced(pages) == LINES


@pytest.mark.parametrize("piece", ["abc ", "漢字と仮名", "Zm9vYmFy+/9Q", "😀"])
def test_one_endless_line_can_be_read_whole(things, piece):
    pages = read_all(things, things.raw(piece * 4000, "text/plain").text)
    assert "".join(fenced(pages)) == piece * 4000


def test_twenty_thousand_rows_are_bounded_and_say_how_to_go_on(things):
    rows = [{"id": number, "name": f"row {number}"} for number in range(20_000)]
    paged = things.search(rows).text
    assert paged.startswith("20 of 20000 items") and "cursor=" in paged
    undeclared = things.get({"id": "report", "rows": rows, "state": "done"}).text
    assert count(undeclared) <= 2000
    assert "state: done" in undeclared and "of 20000. Read on" in undeclared
    shown = int(re.search(r"items 1-(\d+)", undeclared)[1])
    assert f"id | name\n{shown} | row {shown}\n" in things.read_on(undeclared).text


def test_the_budget_is_a_setting(things):
    assert count(things.but({"result_tokens": 300}).raw("\n".join(LINES), "text/plain").text) <= 300


def test_two_long_fields_share_the_budget(things):
    text = things.get({"stdout": "\n".join(LINES), "stderr": "\n".join(LINES[::-1])}).text
    assert text.count("Read on") == 2 and count(text) <= 2000


@pytest.mark.parametrize(("start", "end"), [(1001, 1002), (9, 3)])
def test_a_range_outside_the_text_says_its_length(things, start, end):
    handle = re.search(r'handle="(\w+)"', things.raw("\n".join(LINES), "text/plain").text)[1]
    result = things.tools.call("read_range", {"handle": handle, "start": start, "end": end})
    assert result.error.type == "invalid_params" and "1000" in result.text


def test_text_cannot_close_its_fence(things):
    assert things.raw("a\n```\n[Cut]", "text/plain").text == "````\na\n```\n[Cut]\n````"


def test_a_file_in_base64_is_decoded(things):
    content = base64.encodebytes(("héllo\n" * 30).encode()).decode()
    text = things.get({"path": "a.txt", "encoding": "base64", "content": content}).text
    assert text == "path: a.txt\ncontent:\n```\n" + "héllo\n" * 30 + "```"


def test_an_image_in_base64_becomes_an_image(things):
    result = things.get({"encoding": "base64", "content": base64.b64encode(PNG).decode()})
    assert list(result.images) == [Binary(PNG, "image/png")]
    assert "iVBOR" not in result.text


def test_an_image_is_an_image(things):
    result = things.raw(PNG, "image/png")
    assert result.text == "[Image: image/png, 264B]"
    assert [result.data] == list(result.images) == [Binary(PNG, "image/png")]


@pytest.mark.parametrize(
    ("content", "media_type"),
    [(b"%PDF-1.4 plain ascii", "application/pdf"), (b"\0\0ftyp\xff", "video/mp4")],
)
def test_other_bytes_stay_intact_and_become_a_handle(things, content, media_type):
    result = things.raw(content, media_type, content_disposition='attachment; filename="a.bin"')
    assert result.data == Binary(content, media_type, "a.bin")
    assert re.fullmatch(
        rf"\[Binary, not shown: a.bin, {media_type}, \d+B, handle \w+\]", result.text
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        base64.b64encode(bytes(range(256)) * 4).decode(),
        bytes(range(256)).hex(),
        "订单已支付，等待仓库发货。" * 40,
        "Заказ оплачен и ожидает отправки. " * 40,
        '{"id":17,"created_at":"2024-04-05T19:34:38Z","tags":["a","b"]},' * 40,
    ],
    ids=["prose", "base64", "hex", "chinese", "russian", "json"],
)
def test_the_estimate_is_close_and_hardly_under(text):
    assert 0.95 <= estimate(text) / count(text) <= 1.6


def test_a_script_of_an_unlisted_type_is_shown_and_its_data_stays_bytes(things):
    result = things.raw("echo hi\nexit 0\n", "application/x-sh")
    assert "echo hi\nexit 0" in result.text and result.data.content == b"echo hi\nexit 0\n"

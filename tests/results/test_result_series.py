import math
import random
import re

import pytest

from benchmarks.tokens import count

START = 1712311200  # 2024-04-05 10:00 UTC


def series(shape, length=61, **labels):
    noise = random.Random(1)
    values = [round(shape(at) + noise.gauss(0, 0.1), 4) for at in range(length)]
    return {"metric": labels, "values": [[START + 60 * at, str(v)] for at, v in enumerate(values)]}


def matrix(*many):
    return {"resultType": "matrix", "result": list(many)}


@pytest.mark.parametrize(
    ("shape", "sentence"),
    [
        (lambda at: 20, "Flat around 20"),
        (lambda at: 20 + at, "Rising trend, from 20.1 to 80.1 (4x)"),
        (lambda at: 80 - at, "Falling trend, from 80.1 to 20.1 (-75%)"),
        (lambda at: 20 if at < 40 else 60, "Step up at 2024-04-05 10:40:00, from 20 to 60 (3x)"),
        (lambda at: 20 if at < 9 else 10, "Step down at 2024-04-05 10:09:00, from 20 to 10 (-50%)"),
        (lambda at: 200 if at == 17 else 20, "Spike at 2024-04-05 10:17:00, from 20 to 200 (10x)"),
        (lambda at: 2 if at == 17 else 20, "Dip at 2024-04-05 10:17:00"),
        (lambda at: 200 if at == 60 else 20, "not over yet"),
        (lambda at: 20 + 15 * math.sin(at / 2), "No trend: varies"),
    ],
)
def test_a_series_is_one_sentence_and_a_few_points_with_its_extremes(things, shape, sentence):
    reply = matrix(series(shape, job="api"))
    text = things.get(reply).text
    assert sentence in text
    points = re.findall(r"\d\d:\d\d=([-\d.]+)", text)
    values = [value for _, value in reply["result"][0]["values"]]
    assert len(points) <= 12
    assert {min(values, key=float), max(values, key=float)} <= set(points)
    assert count(text) <= count(reply) / 4


POINTS = [(START + 60 * at, 90 if at == 30 else 3) for at in range(200)]


@pytest.mark.parametrize(
    "reply",
    [
        POINTS,
        {"datapoints": [[value, time] for time, value in POINTS]},
        {"points": [{"timestamp": time * 1000, "value": value} for time, value in POINTS[::-1]]},
        {"timestamps": [time for time, _ in POINTS], "values": [value for _, value in POINTS]},
        [{"name": "load", "points": [{"t": time, "v": value} for time, value in POINTS]}],
    ],
)
def test_the_usual_layouts_are_recognised(things, reply):
    assert "Spike at 2024-04-05 10:30:00, from 3 to 90 (30x)" in things.get(reply).text


def test_a_series_is_not_cut_into_pages(things):
    result = things.search([{"time": time, "value": value} for time, value in POINTS])
    assert "Spike at" in result.text and not result.page.more


def test_records_with_ids_are_no_series(things):
    rows = [{"id": at, "created": time, "amount": value} for at, (time, value) in enumerate(POINTS)]
    assert things.search(rows).text.startswith("20 of 200 items")


def test_the_series_that_moves_comes_first(things):
    flat = [series(lambda at: 20, job="api", host=f"h{number}") for number in range(5)]
    moving = series(lambda at: 20 + at, job="api", host="odd")
    heading, first, *_ = things.get(matrix(*flat, moving)).text.split("\n")
    assert heading == "6 series, all with {job: api}:"
    assert first.startswith("{host: odd}: Rising")


def test_gaps_are_counted_and_every_point_stays_reachable(things):
    reply = matrix(series(lambda at: 20 + at))
    reply["result"][0]["values"][5][1] = "NaN"
    assert "1 without a value" in things.get(reply).text
    whole = things.get(reply, fields=["result.values"]).text
    assert all(value in whole for _, value in reply["result"][0]["values"])


def test_an_instant_query_is_a_table(things):
    samples = [
        {"metric": {"job": "api", "host": f"h{n}"}, "value": [START, str(n)]} for n in range(3)
    ]
    assert (
        "host | value\nh0 | 0\nh1 | 1"
        in things.get({"resultType": "vector", "result": samples}).text
    )


def test_an_empty_matrix_is_an_empty_result(things):
    assert things.get(matrix()).text == "There are none."

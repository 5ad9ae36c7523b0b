"""Replies that depart from the spec, and failures in each common form."""

import json

import pytest

JSON = "application/json"


def test_a_value_of_another_type_than_declared_is_returned(things):
    for reply in ({"id": None, "count": "many"}, [1, 2], "text", 7):
        result = things.get(reply)
        assert result.ok and result.data == reply


@pytest.mark.parametrize(("status", "body"), [(204, ""), (200, ""), (200, " \n")])
def test_no_content_is_success_with_no_data(things, status, body):
    result = things.raw(body, JSON, status, tool="get_thing")
    assert (result.ok, result.data, result.text) == (True, None, f"No content (HTTP {status}).")


def test_a_write_with_no_content_says_where_its_result_is(things, recorder):
    recorder.reply(body="", status=201, headers={"location": "/things/9"})
    text = things.tools.call("create_thing", {"dry_run": False}).text
    assert "Location: /things/9" in text and "Done." in text


@pytest.mark.parametrize(
    ("body", "media_type", "data"),
    [
        (b'\xef\xbb\xbf{"a": 1}', JSON, {"a": 1}),
        ('{"a": "订单"}'.encode("gbk"), f"{JSON}; charset=GBK", {"a": "订单"}),
        ('{"a": 1}'.encode("utf-16"), f"{JSON}; charset=utf-16", {"a": 1}),
        ('{"a": 1}', "text/plain", {"a": 1}),
        ('{"a": 1}', "", {"a": 1}),
        ('{"a": NaN}', JSON, {"a": "NaN"}),
        ('{"a": 1}\n{"a": 2}\n', "application/x-ndjson", [{"a": 1}, {"a": 2}]),
        ("OK", JSON, "OK"),
        ("é".encode("latin-1"), "text/plain; charset=iso-8859-1", "é"),
    ],
)
def test_a_body_is_read_as_it_was_written(things, body, media_type, data):
    assert things.raw(body, media_type, tool="get_thing").data == data


def test_half_a_surrogate_pair_can_still_be_written_out(things):
    assert things.raw('{"a": "x\\ud83d"}', JSON).text.encode() == "a: x\ufffd".encode()


@pytest.mark.parametrize(
    ("body", "media_type", "said"),
    [
        ('{"id": 1, "na', JSON, "cut short"),
        ("[" * 100_000, JSON, "nested too deeply"),
        ("<!DOCTYPE html><title>Sign in</title>", "text/html", "web page"),
    ],
    ids=["cut", "deep", "page"],
)
def test_an_unreadable_success_is_an_error(things, body, media_type, said):
    error = things.raw(body, media_type, tool="get_thing", retry_after="600").error
    assert error.type == "backend_error" and said in error.message


def test_deep_nesting_is_shown_as_far_as_it_can_be(things):
    assert "nested too deeply" in things.raw('{"a":' * 300 + "1" + "}" * 300, JSON).text


def test_a_write_whose_reply_is_cut_has_an_unknown_outcome(things, recorder):
    recorder.reply(body='{"id": ', headers={"content-type": JSON})
    assert things.tools.call("create_thing", {"dry_run": False}).error.type == "outcome_unknown"


@pytest.mark.parametrize(
    "reply",
    [
        {"detail": [{"loc": ["body", "displayName"], "msg": "is bad", "type": "value_error"}]},
        {"title": "Invalid", "invalid-params": [{"name": "displayName", "reason": "is bad"}]},
        {"title": "Invalid", "errors": {"DisplayName": ["is bad"]}},
        {"errors": [{"detail": "is bad", "source": {"pointer": "/data/attributes/displayName"}}]},
        {"message": "Validation Failed", "errors": [{"field": "displayName", "message": "is bad"}]},
        {"error": {"message": "is bad", "param": "displayName", "type": "invalid_request_error"}},
        {
            "error": {
                "details": [
                    {"fieldViolations": [{"field": "display_name", "description": "is bad"}]}
                ]
            }
        },
        {"displayName": ["is bad"]},
        {"message": "[DisplayName]: is bad"},
        {"error": "displayName is bad"},
    ],
)
def test_a_rejected_value_is_named_as_our_argument(things, reply):
    result = things.create(reply, 422)
    assert (result.error.type, result.error.field) == ("invalid_params", "display_name")
    assert "is bad" in result.error.message
    assert "Correct display_name" in result.text and "HTTP 422" in result.text


def test_every_fault_is_reported_with_the_code_and_the_trace(things):
    faults = [
        {"loc": ["body", "timeout_ms"], "msg": "Too long", "type": "too_big"},
        {"loc": ["body", "lines", 0, "sku"], "msg": "Field required"},
    ]
    result = things.create({"detail": faults}, 422)
    assert result.text == (
        "Error (invalid_params): timeout: Too long. Correct timeout and call again.\n"
        "Also: lines.0.sku: Field required.\n"
        f"[api, HTTP 422, code too_big, trace {result.error.trace_id}]"
    )


@pytest.mark.parametrize(
    ("status", "kind", "retryable"),
    [
        (400, "invalid_params", False),
        (401, "unauthenticated", False),
        (402, "rejected", False),
        (403, "permission_denied", False),
        (404, "not_found", False),
        (409, "conflict", False),
        (429, "rate_limit", True),
        (500, "backend_error", True),
        (503, "unavailable", True),
    ],
)
def test_a_status_gives_a_type_and_a_hint(things, status, kind, retryable):
    error = things.raw("", status=status).error
    assert (error.type, error.status, error.retryable) == (kind, status, retryable)
    assert error.message and error.hint


def test_a_403_for_too_many_requests_is_a_rate_limit(things):
    error = things.raw('{"message": "Slow down"}', JSON, 403, retry_after="600").error
    assert (error.type, error.retry_after) == ("rate_limit", 600)


def test_a_missing_thing_names_the_argument_and_where_ids_come_from(things):
    error = things.raw("", status=404, tool="get_thing").error
    assert error.field == "thing_id" and "search_things" in error.hint


def test_an_html_page_is_reduced_to_its_words(things):
    page = "<html><head><title>502 Bad Gateway</title><style>p{}</style></head><body>"
    result = things.raw(page + "<p>Upstream &amp; down</p>" * 5000, "text/html", 502)
    assert result.error.message.startswith("502 Bad Gateway: Upstream & down")
    assert result.error.status == 502 and len(result.text) < 700 and "<" not in result.text


@pytest.mark.parametrize(
    "trace",
    [
        'Traceback (most recent call last):\n  File "/srv/app.py", line 3\nKeyError: boom',
        "KeyError: boom\n\tat com.example.App.run(App.java:3)",
        "KeyError: boom\n    at Object.<anonymous> (/srv/app.js:3:1)",
    ],
)
def test_a_stack_trace_is_not_passed_on(things, trace):
    for body in (trace, json.dumps({"message": trace})):
        assert things.raw(body, status=500).error.message == "KeyError: boom"


def test_a_failure_that_says_so_needs_no_declared_envelope(things):
    error = things.get({"ok": False, "error": "thing_not_found"}).error
    assert (error.type, error.code, error.status) == ("not_found", "thing_not_found", 200)
    assert things.get({"id": 3, "success": False, "error": "The job ran out of memory"}).ok
    unwrapped = things.but({"services": {"api": {"envelope": False}}})
    assert unwrapped.get({"ok": False, "error": "disk is full"}).ok


def test_a_workflow_that_fails_says_which_steps_were_done(things, recorder):
    steps = [
        {"name": "thing", "operation": "createThing"},
        {"name": "batch", "operation": "getBatch", "bind": {"batch_id": "$steps.thing.batch"}},
    ]
    tools = things.but(
        {"workflows": {"make_batch": {"description": "Make one.", "steps": steps}}}
    ).tools
    recorder.queue(json={"id": "t_1", "batch": "b_1"})
    recorder.queue(json={"detail": "Locked"}, status=409)
    text = tools.call("make_batch", {"dry_run": False}).text
    assert "Step batch failed: Locked. Already done, not undone: thing (id t_1)." in text


def test_a_bare_code_keeps_its_particulars(things):
    error = things.get({"ok": False, "error": "missing_scope", "needed": "things:read"}).error
    assert (error.type, error.message) == (
        "permission_denied",
        "missing_scope (needed: things:read)",
    )

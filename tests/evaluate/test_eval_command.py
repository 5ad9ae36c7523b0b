"""`acigen eval` through the vendors' SDKs, against a scripted endpoint."""

import json
import time

import pytest
import yaml
from scripted import make_project, run, script, write_cases

from acigen.evaluate.rates import Rate
from support import Recorder
from support.recorder import Answer

BOOK = ("get_book", {"book_id": "b1"})
LOAN = {"book": "b1", "keep": "2h"}
GET_BOOK = {"prompt": "book", "tool": "get_book", "arguments": {"book_id": "b1"}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("library"))


@pytest.fixture
def evaluate(folder, recorder, tmp_path):
    def evaluate(cases, replies, *options):
        script(recorder, replies)
        file = write_cases(tmp_path, cases) if isinstance(cases, list) else cases
        return run(
            "eval", folder, file, "--model", "scripted", "--model-url", recorder.url, *options
        )

    return evaluate


@pytest.fixture
def judged(evaluate):
    """The outcome of one case."""

    def judged(case, *turns):
        result = evaluate([{"prompt": "p", **case}], {"p": turns}, "--json")
        return json.loads(result.stdout)["cases"][0]

    return judged


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_rates_confusions_and_exit_status(evaluate, provider):
    cases = [GET_BOOK | {"prompt": prompt} for prompt in "abcd"]
    author = ("get_author", {"author": "b1"})
    replies = {"a": [BOOK], "b": [author], "c": [author], "d": ["No idea."]}
    result = evaluate(cases, replies, "--json", "--provider", provider, "--jobs", 2)
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (report["tool_accuracy"], report["argument_accuracy"]) == (0.25, 1)
    assert report["confusions"] == [
        {"expected": "get_book", "actual": "get_author", "count": 2},
        {"expected": "get_book", "actual": "(no call)", "count": 1},
    ]
    assert (report["input_tokens"], report["output_tokens"]) == (400, 40)
    lenient = ["--threshold", "tool_accuracy=0.25", "--threshold", "core_tool_accuracy=0"]
    assert evaluate(cases, replies, "--provider", provider, *lenient).exit_code == 0


def test_the_interval_is_wilsons():
    assert Rate(81, 263).interval == (0.2553, 0.3662)  # the example in Newcombe (1998)
    assert Rate(0, 20).interval == (0, 0.1611)


@pytest.mark.parametrize(
    ("case", "call", "wrong"),
    [
        ({"tool": "create_loan", "arguments": {"keep": "120m"}}, ("create_loan", LOAN), []),
        (
            {"operation": "POST /loans", "arguments": {"keep_seconds": 7200}},
            ("create_loan", LOAN),
            [],
        ),
        ({"tool": "create_loan", "arguments": {"keep": "2m"}}, ("create_loan", LOAN), ["keep"]),
        ({"tool": "create_loan", "arguments": {"keep": None}}, ("create_loan", LOAN), ["keep"]),
        ({"operation": "GET /books/{id}/reviews"}, BOOK, ["include"]),
        (
            {"operation": "GET /books/{id}/reviews", "arguments": {"id": "b1"}},
            ("get_book", {"book_id": "b1", "include": ["reviews"]}),
            [],
        ),
        (
            {"tool": "search_books", "arguments": {"state": "lent"}},
            ("search_books", {"state": "LENT"}),
            [],
        ),
        (
            {"tool": "search_books", "arguments": {"since": "-2h"}},
            ("search_books", {"since": int(time.time()) - 7200}),
            [],
        ),
        (
            {"tool": "search_books", "arguments": {"since": "-2h"}},
            ("search_books", {"since": "-3h"}),
            ["since"],
        ),
        ({"tool": "get_book"}, ("call_read_tool", {"name": "get_book", "arguments": BOOK[1]}), []),
    ],
)
def test_arguments_are_compared_as_they_would_be_sent(judged, case, call, wrong):
    outcome = judged(case, call)
    assert outcome["tool_right"]
    assert (outcome["wrong_arguments"], outcome["ok"]) == (wrong, not wrong)


def test_a_missing_argument_is_told_from_a_wrong_one(judged):
    case = {"tool": "create_loan"}
    assert judged(case, ("create_loan", {}))["required_present"] is False
    outcome = judged(case, ("create_loan", {"book": "b1", "keep": "soon"}))
    assert (outcome["required_present"], outcome["arguments_right"]) == (True, False)


@pytest.mark.parametrize(
    "reply",
    [
        ("get_book", '{"book_id": '),
        '<tool_call>{"name": "get_book", "argum',
        Answer({"error": {"message": "error parsing tool call: raw='{'"}}, status=400),
    ],
)
def test_unparsable_calls(judged, reply):
    outcome = judged({"tool": "get_book"}, reply)
    assert outcome["unparsable"] and not outcome["ok"]


def test_no_call_can_be_expected_and_an_unasked_write_is_wrong(judged):
    assert judged({"tool": None}, "Hello.")["ok"]
    assert not judged({"tool": None}, BOOK)["ok"]
    assert judged({"tool": "get_book"}, [BOOK, ("create_loan", LOAN)])["actual"] == "create_loan"


def test_the_model_may_look_at_the_clock_first(judged, recorder):
    assert judged({"tool": "get_book"}, ("get_current_time", {}), BOOK)["ok"]
    assert recorder.last.json["messages"][-1]["role"] == "tool"


def test_steps_send_nothing_and_reports_hide_secrets(evaluate):
    given = {"book": "b1", "password": "hunter2-hunter2"}
    case = {"prompt": "p", "tool": "create_loan", "arguments": given}
    with Recorder() as backend:
        options = "--json", "--base-url", backend.url, "--allow", "L5"
        result = evaluate([case], {"p": [("create_loan", given | {"dry_run": False})]}, *options)
    assert result.exit_code == 0 and not backend.requests
    assert "hunter2" not in result.stdout


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_vendors_key_goes_to_no_other_endpoint(evaluate, recorder, monkeypatch, provider):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "vendor-secret")
    evaluate([GET_BOOK], {"book": [BOOK]}, "--provider", provider)
    assert "vendor-secret" not in str(recorder.last.headers)
    monkeypatch.setenv("ACIGEN_MODEL_KEY", "own-key")
    evaluate([GET_BOOK], {"book": [BOOK]}, "--provider", provider)
    assert "own-key" in str(recorder.last.headers)


def test_a_stopped_run_goes_on_with_resume(evaluate, recorder):
    cases = [GET_BOOK, GET_BOOK | {"prompt": "more"}]
    down = Answer({"error": {"message": "no such model"}}, status=404)
    stopped = evaluate(cases, {"book": [BOOK], "more": [down]})
    assert stopped.exit_code == 1 and "no such model" in stopped.stderr
    assert evaluate(cases, {"more": [BOOK]}, "--resume").exit_code == 0
    assert len(recorder.requests) == 3
    assert evaluate(cases, {"book": ["No."], "more": [BOOK]}).exit_code == 1


def test_a_page_in_place_of_a_model_is_named(evaluate):
    page = Answer(body="<html></html>", headers={"content-type": "text/html"})
    assert "Check the URL" in evaluate([GET_BOOK], {"book": [page]}).stderr


def test_the_baseline_has_a_plain_tool_for_each_operation(evaluate, recorder):
    cases = [
        {"prompt": "a", "tool": "get_book", "arguments": {"book_id": "b1", "include": ["reviews"]}},
        {"prompt": "b", "tool": "create_loan", "arguments": LOAN},
    ]
    plain = {
        "a": [("get_books_id_reviews", {"id": "b1"})],
        "b": [("post_loans", {"book": "b1", "keep_seconds": 2})],
    }
    baseline = json.loads(evaluate(cases, plain, "--baseline", "--json").stdout)["baseline"]
    assert (baseline["tool_accuracy"], baseline["argument_accuracy"]) == (1, 0.5)
    tools = {each["function"]["name"]: each["function"] for each in recorder.last.json["tools"]}
    arguments = tools["post_loans"]["parameters"]["properties"]
    assert len(tools) == 6 and set(arguments) == {"book", "keep_seconds", "password"}
    assert arguments["keep_seconds"]["type"] == "integer"


TASK = {
    "prompt": "lend",
    "calls": [{"tool": "create_loan", "arguments": LOAN}],
    "answer": "lent",
    "then": [{"tool": "get_book", "arguments": BOOK[1], "contains": "out"}],
}
LENDING = [
    ("create_loan", {"book": "b1", "keep": 2}),
    ("create_loan", LOAN),
    ("create_loan", LOAN | {"dry_run": False}),
    "It is lent.",
]


@pytest.fixture
def library():
    with Recorder() as backend:
        backend.reply({"id": "b1", "state": "out"})
        yield backend


def writes(backend):
    return [request.json for request in backend.requests if request.method == "POST"]


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_task_runs_once_and_is_counted(evaluate, library, provider):
    options = (
        "--tasks",
        "--json",
        "--base-url",
        library.url,
        "--allow",
        "L3",
        "--provider",
        provider,
    )
    report = json.loads(evaluate([TASK], {"lend": LENDING}, *options).stdout)
    assert (report["task_success"], report["task_calls"], report["task_retries"]) == (1, 3, 1)
    assert evaluate([TASK], {}, *options, "--resume").exit_code == 0
    assert writes(library) == [{"book": "b1", "keep_seconds": 7200}]


def test_a_task_obeys_the_policy_on_both_sides(evaluate, library):
    turns = [[LENDING[2], ("post_loans", {"book": "b1"})], "It is lent."]
    result = evaluate([TASK], {"lend": turns}, "--tasks", "--baseline", "--base-url", library.url)
    assert result.exit_code == 1 and "above --allow" in result.stdout
    assert not writes(library)


@pytest.mark.parametrize(
    ("turns", "why"),
    [
        ([LENDING[1], "It is lent."], "did not run"),
        ([LENDING[2], "Sorry."], "the answer lacks"),
        ([LENDING[2], ("create_loan", {"book": "b2", "dry_run": False}), "lent"], "not asked for"),
        ([LENDING[2], BOOK, BOOK], "not finished"),
    ],
)
def test_ways_to_fail_a_task(evaluate, library, turns, why):
    options = "--tasks", "--base-url", library.url, "--allow", "L3", "--max-turns", 3
    assert why in evaluate([TASK], {"lend": turns}, *options).stdout


def test_tasks_run_only_when_asked_for(evaluate):
    assert evaluate([TASK], {}).exit_code == 2
    assert "--tasks" in evaluate([TASK, GET_BOOK], {"book": [BOOK]}).stderr


def test_the_page_is_self_contained_and_keeps_text_as_text(evaluate, tmp_path):
    page = tmp_path / "report.html"
    evaluate([GET_BOOK], {"book": [("<script>x</script>", {})]}, "--html", page)
    html = page.read_text(encoding="utf-8")
    assert "Confusion matrix" in html and "&lt;script&gt;" in html
    assert not any(text in html for text in ("<script", "src=", "href=", "url("))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_lines_as_editors_save_them(evaluate, tmp_path, encoding):
    file = tmp_path / "cases.jsonl"
    file.write_bytes(f"{json.dumps(GET_BOOK)}\r\n\r\n{json.dumps(GET_BOOK)}\r\n".encode(encoding))
    assert "2/2" in evaluate(file, {"book": [BOOK]}).stdout


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"tool": "get_bok"}, "Did you mean 'get_book'?"),
        ({"operation": "GET /book/{id}"}, "Did you mean 'GET /books/{id}'?"),
        ({"tool": "get_book", "argument": {}}, "Did you mean 'arguments'?"),
        ({"tool": "search_books", "arguments": {"state": "lost"}}, "state"),
        ({}, "expects nothing"),
        ({"then": [{"tool": "create_loan", "contains": "x"}]}, "read tools"),
    ],
)
def test_a_bad_case_is_refused_before_any_is_asked(evaluate, recorder, case, message):
    result = evaluate([GET_BOOK, {"prompt": "p", **case}], {})
    assert result.exit_code == 2 and not recorder.requests
    assert message in result.stderr and "#/1" in result.stderr


def test_drafts_are_marked_and_can_be_run(folder, evaluate, tmp_path):
    file = tmp_path / "drafts.yaml"
    assert run("eval", folder, file, "--draft").exit_code == 0
    cases = yaml.safe_load(file.read_text())
    assert len(cases) == 6 and all(case["draft"] for case in cases)
    replies = {case["prompt"]: [(case["tool"], case.get("arguments", {}))] for case in cases}
    result = evaluate(file, replies)
    assert result.exit_code == 0 and "Drafts: 6" in result.stdout
    assert run("eval", folder, file, "--draft").exit_code == 2  # it never overwrites

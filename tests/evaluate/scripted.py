"""A scripted endpoint that stands in for a model. It tests the harness and measures nothing."""

import json

import yaml
from click.testing import CliRunner

from acigen.cli import main
from acigen.project import design_only
from acigen.runtime.planfile import dump_plan
from support import spec, write_spec
from support.recorder import Answer


def query(name, description="", **schema):
    return {"name": name, "in": "query", "description": description, "schema": schema}


def path(name):
    return {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}


def operation(name, summary, *parameters, **rest):
    return {"operationId": name, "summary": summary, "parameters": list(parameters), **rest}


LOAN = {
    "type": "object",
    "required": ["book"],
    "properties": {
        "book": {"type": "string"},
        "keep_seconds": {"type": "integer", "description": "How long to keep it, in seconds."},
        "password": {"type": "string"},
    },
}
LIBRARY = spec(
    {
        "/books": {
            "get": operation(
                "findBooks",
                "Find books",
                query("state", type="string", enum=["shelved", "lent"]),
                query("since", "Added since, as a Unix timestamp in seconds.", type="integer"),
            )
        },
        "/books/{id}": {"get": operation("getBook", "Get a book", path("id"))},
        "/books/{id}/reviews": {
            "get": operation("getReviews", "List a book's reviews", path("id"))
        },
        "/authors/{name}": {"get": operation("getAuthor", "Get an author", path("name"))},
        "/quotes": {
            "get": operation(
                "getQuote", "Get a price", query("book_id", type="string") | {"required": True}
            )
        },
        "/loans": {
            "post": operation(
                "createLoan",
                "Lend a book",
                requestBody={"required": True, "content": {"application/json": {"schema": LOAN}}},
            )
        },
    }
)
# The names are fixed here, so that these tests do not depend on how names are chosen.
CONFIG = """\
# The library's tools.
name: library

tools:
  search_books:  # the main one
    operations: [findBooks]
  get_book:
    operations: [getBook, getReviews]
    description: "Get a book."  # kept short
    arguments:
      id: {name: book_id}
  get_author:
    operations: [getAuthor]
    arguments:
      name: {name: author}
  get_quote:
    operations: [getQuote]
  create_loan:
    operations: [createLoan]
    arguments:
      keep_seconds: {name: keep}
# The end.
"""


def make_project(folder):
    """Writes the spec and acigen.yaml into `folder`, and returns the folder of the plan."""
    write_spec(folder, LIBRARY)
    (folder / "acigen.yaml").write_text(CONFIG)
    return regenerate(folder)


def regenerate(folder):
    out = folder / "out"
    plan = design_only([str(folder / "acigen.yaml")], out).plan
    out.mkdir(exist_ok=True)
    (out / "plan.json").write_text(dump_plan(plan))
    return out


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_cases(folder, cases):
    file = folder / "cases.yaml"
    file.write_text(yaml.safe_dump(cases))
    return file


def script(recorder, replies):
    """By prompt, the reply of each turn: text, a (tool, arguments) pair, or a list of pairs."""

    def handle(request):
        messages = request.json["messages"]
        prompt = next(each["content"] for each in messages if each["role"] == "user")
        reply = replies[prompt][sum(each["role"] == "assistant" for each in messages)]
        if isinstance(reply, Answer):
            return reply
        text, calls = (reply, []) if isinstance(reply, str) else ("", reply)
        calls = [calls] if isinstance(calls, tuple) else calls
        write = _anthropic if request.path.endswith("/messages") else _openai
        return Answer(write(text, calls))

    recorder.handler = handle


def _openai(text, calls):
    tool_calls = [
        {
            "id": f"call_{index}",
            "type": "function",
            "function": {
                "name": name,
                "arguments": given if isinstance(given, str) else json.dumps(given),
            },
        }
        for index, (name, given) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": text, "tool_calls": tool_calls}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}], "usage": usage}


def _anthropic(text, calls):
    content = [{"type": "text", "text": text}] + [
        {"type": "tool_use", "id": f"toolu_{index}", "name": name, "input": given}
        for index, (name, given) in enumerate(calls)
    ]
    usage = {"input_tokens": 20, "cache_read_input_tokens": 80, "output_tokens": 10}
    return {"type": "message", "role": "assistant", "content": content, "usage": usage}

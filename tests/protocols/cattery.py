"""A small API for the tests of protocols, and the ways to serve it."""

import socket
import threading
from contextlib import contextmanager
from functools import cache

import uvicorn
from msgspec.structs import replace

from acigen.runtime import Toolset
from acigen.runtime.planfile import dump_plan
from support import Answer, make_tools, spec

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
TEXT = {"type": "string"}
CAT = {"type": "object", "properties": {"id": TEXT, "name": TEXT, "keeper_id": TEXT}}
CAT_ID = {"name": "cat_id", "in": "path", "required": True, "schema": TEXT}
KEEPER_ID = CAT_ID | {"name": "keeper_id"}

# A conversation that a model might have: search, a mistake, its repair, a preview and a write.
ADOPT = {"name": "create_cat", "arguments": {"name": "Tom"}}
SCRIPT = [
    ("search_tools", {"query": "get a cat"}),
    ("call_read_tool", {"name": "get_cat", "arguments": {"cat": 7}}),
    ("call_read_tool", {"name": "get_cat", "arguments": {"cat_id": "c1"}}),
    ("call_write_tool", ADOPT),
    ("call_write_tool", ADOPT | {"arguments": {"name": "Tom", "dry_run": False}}),
]


def content(schema, media_type="application/json"):
    return {"description": "OK", "content": {media_type: {"schema": schema}}}


def operation(name, summary, reply=CAT, body=None, **more):
    found = {"operationId": name, "summary": summary, "responses": {"200": content(reply)}}
    return found | ({"requestBody": content(body) | {"required": True}} if body else {}) | more


def fields(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


SPEC = spec(
    {
        "/cats": {
            "get": operation(
                "searchCats",
                "List cats.",
                {"type": "array", "items": CAT},
                parameters=[{"name": "colour", "in": "query", "schema": {"enum": ["red", "grey"]}}],
            ),
            "post": operation(
                "createCat",
                "Create a cat.",
                body=fields(["name"], name=TEXT, lives={"type": "integer"}),
            ),
        },
        "/cats/{cat_id}": {
            "parameters": [CAT_ID],
            "get": operation("getCat", "Get a cat."),
            "patch": operation(
                "updateCat",
                "Change a cat.",
                body=fields(name=TEXT, note={"type": ["string", "null"]}),
            ),
            "delete": operation("deleteCat", "Delete a cat."),
        },
        "/keepers/{keeper_id}": {
            "get": operation(
                "getKeeper", "Get a keeper.", fields(name=TEXT), parameters=[KEEPER_ID]
            )
        },
        "/poster": {
            "get": operation("getPoster", "Get the poster.")
            | {"responses": {"200": content({"type": "string", "format": "binary"}, "image/png")}}
        },
    },
    components={"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
    security=[{"key": []}, {}],
)
CONFIG = {
    "merge": False,
    "roles": {"reader": {"tools": ["get_cat", "search_cats"]}, "keeper": {"tools": ["*"]}},
}


@cache
def plan(tiered=False):
    whole = make_tools(SPEC, CONFIG).plan
    if not tiered:
        return whole
    tools = (replace(t, tier="core" if t.name == "search_cats" else "tail") for t in whole.tools)
    return replace(whole, tiered=True, tools=tuple(tools))


def cat_tools(recorder, tiered=False, **options):
    recorder.handler = answer
    return Toolset(plan(tiered), base_url=recorder.url, **options)


def answer(request):
    if request.path == "/poster":
        return Answer(body=PNG, headers={"content-type": "image/png"})
    if request.path == "/cats/long":
        return Answer(
            body="".join(f"purr {n}\n" for n in range(9000)), headers={"content-type": "text/plain"}
        )
    if request.path == "/cats/gone":
        return Answer({"message": "no such cat"}, status=404)
    cat = {"id": request.path.rpartition("/")[2], "name": "Felix"}
    return Answer([cat] if (request.method, request.path) == ("GET", "/cats") else cat)


def writes(recorder):
    return [request for request in recorder.requests if request.method != "GET"]


def check_script(texts, recorder):
    """`texts` is what the model was told at each step of SCRIPT, the last of which was approved."""
    found, mistake, cat, preview, created = texts
    assert "get_cat" in found
    assert "invalid_params" in mistake and "cat_id" in mistake
    assert "Felix" in cat
    assert "dry_run" in preview
    assert "Felix" in created
    assert [request.json for request in writes(recorder)] == [{"name": "Tom"}]


def write_plan(folder, tiered=False):
    (folder / "plan.json").write_text(dump_plan(plan(tiered)), encoding="utf-8")
    return str(folder)


@contextmanager
def running(app):
    """Serve an ASGI app from a thread, and give its URL."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(10)

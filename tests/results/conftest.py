"""One small API whose every reply the test chooses, since shaping follows the reply."""

import re

import pytest

from support import make_tools, spec


def parameter(name, location="query", **schema):
    required = location == "path"
    return {
        "name": name,
        "in": location,
        "required": required,
        "schema": schema or {"type": "string"},
    }


def returning(schema):
    return {"200": {"description": "OK", "content": {"application/json": {"schema": schema}}}}


THING = {"type": "object"}
NEW_THING = {
    "type": "object",
    "properties": {
        "displayName": {"type": "string"},
        "lines": {"type": "array", "items": THING},
        "timeout_ms": {"type": "integer"},
    },
}
API = spec(
    {
        "/things": {
            "get": {
                "operationId": "listThings",
                "parameters": [
                    parameter("colour"),
                    parameter("state", type="string", enum=["open", "closed"]),
                ],
                "responses": returning({"type": "array", "items": THING}),
            },
            "post": {
                "operationId": "createThing",
                "requestBody": {"content": {"application/json": {"schema": NEW_THING}}},
                "responses": returning(THING),
            },
        },
        "/things/{thing_id}": {
            "get": {
                "operationId": "getThing",
                "parameters": [parameter("thing_id", "path")],
                "responses": returning(THING),
            }
        },
        "/batches/{batch_id}": {
            "get": {"operationId": "getBatch", "parameters": [parameter("batch_id", "path")]}
        },
        "/colours": {
            "get": {
                "operationId": "listColours",
                "responses": returning({"type": "array", "items": {"type": "string"}}),
            }
        },
    },
    components={"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    security=[{"key": []}],
)
CONFIG = {"tools": {"search_things": {"arguments": {"colour": {"source": "search_colours"}}}}}


class Things:
    """Each method sets the backend's reply and makes a model's call."""

    credential = "our-own-credential-0123"

    def __init__(self, recorder, config=None, **options):
        self.recorder = recorder
        options = {"allow": "L5", "credentials": {"key": self.credential}} | options
        self.tools = make_tools(API, CONFIG | (config or {}), base_url=recorder.url, **options)

    def but(self, config=None, **options):
        return Things(self.recorder, config, **options)

    def get(self, reply, **arguments):
        self.recorder.reply(json=reply)
        return self.tools.call("get_thing", {"thing_id": "1", **arguments})

    def search(self, reply, **arguments):
        self.recorder.reply(json=reply)
        return self.tools.call("search_things", arguments)

    def create(self, reply, status=200):
        self.recorder.reply(json=reply, status=status)
        return self.tools.call("create_thing", {"display_name": "x", "dry_run": False})

    def raw(self, body, media_type="", status=200, tool="get_batch", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if media_type:
            headers["content-type"] = media_type
        if status in (429, 500, 502, 503):
            headers.setdefault("retry-after", "600")  # too long to wait for, so no retry
        self.recorder.reply(body=body, status=status, headers=headers)
        return self.tools.call(tool, {tool.replace("get_", "") + "_id": "1"})

    def read_on(self, text):
        """Make the read_range call that a result ends with."""
        handle, start, end = re.search(r'handle="(\w+)", start=(\d+), end=(\d+)', text).groups()
        return self.tools.call(
            "read_range", {"handle": handle, "start": int(start), "end": int(end)}
        )


@pytest.fixture
def things(recorder):
    return Things(recorder)

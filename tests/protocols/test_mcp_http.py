import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from cattery import cat_tools, running, write_plan, writes
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.types import ElicitResult, InputRequiredResult
from starlette.applications import Starlette
from starlette.routing import Mount

from acigen.runtime.mcp import Caller, asgi_app
from support import ROOT

pytestmark = pytest.mark.anyio

CALLERS = {
    "Bearer ann-token": Caller("ann", role="keeper", credentials={"key": "anns-backend-key"}),
    "Bearer bob-token": Caller("bob", role="keeper", credentials={"key": "bobs-backend-key"}),
    "Bearer cy-token": Caller("cy", role="reader"),
    "Bearer di-token": Caller("di", allow="L3", approves=False),
}
ADOPT = {"name": "Tom", "dry_run": False}
YES = {"approval": ElicitResult(action="accept")}
CLIENT = {"name": "test", "version": "1"}
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}


def identify(request):
    return CALLERS.get(request.headers.get("authorization"))


async def accept(context, params):
    return ElicitResult(action="accept")


@asynccontextmanager
async def connect(url, who="", mode="auto"):
    headers = {"Authorization": f"Bearer {who}-token", "Cookie": "session=mine"} if who else {}
    async with httpx2.AsyncClient(headers=headers, timeout=30) as http:
        transport = streamable_http_client(f"{url}/mcp", http_client=http)
        async with Client(transport, mode=mode, elicitation_callback=accept) as client:
            yield client


async def text(client, name, arguments):
    return (await client.call_tool(name, arguments)).content[0].text


async def post(app, method="initialize", headers=None, peer="127.0.0.1"):
    """One request straight into the app, with no socket."""
    transport = httpx2.ASGITransport(app, client=(peer, 1))
    async with httpx2.AsyncClient(transport=transport) as http:
        return await http.post(
            "http://127.0.0.1/mcp",
            json={"jsonrpc": "2.0", "id": 1, "method": method, "params": HELLO},
            headers={"Accept": "application/json, text/event-stream", **(headers or {})},
        )


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_mounted_app_calls_and_asks(mode, recorder):
    host = Starlette(routes=[Mount("/cats", asgi_app(cat_tools(recorder)))])
    with running(host) as url:
        async with connect(f"{url}/cats", "ann", mode) as client:
            assert "Felix" in await text(client, "create_cat", ADOPT)
    assert not recorder.last.headers.keys() & {"authorization", "cookie"}


@pytest.mark.parametrize(
    ("request_parts", "status"),
    [
        ({"headers": {"Origin": "http://localhost:3000"}}, 200),
        ({"headers": {"Origin": "https://app.example"}}, 200),
        ({"headers": {"Origin": "https://other.example"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Host": "other.example"}}, 421),
        ({"peer": "192.0.2.1"}, 403),
    ],
)
async def test_without_authentication_only_this_machine_is_served(request_parts, status, recorder):
    app = asgi_app(cat_tools(recorder), origins=["https://app.example"])
    assert (await post(app, **request_parts)).status_code == status


async def test_with_a_hook_any_address_is_served_but_not_any_caller_or_origin(recorder):
    app = asgi_app(cat_tools(recorder), caller=identify)
    ann = {"Authorization": "Bearer ann-token", "Host": "tools.example"}
    assert (await post(app, headers=ann, peer="192.0.2.1")).status_code == 200
    assert (await post(app, headers=ann | {"Origin": "https://other.example"})).status_code == 403
    stranger = await post(app, headers={"Authorization": "Bearer eve-token"})
    assert (stranger.status_code, stranger.headers["www-authenticate"]) == (401, "Bearer")


async def test_a_session_belongs_to_its_caller(recorder):
    app = asgi_app(cat_tools(recorder), caller=identify)
    opened = await post(app, headers={"Authorization": "Bearer ann-token"})
    session = {"Mcp-Session-Id": opened.headers["mcp-session-id"]}
    for who, status in [("ann", 200), ("bob", 404)]:
        reply = await post(app, "ping", session | {"Authorization": f"Bearer {who}-token"})
        assert reply.status_code == status


async def test_a_hook_that_gives_no_caller_admits_nobody(recorder):
    with pytest.raises(TypeError, match="must return None, or a Caller"):
        await post(asgi_app(cat_tools(recorder), caller=lambda request: False))


async def test_oauth_tokens_must_be_meant_for_this_server(recorder):
    class Verifier:
        async def verify_token(self, token):
            resource = f"https://{token}.example/mcp"
            return AccessToken(token=token, client_id="app", scopes=[], resource=resource)

    auth = AuthSettings(
        issuer_url="https://login.example",
        resource_server_url="https://cats.example/mcp",
        validate_token_resource=True,
    )
    app = asgi_app(cat_tools(recorder), auth=auth, token_verifier=Verifier())
    assert (await post(app, headers={"Authorization": "Bearer cats"})).status_code == 200
    refused = await post(app, headers={"Authorization": "Bearer dogs"})
    assert refused.status_code == 401
    assert "oauth-protected-resource" in refused.headers["www-authenticate"]


async def test_a_role_limits_listing_search_and_calls(recorder):
    with running(asgi_app(cat_tools(recorder, tiered=True), caller=identify)) as url:
        async with connect(url, "cy") as client:
            listed = (await client.list_tools()).model_dump_json()
            found = await text(client, "search_tools", {"query": "delete a cat or its keeper"})
            for hidden in ("delete_cat", "keeper", "call_write_tool"):
                assert hidden not in listed + client.instructions
            assert "delete_cat" not in found and "get_keeper" not in found
            keeper = {"name": "get_keeper", "arguments": {"keeper_id": "k"}}
            assert (await client.call_tool("call_read_tool", keeper)).is_error
            refusal = await text(client, "delete_cat", {"cat_id": "c", "dry_run": False})
            assert "permission_denied" in refusal
    assert recorder.requests == []


async def test_a_caller_who_may_not_approve_is_held_to_allow(recorder):
    with running(asgi_app(cat_tools(recorder), caller=identify)) as url:
        async with connect(url, "di") as client:
            assert "Felix" in await text(client, "create_cat", ADOPT)
            refusal = await text(client, "delete_cat", {"cat_id": "c", "dry_run": False})
    assert "approval_required" in refusal and len(writes(recorder)) == 1


async def test_callers_at_once_each_use_their_own_credentials(recorder):
    with running(asgi_app(cat_tools(recorder), caller=identify)) as url:
        async with connect(url, "ann") as ann, connect(url, "bob", "legacy") as bob:
            calls = [(c, f"{who}{n}") for n in range(10) for who, c in (("ann", ann), ("bob", bob))]
            texts = await asyncio.gather(*(text(c, "get_cat", {"cat_id": id}) for c, id in calls))
    assert all(id in reply for (_, id), reply in zip(calls, texts, strict=True))
    for request in recorder.requests:
        assert request.headers["x-key"] == f"{request.path[6:9]}s-backend-key"
        assert "-token" not in str(request.headers) and "cookie" not in request.headers


async def test_two_replicas_share_one_callers_state_and_no_one_elses(recorder, redis_url):
    def replica():
        return running(asgi_app(cat_tools(recorder, store=redis_url), caller=identify))

    async def adopt(client, **answer):
        return await client.session.call_tool(
            "create_cat", ADOPT, allow_input_required=True, **answer
        )

    with replica() as one, replica() as two:
        async with (
            connect(one, "ann") as first,
            connect(two, "ann") as second,
            connect(two, "bob") as bob,
        ):
            cut = await text(first, "get_cat", {"cat_id": "long"})
            handle = re.search(r"handle\W+([\w.-]+)", cut)[1]
            lines = {"handle": handle, "start": 5001, "end": 5002}
            assert "purr 5001" in await text(second, "read_range", lines)
            assert (await bob.call_tool("read_range", lines)).is_error

            answer = {"request_state": (await adopt(first)).request_state}
            answer["input_responses"] = YES
            assert isinstance(await adopt(bob, **answer), InputRequiredResult)
            await asyncio.gather(adopt(second, **answer), adopt(first, **answer))
            assert len(writes(recorder)) == 1

            keyed = ADOPT | {"idempotency_key": "adopt-tom"}
            for client, sent in [(first, 2), (second, 2), (bob, 3)]:
                assert "Felix" in await text(client, "create_cat", keyed)
                assert len(writes(recorder)) == sent


async def test_stateless_replicas_answer_an_older_client_in_turn(recorder):
    for _ in range(2):
        reply = await post(asgi_app(cat_tools(recorder), stateless=True), "tools/list")
        assert "get_cat" in reply.text


async def test_serve_over_http_with_a_shared_token(recorder, tmp_path):
    cat_tools(recorder)
    arguments = ["serve", write_plan(tmp_path), "--http", "0", "--base-url", recorder.url]
    with subprocess.Popen(
        [sys.executable, "-m", "acigen", *arguments],
        env=os.environ | {"ACIGEN_MCP_TOKEN": "ann-token"},
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            async with connect(url, "ann") as client:
                assert "Felix" in await text(client, "get_cat", {"cat_id": "c"})
            assert httpx2.post(f"{url}/mcp", json={}).status_code == 401
        finally:
            process.terminate()

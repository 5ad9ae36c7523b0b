"""Operations that look as if they could merge, and must not."""

from string import ascii_lowercase

import pytest
from designing import api, groups, only_tool, operation, ref, thing, tools_of

from support import make_tools
from support.edits import query

TYPES = {"Entry": thing("id", "title", "colour"), "Key": thing("token")}
GROUP = "/accounts/{account}/providers/Acme.Storage"


@pytest.mark.parametrize(
    "one, other",
    [
        ("GET /shipments/{id}", "GET /shipments/plans/{shipment_plan_id}"),
        ("GET /blocks/{id}/entries/{index}", "OPTIONS /blocks/{id}/entries"),
        (f"GET {GROUP}/disks", "GET /providers/Acme.Network/disks"),
        ("GET /entries/{id}", "GET /entries/uk/{id}"),
        ("GET /jobs/{jobId}", "GET /packages/import-jobs/{jobId}"),
        ("GET /entries/{entryId}", "GET /voice/{entryId}"),
        ("GET /system/console/config", "GET /system/console/product"),
        ("GET /entries/{id}", "GET /entries/{id}/download"),
        ("GET /entries/{id}", "GET /entries/{id}/export"),
        ("GET /apps/{id}/config/a:batchGet", "GET /apps/{id}/config/b:batchGet"),
    ],
)
def test_things_that_only_look_alike_stay_apart(one, other):
    tools = tools_of({key: operation(returns=ref("Entry")) for key in (one, other)}, **TYPES)
    assert sorted(groups(tools).values()) == sorted([[one], [other]])


@pytest.mark.parametrize(
    "one, other, said",
    [
        (
            "/assets/{id}",
            "/assets/render/{id}",
            {"summary": "Get asset by render id", "operationId": "getAssetByRenderId"},
        ),
        ("/apps/{id}", "/apps/{id}/verify", {"description": "Verifies the caller."}),
        ("/index/{name}", "/index/{name}/schema", {"operationId": "a.index.sources.getSchema"}),
        ("/runs/{id}", "/runs/{id}/artifact", {"parameters": [query("path")]}),
    ],
)
def test_prose_ids_and_inputs_may_show_that_it_is_no_part(one, other, said):
    assert len(tools_of({f"GET {one}": {}, f"GET {other}": said})) == 2


def test_the_usage_of_a_thing_holds_none_of_its_parts():
    usage = {"operationId": "DescribePoolUsage"}
    tools = tools_of({"GET /pools/{id}": usage, "GET /pools/{id}/configuration": {}})
    assert set(tools) == {"get_pool_usage", "get_pool_configuration"}


def test_lists_are_no_parts_of_what_every_path_starts_with():
    lists = (f"/profiles/{{id}}/{letter}_codes" for letter in ascii_lowercase)
    tools = tools_of({f"GET {path}": {} for path in ("/profiles/{id}", *lists)})
    assert groups(tools)["get_profile"] == ["GET /profiles/{id}"]


def test_the_callers_own_part_is_not_given_as_another_users(recorder):
    paths = "/users/{id}", "/me", "/me/quota"
    document = api({f"GET {path}": operation(returns=ref("Entry")) for path in paths}, **TYPES)
    tools = make_tools(document, base_url=recorder.url)
    refused = tools.call("get_user", {"user_id": "u1", "include": ["quota"]})
    assert refused.error.message == 'include "quota" cannot be combined with user_id.'
    assert not recorder.requests
    assert tools.call("get_user", {"include": ["quota"]}).ok


def test_a_secret_is_no_facet():
    tools = tools_of(
        {
            "GET /servers/{id}": operation(returns=ref("Entry")),
            "GET /servers/{id}/api-key": operation(returns=ref("Key")),
        },
        **TYPES,
    )
    assert {name: tool.risk for name, tool in tools.items()} == {
        "get_server": "L1",
        "get_server_api_key": "L2",
    }


@pytest.mark.parametrize("kinds", [("application/json", "title"), ("*/*", "image/png")])
def test_a_format_is_a_real_media_type(kinds):
    content = {kind: {"schema": {"type": "string"}} for kind in kinds}
    tool = only_tool("GET /code", {"responses": {"200": {"description": "", "content": content}}})
    assert not tool.arguments


def test_a_header_that_says_where_to_look_makes_no_facet():
    header = {"name": "sandboxId", "in": "header", "required": True, "schema": {"type": "string"}}
    tools = tools_of({"GET /sandbox/{sandboxId}": {}, "GET /accounts": operation("", header)})
    assert set(tools) == {"get_sandbox", "search_accounts"}

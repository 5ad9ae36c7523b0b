"""Operations that look as if they could merge, and must not."""

import pytest
from designing import groups, only_tool, operation, ref, thing, tools_of

TYPES = {"Entry": thing("id", "title", "colour"), "Key": thing("token")}
GROUP = "/accounts/{account}/providers/Acme.Storage"


@pytest.mark.parametrize(
    "one, other",
    [
        ("GET /shipments/{id}", "GET /shipments/plans/{shipment_plan_id}"),
        ("GET /blocks/{id}/entries/{index}", "OPTIONS /blocks/{id}/entries"),
        (f"GET {GROUP}/disks", "GET /providers/Acme.Network/disks"),
        ("GET /entries/{id}", "GET /entries/uk/{id}"),
        ("GET /entries/{id}", "GET /entries/{id}/download"),
        ("GET /entries/{id}", "GET /entries/{id}/export"),
        ("GET /apps/{id}/config/a:batchGet", "GET /apps/{id}/config/b:batchGet"),
    ],
)
def test_things_that_only_look_alike_stay_apart(one, other):
    tools = tools_of({key: operation(returns=ref("Entry")) for key in (one, other)}, **TYPES)
    assert sorted(groups(tools).values()) == sorted([[one], [other]])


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

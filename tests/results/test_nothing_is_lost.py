"""What a reply holds reaches its reader: as a failure, a file, a digit or a field."""

import base64

import pytest

from support import Answer, make_tools, spec
from support.edits import content, fields

PNG = b"\x89PNG\r\n\x1a\n\0\0\xff" * 20
PNG_64 = base64.b64encode(PNG).decode()


def reading(schema, *names):
    path = [{"name": name, "in": "path", "required": True} for name in names]
    return {"get": {"parameters": path, "responses": {"200": content(schema)}}}


@pytest.mark.parametrize(
    "reply",
    [
        {"error": "Out of stock"},
        {"status": "error", "message": "Out of stock"},
        {"errors": [{"message": "Out of stock"}], "data": None},
    ],
)
def test_an_undeclared_failure_under_status_200_is_a_failure(things, reply):
    assert things.get(reply).error.message == "Out of stock"


@pytest.mark.parametrize(
    "reply",
    [{"errors": 3}, {"error": "0", "msg": "Done"}, {"status": "failed", "error": "No disk"}],
)
def test_a_count_a_code_or_the_state_of_a_job_is_no_failure(things, reply):
    assert things.get(reply).data == reply


def test_errors_that_were_asked_for_are_no_failure(recorder):
    paths = {"/lint": reading(fields(errors={"type": "array"}))}
    recorder.reply({"errors": [{"message": "Line too long"}]})
    tools = make_tools(spec(paths), base_url=recorder.url)
    assert tools.call(tools.plan.tools[0].name).ok


def test_a_price_keeps_its_last_zero(things):
    result = things.raw('{"id": 1, "price": 19.90}', "application/json")
    assert (result.text, result.data["price"]) == ("id: 1\nprice: 19.90", 19.9)


def test_bytes_that_are_called_text_stay_bytes(things):
    assert things.raw(PNG, "text/plain").data.content == PNG


@pytest.mark.parametrize("written", [PNG_64, f"data:image/png;base64,{PNG_64}"])
def test_bytes_in_any_field_are_never_text(things, written):
    result = things.get({"id": 1, "picture": written})
    assert [image.content for image in result.images] == [PNG]
    listed = things.search([{"id": number, "picture": written} for number in range(2)])
    assert PNG_64[:20] not in result.text + listed.text


def test_a_field_named_as_base64_is_decoded_and_redacted(things):
    result = things.get({"contentBase64": base64.b64encode(b"a=1\npassword=hunter22").decode()})
    assert "a=1\npassword=[redacted]" in result.text
    assert b"hunter22" not in base64.b64decode(result.to_dict()["data"]["contentBase64"])


def test_a_map_of_secrets_is_redacted_but_a_record_about_one_is_not(things):
    reply = {"secrets": {"DB": "hunter22"}, "credentials": {"user": "ann", "blob": "hunter22"}}
    text = things.get(reply | {"secret": {"name": "DB", "owner": "bob"}}).text
    assert "hunter22" not in text and "ann" in text and "bob" in text


def test_a_program_can_read_a_code_of_unknown_meaning(recorder):
    wrapper = fields(code={"type": "integer"}, msg={"type": "string"}, data={"type": "object"})
    recorder.reply({"code": 7, "msg": "Partly done", "data": {"id": 1}, "token": "hunter22"})
    tools = make_tools(spec({"/job": reading(wrapper)}), base_url=recorder.url)
    result = tools._run(tools.plan.tools[0].name, {})
    assert result.beside == {"code": 7, "msg": "Partly done", "token": "hunter22"}
    assert result.to_dict()["beside"] == {"code": 7, "msg": "Partly done", "token": "[redacted]"}


class TestFacets:
    PARCEL = {
        "shipmentId": "sh_1",
        "orderId": "o_1",
        "status": "DELAYED",
        "carrier": "Post",
        "trackingNumber": "T100",
        "trackingUrl": "https://post.example/?t=T100",
        "shippedAt": 1712345678,
        "estimatedDelivery": "2024-04-09",
    }

    @pytest.fixture
    def result(self, recorder):
        paths = {
            "/orders/{orderId}": reading(fields(id={"type": "string"}), "orderId"),
            "/orders/{orderId}/parcels": reading({"type": "array"}, "orderId"),
        }
        order = {"id": "o_1", "parcels": 1}
        recorder.handler = lambda sent: Answer([self.PARCEL] if "parcels" in sent.path else order)
        tools = make_tools(spec(paths), base_url=recorder.url)
        return tools.call("get_order", {"order_id": "o_1", "include": ["parcels"]})

    def test_a_short_list_keeps_its_fields_but_not_the_id_that_was_asked_by(self, result):
        assert "2024-04-09" in result.text and "orderId" not in result.text

    def test_a_field_with_a_facets_name_is_kept(self, result):
        assert result.data == {"id": "o_1", "own_parcels": 1, "parcels": [self.PARCEL]}


def test_what_a_page_shares_is_not_said_of_the_whole_list(things):
    items = [{"id": number, "state": "open" if number < 5 else "closed"} for number in range(9)]
    assert things.search(items, limit=3).text.startswith("3 of 9 items, these with state=open:")

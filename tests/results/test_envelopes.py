import pytest

from acigen.runtime.replies.envelope import Envelope
from support import make_tools, spec

TEXT, NUMBER, FLAG = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
USER = {"type": "object", "properties": {"id": NUMBER}}
CODED = {"code": NUMBER | {"description": "0表示成功，非0表示失败"}, "msg": TEXT, "data": USER}


def tools_for(properties, config=None, **options):
    content = {"application/json": {"schema": {"type": "object", "properties": properties}}}
    get = {"operationId": "getUser", "responses": {"200": {"description": "", "content": content}}}
    return make_tools(spec({"/user": {"get": get}}), config, **options)


def coded(**code):
    return CODED | {"code": NUMBER | code}


@pytest.mark.parametrize(
    ("properties", "envelope"),
    [
        ({"ok": FLAG, "error": TEXT, "user": USER}, Envelope("ok", (True,), "error")),
        ({"success": FLAG, "result": USER}, Envelope("success", (True,), data="result")),
        (CODED, Envelope("code", (0,), "msg", "data")),
        (coded(description="200 means success"), Envelope("code", (200,), "msg", "data")),
        (coded(description="成功：10000"), Envelope("code", (10000,), "msg", "data")),
        (coded(description="1-失败 0-成功"), Envelope("code", (0,), "msg", "data")),
        (coded(examples=[0]), Envelope("code", (0,), "msg", "data")),
        (coded(examples=[40001]), Envelope("code", (), "msg", "data")),
        ({"errcode": NUMBER, "errmsg": TEXT, "name": TEXT}, Envelope("errcode", (0,), "errmsg")),
        (
            {"status": {"enum": ["success", "error"]}, "data": USER},
            Envelope("status", ("success",), data="data"),
        ),
        ({"data": USER, "next_page": TEXT}, Envelope(data="data")),
        ({"id": NUMBER, "status": TEXT, "data": USER}, None),
        ({"code": TEXT, "message": TEXT, "discount": NUMBER}, None),
        ({"status": TEXT | {"enum": ["queued", "success"]}, "result": USER}, None),
        ({"data": TEXT, "filename": TEXT}, None),
    ],
)
def test_an_envelope_is_inferred_but_a_resource_is_none(properties, envelope):
    assert tools_for(properties).plan.services["api"].envelope == envelope


@pytest.fixture
def answer(recorder):
    def call(properties, reply, config=None):
        recorder.reply(json=reply)
        return tools_for(properties, config, base_url=recorder.url).call("get_user")

    return call


@pytest.mark.parametrize("code", [0, "0"])
def test_a_success_is_unwrapped(answer, code):
    result = answer(CODED, {"code": code, "msg": "成功", "data": {"id": 1}})
    assert (result.data, result.text) == ({"id": 1}, "id: 1")


def test_a_failure_under_status_200_is_a_failure(answer):
    error = answer(CODED, {"code": 40001, "msg": "库存不足", "data": None}).error
    assert (error.type, error.code, error.message) == ("rejected", "40001", "库存不足")


def test_an_unknown_code_stays_first(answer):
    result = answer(coded(), {"code": 7, "msg": "Partly done", "data": {"id": 1}})
    assert result.ok and result.text == "code: 7, msg: Partly done\nid: 1"


def test_the_success_value_can_be_configured(answer):
    config = {"services": {"api": {"envelope": {"status": "code", "success": [7], "data": "data"}}}}
    assert answer(coded(), {"code": 7, "data": {"id": 1}}, config).text == "id: 1"
    assert not answer(coded(), {"code": 0, "data": {"id": 1}}, config).ok


def test_what_lies_beside_the_payload_is_shown(answer):
    reply = {"code": 0, "msg": "ok", "data": {"id": 1}, "warning": "Stale"}
    assert answer(CODED, reply).text == "id: 1\nwarning: Stale"


def test_a_bare_resource_of_a_wrapping_service_is_left_alone(answer):
    reply = {"id": 5, "code": "SPRING", "percent": 10}
    assert answer(CODED, reply).data == reply

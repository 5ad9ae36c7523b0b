"""Which credential is sent, how, and where it never goes."""

import asyncio
import logging
import time
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

import pytest
from wire import ITEM, acall, call, returns, tools_for

from support import Answer, Recorder, make_tools, spec, write_spec

SECRET = "planted-5ecret"
BEARER = {"type": "http", "scheme": "bearer"}


def key(location, name="X-Key"):
    return {"type": "apiKey", "in": location, "name": name}


def secured(schemes, security=None):
    security = [{name: []} for name in schemes] if security is None else security
    return {"components": {"securitySchemes": schemes}, "security": security}


def cats(server, schemes, security=None, method="get", config=None, **options):
    paths = {"/cats": {method: returns(ITEM)}}
    return tools_for(server, paths, config, secured(schemes, security), **options)


@pytest.mark.parametrize(
    ("scheme", "given", "header", "expected"),
    [
        (BEARER, "abc\n", "authorization", "Bearer abc"),
        (BEARER, "Bearer abc", "authorization", "Bearer abc"),
        (BEARER, lambda: "abc", "authorization", "Bearer abc"),
        ({"type": "http", "scheme": "basic"}, "me:p:w", "authorization", "Basic bWU6cDp3"),
        ({"type": "http", "scheme": "basic"}, ("me", "p:w"), "authorization", "Basic bWU6cDp3"),
        (key("header"), "abc", "x-key", "abc"),
        (key("cookie", "sid"), "abc", "cookie", "sid=abc"),
    ],
)
def test_each_kind_of_scheme(recorder, scheme, given, header, expected):
    call(cats(recorder, {"main": scheme}, credentials={"main": given}))
    assert recorder.last.headers[header] == expected


def test_an_async_function_serves_both_drivers(recorder):
    async def token():
        return "abc"

    tools = cats(recorder, {"main": BEARER}, credentials={"api.main": token})
    call(tools), asyncio.run(acall(tools))
    assert [each.headers["authorization"] for each in recorder.requests] == ["Bearer abc"] * 2


def test_a_function_that_fails_is_an_error_that_keeps_its_message_back(recorder):
    def token():
        raise OSError(SECRET)

    result = call(cats(recorder, {"main": BEARER}, credentials={"main": token}))
    assert result.error.type == "unauthenticated" and SECRET not in result.text


def test_a_key_in_the_url_is_in_no_error_or_log(recorder, caplog):
    caplog.set_level(logging.DEBUG)
    recorder.handler = lambda request: Answer({"message": f"bad {request.target}"}, status=400)
    result = call(cats(recorder, {"main": key("query", "k")}, credentials={"main": SECRET + "/+"}))
    assert recorder.last.query == [("k", SECRET + "/+")]
    assert SECRET not in f"{result.text} {result.to_dict()} {result!r} {caplog.text}"


def test_without_a_credential_the_request_goes_and_a_401_names_the_variable(recorder, monkeypatch):
    recorder.queue(status=401)
    hint = call(cats(recorder, {"main-key": key("header")})).error.hint
    assert "api.main-key" in hint and "ACIGEN_API_MAIN_KEY" in hint
    monkeypatch.setenv("ACIGEN_API_MAIN_KEY", SECRET)
    call(cats(recorder, {"main-key": key("header")}))
    assert recorder.last.headers["x-key"] == SECRET


@pytest.mark.parametrize(
    ("given", "expected"), [("ab", "ab"), ("ac", "c"), ("abc", "ab"), ("a", "a"), ("", "")]
)
def test_the_alternative_is_chosen_by_what_is_supplied(recorder, given, expected):
    schemes = {name: key("header", name) for name in "abc"}
    security = [{}, {"a": [], "b": []}, {"c": []}]
    call(cats(recorder, schemes, security, credentials=dict.fromkeys(given, SECRET)))
    assert "".join(name for name in "abc" if name in recorder.last.headers) == expected


def test_a_public_operation_gets_no_credential(recorder):
    paths = {"/cats": {"get": {"security": []}}, "/dogs": {"get": {}}}
    tools = tools_for(recorder, paths, top=secured({"main": BEARER}), credentials={"main": SECRET})
    call(tools, "GET /cats"), call(tools, "GET /dogs")
    assert ["authorization" in each.headers for each in recorder.requests] == [False, True]


def test_auth_and_headers_that_the_spec_omits(recorder, monkeypatch):
    monkeypatch.setenv("TENANT_KEY", SECRET)
    service = {
        "auth": {"token": {"type": "api_key", "prefix": "token "}},
        "headers": {"X-Tenant": "t-${TENANT_KEY}"},
    }
    recorder.handler = lambda request: Answer({"name": request.headers["x-tenant"]})
    result = call(
        cats(recorder, {}, config={"services": {"api": service}}, credentials={"token": "abc"})
    )
    assert recorder.last.headers["authorization"] == "token abc"
    assert result.data == {"name": f"t-{SECRET}"} and SECRET not in result.text


def test_a_caller_with_a_credential_never_acts_as_the_operator(recorder):
    tools = cats(recorder, {"admin": key("header"), "user": BEARER}, credentials={"admin": SECRET})
    call(tools.for_caller("ann", credentials={"user": "anns"})), call(tools)
    call(tools.for_caller("bob", credentials={}))
    sent = [
        (each.headers.get("x-key"), each.headers.get("authorization")) for each in recorder.requests
    ]
    assert sent == [(None, "Bearer anns"), (SECRET, None), (None, None)]


def test_no_cookie_is_kept_between_calls(recorder):
    recorder.reply({}, headers={"Set-Cookie": "session=anns; Path=/"})
    tools = cats(recorder, {})
    call(tools), call(tools)
    assert "cookie" not in recorder.last.headers


def test_one_services_credential_never_goes_to_another(tmp_path, recorder):
    for name in ("cats", "dogs"):
        write_spec(
            tmp_path / f"{name}.json", spec({f"/{name}": {"get": {}}}, **secured({"main": BEARER}))
        )
    with pytest.raises(ValueError, match="cats.main, dogs.main"):
        make_tools(tmp_path, credentials={"main": SECRET})
    urls = {"cats": recorder.url + "/c", "dogs": recorder.url + "/d"}
    tools = make_tools(tmp_path, base_url=urls, credentials={"cats.main": SECRET})
    call(tools, "GET /dogs")
    recorder.queue(status=307, headers={"Location": "/d/dogs"})
    call(tools, "GET /cats")
    assert [each.path for each in recorder.requests if "authorization" in each.headers] == [
        "/c/cats"
    ]


class TestClientCredentials:
    @pytest.fixture
    def issuer(self):
        with Recorder() as server:
            server.life = 3600

            def issue(request):
                time.sleep(0.02)  # so that concurrent calls overlap
                return Answer(
                    {"access_token": f"issued-{len(server.requests)}", "expires_in": server.life}
                )

            server.handler = issue
            yield server

    def tools(self, recorder, issuer, method="get", declared="https://auth.invalid/token"):
        flow = {"clientCredentials": {"tokenUrl": declared, "scopes": {"read": ""}}}
        options = {
            "credentials": {"oauth": {"client_id": "me", "client_secret": SECRET}},
            "token_url": issuer and issuer.url,
        }
        return cats(
            recorder,
            {"oauth": {"type": "oauth2", "flows": flow}},
            [{"oauth": ["read"]}],
            method,
            **options,
        )

    def test_a_token_is_fetched_once_for_threads_and_loops_together(self, recorder, issuer):
        tools = self.tools(recorder, issuer)
        runs = [lambda: call(tools), lambda: asyncio.run(acall(tools))] * 6
        with ThreadPoolExecutor(12) as threads:
            assert all(result.ok for result in threads.map(lambda run: run(), runs))
        (asked,) = issuer.requests
        assert dict(parse_qsl(asked.body.decode())) == {
            "grant_type": "client_credentials",
            "scope": "read",
        }
        assert b64decode(asked.headers["authorization"][6:]).decode() == f"me:{SECRET}"
        assert {each.headers["authorization"] for each in recorder.requests} == {"Bearer issued-1"}

    def test_an_expired_token_is_replaced(self, recorder, issuer):
        issuer.life = 0
        tools = self.tools(recorder, issuer)
        call(tools), call(tools)
        assert recorder.last.headers["authorization"] == "Bearer issued-2"

    def test_a_revoked_token_is_replaced_once_for_all_callers(self, recorder, issuer):
        tools = self.tools(recorder, issuer, "post")
        call(tools)
        recorder.handler = lambda request: Answer(
            {}, status=401 if request.headers["authorization"].endswith("-1") else 200
        )
        with ThreadPoolExecutor(8) as threads:
            assert all(result.ok for result in threads.map(lambda _: call(tools), range(8)))
        assert len(issuer.requests) == 2

    def test_a_fetched_token_is_redacted(self, recorder, issuer):
        recorder.reply({"name": "you are issued-1"})
        assert "issued-1" not in call(self.tools(recorder, issuer)).text

    def test_a_relative_token_url_and_a_server_that_wants_the_pair_in_the_body(self, recorder):
        recorder.queue(status=401)
        recorder.queue({"access_token": "granted"})
        assert call(self.tools(recorder, None, declared="/oauth/token")).ok
        assert [each.path for each in recorder.requests] == ["/oauth/token"] * 2 + ["/cats"]
        assert dict(parse_qsl(recorder.requests[1].body.decode()))["client_secret"] == SECRET

    def test_a_refused_client_sends_nothing_to_the_service(self, recorder, issuer):
        issuer.handler = lambda request: Answer({"error": "invalid_client"}, status=401)
        error = call(self.tools(recorder, issuer)).error
        assert error.type == "unauthenticated" and "invalid_client" in error.message
        assert recorder.requests == []


class TestRedirects:
    def tools(self, recorder, method="get", config=None):
        schemes = {"a": key("header"), "b": key("query", "k"), "c": key("cookie", "sid")}
        options = {"credentials": dict.fromkeys("abc", SECRET), "headers": {"X-Tenant": SECRET}}
        return cats(recorder, schemes, [{"a": [], "b": [], "c": []}], method, config, **options)

    def test_within_the_service_credentials_follow(self, recorder):
        recorder.queue(status=301, headers={"Location": "/kittens?a=1"})
        assert call(self.tools(recorder)).ok
        assert recorder.last.target == f"/kittens?a=1&k={SECRET}"
        assert recorder.last.headers["x-key"] == SECRET

    @pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
    @pytest.mark.parametrize("method", ["get", "post"])
    def test_another_origin_is_not_contacted(self, recorder, method, status):
        with Recorder() as other:
            recorder.reply(status=status, headers={"Location": f"{other.url}/a?k={SECRET}"})
            result = call(self.tools(recorder, method))
            assert other.requests == []
        assert other.url in result.text and SECRET not in result.text

    def test_a_listed_host_is_followed_to_without_credentials(self, recorder):
        with Recorder() as other:
            recorder.reply(status=302, headers={"Location": f"{other.url}/a?k={SECRET}&sig=1"})
            config = {"services": {"api": {"redirect_hosts": ["127.0.0.*"]}}}
            assert call(self.tools(recorder, config=config)).ok
            assert other.last.target == "/a?sig=1" and SECRET not in str(other.last.headers)

    def test_a_loop_ends(self, recorder):
        recorder.reply(status=302, headers={"Location": "/cats"})
        assert "redirected more than" in call(self.tools(recorder)).error.message

    @pytest.mark.parametrize(
        ("status", "methods", "outcome"),
        [
            (301, ["POST"], "backend_error"),
            (302, ["POST"], "outcome_unknown"),
            (303, ["POST", "GET"], None),
            (307, ["POST", "POST"], None),
        ],
    )
    def test_a_write_never_turns_into_a_read_that_looks_like_success(
        self, recorder, status, methods, outcome
    ):
        recorder.queue(status=status, headers={"Location": "/cats/"})
        result = call(self.tools(recorder, "post"))
        assert [each.method for each in recorder.requests] == methods
        assert (result.error and result.error.type) == outcome

"""Twelve services behind a proxy, with a private CA and client certificates. One is down."""

import asyncio
import select
import socket
import socketserver
import ssl
import threading
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import pytest
import trustme
from wire import ITEM, acall, call, parameter, returns

from acigen.runtime import Toolset
from support import Recorder, make_tools, spec, write_spec

SERVICES = "ants bats cats dogs eels foxes goats hens jays kiwis lambs moles".split()
OPERATIONS_EACH, DOWN = 125, "eels"


@contextmanager
def serving(handle):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                handle(self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def relay(one, other):
    while True:
        for source in select.select([one, other], [], [])[0]:
            if not (data := source.recv(65536)):
                return
            (other if source is one else one).sendall(data)


def proxy_to(backend, context):
    """It alone knows the services' names. It ends their TLS, and passes requests to `backend`."""

    def handle(client):
        with client.makefile("rb", buffering=0) as lines:
            host = lines.readline().split()[1].decode()
            while lines.readline().strip():
                pass
        if host.startswith(DOWN):
            client.sendall(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
            return
        client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        address = "127.0.0.1", int(backend.url.rpartition(":")[2])
        with (
            context.wrap_socket(client, server_side=True) as secure,
            socket.create_connection(address) as plain,
        ):
            relay(secure, plain)

    return handle


def service_spec(name):
    get = {"get": {"parameters": [parameter("id", "path")], **returns(ITEM)}}
    paths = {f"/{name}{index}/{{id}}": get for index in range(OPERATIONS_EACH)}
    schemes = {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    return spec(
        paths,
        servers=[{"url": f"https://{name}.corp.invalid"}],
        components=schemes,
        security=[{"token": []}],
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("site"), trustme.CA()
    for name in SERVICES:
        write_spec(folder / "specs" / f"{name}.json", service_spec(name))
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("agent.corp.invalid").private_key_and_cert_chain_pem.write_to_path(
        folder / "me.pem"
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.verify_mode = ssl.CERT_REQUIRED
    authority.configure_trust(context)
    authority.issue_cert("*.corp.invalid").configure_cert(context)
    with ExitStack() as stack:
        backend = stack.enter_context(Recorder())
        port = stack.enter_context(serving(proxy_to(backend, context)))
        yield SimpleNamespace(
            plan=make_tools(folder / "specs").plan,
            backend=backend,
            proxy=f"http://127.0.0.1:{port}",
            ca=folder / "ca.pem",
            cert=folder / "me.pem",
        )


@pytest.mark.parametrize(
    "run", [call, lambda *to, **given: asyncio.run(acall(*to, **given))], ids=["sync", "async"]
)
def test_the_others_answer_and_the_error_names_the_one_that_is_down(site, run):
    assert sum(len(tool.steps) for tool in site.plan.tools) == 1500
    site.backend.requests.clear()
    credentials = {f"{name}.token": f"secret-of-{name}" for name in SERVICES}
    with Toolset(
        site.plan, proxy=site.proxy, verify=site.ca, cert=site.cert, credentials=credentials
    ) as tools:
        results = {name: run(tools, f"GET /{name}7/{{id}}", id="1") for name in SERVICES}
    down = results.pop(DOWN)
    assert (down.error.type, down.error.service) == ("unavailable", DOWN) and DOWN in down.text
    assert all(result.ok for result in results.values())
    assert [
        (each.headers["host"], each.headers["authorization"]) for each in site.backend.requests
    ] == [(f"{name}.corp.invalid", f"Bearer secret-of-{name}") for name in results]


def test_the_environments_proxy_and_ca_are_used(site, monkeypatch):
    for name in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(name, site.proxy)
    monkeypatch.setenv("SSL_CERT_FILE", str(site.ca))
    with Toolset(site.plan, cert=site.cert) as tools:
        assert call(tools, "GET /cats7/{id}", id="1").ok


def test_a_certificate_that_is_not_trusted_is_named_and_not_retried(site):
    with Toolset(site.plan, proxy=site.proxy, cert=site.cert) as tools:
        error = call(tools, "GET /cats7/{id}", id="1").error
    assert (
        not error.retryable
        and "CERTIFICATE_VERIFY_FAILED" in error.message
        and "verify" in error.hint
    )

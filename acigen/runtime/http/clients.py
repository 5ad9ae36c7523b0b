"""The pooled HTTP clients. Importing this module imports httpx2, so it waits for a request."""

import logging
import os
import ssl
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http.cookiejar import CookieJar, DefaultCookiePolicy
from threading import Lock
from typing import Any

import httpx2

from ..effects import NoReply, Reply, Send
from .network import Network

CONNECT_SECONDS = 10.0
IDLE_SECONDS = 4.0  # many servers hang up at 5, and a write sent just then has no known outcome
_WRITE_BYTES = 16_384
_NOT_SENT = (
    httpx2.ConnectError,
    httpx2.ConnectTimeout,
    httpx2.PoolTimeout,
    httpx2.ProxyError,
    httpx2.UnsupportedProtocol,
    httpx2.InvalidURL,
    httpx2.LocalProtocolError,
)


_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)

# httpx2 logs each URL, and ours may hold a key. Requests that others send are logged as before.
logging.getLogger("httpx2").addFilter(lambda record: _deadline.get() is None)


class Clients:
    """One blocking client for all threads, and one async client for each event loop."""

    def __init__(self, network: Network, max_reply_bytes: int) -> None:
        self._network = network
        self._max_reply_bytes = max_reply_bytes
        self._lock = Lock()
        self._trust: ssl.SSLContext | None = None
        self._blocking: dict[bool, httpx2.Client] = {}
        self._async: dict[tuple[object, bool], httpx2.AsyncClient] = {}
        self._closers: dict[tuple[object, bool], AsyncGenerator[None]] = {}

    def send(self, send: Send) -> Reply:
        with _sending(send):
            client = self._client(send.url.startswith("https"))
            response = client.send(_request(send, trace=_limit_new_sockets), stream=True)
            try:
                content = bytearray()
                for chunk in response.iter_bytes():
                    self._add(content, chunk, send)
            finally:
                response.close()
        return Reply(response.status_code, dict(response.headers.items()), bytes(content))

    async def asend(self, send: Send) -> Reply:
        import asyncio

        with _sending(send):
            client = await self._async_client(send.url.startswith("https"))
            async with asyncio.timeout(send.deadline - time.monotonic()):
                response = await client.send(_request(send), stream=True)
                try:
                    content = bytearray()
                    async for chunk in response.aiter_bytes():
                        self._add(content, chunk, send)
                finally:
                    await response.aclose()
        return Reply(response.status_code, dict(response.headers.items()), bytes(content))

    def close(self) -> None:
        with self._lock:
            clients, self._blocking = self._blocking, {}
        for client in clients.values():
            client.close()

    async def aclose(self) -> None:
        import asyncio

        self.close()
        for secure in (False, True):
            if closer := self._closers.get((asyncio.get_running_loop(), secure)):
                await closer.aclose()

    def _add(self, content: bytearray, chunk: bytes, send: Send) -> None:
        content += chunk
        if len(content) > self._max_reply_bytes:
            why = f"its reply is over the limit of {self._max_reply_bytes:,} bytes"
            raise NoReply("too_large", why, sent=True)
        if time.monotonic() > send.deadline:
            raise TimeoutError

    def _client(self, secure: bool) -> httpx2.Client:
        with self._lock:
            if secure not in self._blocking:
                self._blocking[secure] = self._open(httpx2.Client, secure)
            return self._blocking[secure]

    async def _async_client(self, secure: bool) -> httpx2.AsyncClient:
        import asyncio

        key = asyncio.get_running_loop(), secure
        if key not in self._async:
            self._async[key] = self._open(httpx2.AsyncClient, secure)
            self._closers[key] = self._close_with_loop(key)
            await anext(self._closers[key])
        return self._async[key]

    async def _close_with_loop(self, key: tuple[object, bool]) -> AsyncGenerator[None]:
        """A loop closes its async generators as it ends: the last chance to close its sockets."""
        try:
            yield
        finally:
            del self._closers[key]
            await self._async.pop(key).aclose()

    def _open[C: (httpx2.Client, httpx2.AsyncClient)](self, kind: type[C], secure: bool) -> C:
        transport = self._network.transport
        method = "handle_request" if kind is httpx2.Client else "handle_async_request"
        if transport is not None and not hasattr(transport, method):
            raise TypeError(f"transport has no {method}, which this kind of call needs.")
        try:
            return kind(**self._options(secure))
        except (ImportError, ValueError, httpx2.InvalidURL) as error:
            why = f"the proxy cannot be used ({error})"
            raise NoReply("setup", why, sent=False) from None

    def _options(self, secure: bool) -> dict[str, Any]:
        if secure and self._trust is None:
            self._trust = _trust(self._network)
        return {
            # Loading certificates is slow, so the client for plain HTTP trusts none.
            "verify": self._trust if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            "proxy": self._network.proxy,
            "transport": self._network.transport,
            "cookies": CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            # Each service has its own cap, so that a stalled one cannot starve the others.
            "limits": httpx2.Limits(
                max_connections=None, max_keepalive_connections=100, keepalive_expiry=IDLE_SECONDS
            ),
        }


def _trust(network: Network) -> ssl.SSLContext:
    verify, cert = network.verify, network.cert
    try:
        if isinstance(verify, str | os.PathLike):
            place = "capath" if os.path.isdir(verify) else "cafile"
            context = ssl.create_default_context(**{place: verify})  # type: ignore[arg-type]
        else:
            context = httpx2.create_ssl_context(verify)
        if cert:
            context.load_cert_chain(*(cert if isinstance(cert, tuple) else (cert,)))
    except OSError as error:
        why = f"the certificates to use cannot be read ({error}); give PEM files"
        raise NoReply("setup", why, sent=False) from None
    return context


def _request(send: Send, **extensions: Any) -> httpx2.Request:
    left = max(send.deadline - time.monotonic(), 0.001)
    # Connecting gives up first, so that a write which never left is known not to have.
    connect = min(left * 0.9, CONNECT_SECONDS)
    extensions["timeout"] = {"connect": connect, "pool": connect, "read": left, "write": left}
    headers = [(name.encode(), value.encode()) for name, value in send.headers.items()]
    return httpx2.Request(
        send.method, send.url, headers=headers, content=send.content, extensions=extensions
    )


@contextmanager
def _sending(send: Send) -> Iterator[None]:
    """Publishes the deadline, and turns every way of getting no reply into NoReply."""
    if time.monotonic() >= send.deadline:
        raise NoReply("timeout", "no time was left", sent=False)
    token = _deadline.set(send.deadline)
    try:
        yield
    except _NOT_SENT as error:
        why = str(error) or "connecting timed out"
        raise NoReply("setup" if "[SSL" in why else "broken", why, sent=False) from None
    except httpx2.TimeoutException, TimeoutError:
        raise NoReply("timeout", "it did not answer in time", sent=True) from None
    except (httpx2.RequestError, ssl.SSLError) as error:
        raise NoReply("broken", str(error) or "the connection was lost", sent=True) from None
    finally:
        _deadline.reset(token)


def _limit_new_sockets(event: str, info: dict[str, Any]) -> None:
    """httpx2 times each read, not their sum, so a reply that drips would never time out."""
    if not event.endswith(("connect_tcp.complete", "start_tls.complete")):
        return
    stream = info["return_value"]
    read, write = stream.read, stream.write

    def write_in_time(buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), _WRITE_BYTES):
            write(buffer[start : start + _WRITE_BYTES], _time_left())

    stream.read = lambda max_bytes, timeout=None: read(max_bytes, _time_left())
    stream.write = write_in_time


def _time_left() -> float:
    left = (_deadline.get() or 0) - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left

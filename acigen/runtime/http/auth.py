"""Turns credentials into headers, cookies and query parameters, fetching tokens as needed."""

import time
from dataclasses import dataclass, field
from math import inf
from urllib.parse import quote_plus, urlencode

import msgspec

from ..connection import Connection
from ..effects import Flow, Invoke, NoReply, Reply, Send
from ..media import FORM
from ..plan import Step
from ..result import Error, ErrorType, ToolError
from .credentials import Credential, Scopes, bare, basic, prefix_of, secret_text
from .request import DEFAULT_HEADERS
from .styles import escape


@dataclass(slots=True, repr=False)
class Proof:
    """What a request carries to say who sends it."""

    headers: dict[str, str] = field(default_factory=dict)
    query: dict[str, str] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    secrets: list[str] = field(default_factory=list)
    renewable: bool = False  # asking again may give another secret


class _Grant(msgspec.Struct):
    access_token: str = ""
    expires_in: float | None = None
    error: str = ""


def prove(
    connection: Connection, step: Step, deadline: float, refused: Proof | None = None
) -> Flow[Proof]:
    """With `refused`, a token that was in that proof is fetched anew."""
    proof = Proof(dict(connection.headers(step.service)))
    for credential, scopes in connection.credentials.for_step(step):
        scheme = credential.scheme
        secret = yield from _secret(credential, step.service)
        # An access token has no colon (RFC 6750), so this is a client's id and secret.
        if scheme.type == "oauth2" and ":" in secret:
            url = connection.addresses.token(step.service, scheme.token_url)
            if url:
                client = _Client(credential, secret, step.service, url, scheme.scopes or scopes)
                secret = yield from client.token(deadline, refused.secrets if refused else [])
        proof.secrets.append(secret)
        proof.renewable |= secret != credential.secret
        if scheme.type == "basic":
            proof.headers[scheme.name] = "Basic " + basic(secret)
        elif scheme.type != "mutual_tls":
            value = prefix_of(scheme) + bare(secret, scheme)
            if scheme.location == "query":
                proof.query[escape(scheme.name)] = escape(value)
            else:
                (proof.cookies if scheme.location == "cookie" else proof.headers)[
                    scheme.name
                ] = value
    return proof


def _secret(credential: Credential, service: str) -> Flow[str]:
    if isinstance(credential.secret, str):
        return credential.secret
    try:
        secret = secret_text(credential.name, (yield Invoke(credential.secret)))
    except Exception as error:
        # Only its type: the message may hold a secret that we never saw and cannot redact.
        message = f"The function for {credential.name} gave no credential ({type(error).__name__})."
        raise ToolError(Error("unauthenticated", message, service=service)) from error
    credential.remember(secret)
    return secret


@dataclass(slots=True, repr=False)
class _Client:
    """The OAuth2 client credentials flow."""

    credential: Credential
    pair: str
    service: str
    url: str
    scopes: Scopes

    def token(self, deadline: float, refused: list[str]) -> Flow[str]:
        if token := self._cached(refused):
            return token
        try:
            yield from self.credential.fetching.enter(deadline)
            try:
                return self._cached(refused) or (yield from self._fetch(deadline))
            finally:
                self.credential.fetching.leave()
        except NoReply as failure:
            raise self._error("unavailable", f"gave no answer: {failure}") from None

    def _cached(self, refused: list[str]) -> str:
        token, expires = self.credential.tokens.get((self.pair, *self.scopes), ("", 0))
        return token if time.monotonic() < expires and token not in refused else ""

    def _fetch(self, deadline: float) -> Flow[str]:
        client_id, _, secret = self.pair.partition(":")
        header = basic(f"{quote_plus(client_id)}:{quote_plus(secret)}")
        reply = yield from self._ask({"Authorization": f"Basic {header}"}, {}, deadline)
        if reply.status in (400, 401, 403, 422):  # some servers take the pair only in the body
            pair = {"client_id": client_id, "client_secret": secret}
            reply = yield from self._ask({}, pair, deadline)
        try:
            grant = msgspec.json.decode(reply.content, type=_Grant, strict=False)
        except msgspec.DecodeError:
            grant = _Grant()
        if reply.status != 200 or not grant.access_token or not grant.access_token.isprintable():
            busy = reply.status >= 500 or reply.status == 429
            why = f"gave no token: {reply.status} {grant.error[:80]}".rstrip()
            raise self._error("unavailable" if busy else "unauthenticated", why)
        life = inf if grant.expires_in is None else grant.expires_in
        expires = time.monotonic() + life - min(30, life / 10)
        self.credential.remember(grant.access_token)
        self.credential.tokens[self.pair, *self.scopes] = grant.access_token, expires
        return grant.access_token

    def _ask(self, headers: dict[str, str], form: dict[str, str], deadline: float) -> Flow[Reply]:
        form = {"grant_type": "client_credentials", **form}
        if self.scopes:
            form["scope"] = " ".join(self.scopes)
        kinds = {"Accept": "application/json", "Content-Type": FORM}
        headers = DEFAULT_HEADERS | kinds | headers
        content = urlencode(form).encode()
        reply: Reply = yield Send(self.service, "POST", self.url, headers, content, deadline)
        return reply

    def _error(self, kind: ErrorType, why: str) -> ToolError:
        message = f"The token server for {self.credential.name} {why}."
        return ToolError(
            Error(kind, message, retryable=kind == "unavailable", service=self.service)
        )

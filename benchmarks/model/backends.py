"""The backends, behind one proxy that sees each request whichever side sent it."""

import base64
import json
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import unquote

import httpx2
from starlette.testclient import TestClient

from acigen.evaluate.conversation import Sent
from examples.backend.app import create_app
from support import servers
from support.recorder import Answer, Recorder

# The clock of this process is held here, so that each run asks the model the same questions.
NOW = datetime(2026, 12, 1, 12, tzinfo=UTC)

_PASSED_ON = ("content-type", "accept", "idempotency-key")
_PASSED_BACK = ("content-type", "x-total-count")


class Backend(Recorder):
    def __init__(self, client=None):
        """With no client, the example backend."""
        super().__init__()
        self._is_example, self._client = client is None, client
        self.handler = self._forward
        self.sent = []
        self.reset()

    def reset(self):
        """Give the example backend fresh data. Gitea keeps what was written to it."""
        if self._is_example:
            self._client = TestClient(create_app(NOW.timestamp), raise_server_exceptions=False)

    def take(self):
        """The requests since the last call of this method."""
        sent, self.sent = tuple(self.sent), []
        return sent

    def _forward(self, request):
        headers = {name: value for name, value in request.headers.items() if name in _PASSED_ON}
        reply = self._client.request(
            request.method, request.target, content=request.body, headers=headers
        )
        values = dict(request.query) | (json.loads(request.body) if request.body else {})
        operation = f"{request.method} {unquote(request.path)}"
        self.sent.append(Sent(operation, values, reply.is_success))
        kept = {name: reply.headers[name] for name in _PASSED_BACK if name in reply.headers}
        return Answer(body=reply.content, status=reply.status_code, headers=kept)


@contextmanager
def open_backend(suite):
    if not suite.startswith("gitea"):
        with Backend() as backend:
            yield backend
        return
    with servers.gitea() as gitea:
        headers = {"Authorization": f"token {gitea.token}"}
        with httpx2.Client(base_url=gitea.url, headers=headers, timeout=120) as client:
            _fill_gitea(client)
            with Backend(client) as backend:
                yield backend


_ISSUES = [
    ("The login page hangs on a wrong password", "maria", ["bug"]),
    ("Search ignores accents", "li", ["bug"]),
    ("Export to CSV loses the last row", "maria", ["bug"]),
    ("Document the release steps", "li", ["docs"]),
    ("Cache the product images", "li", []),
    ("Dark mode", "maria", []),
    ("Broken link in the footer", "li", ["docs"]),
    ("Remember the last login name", "maria", []),
]


def _fill_gitea(client):
    def send(path, method="POST", user="tester", **body):
        reply = client.request(method, path, json=body, headers={"Sudo": user})
        return reply.raise_for_status().json() if reply.content else None

    def commit(repo, path, text, **branch):
        content = base64.b64encode(text.encode()).decode()
        send(f"{repo}/contents/{path}", content=content, message=f"Add {path}", **branch)

    send("/orgs", username="acme")
    for name, full_name in (("maria", "Maria Santos"), ("li", "Li Na")):
        account = {"email": f"{name}@example.invalid", "password": "not-a-secret-1"}
        send(
            "/admin/users",
            username=name,
            full_name=full_name,
            must_change_password=False,
            **account,
        )
        send(f"/teams/1/members/{name}", "PUT")
    for name, issues in (("web", _ISSUES), ("api", _ISSUES[:2])):
        repo = f"/repos/acme/{name}"
        send("/orgs/acme/repos", name=name, auto_init=True, default_branch="main")
        commit(repo, "docs/setup.md", "# Setup\n\nRun `make dev`, then open port 8443.\n")
        labels = {
            label: send(f"{repo}/labels", name=label, color="#00aabb")["id"]
            for label in ("bug", "docs")
        }
        for title, author, names in issues:
            send(
                f"{repo}/issues", user=author, title=title, labels=[labels[each] for each in names]
            )
    web = "/repos/acme/web"
    send(f"{web}/milestones", title="v1.0")
    send(f"{web}/issues/5", "PATCH", assignees=["li"])
    for number in (7, 8):
        send(f"{web}/issues/{number}", "PATCH", state="closed")
    for number in (1, 2):
        send(f"{web}/issues/{number}/comments", user="li", body="I see this on staging too.")
        send(f"{web}/issues/{number}/comments", user="maria", body="It began with release 1.4.")
    for branch in ("release", "old-experiment"):
        send(f"{web}/branches", new_branch_name=branch)
    for branch, path in (("fix-login", "src/login.py"), ("add-export", "src/export.py")):
        commit(web, path, "def run():\n    return True\n", new_branch=branch)
        send(f"{web}/pulls", user="maria", head=branch, base="main", title=f"Add {path}")

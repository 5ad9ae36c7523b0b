"""What results cost beside the raw JSON.

The replies are those of a real Gitea, a real Prometheus and the examples in GitHub's spec. Each is
played back on loopback to a model's call. The raw JSON is compact, as FastMCP returns it.
`--show` prints every text.
"""

import base64
import json
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import httpx2

from acigen.runtime import Toolset
from benchmarks import corpus
from benchmarks.samples import sample_arguments
from benchmarks.tokens import count

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import Answer, Recorder, make_tools, servers, spec  # noqa: E402

PAGE = 20
REPO = "/repos/{owner}/{repo}"
GITEA_READS = (
    *("/user", "/user/repos", "/admin/users", REPO),
    *(f"{REPO}/{tail}" for tail in "issues pulls commits branches labels milestones".split()),
    *(f"{REPO}/{tail}" for tail in "releases tags contents contents/{filepath}".split()),
    *(f"{REPO}/issues/{{index}}{tail}" for tail in ("", "/comments")),
)
PROMETHEUS_READS = (
    ("query", "prometheus_http_request_duration_seconds_bucket"),
    ("query", "go_gc_duration_seconds"),
    ("query", "up"),
    ("query_range", "go_memstats_alloc_bytes"),
    ("query_range", "rate(process_cpu_seconds_total[5s])"),
    ("query_range", "prometheus_http_requests_total"),
    ("query_range", "up"),
)
type Replies = Iterator[tuple[str, Any]]  # each with the path that gave it


class Cost(NamedTuple):
    is_list: bool
    raw: int
    ours: int


def measure(document: dict[str, Any], replies: Replies) -> list[Cost]:
    costs = []
    with (
        Recorder() as recorder,
        make_tools(document, {"merge": False}, base_url=recorder.url) as tools,
    ):
        for path, reply in replies:
            result = _play(tools, recorder, path, reply)
            if result is not None:
                is_list = result.page is not None or "query" in path
                costs.append(Cost(is_list, count(reply), count(result.text)))
                if "--show" in sys.argv:
                    print(f"\n=== {path}: {costs[-1].ours} of {costs[-1].raw}\n{result.text}")
    return costs


def _play(tools: Toolset, recorder: Recorder, path: str, reply: Any) -> Any:
    """None if no read takes this path."""
    for tool in tools.plan.tools:
        step = tool.steps[0]
        if step.operation == f"GET {path}" and not tool.writes:
            answers = iter([Answer(reply)])  # any later page is empty
            recorder.handler = lambda request, answers=answers: next(answers, Answer([]))
            result = tools.call(tool.name, sample_arguments(tool, step, tools.plan))
            return result.or_raise()
    return None


def github() -> list[Cost]:
    document = json.loads(corpus.path("github").read_bytes())

    def replies() -> Replies:
        for path, item in document["paths"].items():
            content = item.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
            for example in content.get("application/json", {}).get("examples", {}).values():
                name = example.get("$ref", "").rpartition("/")[2]
                yield path, document["components"]["examples"].get(name, example)["value"]

    return measure(document, replies())


def gitea(server: servers.Gitea) -> list[Cost]:
    headers = {"Authorization": f"token {server.token}"}
    places = {"owner": server.user, "repo": "results-0", "index": 1, "filepath": "README.md"}
    with httpx2.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as client:
        _fill_gitea(client, REPO.format(**places))
        replies = [
            (path, client.get(path.format(**places), params={"limit": PAGE}).json())
            for path in GITEA_READS
        ]
        document = client.get(server.spec_url).json()
    return measure(document, iter(replies))


def _fill_gitea(client: httpx2.Client, repo: str) -> None:
    def post(path: str, **body: Any) -> None:
        client.post(path, json=body).raise_for_status()

    for number in range(5):
        about = f"Service number {number} of the shop"
        post("/user/repos", name=f"results-{number}", description=about, auto_init=True)
    for number in range(PAGE):
        title = f"Checkout fails for carts with {number + 2} items"
        post(f"{repo}/labels", name=f"area/part-{number}", color=f"#{number * 799_999:06x}")
        post(f"{repo}/issues", title=title, body="Since the last deploy it fails. " * 3)
        post(f"{repo}/issues/1/comments", body=f"I see this too, on host web-{number}.")
    for number in range(8):
        content = base64.b64encode(f"LIMIT = {number}\n".encode()).decode()
        file, message = f"{repo}/contents/limit_{number}.py", f"Raise limit {number}"
        post(file, content=content, message=message)
        post(f"{repo}/milestones", title=f"Sprint {number}", description="Make checkout reliable")
        post(f"{repo}/releases", tag_name=f"v1.{number}", name=f"Release 1.{number}", body="Fixes.")
    for number in range(3):
        post(
            f"{repo}/contents/fix.py", content="eA==", message="Fix it", new_branch=f"fix-{number}"
        )
        post(
            f"{repo}/pulls", title=f"Fix checkout, try {number}", head=f"fix-{number}", base="main"
        )


def prometheus(url: str, seconds: int = 60) -> list[Cost]:
    """Over the last `seconds`, in 60 steps. Prometheus serves no spec, so a bare one stands in."""
    time.sleep(seconds)
    span = {"start": int(time.time()) - seconds, "end": int(time.time()), "step": seconds / 60}
    with httpx2.Client(base_url=f"{url}/api/v1", trust_env=False) as client:
        replies = [
            (f"/{path}", client.get(path, params={"query": query, **span}).json())
            for path, query in PROMETHEUS_READS
        ]
    wrapper = {"status": {"enum": ["success", "error"]}, "data": {"type": "object"}}
    content = {"application/json": {"schema": {"type": "object", "properties": wrapper}}}
    read = {"get": {"responses": {"200": {"description": "OK", "content": content}}}}
    return measure(spec({"/query": read, "/query_range": read}), iter(replies))


def summary(name: str, costs: list[Cost]) -> str:
    lists = [each for each in costs if each.is_list]
    share = sum(each.ours for each in lists) / sum(each.raw for each in lists)
    shares = [each.ours / each.raw for each in lists]
    within = sum(each <= 0.25 for each in shares)
    excess = max(each.ours - each.raw for each in costs)
    cells = name, len(costs), len(lists), f"{share:.1%}", f"{statistics.median(shares):.1%}"
    return "| " + " | ".join(map(str, (*cells, within, f"{excess:+}"))) + " |"


def main() -> None:
    with servers.gitea() as server, servers.prometheus() as url:
        costs = {
            "Gitea": gitea(server),
            "Prometheus": prometheus(url),
            "GitHub's examples": github(),
        }
    print(
        "| Replies | All | Lists | Lists' share of raw | Median | Within a quarter | Most over raw |"
    )
    print("|---" * 7 + "|")
    print("\n".join(summary(name, each) for name, each in costs.items()))


if __name__ == "__main__":
    main()

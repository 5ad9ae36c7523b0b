"""File paths and long lists, on a real jupyter_server and a real Gitea."""

import base64

import httpx2
import pytest

from support import make_tools

PATHS = ["a/b/c.txt", "文档/值班 手册.md", "odd/50% #1?.txt"]


def tool_of(tools, operation):
    return next(
        tool.name for tool in tools.plan.tools for step in tool.steps if step.operation == operation
    )


def every_item(tools, name, arguments):
    items, cursor = [], None
    while True:
        result = tools.call(name, {**arguments, "limit": 60, "cursor": cursor})
        assert result.ok, result.text
        items += result.data
        if not (cursor := result.page.cursor):
            return items


@pytest.fixture(scope="module")
def notebooks(jupyter):
    for path in [*PATHS, *(f"many/{number:03}.txt" for number in range(250))]:
        (jupyter.root / path).parent.mkdir(parents=True, exist_ok=True)
        (jupyter.root / path).write_text(f"at {path}", encoding="utf-8")
    headers = {"Authorization": f"token {jupyter.token}"}
    tools = make_tools(jupyter.spec_path, base_url=jupyter.url, headers=headers)
    with tools:
        yield tools, tool_of(tools, "GET /api/contents/{path}")


@pytest.mark.parametrize("path", PATHS)
def test_jupyter_reads_a_path(notebooks, path):
    tools, read = notebooks
    assert tools.call(read, {"path": f"/{path}"}).data["content"] == f"at {path}"


def test_jupyter_lists_its_root_and_a_big_folder(notebooks):
    tools, read = notebooks
    assert "文档" in tools.call(read, {"path": "/"}).text
    assert len(tools.call(read, {"path": "/many"}).data["content"]) == 250


def test_jupyter_names_the_nearest_paths(notebooks):
    tools, read = notebooks
    assert tools.call(read, {"path": "/a/bb/c.text"}).error.candidates[0] == "/a/b/c.txt"
    assert len(tools.call(read, {"path": "/many/25.txt"}).error.candidates) == 3


@pytest.fixture(scope="module")
def forge(gitea):
    headers = {"Authorization": f"token {gitea.token}"}
    repo = {"owner": gitea.user, "repo": "paths"}
    with httpx2.Client(base_url=gitea.url, headers=headers, timeout=60) as http:
        http.post("/user/repos", json={"name": "paths", "auto_init": True}).raise_for_status()
        files = [
            {
                "operation": "create",
                "path": path,
                "content": base64.b64encode(path.encode()).decode(),
            }
            for path in PATHS
        ]
        base = f"/repos/{gitea.user}/paths"
        http.post(f"{base}/contents", json={"files": files}).raise_for_status()
        for number in range(250):
            label = {"name": f"{number:03}", "color": "#00aabb"}
            http.post(f"{base}/labels", json=label).raise_for_status()
    credentials = {"AuthorizationHeaderToken": f"token {gitea.token}"}
    with make_tools(
        httpx2.get(gitea.spec_url).json(), base_url=gitea.url, credentials=credentials
    ) as tools:
        yield tools, repo


@pytest.mark.parametrize("path", PATHS)
def test_gitea_reads_a_path(forge, path):
    tools, repo = forge
    read = tool_of(tools, "GET /repos/{owner}/{repo}/contents/{filepath}")
    result = tools.call(read, {**repo, "filepath": f"/{path}"})
    assert result.ok and result.data["path"] == path, result.text


def test_gitea_names_the_nearest_paths(forge):
    tools, repo = forge
    read = tool_of(tools, "GET /repos/{owner}/{repo}/contents/{filepath}")
    assert tools.call(read, {**repo, "filepath": "/aa/b/d.txt"}).error.candidates[0] == "/a/b/c.txt"


def test_gitea_pages_250_items_though_it_caps_the_size(forge):
    tools, repo = forge
    labels = every_item(tools, tool_of(tools, "GET /repos/{owner}/{repo}/labels"), repo)
    assert [label["name"] for label in labels] == [f"{number:03}" for number in range(250)]

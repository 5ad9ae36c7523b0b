"""Tools made from the spec that a real Gitea serves write to it and read back, on each interface."""

import asyncio
import base64
import importlib
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from acigen.runtime.planfile import load_plan

ACIGEN = [sys.executable, "-m", "acigen"]
REPO = "/repos/{owner}/{repo}"
TEXT = "Grüße, 世界"


@pytest.fixture(scope="module")
def folder(gitea, tmp_path_factory):
    folder = tmp_path_factory.mktemp("round_trip") / "forge_tools"
    command = [*ACIGEN, "generate", gitea.spec_url, "-o", folder]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return folder


@pytest.fixture
def options(gitea, folder, monkeypatch):
    """For the command line. The token is in the environment."""
    [service] = load_plan(folder).services
    monkeypatch.setenv(f"ACIGEN_{service.upper()}_AUTHORIZATIONHEADERTOKEN", f"token {gitea.token}")
    return ["--base-url", gitea.url, "--allow", "L3"]


def story(folder, owner, name):
    """Each call as a tool and its arguments, with what its result must show."""
    tools = load_plan(folder).tools

    def call(operation, shows, **wire):
        tool, step = next((t, s) for t in tools for s in t.steps if s.operation == operation)
        arguments = {b.argument: wire[b.wire] for b in step.bindings if b.wire in wire}
        writes = {"dry_run": False} if tool.writes else {}
        return tool.name, arguments | step.select | writes, shows

    repo = {"owner": owner, "repo": name}
    file = {**repo, "filepath": "docs/读我 1.txt"}
    content = base64.b64encode(TEXT.encode()).decode()
    return [
        call("POST /user/repos", name, name=name, description=TEXT),
        call(f"POST {REPO}/contents/{{filepath}}", "读我 1.txt", **file, content=content),
        call(f"POST {REPO}/issues", TEXT, **repo, title=TEXT),
        call(f"GET {REPO}", TEXT, **repo),
        call(f"GET {REPO}/contents/{{filepath}}", TEXT, **file),
        call(f"GET {REPO}/issues/{{index}}", TEXT, **repo, index=1),
    ]


def test_through_python(gitea, folder, options, monkeypatch):
    monkeypatch.syspath_prepend(folder.parent)
    with importlib.import_module(folder.name).Tools(base_url=gitea.url, allow="L3") as tools:
        for name, arguments, shows in story(folder, gitea.user, "through-python"):
            arguments.pop("dry_run", None)
            result = getattr(tools, name)(**arguments)
            assert shows in result.text
    assert (result.data["number"], result.data["title"]) == (1, TEXT)


def test_through_the_call_command(gitea, folder, options):
    for name, arguments, shows in story(folder, gitea.user, "through-call"):
        command = [*ACIGEN, "call", folder, name, json.dumps(arguments), "--json", *options]
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=60)
        assert done.returncode == 0, done
        result = json.loads(done.stdout)
        assert (shows in result["text"], result["preview"]) == (True, False)
    assert result["data"]["title"] == TEXT


def test_through_the_official_mcp_client(gitea, folder, options):
    arguments = [*ACIGEN[1:], "serve", str(folder), *options]
    server = StdioServerParameters(command=ACIGEN[0], args=arguments, env=dict(os.environ))

    async def tell():
        async with Client(server) as client:
            listed = {tool.name for tool in (await client.list_tools()).tools}
            for name, arguments, shows in story(folder, gitea.user, "through-mcp"):
                if name not in listed:
                    dispatcher = "call_write_tool" if "dry_run" in arguments else "call_read_tool"
                    name, arguments = dispatcher, {"name": name, "arguments": arguments}
                result = await client.call_tool(name, arguments)
                assert not result.is_error, result.content
                assert shows in result.content[0].text

    asyncio.run(tell())

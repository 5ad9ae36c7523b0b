"""The specs that are measured, and the call that is made on each."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from acigen.runtime.planfile import load_plan
from benchmarks import corpus
from benchmarks.mcp_server import ACIGEN
from benchmarks.speed.measuring import WORK

NOWHERE = "http://127.0.0.1:1"  # the base URL of tools that are never called
PROBE = "probe"  # what peer.py names the tool to call


@dataclass
class Subject:
    name: str
    source: str  # as the corpus names it
    path: str = ""  # of the GET to call; without one, the spec is only generated
    operation_id: str = ""
    values: dict[str, str] = field(default_factory=dict)  # of the path's parameters

    @property
    def spec(self) -> Path:
        return corpus.path(self.source)

    @cached_property
    def folder(self) -> Path:
        """Generated once a run. It is a package named `tools`."""
        return generate(self.spec, WORK / self.name / "tools")

    @cached_property
    def call(self) -> tuple[str, dict[str, str]]:
        """The tool and the arguments with which acigen makes the GET."""
        for tool in load_plan(self.folder).tools:
            for step in tool.steps:
                if step.operation == f"GET {self.path}" and not step.part:
                    names = {each.wire: each.argument for each in step.bindings}
                    return tool.name, {names[wire]: value for wire, value in self.values.items()}
        raise LookupError(f"No tool of {self.name} calls GET {self.path}")


_ALL = (
    Subject("Spotify", "spotify", "/tracks/{id}", "get-track", {"id": "t17"}),
    Subject("Gitea", "gitea", "/orgs/{org}", "orgGet", {"org": "octo"}),
    Subject("GitHub", "github", "/repos/{owner}/{repo}", "repos/get", {"owner": "o", "repo": "r"}),
    Subject("Stripe", "stripe"),  # FastMCP takes too long on it to be started again and again
    # Nothing was tuned to these two.
    Subject("Vimeo", "vimeo.com.json", "/categories/{category}", "get_category", {"category": "a"}),
    Subject("Shutterstock", "shutterstock.com.json", "/v2/images/{id}", "getImage", {"id": "17"}),
)
SUBJECTS = {each.name.lower(): each for each in _ALL}


def called(subjects: list[Subject]) -> list[Subject]:
    return [each for each in subjects if each.path]


def generate(source: Path, folder: Path) -> Path:
    """With no earlier plan to remember."""
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run([*ACIGEN, "generate", source, "-o", folder], check=True, capture_output=True)
    return folder


def write_spec(document: dict[str, Any]) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    file = WORK / "spec.json"
    file.write_text(json.dumps(document))
    return file


def fastmcp_command(action: str, spec: Path, url: str = NOWHERE, *probe: str) -> list[str]:
    return [sys.executable, "-m", "benchmarks.speed.peer", action, str(spec), url, *probe]

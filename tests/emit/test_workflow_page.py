"""docs/workflow.md says what the commands do."""

import os
import re
import subprocess

import pytest
import yaml

from acigen.review.diff.changes import CLASSES
from acigen.review.lint import RULES
from support import ROOT, servers

PAGE = (ROOT / "docs" / "workflow.md").read_text(encoding="utf-8")


def block(file):
    return re.search(rf"```yaml\n(# {re.escape(file)}\n.*?)```", PAGE, re.DOTALL)[1]


def test_actionlint_accepts_the_workflow():
    try:
        command = [servers.program("actionlint"), "-"]
    except servers.NotInstalled as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    workflow = block(".github/workflows/tools.yml")
    done = subprocess.run(command, input=workflow, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_hook_runs_the_check():
    [hook] = yaml.safe_load(block(".pre-commit-config.yaml"))["repos"][0]["hooks"]
    assert f"run: {hook['entry']}" in block(".github/workflows/tools.yml")


def test_each_kind_is_listed_under_its_class():
    for kind, group in CLASSES.items():
        assert re.search(rf"^\| {group} \|.*`{kind}`", PAGE, re.MULTILINE)


def test_each_rule_is_listed():
    assert re.findall(r"^\| `([\w-]+)` \|", PAGE, re.MULTILINE) == list(RULES)

"""An incident is traced as a model would do it: each call is made from the text of the last."""

import re

from support import ROOT, make_tools


def test_from_a_spike_to_the_logs_to_the_changed_file(backend):
    tools = make_tools(ROOT / "specs" / "ops", base_url=backend)

    def ask(tool, **arguments):
        result = tools.call(tool, arguments)
        assert result.ok, result.text
        return result.text

    metrics = ask("query_metrics", metric="error_rate", start="-1h", include=["baseline"])
    now, usual = metrics.split("## baseline")
    service, began = re.search(
        r"\{service: (\w+)\}: (?:Step up|Spike) at ([\d :-]+),", now
    ).groups()
    assert f"{{service: {service}}}: Flat" in usual

    logs = ask("search_logs", service=service, level="ERROR", start=began)
    path = re.search(r"KeyError: 'discount' in (\S+) line", logs)[1]

    commits = ask("search_commits", path=path, until=began)
    sha = re.search(r"^[0-9a-f]{40}", commits, re.MULTILINE)[0]

    change = ask("get_commit", sha=sha, include=["files"])
    assert path in change and '+        discount = line[\\"discount\\"]' in change

    assert '\n        discount = line["discount"]\n' in ask("read_repo_file", path=path, ref=sha)

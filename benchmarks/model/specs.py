"""The specs that both sides are made from."""

import json
import shutil
from pathlib import Path

import yaml

from benchmarks import corpus

SPECS = Path(__file__).parents[2] / "specs"

# Few enough that FastMCP's tools for them fit a small model.
GITEA_PART = """
    issueListIssues issueCreateIssue issueGetIssue issueEditIssue issueGetComments
    issueCreateComment issueAddTime issueListLabels issueCreateLabel issueGetMilestonesList
    issueCreateMilestone repoGet repoListBranches repoCreateBranch repoDeleteBranch repoGetContents
    repoListPullRequests repoGetPullRequest repoGetPullRequestFiles userGet
""".split()


def source(suite, scratch):
    """The folder or file of a suite: shop, ops, gitea (a part of it) or gitea-whole."""
    if not suite.startswith("gitea"):
        return SPECS / suite
    # Gitea serves Swagger 2.0, which FastMCP cannot read. This is its spec as OpenAPI 3.
    document = json.loads(corpus.path("gitea").read_bytes())
    if suite == "gitea":
        paths = {
            path: {
                method: each for method, each in item.items() if each["operationId"] in GITEA_PART
            }
            for path, item in document["paths"].items()
        }
        document["paths"] = {path: item for path, item in paths.items() if item}
    file = scratch / "gitea.json"
    file.write_text(json.dumps(document), encoding="utf-8")
    return file


def copy_of(source, project):
    """A folder with the same specs, whose acigen.yaml may be changed."""
    if source.is_dir():
        return shutil.copytree(source, project)
    project.mkdir(parents=True)
    shutil.copy(source, project)
    return project


def documents(source):
    """Each spec of a source, as OpenAPI 3."""
    if source.is_file():
        return [json.loads(source.read_bytes())]
    files = [file for file in sorted(source.glob("*.yaml")) if file.name != "acigen.yaml"]
    loaded = [yaml.safe_load(file.read_bytes()) for file in files]
    return [_from_swagger(each) if "swagger" in each else each for each in loaded]


def _from_swagger(document):
    """Enough for the shop's one such spec, whose parameters FastMCP would otherwise drop."""

    def parameter(given):
        if "$ref" in given:
            given = document["parameters"][given["$ref"].rpartition("/")[2]]
        rest = {key: value for key, value in given.items() if key != "type"}
        return rest | {"schema": {"type": given["type"]}}

    def operation(given):
        parameters = [parameter(each) for each in given["parameters"]]
        return given | {"parameters": parameters, "responses": {"200": {"description": "OK"}}}

    paths = {
        path: {method: operation(each) for method, each in item.items()}
        for path, item in document["paths"].items()
    }
    return {"openapi": "3.0.3", "info": document["info"], "paths": paths}

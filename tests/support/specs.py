"""Small specs for tests, and the tools that acigen makes of them."""

import json
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def spec(paths, **top):
    """An OpenAPI 3.1 document. An operation with no `responses` gets a plain 200."""
    return {
        "openapi": "3.1.0",
        "info": {"title": "Test", "version": "1"},
        "paths": {path: _with_responses(item) for path, item in paths.items()},
        **top,
    }


def _with_responses(item):
    methods = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}
    plain = {"responses": {"200": {"description": "OK"}}}
    return {
        key: plain | value if key in methods and isinstance(value, dict) else value
        for key, value in item.items()
    }


def write_spec(path, document):
    """Save as JSON or YAML, by the suffix. Given a folder, saves api.json in it."""
    path = Path(path) if Path(path).suffix else Path(path) / "api.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".json":
        text = json.dumps(document, indent=2, ensure_ascii=False)
    else:
        text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True)
    path.write_text(text, encoding="utf-8")
    return path


def make_tools(source, config=None, **options):
    """A Toolset from a spec (a dict, whose service is "api") or a path.

    `config` is what acigen.yaml would hold, and `options` go to the Toolset.
    """
    from acigen.project import design_only
    from acigen.runtime import Toolset

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "api"
        path = write_spec(folder, source) if isinstance(source, dict) else Path(source).resolve()
        if config is not None:
            path = write_spec(folder / "acigen.yaml", _naming_specs(config, path))
        plan = design_only([str(path)], Path(temporary) / "out", fresh=True).plan
    return Toolset(plan, **options)


def _naming_specs(config, path):
    """The configuration, with a service for the spec or for each spec in the folder."""
    files = [path]
    if path.is_dir():
        files = [file for file in sorted(path.iterdir()) if file.suffix in (".json", ".yaml")]
    services = dict(config.get("services", {}))
    for file in files:
        if file.name != "acigen.yaml":
            services[file.stem] = {"spec": str(file), **services.get(file.stem, {})}
    return {**config, "services": services}

"""Each package imports only what docs/architecture.md lets it."""

import ast
import sys

import pytest

from support import ROOT

READING = {"sources", "traces", "pull"}
GENERATOR = {"runtime", "spec", "design"}
MAY_IMPORT = {
    "runtime": set(),
    "spec": {"spec"},
    "design": GENERATOR,
    **dict.fromkeys(READING, GENERATOR | READING),
    "emit": GENERATOR | {"emit"},
    "project": GENERATOR | READING | {"emit"},
    "review": GENERATOR | READING | {"emit", "project", "review"},
    "evaluate": GENERATOR | READING | {"emit", "project", "review", "evaluate"},
}
GENERATOR_ONLY = {
    "black",
    "hatchling",
    "jinja2",
    "jsonpath",
    "openapi_spec_validator",
    "rich",
    "ruamel",
    "yaml",
}


def imports(package):
    path = ROOT / "acigen" / package
    for file in path.rglob("*.py") if path.is_dir() else [path.with_suffix(".py")]:
        inside = file.relative_to(ROOT).parent.parts
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((tuple(each.name.split(".")), False) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = inside[: len(inside) - node.level + 1] if node.level else ()
                module = (*start, *(node.module.split(".") if node.module else ()))
                yield from (((*module, each.name), bool(node.level)) for each in node.names)


@pytest.mark.parametrize("package", sorted(MAY_IMPORT))
def test_a_package_imports_only_those_below_it(package):
    used = {
        name[1]
        for name, relative in imports(package)
        if name[0] == "acigen" and not (relative and name[1] == package)
    }
    assert used <= MAY_IMPORT[package]


def test_the_runtime_needs_nothing_that_only_the_generator_has():
    outside = {name[0] for name, _ in imports("runtime")} - sys.stdlib_module_names
    assert not outside & GENERATOR_ONLY


def test_every_package_has_its_place():
    found = {each.stem for each in (ROOT / "acigen").iterdir() if each.stem[0] != "_"}
    assert found - {"cli", "py"} == MAY_IMPORT.keys()

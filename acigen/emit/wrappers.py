"""The Python package: a module of typed methods for each domain."""

import re

from acigen.runtime import reserved
from acigen.runtime.plan import Plan, Tool

from . import layout
from .definitions import models_module
from .methods import method
from .models import Models
from .names import IN_ANNOTATIONS, TAKEN_MODULES, has_ambiguous, identifiers
from .templating import render
from .usage import import_from, imports

RUNTIME_FILE = "_runtime.py"


def wrapper_files(plan: Plan) -> dict[str, str]:
    models = Models(plan.shapes)
    names = identifiers((tool.name for tool in plan.tools), IN_ANNOTATIONS | reserved.TOOLS)
    domains = by_domain(plan)
    modules = identifiers(domains, TAKEN_MODULES)
    files = {}
    for domain, tools in domains.items():
        methods = [method(tool, names[tool.name], models) for tool in tools]
        files[f"{modules[domain]}.py"] = render(
            "domain.py",
            docstring=layout.docstring([f"The {domain.replace('_', ' ')} tools."], 0),
            imports=imports(["Base", *(text for each in methods for text in each.annotations)]),
            methods=methods,
            noqa=has_ambiguous(
                each.name for tool in tools for each in tool.arguments if not each.folded
            ),
        )
    return files | {
        "__init__.py": _package_module(plan, sorted(modules.values(), key=_natural)),
        "models.py": models_module(models),
        RUNTIME_FILE: runtime_module("acigen.runtime"),
        "py.typed": "",
    }


def runtime_module(runtime: str) -> str:
    """The one module that names the runtime."""
    return render(RUNTIME_FILE, runtime=runtime)


def by_domain(plan: Plan) -> dict[str, list[Tool]]:
    domains: dict[str, list[Tool]] = {}
    for tool in plan.tools:
        domains.setdefault(tool.domain, []).append(tool)
    return dict(sorted(domains.items()))


def _package_module(plan: Plan, modules: list[str]) -> str:
    def head(name: str) -> str:
        bases = [f"{module}.{name}" for module in modules] or ["Base"]
        return layout.bracketed(f"class {name}(", bases, "):", 0)

    shared = ["UNSET", *([] if modules else ["Base"]), "Binary", "Result", "ToolError", "Unset"]
    statements = [import_from(".", modules)] if modules else []
    return render(
        "__init__.py",
        docstring=layout.docstring([f"Typed tools for {plan.name}.", plan.description], 0),
        imports="\n".join([*statements, import_from("._runtime", shared)]),
        head=head("Tools"),
        async_head=head("AsyncTools"),
    )


def _natural(name: str) -> list[str]:
    """The order of isort, in which v2 comes before v10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.findall(r"\d+|\D", name)]

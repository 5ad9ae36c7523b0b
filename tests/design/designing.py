"""Short ways to write a spec and to see what acigen makes of it."""

import re

from acigen.project import design_only
from acigen.runtime.planfile import dump_plan
from support import make_tools, spec, write_spec
from support.edits import TEXT, content, fields


def operation(summary="", *parameters, returns=None, body=None, **more):
    described = {"summary": summary} if summary else {}
    answer = {"responses": {"200": content(returns)}} if returns else {}
    sent = {"requestBody": content(body) | {"required": True}} if body else {}
    return described | {"parameters": list(parameters)} | answer | sent | more


def said(summary="", coded="", description="", *parameters, **more):
    words = {"operationId": coded, "description": description}
    return operation(summary, *parameters, **more) | words


def api(operations, **schemas):
    """From {"GET /path": operation}. Path parameters are declared as text."""
    paths = {}
    for key, each in operations.items():
        method, path = key.split()
        names = re.findall(r"{(.*?)}", path)
        keys = [{"name": name, "in": "path", "required": True, "schema": TEXT} for name in names]
        paths.setdefault(path, {"parameters": keys})[method.lower()] = each
    return spec(paths, components={"schemas": schemas})


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def many(name):
    return {"type": "array", "items": ref(name)}


def thing(*names):
    return fields(**dict.fromkeys(names, TEXT))


def tools_of(operations, config=None, **schemas):
    plan = make_tools(api(operations, **schemas), config).plan
    return {tool.name: tool for tool in plan.tools}


def only_tool(key, each=None, **schemas):
    [tool] = tools_of({key: each or {}}, **schemas).values()
    return tool


def groups(tools):
    return {name: sorted({step.operation for step in tool.steps}) for name, tool in tools.items()}


def names(tool):
    return [argument.place for argument in tool.arguments]


class Project:
    """A folder of specs that is designed again and again, with the last plan as its memory."""

    def __init__(self, folder):
        self.folder, self.out = folder / "specs", folder / "out"

    def design(self, config=None, traces=(), fresh=False, **services):
        for name, document in services.items():
            write_spec(self.folder / f"{name}.json", document)
        write_spec(self.folder / "acigen.yaml", config or {})
        self.plan = design_only([str(self.folder)], self.out, traces=traces, fresh=fresh).plan
        self.out.mkdir(exist_ok=True)
        (self.out / "plan.json").write_text(dump_plan(self.plan), encoding="utf-8")
        return {tool.name: tool for tool in self.plan.tools}

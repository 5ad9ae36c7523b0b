"""Small specs, and one-line calls of the tools that are made of them."""

from support import make_tools, spec

STRING, INTEGER, BOOLEAN = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
ITEM = {"type": "object", "properties": {"id": INTEGER, "name": STRING}}


def array(items=ITEM):
    return {"type": "array", "items": items}


def record(**properties):
    return {"type": "object", "properties": properties}


def parameter(name, location="query", schema=STRING, **more):
    return {"name": name, "in": location, "schema": schema, "required": location == "path", **more}


def body(schema, media_type="application/json", **more):
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema, **more}}}}


def returns(schema, **more):
    content = {"application/json": {"schema": schema}}
    return {"responses": {"200": {"description": "OK", "content": content, **more}}}


def tools_for(server, paths, config=None, top=None, **options):
    options = {"base_url": server.url, "allow": "L5", **options}
    return make_tools(spec(paths, **top or {}), config, **options)


def tool_of(tools, operation=None):
    """The tool that has this operation, or the only tool."""
    (found,) = (
        tool
        for tool in tools.plan.tools
        if operation is None or any(step.operation == operation for step in tool.steps)
    )
    return found


def aimed(tools, operation, arguments):
    tool = tool_of(tools, operation)
    return tool.name, arguments | ({"dry_run": False} if tool.writes else {})


def call(tools, operation=None, /, **arguments):
    return tools.call(*aimed(tools, operation, arguments))


def acall(tools, operation=None, /, **arguments):
    return tools.acall(*aimed(tools, operation, arguments))


def argument_for(tools, wire, location):
    """Our name for a value, whatever the design made of it."""
    bindings = (each for step in tool_of(tools).steps for each in step.bindings)
    return next(
        each.argument for each in bindings if (each.wire, each.location) == (wire, location)
    )

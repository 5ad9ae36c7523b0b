"""A plan written by hand, so that these tests do not change with the rules of design."""

from msgspec.structs import replace

from acigen.runtime import Toolset
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import FORMAT, Argument, Binding, Description, Plan, Service, Step, Tool
from acigen.runtime.planfile import dump_plan
from acigen.runtime.settings import Profile, Role, Scheme, Settings

TEXT = {"type": "string"}
ORDER_ID = Argument("order_id", TEXT, required=True, source="search_orders")
IN_PATH = Binding("id", "path", "order_id", required=True)
ADDRESS = {"type": "object", "properties": {"city": TEXT, "street": TEXT}}


def tool(name, risk, operation, *arguments, where="body", domain="orders", step=None, **more):
    method, path = operation.split()
    bindings = [IN_PATH if a is ORDER_ID else Binding(a.name, where, a.name) for a in arguments]
    has_body = any(binding.location == "body" for binding in bindings)
    main = Step(
        "orders",
        method,
        path,
        bindings=tuple(bindings),
        body_type="application/json" if has_body else "",
        risk=risk,
    )
    main = replace(main, **step or {})
    return Tool(name, domain, risk, Description(f"{operation}."), (main,), arguments, **more)


def get_order():
    include = Argument("include", {"type": "array", "items": {"enum": ["notes", "payments"]}})
    steps = (
        Step("orders", "GET", "/orders/{id}", bindings=(IN_PATH,)),
        Step("orders", "GET", "/orders/{id}/notes", "notes", bindings=(IN_PATH,), paging=Paging()),
        Step("payments", "GET", "/orders/{id}/payments", "payments", bindings=(IN_PATH,)),
    )
    description = Description("Get an order.", when_not="To find one, use search_orders.")
    return Tool("get_order", "orders", "L1", description, steps, (ORDER_ID, include), tier="core")


TOOLS = (
    tool("archive_order", "L1", "GET /archive/{id}", ORDER_ID, domain="archive"),
    tool(
        "create_order",
        "L3",
        "POST /orders",
        Argument("item", TEXT, required=True),
        Argument("count", {"type": "integer"}),
        Argument("password", TEXT),
        Argument("code_word", {"type": "string", "format": "password"}),
        Argument("due", TEXT, rule=Rule("datetime")),
        keyed=True,
        check_with="search_orders",
    ),
    tool("delete_order", "L4", "DELETE /orders/{id}", ORDER_ID),
    get_order(),
    tool(
        "refund_order",
        "L5",
        "POST /orders/{id}/refund",
        ORDER_ID,
        domain="payments",
        step={"service": "payments", "idempotency_header": "Idempotency-Key"},
        keyed=True,
    ),
    tool(
        "search_orders",
        "L1",
        "GET /orders",
        Argument("query", TEXT),
        where="query",
        step={"paging": Paging()},
    ),
    tool(
        "update_order",
        "L3",
        "PUT /orders/{id}",
        ORDER_ID,
        Argument("item", TEXT),
        Argument("address", ADDRESS),
        Argument("note", TEXT, folded=True),
        replaces=True,
    ),
)
SERVICE = Service(schemes={"token": Scheme("bearer")})
PLAN = Plan(
    FORMAT,
    "shop",
    {"orders": SERVICE, "payments": Service()},
    TOOLS,
    settings=Settings(
        roles={
            "viewer": Role(tools=("get_*",), services=("orders",), allow="L1"),
            "clerk": Role(domains=("orders",), allow="L3"),
        },
        profiles={"staging": Profile(allow="L4")},
    ),
)


def changed(name, plan=PLAN, **changes):
    """The plan with one tool changed."""
    tools = (replace(tool, **changes) if tool.name == name else tool for tool in plan.tools)
    return replace(plan, tools=tuple(tools))


def with_service(plan=PLAN, **changes):
    """The plan with the orders service changed."""
    return replace(plan, services={**plan.services, "orders": replace(SERVICE, **changes)})


def shop(server, plan=PLAN, **options):
    return Toolset(plan, base_url=server.url, **options)


def saved(folder, plan=PLAN):
    (folder / "plan.json").write_text(dump_plan(plan), encoding="utf-8")
    return folder


def create(key=None, **arguments):
    """The arguments of a real `create_order`."""
    return {"item": "tea", "dry_run": False, "idempotency_key": key, **arguments}

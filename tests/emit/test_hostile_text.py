"""Names and texts of a spec stay text, in Python and in Markdown."""

import re
from typing import get_args, get_type_hints

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from acigen.emit import emit
from acigen.emit.folder import write
from acigen.emit.markdown import code, inert
from support import make_tools, spec
from support.checkers import style_faults, type_faults

TEXTS = [
    '"""; raise SystemExit; """',
    "''' \\",
    'ends with a quote"',
    "line\nbreak\r\n# type: ignore",
    "{{ 7 * 7 }} {% raw %} {0} %s",
    "\\N{DASH} \\x models.Order timedelta",
    "\u202eturned\0\x1b[31m",
    "<img src=x> ![a](https://example.com/a.png) @someone #12 www.example.com",
    "| a | b | `code` **bold** ~~gone~~ </details> <!--",
    "状态" * 30,
]
NAMES = "class self from None list str date models arguments l 7days a-b +1 __x__ __y 名称".split()
SHAPES = "Any Literal TypedDict None Result Tools list I 7 订单 a.b".split()


@pytest.fixture(scope="module")
def plan():
    fields = {
        name: {"type": "string", "description": TEXTS[index % len(TEXTS)]}
        for index, name in enumerate(NAMES + TEXTS)
    }
    plain = {name: fields[name] for name in ("list", "str", "date", "models", "l", "名称")}
    plain["many"] = {"type": "array", "items": {"type": "string", "enum": TEXTS}}
    schemas = {name: {"type": "object", "properties": plain} for name in SHAPES}
    refs = {name: {"$ref": f"#/components/schemas/{name}"} for name in SHAPES}
    reply = {"content": {"application/json": {"schema": {"properties": fields | refs}}}}
    choice = {"name": "choice", "in": "query", "required": True, "schema": {"enum": TEXTS}}
    paths = {
        f"/things{index}/{text}": {
            "post": {
                "operationId": text,
                "summary": text,
                "description": text,
                "parameters": [choice],
                "requestBody": {
                    "content": {
                        "application/json": {"schema": {"properties": fields, "required": NAMES}}
                    }
                },
                "responses": {"200": {"description": text, **reply}},
            }
        }
        for index, text in enumerate(TEXTS[:3] + TEXTS[7:9])
    }
    document = spec(paths, components={"schemas": schemas})
    designed = make_tools(document, {"description": " ".join(TEXTS)}).plan
    # The design avoids these names, but acigen.yaml can give them.
    names = zip(
        "list models import str a-b".split(), "models async con runtime v10".split(), strict=True
    )
    tools = [
        replace(tool, name=name, domain=domain)
        for tool, (name, domain) in zip(designed.tools, names, strict=True)
    ]
    return replace(designed, tools=tuple(sorted(tools, key=lambda tool: tool.name)))


def test_values_and_names_survive(plan, imported, recorder):
    package = imported(plan)
    hints = get_type_hints(package.Tools.import_)
    assert sorted(get_args(hints.pop("choice").__value__)) == sorted(TEXTS)
    required = {name: "x" for name, hint in hints.items() if hint is str}
    with package.Tools(base_url=recorder.url, allow="L5") as tools:
        tools.import_(choice=TEXTS[0], **required)
    assert recorder.last.query == [("choice", TEXTS[0])]
    assert sorted(recorder.last.json) == sorted(NAMES)


def test_checkers_accept_it(plan, tmp_path):
    write(tmp_path / "hostile", emit(plan))
    assert style_faults(tmp_path) + type_faults(tmp_path) == ""


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@pytest.mark.parametrize("text", [*TEXTS, "# title", "- item", "12. item", "_a_ [b]: c"])
@pytest.mark.parametrize("escape", [inert, code])
def test_markdown_holds_only_text(text, escape):
    html = rendered(escape(text))
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "code"}
    assert not re.search(r"@\w|#\d", re.sub("<code>.*</code>", "", html))


def test_the_catalogue_has_no_active_text(plan):
    text = emit(plan)["TOOLS.md"]
    assert not re.search(r"<(img|a|details|/details)\b|@someone", rendered(text))
    assert not re.search("[\0\x1b\u202e]|https://|www\\.", text)

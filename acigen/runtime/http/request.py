"""From the values of a step to the request that carries them."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from msgspec import UNSET

from ..media import FORM
from ..plan import Binding, Step, Tool
from ..values.paths import check_segment
from ..values.refusal import Refused
from . import bodies, styles
from .addresses import PLACEHOLDER
from .bodies import Bound
from .faults import invalid
from .routes import Routes, file_paths

DEFAULT_HEADERS = {"Accept": "*/*", "Accept-Encoding": "gzip, deflate", "User-Agent": "acigen"}
MAX_TARGET = 60_000  # characters of a path and its query

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
# A value for one of these would change where a request goes or where it ends.
_FRAMING = frozenset({"host", "content-length", "transfer-encoding", "connection"})


@dataclass(slots=True, repr=False)
class Request:
    """All is escaped already. It holds no credential."""

    path: str = ""
    query: list[str] = field(default_factory=list)  # each "name=value"
    headers: dict[str, str] = field(default_factory=dict)
    cookies: list[str] = field(default_factory=list)
    body: Any = UNSET  # before it was encoded
    content: bytes | None = None

    @property
    def target(self) -> str:
        return f"{self.path}?{'&'.join(self.query)}" if self.query else self.path


def build(tool: Tool, step: Step, bound: Bound, routes: Routes) -> Request:
    request = Request(headers={"Accept": step.accept} if step.accept else {})
    in_path: dict[str, tuple[Binding, Any]] = {}
    in_body: Bound = []
    try:
        for binding, value in bound:
            if binding.location == "body":
                in_body.append((binding, value))
            elif binding.location == "path":
                in_path[binding.wire] = binding, value
            elif value is not None:
                _add_parameter(request, binding, value)
        _set_path(request, tool, step, in_path, routes)
        request.body = bodies.assemble(step, in_body) if in_body or step.body_required else UNSET
        if request.body is not UNSET:
            request.content, request.headers["Content-Type"] = bodies.encode(step, request.body)
    except UnicodeEncodeError:
        raise invalid(
            "", "An argument holds half of a surrogate pair, which is not text."
        ) from None
    if len(request.target) > MAX_TARGET:
        longest = max((pair for pair in bound if pair not in in_body), key=lambda p: len(str(p[1])))
        raise invalid(longest[0].argument, f"The URL would be over {MAX_TARGET:,} characters long.")
    return request


def header_fault(name: str, value: str) -> str:
    if not _HEADER_NAME.fullmatch(name):
        return "is not a valid header name"
    return "holds a line break or a control character" if _CONTROL.search(value) else ""


def _add_parameter(request: Request, binding: Binding, value: Any) -> None:
    if binding.location == "header":
        text = styles.joined(binding, value, str)
        if fault := header_fault(binding.wire, text):
            raise invalid(binding.argument, f"{binding.argument or binding.wire} {fault}.")
        if binding.wire.lower() not in _FRAMING:
            request.headers[binding.wire] = text.encode().decode().strip(" \t")
    elif binding.location == "querystring":
        request.query += _whole_query(binding, value)
    else:
        if binding.under and binding.style == "deepObject":
            for key in reversed((*binding.under[1:], binding.wire)):
                value = {key: value}
            binding = Binding(binding.under[0], binding.location, style="deepObject")
        written = request.cookies if binding.location == "cookie" else request.query
        written += (f"{name}={each}" for name, each in styles.pairs(binding, value))


def _whole_query(binding: Binding, value: Any) -> list[str]:
    if isinstance(value, dict) and not styles.is_json(binding.media_type):
        fields = [
            (Binding(name, "query"), each) for name, each in value.items() if each is not None
        ]
        return [pair for pair in bodies.form(fields).split("&") if pair]
    if styles.essence(binding.media_type) == FORM:
        return [quote(pair, safe="=%+") for pair in styles.text(value).split("&")]
    return [styles.escape(styles.text(styles.as_content(binding, value)))]


def _set_path(
    request: Request,
    tool: Tool,
    step: Step,
    values: dict[str, tuple[Binding, Any]],
    routes: Routes,
) -> None:
    template, _, query = step.path.partition("#")[0].partition("?")
    files = file_paths(tool)

    def fill(match: re.Match[str]) -> str:
        if match[1] not in values:
            raise invalid(match[1], f"{match[1]} is required.")
        binding, value = values[match[1]]
        is_file = binding.argument in files
        may_be_root = is_file and not tool.writes and match.end() >= len(template.rstrip("/"))
        return _segment(binding, value, is_file, may_be_root)

    request.path = PLACEHOLDER.sub(fill, template) if "{" in template else template
    if not request.path.startswith("/"):
        request.path = "/" + request.path  # or it would run on from the host's name
    if query:
        request.query[:0] = PLACEHOLDER.sub(fill, query).split("&")
    if values and (rival := routes.rival(step, request.path, tool)):
        culprit = _culprit(values, rival.path)
        message = f"{culprit} would lead to another endpoint, {step.method} {rival.path}."
        raise invalid(culprit, message, f"For that one, use {rival.tool}." if rival.tool else "")


def _segment(binding: Binding, value: Any, is_file: bool, may_be_root: bool) -> str:
    """The checker has seen the arguments, but not values from replies, nor what a style adds."""
    if may_be_root and value == "":
        return ""
    name = binding.argument or binding.wire
    try:
        check_segment(styles.joined(binding, value, str))
    except Refused as refusal:
        raise invalid(name, f"{name} {refusal.message}", refusal.hint) from None
    if is_file:
        value = styles.text(value).lstrip("/")
    keeps_slashes = is_file or binding.allow_reserved
    return styles.joined(binding, value, quote if keeps_slashes else styles.escape)


def _culprit(values: dict[str, tuple[Binding, Any]], rival: str) -> str:
    def suspect(pair: tuple[Binding, Any]) -> tuple[bool, bool]:
        return "/" in str(pair[1]), str(pair[1]) in rival.split("/")

    binding, _ = max(reversed(values.values()), key=suspect)
    return binding.argument or binding.wire

"""Find the wrapper that a service puts around its replies, such as {code, msg, data}."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, structs

from acigen.runtime.fieldnames import spelled
from acigen.runtime.replies.envelope import Envelope
from acigen.spec.ir import Api, Content, Schema

# Each in order of preference, as `spelled` writes them.
_FLAGS = ("ok", "success", "succeeded", "is_success")
_CODES = (
    "code", "errcode", "err_code", "error_code", "errno", "ret", "retcode", "ret_code",
    "result_code", "status_code", "status", "stat",
)  # fmt: skip
_MESSAGES = (
    "msg", "message", "errmsg", "err_msg", "error_msg", "error_message", "ret_msg", "result_msg",
    "error", "errors",
)  # fmt: skip
_PAYLOADS = ("data", "result", "payload", "response", "body")
# What else a wrapper may hold. Any other field is a sign of a resource.
_TRIMMINGS = re.compile(
    r"meta|link|includ|error|warn|message|page|pagin|cursor|next|prev|total|(?:^|_)count|more|limit|offset"
    r"|size|request|trace|time|version|info|sync|took|^code$|^status$|^success$"
)
_GOOD_WORDS = ("ok", "success", "succeeded", "successful")
_NUMBER = r"(?<![\w.-])(-?[0-9]{1,8})(?![0-9])"
_SUCCESS = r"(?:成功|正常|success|succeed|ok\b)"
_CODE_THEN_WORD = re.compile(
    rf"(?<!非)(?<!non-)(?<!not ){_NUMBER}[\s\"'`:：=,，(（—–-]*(?:时)?"
    rf"(?:表示|代表|为|是|means|indicates|is|for|on|if|when)?\s*(?:请求|操作|调用)?{_SUCCESS}",
    re.IGNORECASE | re.ASCII,
)
_WORD_THEN_CODE = re.compile(
    rf"(?<!不)(?<!un){_SUCCESS}(?:时)?[\s:：=(（]*(?:为|是|返回|is|returns)?\s*{_NUMBER}",
    re.IGNORECASE | re.ASCII,
)


def find_envelope(api: Api) -> Envelope | None:
    """The wrapper that most of a service's JSON replies have, if there is one."""
    replies = list(_successes(api))
    shapes = {content.schema: _envelope_of(content.schema) for content in replies}
    found = [(shape, content) for content in replies if (shape := shapes[content.schema])]
    if not found:
        return None
    [(status, _)] = Counter(shape.status for shape, _ in found).most_common(1)
    found = [(shape, content) for shape, content in found if shape.status == status]
    if len(found) * 2 <= len(replies):
        return None
    message = _usual([shape.message for shape, _ in found])
    data = _usual([shape.data for shape, _ in found])
    success = _success_values(status, [content for _, content in found]) if status else ()
    return Envelope(status, success, message, data)


def inside(schema: Schema, envelope: Envelope | None) -> Schema:
    """The schema of what is left of a reply once it is unwrapped."""
    if envelope is None or not envelope.wraps(dict.fromkeys(schema.properties)):
        return schema
    if envelope.data in schema.properties:
        return schema.properties[envelope.data]
    properties = {name: each for name, each in schema.properties.items() if name != envelope.status}
    required = schema.required - {envelope.status, envelope.message}
    return structs.replace(schema, properties=properties, required=required)


def _successes(api: Api) -> Iterator[Content]:
    """The JSON replies of success whose shape the spec gives."""
    for operation in api.operations:
        statuses = [each for each in operation.responses if each.startswith("2")] or ["default"]
        response = operation.responses.get(statuses[0])
        for media_type, content in response.contents.items() if response else ():
            described = content.schema.properties or content.schema.items
            if described and ("json" in media_type or media_type == "*/*"):
                yield content
                break


def _envelope_of(schema: Schema) -> Envelope | None:
    names = {spelled(name): name for name in schema.properties}
    if "id" in names:
        return None

    def first(choices: tuple[str, ...]) -> str:
        return next((names[each] for each in choices if each in names), "")

    flag, code, message, data = first(_FLAGS), first(_CODES), first(_MESSAGES), first(_PAYLOADS)
    if flag and schema.properties[flag].types in ((), ("boolean",)):
        return Envelope(flag, (), message, data)
    rest = [name for name in names if names[name] not in (code, message, data)]
    only_trimmings = all(_TRIMMINGS.search(name) for name in rest)
    if code and not schema.properties[code].properties:
        names_an_error = spelled(code).startswith(("err", "ret")) and message
        if names_an_error or (only_trimmings and _is_outcome(code, schema, message, data)):
            return Envelope(code, (), message, data)
    if data and only_trimmings and not code:
        return Envelope(data=data)
    return None


def _is_outcome(code: str, schema: Schema, message: str, data: str) -> bool:
    """Whether the field tells how the request went, not what state a job or an order is in."""
    field = schema.properties[code]
    if not spelled(code).startswith("stat") or "string" not in field.types:
        return bool(message or data)
    if field.enum:
        outcomes = {*_GOOD_WORDS, "error", "fail", "failed", "failure"}
        return all(str(each).lower() in outcomes for each in field.enum)
    return bool(data)


def _success_values(status: str, contents: list[Content]) -> tuple[Any, ...]:
    if spelled(status) in _FLAGS:
        return (True,)
    fields = list({content.schema.properties[status]: None for content in contents})
    for field in fields:
        if stated := _stated_success(field):
            return stated
    # The examples of successful replies are evidence only where they all agree.
    shown = [value for field in fields for value in (*field.examples, field.default)]
    for content in contents:
        examples = (*content.examples, *content.schema.examples)
        shown += [each.get(status, UNSET) for each in examples if isinstance(each, dict)]
    values = {str(value): value for value in shown if value is not UNSET}
    if len(values) == 1 and re.fullmatch(r"0+|200|ok|success", next(iter(values)), re.IGNORECASE):
        return tuple(values.values())
    return (0,) if spelled(status).startswith("err") and not values else ()


def _stated_success(field: Schema) -> tuple[Any, ...]:
    good = [
        value
        for value in field.enum
        if not isinstance(value, dict | list)
        and str(field.labels.get(value, value)).lower() in (*_GOOD_WORDS, "成功")
    ]
    if good:
        return tuple(good)
    prose = f"{field.title} {field.description}"[:2000]
    codes = _CODE_THEN_WORD.findall(prose) or _WORD_THEN_CODE.findall(prose)
    return tuple(code if "string" in field.types else int(code) for code in dict.fromkeys(codes))


def _usual(names: list[str]) -> str:
    """The commonest name, unless only a few replies have a field of that name, among others."""
    counts = Counter(filter(None, names)).most_common(1)
    return next((name for name, count in counts if count * 3 >= len(names)), "")

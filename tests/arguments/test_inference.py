"""What is inferred from names and prose, and the look-alikes that get nothing."""

import pytest

from acigen.design import kinds
from acigen.design.fields import Field
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.plan import Binding
from acigen.spec.ir import Operation, Schema, Source

HERE = Source("test")
OPERATION = Operation(HERE, "api", "GET", "/things")


def field(name, description="", type_name="integer", location="query", example=None, **schema):
    value = Schema(HERE, types=(type_name,), **schema)
    return Field(Binding(name, location), value, description, HERE, (example,) if example else ())


def infer(*arguments, **keywords):
    return kinds.infer_rule(field(*arguments, **keywords), OPERATION)


@pytest.mark.parametrize(
    ("name", "description", "kind", "unit"),
    [
        ("timeoutMs", "", "duration", "ms"),
        ("timeout_s", "", "duration", "s"),
        ("timeout", "Request timeout. Milliseconds.", "duration", "ms"),
        ("created_at_ms", "", "epoch", "ms"),
        ("amount", "Amount, cents", "money", "cents"),
        ("DelayInMinutes", "", "duration", "min"),
        ("daysToKeep", "", "duration", "d"),
        ("ttl", "Time to live (seconds). At most 2 days.", "duration", "s"),
        ("wait", "How many hours the command may take.", "duration", "h"),
        ("timeout", "超时时间，单位：毫秒", "duration", "ms"),
        ("wait", "等待时间，单位：分", "duration", "min"),
        ("memory", "Memory limit in MiB.", "size", "MiB"),
        ("size", "文件大小（字节）", "size", "B"),
        ("since", "A Unix timestamp.", "epoch", "s"),
        ("since", "Unix time, such as 1772582400000.", "epoch", "ms"),
        ("until", "Seconds since 1970-01-01.", "epoch", "s"),
        ("start", "开始时间，毫秒时间戳", "epoch", "ms"),
        ("amount", "Amount in cents.", "money", "cents"),
        ("total", "金额，单位：分", "money", "fen"),
    ],
)
def test_units(name, description, kind, unit):
    rule = infer(name, description)
    assert (rule.kind, rule.unit) == (kind, unit)


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("timeout", "How long to wait."),
        ("timeout_ms", "Timeout in seconds."),
        ("min", "The least value."),
        ("minutes", "Minutes of hour of day."),
        ("rate", "Bandwidth in bytes per second."),
        ("size", "Number of results."),
        ("start_time", "Start time in milliseconds."),
        ("expires_at", "Expiry, in seconds."),
        ("n_epochs", "The number of epochs to train for."),
        ("ts", "时间戳"),
        ("limit", "0 = unlimited, 1 = one only"),
        ("depth", "0: top only, -1: all, `n` (any positive number): n levels"),
        ("progress", "Percentage in cents."),
    ],
)
def test_numbers_that_stay_plain(name, description):
    assert infer(name, description) is None


@pytest.mark.parametrize(
    ("name", "description", "values"),
    [
        ("order", "Order by ASC or DESC order.", "ASC DESC"),
        ("mode", "Can be 'full', 'ids', or 'count'. Defaults to 'full'.", "full ids count"),
        ("op", "Allowed values: or, and", "or and"),
        ("tax", "Possible values are (EX --- Without tax, INC --- With tax).", "EX INC"),
        ("type", "Valid values:<ul><li>C = Card</li><li>B = Bank</li></ul>", "C B"),
        ("period", "Period to get day|week|month", "day week month"),
        ("sort", "排序方式，可选值：asc、desc", "asc desc"),
        ("type", "类型：PAID-已支付，UNPAID-未支付", "PAID UNPAID"),
    ],
)
def test_closed_lists(name, description, values):
    assert infer(name, description, "string").values == tuple(values.split())


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("type", "The type, such as `cash` or `card`."),
        ("type", "Type (SELL, SWEEP, etc.)"),
        ("type", "渠道，例如：app或web"),
        ("type", "Comma-separated. Valid values: a, b, c."),
        ("type", "One of `a` or `b`. You can also name your own."),
        ("type", "One of `a` or `b`. Defaults to `c`."),
        ("position", "One of `first`, `last` or `after:<id>`."),
        ("head", "In the format of `user:branch` or `team:branch`."),
        ("org", "Specify either `org_id` or `org`."),
        ("user", "Can be name or id."),
        ("note", "Only used if the state is `open` or `held`."),
        ("file", "The file's `purpose` must be one of: `logo`, `icon`."),
        ("color", "In 3-digit or 6-digit form."),
        ("ttl", 'A duration in seconds, ending with "s".'),
        ("seen_range", "Days as YYYYMMDD, min-max."),
        ("start", "YYYY-MM-DD or YYYY-MM-DDTHH:mm."),
    ],
)
def test_strings_that_stay_open(name, description):
    assert infer(name, description, "string") is None


@pytest.mark.parametrize(
    "description",
    [
        "0-待支付 1-已支付",
        "状态（0待支付 1已支付）",
        "状态：0：待支付；1：已支付，默认0",
        "0 = 待支付, 1 = 已支付",
        "待支付(0)，已支付(1)",
    ],
)
def test_codes_get_labels(description):
    assert infer("status", description).labels == {"待支付": 0, "已支付": 1}


@pytest.mark.parametrize(
    ("description", "schema", "pattern", "zone"),
    [
        ("", {"format": "date-time"}, "", ""),
        ("A timestamp in ISO 8601 format: `YYYY-MM-DDTHH:MM:SSZ`.", {}, "rfc3339", ""),
        ("In yyyy-mm-dd format.", {"example": "2026-03-04T00:00:00.000Z"}, "date", ""),
        (
            "",
            {"format": "date-time", "limits": {"pattern": r"^[\d-]+ [\d:]+$"}},
            "YYYY-MM-DD HH:mm:ss",
            "",
        ),
        ("格式：yyyy-MM-dd HH:mm:ss", {}, "YYYY-MM-DD HH:mm:ss", ""),
        ("YYYY-MM-DD HH:MM, in UTC.", {"format": "date-time"}, "YYYY-MM-DD HH:mm", "UTC"),
    ],
)
def test_time_formats(description, schema, pattern, zone):
    rule = infer("since", description, "string", **schema)
    assert (rule.kind, rule.format, rule.zone) == ("datetime", pattern, zone)


def test_file_paths_need_clear_evidence():
    assert infer("path", "Path of the file.", "string", "path").kind == "path"
    assert infer("path", "The group's path.", "string", "path") is None
    assert infer("path", "Path of the file.", "string", "query") is None


def test_either_or_in_prose():
    def rules(description):
        fields = [field("email", description, "string"), field("phone", "", "string")]
        return kinds.either_or(fields, OPERATION), kinds.at_least_one(fields, OPERATION)

    both = ("email", "phone")
    assert rules("Give exactly one of `email` or `phone`.") == ((both,), ())
    assert rules("Use this or phone, but not both.") == ((("", *both),), ())
    assert rules("Either email or phone is required.") == ((), (both,))
    assert rules("Either email, phone or a token is required.") == ((), ())
    assert rules("If type is 1, either email or phone is required.") == ((), ())


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        (Rule("duration", "ms"), "timeout_ms", "timeout"),
        (Rule("duration", "d"), "days", "days"),
        (Rule("size", "B"), "max_bytes", "max_size"),
        (Rule("money", "cents"), "amount", "amount_cents"),
        (Rule("money", "cents"), "price_cents", "price_cents"),
    ],
)
def test_names(rule, before, after):
    assert kinds.argument_name(before, rule) == after


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        (
            Rule("duration", "ms"),
            "Number of milliseconds to wait. Max 5000.",
            "Time to wait. Max 5s.",
        ),
        (Rule("duration", "s"), "有效期（秒）", "有效期。"),
        (Rule("epoch", "s"), "Start, as a Unix timestamp in seconds.", "Start."),
        (Rule("datetime"), "Last change. This is a timestamp in ISO 8601 format.", "Last change."),
    ],
)
def test_descriptions_lose_the_wires_form(rule, before, after):
    assert kinds.argument_description(before, rule) == after


def test_lint_is_told_of_a_number_with_no_unit():
    assert kinds.looks_unitless(field("timeout"))
    assert not kinds.looks_unitless(field("timeout", "In seconds."))
    assert not kinds.looks_unitless(field("count"))

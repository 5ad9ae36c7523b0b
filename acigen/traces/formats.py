"""Reads the calls in a HAR file, OpenTelemetry JSON or acigen's audit log."""

import base64
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from acigen.spec.documents import read_text
from acigen.spec.ir import InputError, Operation, Source
from acigen.spec.json_text import json_values
from acigen.spec.parameters import letters
from acigen.spec.raw import Raw, as_list, as_mapping, as_text, as_texts, unusable
from acigen.traces.counting import Call
from acigen.traces.routes import Routes, Values

_SESSION_ATTRIBUTES = ("session.id", "mcp.session.id", "gen_ai.conversation.id")


def read_calls(file: str, routes: Routes) -> list[Call]:
    """The successful calls of known operations."""
    calls: list[Call] = []
    spans: list[Raw] = []
    text = read_text(file)
    if re.match(r"\s*[\w#<]", text):
        raise _not_a_trace(file, 1)
    for value, line in json_values(text, file):
        for record in map(as_mapping, as_list(value)):
            if "entries" in as_mapping(record.get("log")):
                calls += _har_calls(_records(record["log"], "entries"), file, routes)
            elif record.keys() & {"resourceSpans", "resource_spans", "batches"}:
                spans += _otlp_spans(record)
            elif "attributes" in record and record.keys() & {"context", "traceId", "trace_id"}:
                spans.append(record)
            elif "tool" in record:
                calls += _audit_calls(record, file, routes)
            elif not record.keys() & {"resourceMetrics", "resourceLogs"}:
                raise _not_a_trace(file, line)
    return calls + _span_calls(spans, file, routes)


def _not_a_trace(file: str, line: int) -> InputError:
    message = "this is not a HAR file, OpenTelemetry JSON or acigen's audit log"
    hint = "export HAR from the browser or proxy, or OTLP JSON from the collector"
    return unusable("not-a-trace", Source(file), message, hint, line)


def _records(raw: Raw, *keys: str) -> list[Raw]:
    return [each for key in keys for each in as_list(raw.get(key)) if isinstance(each, dict)]


def _first(raw: Raw, *keys: str) -> str:
    return next(filter(None, (as_text(raw.get(key)) for key in keys)), "")


def _har_calls(entries: list[Raw], file: str, routes: Routes) -> Iterator[Call]:
    for entry in entries:
        request, response = as_mapping(entry.get("request")), as_mapping(entry.get("response"))
        match = routes.match(_first(request, "method"), _first(request, "url"))
        if match and not _failed(_first(response, "status")):
            operation, values = match
            body = _content(as_mapping(request.get("postData")))
            yield Call(
                session=f"{file} {_first(entry, 'pageref')}",
                time=_seconds(_first(entry, "startedDateTime"), file),
                operation=operation,
                values=_scalars(as_mapping(body)) | values,
                reply=_content(as_mapping(response.get("content"))),
            )


def _content(raw: Raw) -> Any:
    """A recorded JSON body. Recorders cut and omit bodies, so one that does not parse is none."""
    text = _first(raw, "text")
    try:
        return json.loads(base64.b64decode(text) if raw.get("encoding") == "base64" else text)
    except ValueError, RecursionError:
        return None


def _otlp_spans(record: Raw) -> Iterator[Raw]:
    for batch in _records(record, "resourceSpans", "resource_spans", "batches"):
        for scope in _records(batch, "scopeSpans", "scope_spans", "instrumentationLibrarySpans"):
            for span in _records(scope, "spans"):
                yield span | {"resource": batch.get("resource")}


def _attributes(raw: Any) -> Raw:
    """OTLP lists typed values, where the SDKs' console exporters write a mapping."""
    raw = as_mapping(raw)
    if isinstance(raw.get("attributes"), dict):
        return dict(raw["attributes"])
    return {
        _first(each, "key"): next(iter(as_mapping(each.get("value")).values()), None)
        for each in _records(raw, "attributes")
    }


def _span_calls(spans: list[Raw], file: str, routes: Routes) -> list[Call]:
    parents: dict[str, str] = {}
    calls: dict[str, Call] = {}
    for index, span in enumerate(spans):
        ids = as_mapping(span.get("context")) | span
        trace = _first(ids, "traceId", "trace_id")
        own = f"{trace} {_first(ids, 'spanId', 'span_id') or index}"
        parents[own] = f"{trace} {_first(ids, 'parentSpanId', 'parent_span_id', 'parent_id')}"
        if call := _span_call(span, trace, file, routes):
            calls[own] = call
    # A span below a call is the server's view of it, or the service's own work: not the caller's.
    below_call: dict[str, bool] = dict.fromkeys(calls, True)
    for own in calls:
        above, passed = parents[own], []
        while above in parents and above not in below_call:
            below_call[above] = False
            passed.append(above)
            above = parents[above]
        below_call.update(dict.fromkeys(passed, below_call.get(above, False)))
    return [call for own, call in calls.items() if not below_call.get(parents[own])]


def _span_call(span: Raw, trace: str, file: str, routes: Routes) -> Call | None:
    found = _attributes(span.get("resource")) | _attributes(span)
    url = _first(found, "url.full", "http.url")
    if not url:
        host = _first(found, "server.address", "http.host", "net.peer.name")
        path = _first(found, "http.target", "url.path", "url.template", "http.route")
        query = _first(found, "url.query")
        url = path and f"//{host}/{path.lstrip('/')}" + (f"?{query}" if query else "")
    method = _first(found, "http.request.method", "http.method")
    match = url and routes.match(method, url, _first(found, "peer.service", "service.name"))
    if not match or _failed(_first(found, "http.response.status_code", "http.status_code")):
        return None
    start = _first(span, "startTimeUnixNano", "start_time_unix_nano", "start_time")
    return Call(_first(found, *_SESSION_ATTRIBUTES) or trace, _seconds(start, file), *match)


def _audit_calls(record: Raw, file: str, routes: Routes) -> Iterator[Call]:
    if record.get("ok") is False or record.get("preview"):
        return
    written = as_mapping(record.get("arguments"))
    arguments = _scalars(as_mapping(written.get("options")) | written)
    session = f"{_first(record, 'caller')} {_first(record, 'session') or file}"
    for name in as_texts(record.get("operations")):
        if operation := routes.by_name.get(name):
            time = _seconds(_first(record, "time"), file)
            yield Call(session, time, operation, _by_wire_name(arguments, operation))


def _by_wire_name(arguments: Values, operation: Operation) -> Values:
    """The audit log has a tool's names: `order_id` where the wire has `orderId` or `id`."""
    left = {letters(name): value for name, value in arguments.items()}
    names = [each.name for each in operation.parameters]
    values = {name: left.pop(letters(name)) for name in names if letters(name) in left}
    for name in names:
        longer = [each for each in left if each.endswith(letters(name))]
        if name not in values and len(longer) == 1:
            values[name] = left.pop(longer[0])
    return values


def _scalars(raw: Raw) -> Values:
    return {key: text for key, value in raw.items() if (text := as_text(value))}


def _failed(status: str) -> bool:
    return status == "0" or status.startswith(("4", "5"))


def _seconds(text: str, file: str) -> float:
    """An ISO 8601 time, or a count of seconds or smaller units. Without one, file order counts."""
    if re.fullmatch(r"\d{1,20}(\.\d+)?(e\+?\d\d?)?", text):
        seconds = float(text)
        while seconds > 1e11:
            seconds /= 1000
        return seconds
    if not text:
        return 0
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        message = f"the time {text[:40]!r} is not in ISO 8601"
        hint = "write times as 2031-05-09T14:30:00Z"
        raise unusable("not-a-trace", Source(file), message, hint) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

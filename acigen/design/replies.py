"""What an operation answers with on success."""

from msgspec import Struct

from acigen.design.envelopes import inside
from acigen.runtime.http.styles import is_json
from acigen.runtime.replies.envelope import Envelope
from acigen.spec.ir import Operation, Response, Schema

# Other renderings of the same JSON, or hints that say nothing: no view worth choosing.
_SAME_DATA = ("*", "xml", "yaml", "plain", "octet-stream", "javascript", "form-urlencoded")


class Answer(Struct, frozen=True):
    schema: Schema | None = None  # out of its envelope
    media_type: str = ""
    views: tuple[tuple[str, str], ...] = ()  # the other forms on offer: name and media type


def success_of(operation: Operation) -> Response | None:
    responses = operation.responses
    good = [responses[code] for code in sorted(responses) if code.startswith("2")]
    return next(
        (each for each in good if each.contents), good[0] if good else responses.get("default")
    )


def answer_of(operation: Operation, envelope: Envelope | None) -> Answer:
    response = success_of(operation)
    if response is None or not response.contents:
        return Answer()
    first, *others = sorted(response.contents, key=lambda each: _preference(each, response))
    views = {
        view_name(each): each
        for each in reversed(others)
        if "/" in each and not is_json(each) and not view_name(each).endswith(_SAME_DATA)
        # A spec that promises the same object as HTML only lists what its server can produce.
        if view_name(each) != "html"
        or response.contents[each].schema.types != response.contents[first].schema.types
    }
    views.pop(view_name(first), None)
    schema = inside(response.contents[first].schema, envelope)
    return Answer(schema, "" if "*" in first else first, tuple(sorted(views.items())))


def _preference(media_type: str, response: Response) -> tuple[bool, bool, bool, str]:
    """JSON first. A wildcard stands for JSON only where its schema has a structure."""
    schema = response.contents[media_type].schema
    is_vague = "*" in media_type and not (schema.properties or schema.items)
    return media_type != "application/json", not is_json(media_type), is_vague, media_type


def view_name(media_type: str) -> str:
    """`diff` for application/vnd.acme.v3.diff, `csv` for text/csv."""
    if not media_type or is_json(media_type):
        return "json"
    subtype = media_type.partition(";")[0].strip().rpartition("/")[2]
    return subtype.rpartition(".")[2].partition("+")[0].removeprefix("x-").lower()

"""From the replies of a call that succeeded to its Result."""

from typing import Any

from .. import drivers, shaping
from ..builtins import keep_handles
from ..effects import Flow, Invoke
from ..outcome import Part
from ..redaction import Redactor
from ..result import Binary, Result, ToolError
from ..state import StoreError
from .context import Job
from .reports import log, redacted


def present(job: Job, parts: list[Part]) -> Flow[Result[Any]]:
    request, gateway = job.request, job.gateway
    failed = {part.step.part: redacted(request, part.error) for part in parts if part.error}
    if failed and request.program:
        raise ToolError(next(iter(failed.values())))
    # The reply to a write tends to repeat its arguments, the secret ones too.
    redactor = request.redactor if job.tool.writes or failed else gateway.redactor(job.tool)
    data = shaping.data_of(parts, job.tool)
    result: Result[Any]
    if request.program and not job.checked.idempotency_key and not gateway.session:
        # A program seldom reads the text, so it is made only on demand.
        def later() -> str:
            return drivers.run(_text(job, parts, data, redactor), gateway.connection)[0]

        result = Result(later, data, redact=redactor.value)
    else:
        text, images = yield from _text(job, parts, data, redactor)
        result = Result(text, data, images=images, redact=redactor.value)
    pages = {part.step.part: part.page for part in parts if part.page}
    # A facet's page stands in for the main one, so that `page.more` never hides a cut.
    result.page = next((page for page in pages.values() if page.more), pages.get(""))
    result.facet_pages = {name: page for name, page in pages.items() if name}
    result.beside = parts[0].verdict | _beside(parts[0])
    result.beside |= {part.step.part: rest for part in parts[1:] if (rest := _beside(part))}
    result.failed = failed
    return result


def _beside(part: Part) -> dict[str, Any]:
    return part.page.extra if part.page else part.beside


def _text(
    job: Job, parts: list[Part], data: Any, redactor: Redactor
) -> Flow[tuple[str, list[Binary]]]:
    gateway = job.gateway
    summary = None
    if gateway.summariser:
        summary = yield Invoke(gateway.summariser, (job.tool.name, redactor.value(data)))
    rendered = shaping.render(
        parts,
        tool=job.tool,
        plan=gateway.plan,
        checked=job.checked,
        settings=gateway.settings,
        redactor=redactor,
        summary=summary,
        usable=gateway.catalogue.tools,
    )
    if rendered.stored:
        try:
            yield Invoke(keep_handles, (gateway.store, rendered.stored))
        except StoreError as error:
            log().error("The rest of a cut result could not be stored: %s", error)
            note = "The rest could not be kept, so read_range will fail: ask for less instead."
            return f"{rendered.text}\n{note}", rendered.images
    return rendered.text, rendered.images

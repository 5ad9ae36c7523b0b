"""Ask the client's user before a write that is above `allow`."""

import secrets
from typing import TYPE_CHECKING, Any

from anyio import to_thread
from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp.types import CallToolRequestParams, ElicitResult
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from ..result import Error, ToolError
from ..state import StoreError

if TYPE_CHECKING:
    from .. import Approval, Toolset

_KEY = "approval"
_FORM = {"type": "object", "properties": {}}  # accepting is the answer
_SECONDS_TO_ANSWER = 600


class InputRequired(Exception):
    """Ends this round of a call. The client repeats the call with the user's answer."""

    def __init__(self, question: str, ticket: str) -> None:
        form = {"mode": "form", "message": question, "requestedSchema": _FORM}
        self.result = {
            "resultType": "input_required",
            "inputRequests": {_KEY: {"method": "elicitation/create", "params": form}},
            "requestState": ticket,
        }


def can_ask(context: ServerRequestContext[Any]) -> bool:
    capabilities = context.session.client_capabilities
    elicitation = capabilities.elicitation if capabilities else None
    # An empty capability means forms.
    return elicitation is not None and (elicitation.form is not None or elicitation.url is None)


async def ask(
    toolset: Toolset,
    context: ServerRequestContext[Any],
    params: CallToolRequestParams,
    request: Approval,
) -> bool:
    """The approver of one call. Raises InputRequired where the answer comes in a later round."""
    if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
        try:
            return await to_thread.run_sync(_redeem, toolset, params, request)
        except StoreError as error:
            message = f"Nothing was done: the approval could not be recorded. {error}"
            raise ToolError(Error("unavailable", message, retryable=True)) from error
    try:
        answer = await context.session.elicit_form(_question(request), _FORM, context.request_id)
    except MCPError:  # the client could not ask
        return False
    return answer.action == "accept"


def _redeem(toolset: Toolset, params: CallToolRequestParams, request: Approval) -> bool:
    """A ticket is a random name in the caller's store, for one question about one exact call.

    So it cannot be forged or moved to other arguments, and replicas need no key to share it.
    """
    store, question = toolset.store, _question(request)
    answer = (params.input_responses or {}).get(_KEY)
    if params.request_state and isinstance(answer, ElicitResult):
        # The client's text goes last, so that it cannot spell the name of another record.
        name = f"{request.digest}:{params.request_state}"
        if store.get(f"asked:{name}") is not None:
            if store.claim(f"answered:{name}", b"1", _SECONDS_TO_ANSWER):
                return answer.action == "accept"
            question = f"You answered this once before, so it may have run already.\n{question}"
    ticket = secrets.token_urlsafe(24)
    store.put(f"asked:{request.digest}:{ticket}", b"1", _SECONDS_TO_ANSWER)
    raise InputRequired(question, ticket)


def _question(request: Approval) -> str:
    return f"{request.text}\nSend it?"

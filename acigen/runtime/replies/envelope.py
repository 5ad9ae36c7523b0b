"""The wrapper that a service puts around every reply."""

from collections.abc import Container
from typing import Any

from ..fieldnames import spelled
from ..record import Record

FLAGS = ("ok", "success", "succeeded", "isSuccess", "is_success", "Success")
_EXPLANATIONS = frozenset(("error", "errors", "message", "msg", "errorMessage", "error_message"))
_COMPLAINTS = frozenset(("error", "errors"))
# All that a report of a failure holds, as `spelled` writes it.
_OF_A_FAILURE = frozenset(
    "code error error_code error_description error_message error_type errors message msg "
    "request_id status status_code timestamp trace_id".split()
)


class Envelope(Record, frozen=True):
    status: str = ""  # the field that tells success from failure
    success: tuple[Any, ...] = ()  # its values on success; empty if unknown
    message: str = ""
    data: str = ""  # "" if the payload lies beside the status

    def wraps(self, body: dict[str, Any]) -> bool:
        """Whether this reply is wrapped. Some of a service's are bare resources."""
        if not self.status:
            return bool(self.data) and self.data in body and "id" not in body
        if self.status not in body:
            return False
        if isinstance(body[self.status], bool) or not self.data or self.data in body:
            return True
        return "id" not in body and (self.message in body or len(body) == 1)

    def failed(self, body: dict[str, Any]) -> bool:
        if not self.status:
            return not body[self.data] and bool(body.get("errors") or body.get("error"))
        status = body[self.status]
        if not self.success:
            return status is False and self.status in FLAGS
        # Backends write the same code as 0 in one place and "0" in another.
        return str(status).lower() not in [str(each).lower() for each in self.success]


def admits_failure(body: dict[str, Any], declared: Container[str]) -> bool:
    """Whether a reply says that it failed. `declared` holds the fields of a successful one."""
    if "id" in body:
        return False
    if any(body.get(flag) is False for flag in FLAGS):
        return not _EXPLANATIONS.isdisjoint(body)
    filled = {name for name, value in body.items() if value}
    if not _OF_A_FAILURE.issuperset(map(spelled, filled)):
        return False
    if body.get("status") == "error":
        return "status" not in declared
    if isinstance(body.get("status"), str):  # such as the state of a job
        return False
    return any(_complains(body[name]) for name in filled & _COMPLAINTS if name not in declared)


def _complains(error: Any) -> bool:
    """A number may be a count, a margin, or a code that means success."""
    if isinstance(error, str):
        return not error.isdigit() and error.lower() not in ("ok", "none", "success")
    return error is True or isinstance(error, dict | list)

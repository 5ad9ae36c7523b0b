"""W3C trace context: each call continues a trace or starts one."""

import os
import re

_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-([0-9a-f]{2})(?:-.*)?"
)


def start_span(parent: str | None) -> tuple[str, str]:
    """The trace id, and the `traceparent` to send. A malformed parent is ignored."""
    match = _TRACEPARENT.fullmatch(parent.strip()) if isinstance(parent, str) else None
    trace_id, flags = match.groups() if match else (os.urandom(16).hex(), "01")
    return trace_id, f"00-{trace_id}-{os.urandom(8).hex()}-{flags}"

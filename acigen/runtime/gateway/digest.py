"""A short name for a call, the same for the same tool and arguments."""

import hashlib
import json
from typing import Any

from .context import Job


def digest_of(job: Job) -> str:
    """A time such as "in 2h" counts as written, so that a repeat is the same call."""
    checked = job.checked
    return digest(job.tool.name, checked.given, checked.idempotency_key)


def digest(*values: Any) -> str:
    text = json.dumps(values, sort_keys=True, default=repr)
    return hashlib.sha256(text.encode()).hexdigest()

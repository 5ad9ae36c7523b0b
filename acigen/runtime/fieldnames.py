"""What the name of a field in a reply says about it."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_a-zA-Z0-9]+")
_ID = re.compile(
    r"(?:^|_)(?:ids?|uuid|guid|gid|sid|uid|arn|sha|sha_1|sha_256|hash|digest|slug|no|sn|sku|number)$"
)


@lru_cache(maxsize=8192)
def spelled(name: str) -> str:
    """One spelling for `createdAt`, `Created-At` and `created_at`: the last."""
    return "_".join(_WORD.findall(name[-200:])).lower()


def is_id(name: str) -> bool:
    return _ID.search(spelled(name)) is not None

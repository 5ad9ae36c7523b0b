"""What the name of a field in a reply says about it."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_a-zA-Z0-9]+")
_ID = re.compile(
    r"(?:^|_)(?:ids?|uuid|guid|gid|sid|uid|arn|sha|sha_1|sha_256|hash|digest|slug|no|sn|sku|number)$"
)
_TIME_NAME = re.compile(
    r"(?:^|_)(?:at|on|time|timestamp|datetime|ts|t|date|epoch|created|updated|modified|deleted|edited"
    r"|expires|expiry|expiration|exp|iat|start|end|since|until|reset|deadline|[cma]time|seen|login"
    r"|anchor|gmt_[a-z]+)(?:_(?:ms|millis|s|sec|secs|seconds|us|ns|utc|unix))?$|时间$"
)


@lru_cache(maxsize=8192)
def spelled(name: str) -> str:
    """One spelling for `createdAt`, `Created-At` and `created_at`: the last."""
    return "_".join(_WORD.findall(name[-200:])).lower()


def is_id(name: str) -> bool:
    return _ID.search(spelled(name)) is not None


@lru_cache(maxsize=8192)
def names_a_time(name: str) -> bool:
    return _TIME_NAME.search(spelled(name)) is not None

"""Which fields say what an object is, and which say nothing."""

import re
from functools import lru_cache
from typing import Any

from ..fieldnames import is_id, spelled
from .cells import cell, clip
from .view import View

# Each in order of preference, as `spelled` writes them.
IDS = ("id", "gid", "uuid", "uid", "sha", "key", "sid", "code", "slug", "ts")
TITLES = (
    "title", "login", "username", "full_name", "name", "display_name", "subject", "filename",
    "path", "label", "nickname", "email",
)  # fmt: skip
_LINK = re.compile(
    r"(?:^|_)(?:urls?|hrefs?|uris?|links?|self|permalink|avatar|images?|icons?|thumb_[0-9]+|image_[0-9]+)$"
)
FOR_PEOPLE = frozenset(
    ("html_url", "web_url", "permalink", "permalink_url", "browser_download_url")
)
_LOGINS = frozenset(("login", "username"))
_PEOPLE = frozenset(("assignee", "author", "created_by", "creator", "owner"))
_PLUMBING = frozenset(("node_id", "etag", "gravatar_id", "__typename", "resultType"))


@lru_cache(maxsize=8192)
def _names_a_link(name: str) -> bool:
    return _LINK.search(spelled(name)) is not None


def is_link(name: str, value: Any) -> bool:
    if not _names_a_link(name):
        return False
    if isinstance(value, str):
        return value.startswith(("/", "git@", "git:")) or "://" in value[:12]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(is_link(name, each) for each in inner)


def noisy_links(item: dict[str, Any], view: View) -> set[str]:
    """A link or two may be the very content, as of a webhook. Many are the API's own plumbing."""
    links = {name for name, value in item.items() if _names_a_link(name) and is_link(name, value)}
    if not links or view.keeps_links or len(links) > max(2, len(item) * 0.8):
        return set()
    noisy = {name for name in links - FOR_PEOPLE if len(links) > 2 or _leads_back(name, item, view)}
    view.origins.update(_origin(item[name]) for name in noisy & {"url", "self", "href"})
    return noisy


def _origin(link: Any) -> str:
    return "/".join(str(link)[:200].split("/", 3)[:3])


def _leads_back(name: str, item: dict[str, Any], view: View) -> bool:
    link = item[name]
    if not isinstance(link, str):
        return "link" in name.lower()
    if name in ("self", "avatar_url") or _origin(link) in view.origins:
        return True
    own = (item.get(key) for key in ("id", "key", "number", "sha", "name"))
    return any(each and link.endswith(f"/{each}") for each in own)


def is_plumbing(name: str, item: dict[str, Any], view: View) -> bool:
    return name in _PLUMBING and name not in view.wanted and len(item) > 1


def first_of(item: dict[str, Any], choices: tuple[str, ...]) -> str:
    """The field that has the first of these names and holds a name or number."""
    for name in _present(tuple(item)[:200], choices):
        if item[name] != "" and type(item[name]) in (str, int):
            return name
    return ""


@lru_cache(maxsize=2048)
def _present(names: tuple[str, ...], choices: tuple[str, ...]) -> tuple[str, ...]:
    found = {spelled(name): name for name in reversed(names)}
    return tuple(found[choice] for choice in choices if choice in found)


def key_of(item: dict[str, Any]) -> str:
    """The field that holds an item's own id. With no `id`, it is the first such as `payment_id`."""
    named = (name for name, value in item.items() if is_id(name) and type(value) in (str, int))
    return first_of(item, IDS) or next(named, "")


def is_identified(item: dict[str, Any]) -> bool:
    return bool(first_of(item, IDS) or first_of(item, TITLES))


def needs_id(name: str, item: dict[str, Any], view: View) -> bool:
    """Whether some tool takes the id of the object in this field, and would not take its name."""
    if not _LOGINS.isdisjoint(item) and not _LOGINS.isdisjoint(view.wanted):
        return False
    word = spelled(name)
    kinds = word, word.removesuffix("s"), "user" if word in _PEOPLE else word
    return any(f"{kind}_{key}" in view.wanted for kind in kinds for key in ("id", "gid", "uuid"))


def reference(item: dict[str, Any], view: View, *, with_id: bool) -> str:
    """An object by its name, its id or both."""
    title, key = first_of(item, TITLES), first_of(item, IDS)
    if not title:
        return cell(key, item[key], view)
    name = cell(title, clip(str(item[title]), 80), view)
    if not with_id or not key or item[key] == item[title]:
        return name
    key = "number" if "number" in item and "number" in view.wanted else key
    return f"{name} ({key} {cell(key, item[key], view)})"

"""How much each column says about the items of a list."""

from ..fieldnames import is_id, names_a_time, spelled
from ..patterns import lazy
from .column import Column, Rank
from .identity import FOR_PEOPLE, IDS, TITLES, first_of, is_link, key_of, needs_id
from .moments import moment_of
from .view import View

_STATE = lazy(r"(?:^|_)(?:status|state|level|severity|conclusion|result)$")
TEXTS = frozenset(("message", "msg", "text", "summary", "body", "content", "description", "note"))
_NOT_THE_SUBJECT = frozenset(("path", "filename", "username", "nickname", "email"))  # of a text
_SPEAKERS = frozenset(("user", "author", "sender", "from", "service", "host"))
_MONEY = lazy(r"(?:^|_)(?:amount|price|total|balance|cents|currency|quantity|qty|value)$")
_TELLING = lazy(
    r"(?:is_)?(?:type|kind|archived|user|author|owner|creator|actor|assignees?|labels|tags|artists|customer|service"
    r"|host|priority|private|draft|merged|completed|done|active|enabled|version|email|role"
    r"|(?:\w+_)?(?:reason|error))$"
)
_NAMES_ITSELF = frozenset(
    (*IDS, "number", "index", "name", "path", "login", "username", "ref", "ts")
)


def rank(columns: list[Column], view: View) -> None:
    if not columns:
        return
    # An item that wraps another, as a playlist entry does its track, takes its identity from it.
    names = (*IDS, *TITLES)
    named = [each for each in columns if spelled(each.path[-1]) in names or is_id(each.path[-1])]
    home = min((each.path[:-1] for each in named), key=len, default=())
    own = {each.path[-1]: each.example for each in columns if each.path[:-1] == home}
    title, key = first_of(own, TITLES), key_of(own)
    texts = [
        each
        for each in columns
        if spelled(each.path[-1]) in TEXTS and isinstance(each.example, str)
    ]
    times = [each for each in columns if is_time(each)]
    for column in columns:
        is_own = column.path[:-1] == home
        column.rank = _rank_of(column, is_own or len(column.path) == 1, view)
        if is_own and column.path[-1] in (key, title):
            column.rank = min(column.rank, Rank.ID if column.path[-1] == key else Rank.TITLE)
    is_named = bool(title) and not (texts and spelled(title) in _NOT_THE_SUBJECT)
    _rank_texts(texts, is_named)
    _rank_times(times, is_named, view)
    if texts and not is_named:  # a message means little without who said it
        for column in columns:
            if column.name in _SPEAKERS:
                column.rank = min(column.rank, Rank.STATE)


def _rank_texts(texts: list[Column], is_named: bool) -> None:
    """The first text stands in for a missing name. Beside a name, a long body is for `fields`."""
    for column in texts:
        column.rank, column.width = Rank.MINOR, 80
    if texts and not is_named:
        texts[0].rank, texts[0].width = Rank.TITLE, 160
    elif texts and texts[0].path[-1] not in ("body", "content"):
        texts[0].rank = Rank.TELLING


def _rank_times(times: list[Column], is_named: bool, view: View) -> None:
    """One time is enough: the one that the call asked about, or else that of creation."""
    for column in times:
        column.rank = Rank.MINOR
    asked = [each for each in times if spelled(each.path[-1]).startswith(view.asked)]
    created = [each for each in times if "creat" in each.name.lower()]
    usual = [each for each in times if None not in each.values]
    for column in (asked or created or usual)[:1]:
        column.rank = Rank.TELLING if is_named and not asked else Rank.STATE


def is_time(column: Column) -> bool:
    example = column.example
    return (isinstance(example, str) or names_a_time(column.path[-1])) and bool(moment_of(example))


def _rank_of(column: Column, is_own: bool, view: View) -> Rank:
    name, example = spelled(column.path[-1]), column.example
    is_scalar = type(example) in (str, int)
    if is_link(column.path[-1], example):
        # Links that are not noise: a page for people, or the content, as a webhook's target is.
        return Rank.LINK if name in FOR_PEOPLE else Rank.PLAIN
    if is_own and is_scalar and name in ("number", "iid", "path"):
        return Rank.ID  # whatever the tools that take it call it
    if is_own and is_scalar and name in view.wanted and (name in _NAMES_ITSELF or is_id(name)):
        return Rank.ID
    if is_own and isinstance(example, dict) and needs_id(name, example, view):
        return Rank.STATE
    if is_own and is_scalar and _STATE.search(name):
        return Rank.STATE
    if is_own and not isinstance(example, dict | list) and _MONEY.search(name):
        return Rank.STATE if "_" not in name or name.endswith("cents") else Rank.PLAIN
    if name in view.asked or f"{name}_id" in view.wanted or (is_own and _TELLING.match(name)):
        return Rank.TELLING
    if is_own and is_scalar and _is_taken_elsewhere(name, view):
        return Rank.TELLING
    if not is_own and len(column.path) == 2 and name in ("id", "sha"):
        return Rank.TELLING
    if not is_own:
        return Rank.PLAIN if name in TITLES and len(column.path) < 3 else Rank.MINOR
    return Rank.MINOR if is_id(name) or not any(column.values) else Rank.PLAIN


def _is_taken_elsewhere(name: str, view: View) -> bool:
    """Such as `tag_name` or `head_branch`, where some tool takes a `tag` or a `branch`."""
    word = name.removesuffix("_name").rpartition("_")[2]
    return name.count("_") == 1 and word in view.wanted and word not in ("id", "type")

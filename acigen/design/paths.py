"""What a path says that its operation does, and to what."""

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.path_actions import action_at
from acigen.design.phrases import BULK, LINKS, Phrase, speaks_of_many
from acigen.design.routes import CALLER, KEY, Route, Segments, Tree, is_lookup, noun_in
from acigen.design.words import VAGUE, Words, as_one, is_modifier, is_plural, mentions, words
from acigen.spec.ir import Operation

_OF_MANY = verbs.SEARCH | {"autocomplete", "count", "filter", "reorder", "shuffle", "suggest"}
_REPORTS = {("statistics",), ("stats",)}


def read_path(
    operation: Operation, route: Route, tree: Tree, namespace: Words, reply: Words
) -> Phrase:
    """`namespace` is that of its id, and `reply` the name of the type that it returns."""
    segments, below = route.segments, route.segments[route.mount :]
    is_service = not any(each == KEY or verbs.only_writes(each) for each in segments[: route.mount])
    if "." in operation.id and is_service and below[:1] == (KEY,):
        segments = below  # /tasks/v2/{name} starts with its service, and the id names the thing
    acts = not verbs.WRITE.isdisjoint(words("".join(segments[-1:]))[:1])
    if operation.summary and tree.ends_like_most(segments) and not acts:
        return Phrase()
    while segments and _is_way_in(segments, route):
        segments = segments[:-1]
    if not segments:
        return Phrase()
    lookup = words("".join(route.segments[len(segments) :][:1]))
    if lookup[1:2] == ("by",) and lookup[0] in verbs.READ:
        return replace(_thing_at(segments), verb=lookup[0])  # as in /book/getById
    is_kind = namespace[1:] and namespace == words(segments[-1]) and operation.id[-1].isalpha()
    if is_kind and (operation.id.count(".") > 1 or namespace[0] not in verbs.UNMISTAKABLE):
        return Phrase("", namespace)  # in restorePlans.create, "restore" is no verb
    if action := action_at(segments, operation, route, tree):
        return _done_to(action, _thing_at(segments[:-1]), segments, operation)
    filtered = _filtered(route, reply) if operation.method == "GET" else None
    return filtered or _thing_at(segments)


def _done_to(action: Phrase, thing: Phrase, segments: Segments, operation: Operation) -> Phrase:
    """The last segment's action, with the thing before it unless it has an object of its own."""
    last = words(segments[-1])
    is_field = len(action.object) == 1 and not is_plural(action.noun) and is_plural(thing.noun)
    is_way = action.verb == "query" or (action.verb == "search" and is_field)
    if is_way and action.verb != last[0] and thing.object:
        return replace(action, object=thing.object, ending=("by", *action.object))  # /area-query
    if thing.object and action.object and all(map(is_modifier, action.object)):
        return replace(action, object=thing.object, ending=action.object)  # /profiles:listHidden
    if action.object and (action.object[0] not in LINKS or not thing.object):
        return action
    is_one = KEY in segments[-2:-1]
    if is_one and action.verb in {"recommend", "suggest"} and thing.object:
        return replace(action, object=("for", *as_one(thing.object)))
    # A batch on one thing is many changes to it.
    is_all = action.many and (not is_one or BULK.isdisjoint(last))
    prose = operation.summary, operation.description
    is_said = any(speaks_of_many(thing.noun, each) for each in prose)
    is_all = is_all or (not is_one and (is_said or action.verb in _OF_MANY or last == ("get",)))
    subject = thing.object if is_all else as_one(thing.object)
    return replace(action, object=subject, ending=thing.ending + action.object)


def _filtered(route: Route, reply: Words) -> Phrase | None:
    """As /runs/route/{route_id} gives runs, and no route: the type of its reply tells."""
    segments, keys = route.segments, list(route.keys)
    while segments[1:] and segments[-1] == KEY and segments[-2] != KEY:
        label, key = words(segments[-2]), words(keys.pop())
        is_thing = is_plural(label[-1]) or mentions(reply, label[-1])
        is_said = label[0] in LINKS and segments == route.segments  # as in /by-route/{route}
        if is_thing or is_said or not mentions(key, label[-1]):
            return None
        segments = segments[:-2]
        for place in reversed(range(len(segments))[-2:]):
            things = words(segments[place])
            if is_plural(segments[place]) and mentions(reply, things[-1]):
                way = words("".join(segments[place + 1 :])) or label
                way = way if way[0] == "by" else ("by", *way)
                return Phrase("", things, ending=way, many=segments[-1] != KEY)
    return None


def _is_way_in(segments: Segments, route: Route) -> bool:
    """Whether the last of them is a key, or says which key is used."""
    is_field = segments == route.segments and segments[-1] == "name"
    last = segments[-1]
    return last in {KEY, "for"} or segments[-2:-1] == ("by",) or (is_lookup(last) and not is_field)


def _thing_at(segments: Segments) -> Phrase:
    """The last noun. What only describes it, as in /events/{year}/simple, is its ending."""
    ending: Words = ()
    for place in reversed(range(len(segments))):
        segment, own = segments[place], words(segments[place])
        is_topic = segment in verbs.ALSO_NOUNS and segments[:place][-1:] in _REPORTS  # /stats/query
        if not (verbs.may_be_noun(segment) or is_topic) or segment.isdigit() or not own:
            continue
        is_last = place == len(segments) - 1
        if is_last and segment in CALLER and is_plural(noun_in(segments[:-1])):
            return Phrase("", ("current", *as_one(words(noun_in(segments[:-1])))))  # /users/me
        is_way_in = is_lookup(segment) and segments[place + 1 :][:1] == (KEY,)
        if is_way_in or (segment == "actions" and KEY in segments[:place] and not is_last):
            continue
        is_field = ending and segment in {"status", "state", "type"} and segments[place + 1] != KEY
        describes = all(is_modifier(w) or (w in VAGUE and not is_plural(w)) for w in own)
        if is_field or describes or (is_last and segment in {"inside", "within"}):
            ending = own + ending
            continue
        links = (n for n, word in enumerate(own) if n and word in {"as", "by", "for", "of"})
        end = next(links, len(own))
        if own[end : end + 1] != ("by",):
            return Phrase("", own[:end], ending=own[end:] + ending)
        return Phrase("", own[:end], own[end:], ending=ending)
    return Phrase("", ending)

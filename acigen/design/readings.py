"""What an operation's summary, id, path and description each say that it does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.operation_ids import NAMESPACE, read_id
from acigen.design.paths import read_path
from acigen.design.phrases import Phrase, from_prose
from acigen.design.prose import plain, sentences
from acigen.design.routes import Route, Tree, noun_in
from acigen.design.words import Words, is_plural, mentions, stems, words
from acigen.spec.ir import Operation, Schema


class Readings(Struct, frozen=True):
    """A phrase with no verb is a title. An empty one says nothing."""

    summary: Phrase
    id: Phrase
    path: Phrase
    description: Phrase
    namespace: Words  # what comes before the verb of the id
    reply: Words = ()  # the name of its type

    @property
    def prose(self) -> Phrase:
        return self.summary if self.summary.verb or self.summary.object else self.description


def read_operation(
    operation: Operation, route: Route, tree: Tree, reply: Schema | None, is_pasted: bool
) -> Readings:
    opening = sentences(plain(operation.description))[:1] or ("",)
    coded, namespace = read_id(operation, route)
    kind = _type_of(reply)
    return Readings(
        Phrase() if is_pasted else _on_parent(_from_summary(operation), route),
        _on_parent(coded, route),
        read_path(operation, route, tree, namespace, kind),
        from_prose(opening[0]),
        namespace,
        kind,
    )


def opening_words(operation: Operation) -> Words:
    """Those of its summary, and of the start of its description."""
    return words(f"{operation.summary} {operation.description[:200]}")


def _type_of(reply: Schema | None) -> Words:
    """The name of its type, or of its items. A small wrapper adds that of its only list."""
    if reply is None:
        return ()
    lists = [each.items for each in reply.properties.values() if each.items]
    is_wrapper = len(lists) == 1 and len(reply.properties) <= 3
    return words((reply.items or reply).name) + (words(lists[0].name) if is_wrapper else ())


def _from_summary(operation: Operation) -> Phrase:
    """One that is only the path again, or a namespaced id, says nothing."""
    text = plain(operation.summary)
    is_echo = "/" in text or (text == operation.id and NAMESPACE.search(text))
    return Phrase() if is_echo and " " not in text else from_prose(text)


def pasted_summaries(
    operations: Sequence[Operation], routes: Mapping[str, Route]
) -> set[Operation]:
    """Those whose summary is another operation's too, and names the path of that one alone."""
    sharers: dict[str, list[Operation]] = defaultdict(list)
    for operation in operations:
        sharers[operation.summary].append(operation)
    pasted: set[Operation] = set()
    for summary, group in sharers.items():
        noun = from_prose(plain(summary)).noun if group[1:] else ""
        if noun and any(mentions(routes[each.path].words[-1:], noun) for each in group):
            pasted |= {e for e in group if not mentions(routes[e.path].words + words(e.id), noun)}
    return pasted


def _on_parent(phrase: Phrase, route: Route) -> Phrase:
    """At /jobs/{id}/run, "run job" is no noun. At /orders/open, "open orders" is."""
    if route.literals and words(route.literals[-1])[-1] == f"{phrase.verb}s" and phrase.object:
        return replace(phrase, sure=phrase.sure and phrase.verb not in verbs.SEVERE)
    if route.segments[-1:] == (phrase.verb,) and phrase.verb in verbs.INTRANSITIVE:
        return replace(phrase, sure=phrase.sure or not phrase.object)
    if phrase.sure or route.segments[-1:] != (phrase.verb,) or not phrase.object:
        return phrase
    if phrase.verb in {"new", "open"} and is_plural(phrase.object[-1]):
        return phrase
    if phrase.verb in verbs.MOSTLY_VERBS and stems(phrase.object)[-1] not in verbs.RECORDS:
        return replace(phrase, sure=True)
    return replace(phrase, sure=mentions(words(noun_in(route.segments[:-1])), phrase.object[0]))

"""How tools point at each other: where an id comes from, what to use instead, how to check."""

from collections import defaultdict

from msgspec.structs import replace

from acigen.design.argument_names import BARE, singular_noun
from acigen.design.drafts import Draft, Member, likeness
from acigen.design.endpoints import Endpoint
from acigen.design.routes import KEY, Segments, is_lookup, noun_in
from acigen.design.words import stems, words
from acigen.runtime.plan import Argument, Shortcut, Tool

type Address = tuple[str, Segments]

# Verbs that a user's words could equally lead to.
_CONFUSABLE = (
    {"delete", "cancel", "remove", "archive", "close", "deactivate", "disable", "void", "refund"},
    {"update", "set", "replace", "add", "rename"},
    {"stop", "pause", "terminate", "cancel"},
)
_POINTED_AT = {"search", "get"}.union(*_CONFUSABLE)


class Relations:
    def __init__(self, drafts: list[Draft], names: dict[Draft, str]) -> None:
        self._names = names
        self._readers: dict[Address, Draft] = {}
        self._listers: dict[Address, Draft] = {}
        self._by_object: dict[tuple[str, ...], list[Draft]] = defaultdict(list)
        self._by_act: dict[tuple[str, ...], list[Draft]] = defaultdict(list)
        self._facets: dict[str, list[tuple[Draft, Member]]] = defaultdict(list)
        homes: dict[str, set[Draft]] = defaultdict(set)
        for draft in sorted(drafts, key=lambda each: each.name):
            verb, *subject = names[draft].split("_")
            if verb in _POINTED_AT:
                self._by_object[stems(tuple(subject))].append(draft)
            self._by_act[verb, *stems(tuple(subject[-1:]))].append(draft)
            for member in draft.members:
                if noun := self._index_read(member.endpoint, draft):
                    homes[noun].add(draft)
                if member.part and len(member.keys) == 1:
                    self._facets[singular_noun(member.part)].append((draft, member))
        self._by_noun = self._sole_homes(homes)

    def _index_read(self, endpoint: Endpoint, draft: Draft) -> str:
        """Gives the noun that it lists, if the list is right under its scope."""
        if endpoint.writes:
            return ""
        service, segments = endpoint.operation.service, endpoint.route.segments
        self._readers.setdefault((service, segments), draft)
        if not endpoint.is_list:
            return ""
        listed = segments[:-1] if segments[-1:] in {("list",), ("search",), ("page",)} else segments
        self._listers.setdefault((service, listed), draft)
        is_home = len(listed) == len(endpoint.scope) + 1 and draft.lead.is_list
        return singular_noun(listed[-1]) if is_home else ""

    def _sole_homes(self, homes: dict[str, set[Draft]]) -> dict[str, Draft]:
        # Inside a scope, /keys is not the home of every key_id if there are /ssh_keys too.
        compounds = (segment for _, path in self._readers for segment in path if "_" in segment)
        kinds = {singular_noun(each).rpartition("_")[2] for each in compounds}
        return {
            noun: draft
            for noun, (draft, *others) in homes.items()
            if not others and (noun not in kinds or not all(m.endpoint.scope for m in draft.modes))
        }

    def relate(self, tool: Tool, draft: Draft) -> Tool:
        arguments = tuple(self._sourced(argument, draft) for argument in tool.arguments)
        named = {argument.source for argument in arguments if not argument.folded}
        facet = self._as_facet(draft)
        description = replace(tool.description, when_not=self._instead(draft, named, facet))
        check_with = self._reader_of(draft) if tool.writes else ""
        tool = replace(tool, arguments=arguments, description=description, check_with=check_with)
        if facet and not tool.writes:
            host, part = facet
            return replace(tool, shortcut=Shortcut(self._names[host], part))
        return tool

    def _sourced(self, argument: Argument, draft: Draft) -> Argument:
        member = next((each for each in draft.members if argument.name in each.arguments), None)
        if member is None:
            return argument
        if argument.rule and argument.rule.kind == "path":
            lister = self._path_lister(member, draft)
            return (
                replace(argument, rule=replace(argument.rule, lister=lister))
                if lister
                else argument
            )
        found = self._lister_of(argument.name, member)
        if found is None or found is draft or (argument.rule and argument.rule.kind == "enum"):
            return argument
        return replace(argument, source=self._names[found])

    def _lister_of(self, name: str, member: Member) -> Draft | None:
        endpoint, binding = member.endpoint, member.arguments[name].field.binding
        noun, _, kind = name.removesuffix("s").rpartition("_")
        is_id = kind in BARE - {"name"} or kind == "sha"
        if binding.location == "path":
            before = endpoint.route.before(binding.wire)
            # Names, unlike ids, are what a user says; a scope's keys would be explained everywhere.
            if len(before) < len(endpoint.scope) or (
                not is_id and singular_noun(noun_in(before)) != name
            ):
                return None
            before = before[:-1] if before and is_lookup(before[-1]) else before
            if found := self._listers.get((endpoint.operation.service, before)):
                return found
        said = words(member.arguments[name].field.description[:60])
        return self._by_noun.get(noun if is_id else name if "id" in said else "")

    def _path_lister(self, member: Member, draft: Draft) -> str:
        """A read that lists a folder: this one's parent, or this one."""
        endpoint = member.endpoint
        segments = endpoint.route.segments
        for address in (segments, segments[:-1]) if endpoint.route.is_item else ():
            if found := self._listers.get((endpoint.operation.service, address)):
                return self._names[found]
        found = self._readers.get((endpoint.operation.service, segments))
        return self._names[found] if found and endpoint.route.is_item else ""

    def _reader_of(self, draft: Draft) -> str:
        """The read of the same path or the nearest above it. A facet counts."""
        service, segments = draft.lead.operation.service, draft.lead.route.segments
        floor = max(len(draft.lead.scope), len(segments) - 3, 0)
        for length in range(len(segments), floor, -1):
            address = service, segments[:length]
            if found := self._readers.get(address) or self._listers.get(address):
                return self._names[found]
        nouns = [singular_noun(each) for each in segments if each != KEY]
        return next(
            (self._names[self._by_noun[n]] for n in reversed(nouns) if n in self._by_noun), ""
        )

    def _instead(self, draft: Draft, named: set[str], facet: tuple[Draft, str] | None) -> str:
        verb, *rest = self._names[draft].split("_")
        subject = stems(tuple(rest))
        needs_owner = verb == "search" or (verb == "get" and not any(named))
        said = []
        if needs_owner and facet:
            host, part = facet
            owner = singular_noun(noun_in(host.lead.route.segments)).replace("_", " ")
            said.append(f'For those of one {owner}, use {self._names[host]} with include "{part}".')
        for other in self._by_object[subject]:
            name = self._names[other]
            its_verb = name.partition("_")[0]
            if (verb, its_verb) == ("search", "get") and other.lead.route.is_item:
                said.append(
                    f"For one known {' '.join(subject if len(subject) < 3 else subject[-1:])}, use {name}."
                )
            elif (verb, its_verb) == ("get", "search") and name not in named:
                said.append(f"To find one, use {name}.")
            elif verb != its_verb and any({verb, its_verb} <= group for group in _CONFUSABLE):
                said.append(f"To {its_verb} instead, use {name}.")
        twins = [
            self._names[other]
            for other in self._by_act[verb, *subject[-1:]][:50]
            if other is not draft and _are_twins(draft, other)
        ]
        if 0 < len(twins) <= 2 and not said:
            said.append(f"Not the same as {' or '.join(twins)}.")
        return " ".join(said[:2])

    def _as_facet(self, draft: Draft) -> tuple[Draft, str] | None:
        """Whoever knows only the owner's id needs the tool of which this is a facet."""
        subject = stems(tuple(self._names[draft].split("_")[1:]))
        facets = self._facets.get("_".join(subject), ())
        if len(facets) != 1:
            return None
        host, facet = facets[0]
        takes_owner = any(facet.keys <= mode.arguments.keys() for mode in draft.modes)
        if takes_owner or (likeness(facet.endpoint, draft.lead) or 0) < 0.8:
            return None
        return host, facet.part


def _are_twins(one: Draft, other: Draft) -> bool:
    """Whether two tools do the same to the same kind of thing, and differ only in whose it is."""
    mine, theirs = (each.lead.route.segments[len(each.lead.scope) :] for each in (one, other))
    # Next to create_issue_comment, a bare create_comment could be taken for it.
    either_is_bare = any(each.name.count("_") == 1 for each in (one, other))
    return mine == theirs or (either_is_bare and mine[-2:] == theirs[-2:])

"""What a read gives, told from its reply's fields and its facets where the prose does not."""

from acigen.design import verbs
from acigen.design.drafts import Draft, Member
from acigen.design.prose import plain, sentences
from acigen.design.words import singular, stems, words
from acigen.runtime.fieldnames import names_a_time

_MOST_FACETS = 6  # of more, the words would outweigh the tool
_MOST_FIELDS = 8  # a wider reply has no few fields that stand for it
_MOST_WORDS = 3
_LONGEST = 45  # characters
_MOST_NAMED = 4
_MAIN_FIELDS = (
    "title,full name,name,state,status,assignees,email,amount,price,total,description,body,content"
).split(",")
_JOINTS = frozenset(
    "a all an and any are as associated at by for from given has in is items its of on or s specific specified"
    " that the this to which with".split()
)
_GENERIC = frozenset("count description id label link name reason status type url uuid".split())


def main_fields(draft: Draft) -> str:
    """Beside a bare "Get an issue.", a model turns to the list, whose filters name more."""
    lead = draft.lead
    if lead.writes or lead.is_list or not lead.subject or not lead.route.is_item:
        return ""
    own = {" ".join(words(name)) for name in lead.subject.properties}
    named = [name for name in _MAIN_FIELDS if name in own][:_MOST_NAMED]
    more = " and more" if len(own) > len(named) else ""
    return f"Returns its {', '.join(named)}{more}." if len(named) > 1 else ""


def what_include_adds(draft: Draft) -> str:
    """A model picks a tool by its description, and overlooks what only an enum names."""
    if not 0 < len(draft.facets) <= _MOST_FACETS:
        return ""
    members = {member.part: member for member in reversed(draft.members)}
    glosses = {part: _gloss(members[part], draft) for part in draft.facets}
    told = (f"{part} ({text})" if text else part for part, text in glosses.items())
    return f"include adds {', '.join(told)}."


def _gloss(facet: Member, draft: Draft) -> str:
    operation = facet.endpoint.operation
    known = set(stems(words(f"{draft.name} {facet.part} {operation.path}")))
    told = [
        word
        for word in words(plain(operation.summary))
        if singular(word) not in known
        and singular(word) not in facet.part  # as "bank" is in banktransfers
        and word not in _JOINTS
        and len(word) > 2
        and not verbs.lemma(word)
    ]
    hints = next((each for each in (told, _fields(facet, draft, known)) if len(each) > 1), [])
    return ", ".join(hints[:_MOST_WORDS]) or _opening(plain(operation.description), known)


def _fields(facet: Member, draft: Draft, known: set[str]) -> list[str]:
    """The fields that only this facet gives."""
    own, hosts = (
        each.subject.properties if each.subject else {} for each in (facet.endpoint, draft.lead)
    )
    if len(own) > _MOST_FIELDS or "url" in own:  # beside a URL, the rest only describe it
        return []
    return [
        " ".join(words(name))
        for name, schema in own.items()
        if name not in hosts
        and "boolean" not in schema.types
        and not names_a_time(name)
        and (known | _GENERIC).isdisjoint(stems(words(name)))
    ]


def _opening(description: str, known: set[str]) -> str:
    clause = next(iter(sentences(description)), "").partition(",")[0].rstrip(".")
    is_new = words(clause)[:1] == ("the",) and known.isdisjoint(stems(words(clause)))
    return clause[:1].lower() + clause[1:] if is_new and len(clause) <= _LONGEST else ""

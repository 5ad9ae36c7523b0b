"""Descriptions from a spec's own prose. What says nothing, or the same as everywhere, is left out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.assemble import inputs_by_argument
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.glosses import main_fields, what_include_adds
from acigen.design.kinds import argument_description
from acigen.design.labels import Nouns
from acigen.design.modes import describe_modes, only_with
from acigen.design.prose import clip, ended, plain, sentences, width
from acigen.design.replies import success_of
from acigen.design.words import singular, stems, words
from acigen.runtime.plan import Argument, Description, Tool

_PURPOSE = 130  # characters, as are the next three
_ELEMENT = 110
_ARGUMENT = 70
_OPTION = 200

_POINTER = re.compile(
    r"for more|for (?:further |additional )?(?:information|details)|see |learn more|read more"
    r"|refer to|more info|please (?:see|refer)|note\W*$",
    re.I,
)
_HOW = re.compile(r"\b(?:GET|POST|PUT|PATCH|DELETE) request|send a request")
_WHEN = re.compile(
    r"(?:use (?:this|it)\b(?! (?:endpoint|method) with)|useful|call this)|用于|适用", re.I
)
_RETURNS = re.compile(
    r"(?:returns|responds|the (?:response|results?) )|.*\b(?:newest|oldest) first|返回", re.I
)
_EFFECT = re.compile(
    r"cannot be (?:undone|reversed)|irreversibl|permanently|\b(?:notif|charg|email)(?:ies|es|s) the"
    r"|triggers notifications|sends? (?:an? )?(?:\w+ )?(?:e-?mail|notification)|\balso (?:delet|remov|cancel)"
    r"|\bmust (?:be an?|have) (?:\w+ )?(?:admin|owner)|\bonly (?:\w+ )?(?:admin|owner)|不可(?:恢复|撤销)",
    re.I,
)
_CUE = re.compile(
    r"default|format|must|only|cannot|e\.g\.|such as|example|separated|required|omit|格式|默认",
    re.I,
)
_EMPTY = frozenset(
    stems(
        words(
            "a an the of for to in on by from with and or is are be this that it its which as at all"
            " any given specified specific single existing new one current provided unique identifier"
            " id name number value string parameter field optional required list get retrieve fetch"
            " return show create update delete detail information object endpoint api method use used"
            " will you your want should request response successful success ok operation result data"
            " error failed invalid bad not found resource supplied input forbidden unauthorized"
        )
    )
)


class Boilerplate:
    """The sentences that a spec repeats too often for them to tell a tool from the next."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        endpoints = {member.endpoint for draft in drafts for member in draft.members}
        self._counts: Counter[str] = Counter()
        self._limit = max(3, min(len(endpoints) // 25, 12))
        for operation in (endpoint.operation for endpoint in endpoints):
            self._counts.update(set(sentences(plain(operation.description))))
            self._counts.update({plain(each.description) for each in operation.responses.values()})
        for endpoint in endpoints:
            self._counts.update(
                {plain(each.field.description) for each in endpoint.inputs if each.required}
            )

    def __contains__(self, text: str) -> bool:
        return self._counts[text] > self._limit


def describe(tool: Tool, draft: Draft, boilerplate: Boilerplate, nouns: Nouns) -> Tool:
    operation = draft.lead.operation
    told = list(_told(plain(operation.description)))
    own = [each for each in told if each not in boilerplate]
    purpose = _purpose(tool, draft.lead, own if own or operation.summary else told[:1])
    rest = [each for each in own if each not in purpose]
    when = _first(rest, _WHEN)
    if len(draft.modes) > 1 or draft.members[0].switch != FORMAT:
        purpose, when = describe_modes(draft, purpose, nouns)
        rest = []  # what is said of one mode may not hold for the next
    returns = _returns(draft.lead, rest, f"{tool.name} {purpose}", boilerplate)
    if not returns and not any(map(_RETURNS.match, sentences(purpose)[1:])):
        returns = main_fields(draft)
    description = Description(
        purpose=("Deprecated. " if tool.deprecated else "") + purpose,
        when=when,
        returns=f"{returns} {what_include_adds(draft)}".strip(),
        errors=_errors(draft.lead, boilerplate),
        effects=_effects(tool, draft.lead, [each for each in rest if each != when]),
    )
    inputs = inputs_by_argument(draft)
    subject = f"{tool.name} {purpose}"
    scope_keys = {key for member in draft.modes for key in member.endpoint.owner_keys}
    endings = Counter(_ending(each.name) for each in tool.arguments)
    arguments = []
    for argument in tool.arguments:
        texts = [plain(each.field.description) for each in inputs.get(argument.name, ())]
        text = next(filter(None, texts), "")
        if argument.name in scope_keys and text in boilerplate:
            text = ""
        # Beside new_branch_name, all that is said of old_branch_name tells the two apart.
        has_twin = not argument.required and endings[_ending(argument.name)] > 1
        text = argument_text(argument, text, subject, boilerplate, has_twin)
        note = _retired(draft) if argument.name == "include" else only_with(argument.name, draft)
        text = " ".join(filter(None, (text, note)))
        arguments.append(replace(argument, description=text) if text else argument)
    said = " ".join((*operation.tags, *own[:2]))
    return replace(
        tool,
        description=description,
        arguments=tuple(arguments),
        keywords=_keywords(said, str(description)),
    )


def _ending(name: str) -> tuple[str, ...]:
    return words(name)[-2:]


def _retired(draft: Draft) -> str:
    parts = {each.part for each in draft.members if each.endpoint.operation.deprecated} - {""}
    return f"Deprecated: {', '.join(sorted(parts))}." if parts else ""


def _adds(text: str, known: str) -> int:
    """How many words of the text say something that is not known yet."""
    if not text.isascii() and width(text) > 1.5 * len(text):
        return len(set(text) - set(known)) // 2
    return len(_gist(text) - _gist(known))


@lru_cache(maxsize=1 << 14)
def _gist(text: str) -> frozenset[str]:
    """The start of each word that means something, so that "deletes" and "deletion" are one."""
    return frozenset(word[:4] for word in stems(words(text)) if word not in _EMPTY)


def _purpose(tool: Tool, endpoint: Endpoint, told: list[str]) -> str:
    summary = ended(clip(_summary(endpoint, bool(told)), _PURPOSE))
    opening = ended(clip(told[0], _PURPOSE)) if told else ""
    if not summary:
        start = words(opening)
        acts = not opening.isascii() or any(map(verbs.lemma, start[:1] + start[2:3]))
        named = ended(tool.name.replace("_", " ").capitalize())
        return opening if acts else f"{named} {opening}".strip()
    adds_little = _adds(opening, f"{tool.name} {summary}") < max(2, 0.4 * len(_gist(opening)))
    if adds_little or _WHEN.match(opening):
        return summary
    if summary.isascii() and _restates(opening, summary):
        return opening
    # A first sentence that does not say what it does is an aside, unless the summary says little.
    acts = not opening.isascii() or bool(verbs.lemma(words(opening)[0]))
    wanted = acts or width(opening) <= _ELEMENT / 2 or not _gist(summary)
    fits = width(summary + opening) <= 1.5 * _PURPOSE
    return f"{summary} {opening}" if wanted and fits else summary


def _summary(endpoint: Endpoint, has_description: bool) -> str:
    """A path is no summary, and an identifier is one only for want of better."""
    summary = plain(endpoint.operation.summary)
    if re.fullmatch(r"[A-Za-z_]+", summary):
        return "" if has_description else " ".join(words(summary)).capitalize()
    return "" if summary.startswith("/") else summary


def _restates(opening: str, summary: str) -> bool:
    # "Returns" would lose the verb that a user says.
    return verbs.opening(opening) not in {"", "return"} and _gist(summary) <= _gist(opening)


def _first(told: Iterable[str], pattern: re.Pattern[str]) -> str:
    return next(
        (ended(each) for each in told if width(each) <= _ELEMENT and pattern.match(each)), ""
    )


def _returns(endpoint: Endpoint, told: list[str], known: str, boilerplate: Boilerplate) -> str:
    said = _first(told, _RETURNS)
    if _adds(said, known) >= 2 and not re.search(r"complete|empty|record", said):
        return said
    response = success_of(endpoint.operation)
    text = plain(response.description) if response else ""
    if text in boilerplate or _adds(text, known) < 2 or width(text) > _ELEMENT or _points(text):
        return ""
    if re.search(r"\b(?:^if|success|response|status code|\d{3})", text, re.I):
        return ""
    return ended(text if _RETURNS.match(text) or not text.isascii() else f"Returns: {text}")


def _errors(endpoint: Endpoint, boilerplate: Boilerplate) -> str:
    """The refusals that are particular to this operation."""
    found = []
    obvious = f"{endpoint.operation.path} no such unknown exist does validation conflict"
    for code, response in endpoint.operation.responses.items():
        text = plain(response.description)
        if code.startswith("4") and code not in {"401", "429", "4XX"} and text not in boilerplate:
            text = re.sub(r"^(?:\w+ ){1,2}(?:if|when) ", "", clip(text, 70), flags=re.I)
            names_its_format = "error" in text.lower() and "response" in text.lower()
            if _adds(text, obvious) >= 2 and width(text) <= 90 and not names_its_format:
                found.append(text.rstrip(".。"))
    return f"Fails if: {'; '.join(dict.fromkeys(found[:2]))}." if found else ""


def _effects(tool: Tool, endpoint: Endpoint, told: list[str]) -> str:
    effects = [
        ended(each.replace(" to use this endpoint", ""))
        for each in told
        if width(each) <= _ELEMENT and _EFFECT.search(each)
    ][:1]
    if tool.replaces:
        effects.insert(0, "Replaces it whole: omitted fields may be cleared.")
    scopes = [scope for way in endpoint.security[:1] for each in way.values() for scope in each]
    if tool.writes and 0 < len(scopes) <= 2 and width("".join(scopes)) <= 40:
        effects.append(f"Needs scope {' and '.join(map(plain, scopes))}.")
    return " ".join(effects)


def argument_text(
    argument: Argument, text: str, subject: str, boilerplate: Boilerplate, has_twin: bool = False
) -> str:
    """The opening sentence, if it says more than the name, and then one that constrains it."""
    told = _told(argument_description(text, argument.rule))
    if not told:
        return ""
    room = _OPTION if argument.folded else _ARGUMENT
    first, *others = told
    known = "query search keyword term" if argument.name == "query" else argument.name
    informs = _gist(first) - _gist(known) - _gist(subject) or not first.isascii()
    kept = [clip(first, room)] if informs or has_twin else []
    for each in others if text not in boilerplate else ():
        wanted = argument.folded or not kept or _CUE.search(each)
        if wanted and width(" ".join((*kept, each))) <= 1.5 * room:
            kept.append(each)
    return " ".join(map(ended, kept))


@lru_cache(maxsize=1 << 14)
def _told(text: str) -> tuple[str, ...]:
    """The sentences that do more than point elsewhere."""
    return tuple(each for each in sentences(text) if "e.g." in each or not _points(each))


@lru_cache(maxsize=1 << 14)
def _points(sentence: str) -> bool:
    """Whether it sends the reader elsewhere, or says how HTTP does it."""
    if " request " in sentence and _HOW.search(sentence):
        return True
    return bool(
        _POINTER.match(sentence)
        or "://" in sentence
        or sentence.endswith((":", " guide.", " docs.", "documentation."))
    )


def _keywords(text: str, description: str) -> str:
    known = set(stems(words(description)))
    known |= _EMPTY
    found = (word for word in words(text) if len(word) > 2 and singular(word) not in known)
    return " ".join(list(dict.fromkeys(found))[:16])

"""Finds lists of values in prose. It gives nothing unless it has read a list to its end."""

import re
from collections.abc import Iterator

from msgspec import Struct

CUE = re.compile(
    r"\b(?:(?:valid|possible|allowed|allowable|available|supported|accepted|acceptable|permitted|legal)"
    r" (?:(?!only|for|with)\w+ ){0,2}?(?:values?|options?|types|choices|formats|modes|states|statuses|inputs)"
    r"(?: for [\w` ]{1,30}?(?= are))?(?: (?:are|is|of(?= -|:)))?(?: (?:either|one of|as follows|the following))?"
    r"|(?:values|options|choices)(?: are(?: (?:allowed|accepted|supported|valid|possible)(?=:))?| ?(?=:))"
    r"|(?:one of|(?:choose|select) from)(?: (?:the )?following| these)?(?: \w+(?=:))?"
    r"|(?:can|may|must|should) (?:only |either )?be(?: set to)?(?: either)?(?! one of)|either)\b"
    r"|可选值?[为有]?|取值(?:范围)?为?|枚举值?",
    re.IGNORECASE,
)

_WORD = r"[A-Za-z0-9_](?:[\w+-]|[.:](?=\w))*"
_ITEM = re.compile(
    rf"""`([^`\n]{{1,50}})`|"([^"\n]{{1,50}})"|'([^'\n]{{1,50}})'|({_WORD}(?:/{_WORD}(?=,| or ))?)""",
    re.ASCII,
)
_ASIDE = re.compile(r" ?\((?:[^()\n]|\([^()]*\))*\)")
_GLOSS = re.compile(
    r"(?: -{1,3} | ?= ?| (?:for|to|if|which|means) )(?:(?! or | and )[^,;.()\n`\"])+"
)
_SEPARATOR = re.compile(r" ?[,;]\s*(?:(?:or|and) (?=\S))?|\s(?:or|and)\s| ?[|/或] ?")
_OPENING = re.compile(r"[ :=-]*[(\[{]? ?")
_ENDING = re.compile(r" ?(?:[)\]}。]|\.(?!\S)|\n|$|[,;]? (?=[Dd]efaults? ?(?:is|to|value|[:=])))")
_BULLET = re.compile(r"\s*\n ?[-*+•] ?")
_AFTER_BULLET = re.compile(r" ?(?:[-–—:=(]|[,.;]? ?(?:\n|$))")
_UNCUED = re.compile(r"[:(,;] ?|\s--? |\s(?=[`\"'A-Z]|\w+\|)|^")
_OPEN = re.compile(
    r"\be\.? ?g\b|\bex[.:]|\betc\b|example|such as|\blike\b|including|(?:values|options|types|these|which|formats|ones) (?:\w+ )?include|includes? ?:|\.\.\.|…|for instance|\bsome\b|common"
    r"|typical|usually|among others|\bothers?\b|and more|so on|recommend|suggest|例如|比如|如:|等(?![待级])",
    re.IGNORECASE,
)
_MORE = re.compile(
    r"\b(?:(?:can|may|to|we|will|it) also|also (?:be|accept\w*|supp\w+|allow\w*|valid|possible)|as well|alternatively|additionally|any other|custom value|your own|arbitrary|anything|free.?form)\b"
    r"|\b(?:full|complete) list|\. or\b",
    re.IGNORECASE,
)
_ANOTHER_ARGUMENT = re.compile(
    r",? (?:must|is|are|may|can|should|has to|but not both)\b(?! the default)"
)
_ANOTHER_SUBJECT = re.compile(r"'s `?\w+`? (?:(?:must|can|should) be )?$|\bwhere \w+ is $")
_PHRASE = r"[A-Z][\w-]*(?: (?:of )?[A-Z][\w-]*){0,2}"
_PHRASES = re.compile(rf"{_PHRASE}(?:(?:, ?|,? (?:or|and) ){_PHRASE}){{2,}}(?=\.?(?:\n|$)|\. )")
_CONDITION = re.compile(r"\b(?:if|when|unless|only|not|cannot|except|for|with|requires?d?)\b", re.I)
# Unquoted, these name a kind of value and are not one.
_NOT_VALUES = frozenset(
    "a address alias an any arn array be blank code email empty guid id identifier integer ip ipv4 "
    "ipv6 is key name negative null number numeric object omitted path positive set slug specified "
    "string the to unique uri url used username uuid".split()
)
_CODE = re.compile(
    r"(?<![\w.:/-])[`\"']?(-?[0-9]{1,4})[`\"']?(?: ?(?:[=:]|->|=>|--|–|—|-(?!(?<=\d-)(?:digit|letter|char|bit|day|hour|min|sec|year|month|based))) ?| (?:for|means) "
    r"|[. ]?(?:表示|代表|为)|[.,]? ?(?=[\u4e00-\u9fff])| ?\((?=[^\W\d]))(?=[^\W\d]|[`\"'][^\W\d])",
)
_WORD_CODE = re.compile(r"(?<![A-Za-z\d_])([A-Za-z][A-Za-z\d_]*) ?[-:=(] ?([\u4e00-\u9fff]+)")
_CODE_AFTER = re.compile(r"(?:^|[:,;] ?(?:or )?| or )([^\W\d]+(?: [^\W\d]+)??) ?\((\d{1,4})\)")


class _List(Struct, frozen=True):
    values: list[str]
    quoted: bool
    start: int
    end: int
    ended: bool  # its sentence or its brackets end with it


def coded_list(text: str) -> list[tuple[str, str]]:
    """The codes and labels of "0-待支付 1-已支付" or "1 = active, 2 = closed"."""
    # Chinese sets no space between a word and the code that follows it.
    text = re.sub(r"(?<=[\u4e00-\u9fff:])(?=-?\d)", " ", text)
    codes = list(_CODE.finditer(text))
    if not codes:
        pairs = _WORD_CODE.findall(text) or [pair[::-1] for pair in _CODE_AFTER.findall(text)]
        return pairs if len(dict(pairs)) == len(pairs) else []
    ends = [each.start() for each in codes[1:]] + [len(text)]
    pairs = []
    for code, end in zip(codes, ends, strict=False):
        label = re.split(
            r"[,;\n。()]|\.(?!\S)| or $| and $| 默认", text[code.end() : end].removeprefix("for ")
        )[0]
        pairs.append((str(int(code[1])), label.strip(" `\"'|/-")))
    return pairs if len(dict(pairs)) == len(pairs) else []


def listed_values(text: str, *, is_kind: bool) -> list[str]:
    """The values of the one closed list in a description. `is_kind`: its name suggests a list."""
    if _MORE.search(text):
        return []
    found = list(_cued(text, is_kind)) or list(_uncued(text, is_kind))
    if not found or any(set(each.values) - set(found[0].values) for each in found):
        return []
    first = found[0]
    sentence = re.split(r"(?<!e\.g)(?<!\beg)(?<!\bex)\.\s", text[: first.start])[-1]
    written = re.sub(r" \((?!etc|and )[^()]*\)", "", text[first.start : first.end + 8])
    written = re.sub(r"""(?i)[`"']others?[`"']""", "", written)
    if _OPEN.search(sentence + written.partition("\n")[0]):
        return []
    default = re.search(r"[Dd]efaults?(?: value)?(?: is| to| ?[:=]) ?[`\"']([^`\"']+)", text)
    if default and default[1].lower() not in map(str.lower, first.values):
        return []
    return first.values if len(set(first.values)) == len(first.values) else []


def _cued(text: str, is_kind: bool) -> Iterator[_List]:
    for cue in CUE.finditer(text):
        start = _skip(_OPENING, text, cue.end())
        weak = cue[0].lower().endswith(("be", "either", "to"))
        first = _skip(re.compile(r"\s*"), text, start)
        found = _bullets(text, start) or _inline(text, first)
        if not weak and not (found and (found.ended or found.quoted)):
            found = _phrases(text, first)
        if found is None or not (found.ended or found.quoted):
            continue
        if _ANOTHER_ARGUMENT.match(text, found.end) or (
            weak and "/" in text[first : found.end] and not found.quoted
        ):
            continue
        if _ANOTHER_SUBJECT.search(text[max(0, cue.start() - 50) : cue.start()]):
            continue
        if weak and _is_conditional(text, cue.start()):
            continue
        # Far into the prose, "either this or that" is seldom about the value.
        near = is_kind or cue.start() < 100
        if found.quoted or not weak or (near and _are_values(found.values, is_kind)):
            yield found


def _uncued(text: str, is_kind: bool) -> Iterator[_List]:
    """With no cue, only an "or" or bars close a list, and only in the first sentence."""
    position = 0
    for opening in _UNCUED.finditer(re.split(r"\.\s(?=[A-Z][a-z]+ )|\n\n", text)[0]):
        if opening.end() < position or (found := _inline(text, opening.end())) is None:
            continue
        position = found.end
        written = text[found.start : found.end]
        if sorted(map(str.lower, found.values)) == ["asc", "desc"] and is_kind:
            yield found
        if not re.search(r" or |\||或", written) or _is_conditional(text, found.start):
            continue
        capitals = all(each.isupper() for each in found.values)
        set_apart = (opening[0].strip() != "" or not found.start) and (
            found.ended or text[found.end :].startswith(", ")
        )
        if (
            found.quoted
            and (found.ended or is_kind)
            or _are_values(found.values, is_kind)
            and ((is_kind and (set_apart or capitals)) or ("|" in written and found.ended))
        ):
            yield found


def _is_conditional(text: str, position: int) -> bool:
    """In "only if type is `a` or `b`", the values are another argument's."""
    clause = re.split(r"[.:(,]\s|[(\n]", text[:position])[-1]
    return bool(_CONDITION.search(re.sub(r"\bfor\b(?! *$)|\bwith\b(?! *$)", "", clause)))


def _are_values(values: list[str], is_kind: bool) -> bool:
    vague = [each for each in values if each.lower() in _NOT_VALUES]
    return not vague or (
        is_kind
        and len(vague) < len(values)
        and not {"a", "an", "the", "empty", "null", "blank"} & set(vague)
    )


def _inline(text: str, start: int) -> _List | None:
    values, quotes, position = [], set(), start
    while item := _ITEM.match(text, position):
        values.append("".join(item.groups("")))
        quotes.add(item[4] is None)
        end = _skip(_ASIDE, text, item.end())
        if item[4] is None or not item[4].islower():
            end = _skip(_GLOSS, text, end)
        ending = _ENDING.match(text, end)
        separator = _SEPARATOR.match(text, end)
        last = (
            len(values) > 1
            and re.search(r"\w[`\"')]?,? (?:or|and)\s$", text[start:position]) is not None
        )
        if ending or not separator or (last and not re.search("or|and", separator[0])):
            if len(values) < 2 or len(quotes) > 1:
                return None
            if item[4] is None:  # as in `"a," "b," or "c."`
                values = [each.rstrip(".,") or each for each in values]
            return _List(values, item[4] is None, start, end, ending is not None)
        position = separator.end()
    return None


def _phrases(text: str, start: int) -> _List | None:
    """Capitalised names of several words: "England, Northern Ireland or Wales"."""
    found = _PHRASES.match(text, start)
    if found is None:
        return None
    return _List(re.split(r",? (?:or|and) |, ?", found[0]), False, start, found.end(), True)


def _bullets(text: str, start: int) -> _List | None:
    values, position = [], start
    while bullet := _BULLET.match(text, position):
        item = _ITEM.match(text, bullet.end())
        if item is None or not (_AFTER_BULLET.match(text, item.end()) or item[4] is None):
            return None
        if re.match(r",? (?:or |and )?[`\"']| ?/", text[item.end() :]):
            return None
        values.append("".join(item.groups("")))
        position = _skip(re.compile(r".*(?:\n(?! ?[-*+•\n]).*)*"), text, item.end())
    # Bullets further on may be more of the same list.
    if len(values) < 2 or _BULLET.search(text, position) or position >= 1990:
        return None
    return _List(values, True, start, position, True)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position

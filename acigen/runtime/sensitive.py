"""What is secret or personal: by the name of its field, and by the shape of its value.

Every pattern takes linear time: it starts at a fixed prefix or boundary, and its repeats are
bounded or possessive.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple

from .fieldnames import is_id, spelled
from .patterns import lazy

MARK = "[redacted]"

# hidden: masked whole. secret, personal: masked. token: masked unless it is a count.
# tail: the last characters of a secret, which give away the field that holds all of it.
# id: not searched for personal numbers. paging: searched only for our own credentials.
Nature = Literal["hidden", "secret", "token", "personal", "tail", "id", "paging", "plain"]

_PAGING = lazy(
    r"(?:page|paging|pagination|next|prev|previous|continuation|continue|cursor|sync|resume|scroll"
    r"|start|starting|forward|backward|delta|skip|idempotency|change)_?token$|cursor$|^marker$"
)
_SECRET = lazy(
    r"(?:pass_?(?:word|wd|phrase|code)s?|secrets?|credentials?"
    r"|(?:api|private|secret|access|signing|encryption|master|license|app|auth|account|session)_?keys?"
    r"|(?:^|_)(?:pwd?|pass|authorization|cookies?|cvv|cvc|cvv_2|otp|pin|jwt|bearer|mnemonic)"
    r"|(?:recovery|backup)_codes?|connection_string|密码|密钥|口令)"
    r"(?:_(?:value|hash|digest|pem|plain|string|header|base_64|confirm(?:ation)?|new|old|[0-9]))?$"
)
_TOKEN = lazy(r"(?:tokens?|令牌)(?:_value)?$")
_PERSONAL = lazy(
    r"(?:(?:^|_)(?:(?:tele|cell|mobile)?phones?|mobile|tel|fax|msisdn|ssn|iban|passport|id_?card"
    r"|(?:national|citizen|resident)_id|social_security|(?:credit|debit|bank)_card|drivers?_licen[cs]e)"
    r"(?:_?(?:numbers?|no|num|e_164|[0-9]))?"
    r"|(?:card|identity|bank_account)_?(?:number|no|num)|^id_(?:number|no)|^pan"
    r"|(?:手机|电话|身份证|银行卡)号?码?)$"
)
_TOKEN_AS_ID = lazy(r"(?:file|folder|doc|document|sheet|node|obj|parent|image|media)_token$")
_TAIL = lazy(r"(?:token|key|secret)_last_(?:eight|8)$")
_MAYBE_PERSONAL = lazy(
    r"(?:^|(?:contact|from|to|caller|callee|cert|document|account)_)(?:number|no)$"
)
_QUESTION = lazy(r"(?:is|has|can|use|require|requires|allow|num|total)_")


@lru_cache(maxsize=8192)
def nature_of(name: str) -> Nature:
    words = spelled(name)
    if _PAGING.search(words):
        return "paging"
    if _TOKEN_AS_ID.search(words):
        return "id"
    if _TAIL.search(words):
        return "tail"
    if not _QUESTION.match(words):
        if _SECRET.search(words):
            return "token" if words.endswith(("s", "pass")) else "secret"
        if _TOKEN.search(words):
            return "token"
        if _PERSONAL.search(words):
            return "personal"
    return "id" if is_id(name) and not _MAYBE_PERSONAL.search(words) else "plain"


_SKETCH = bytes.maketrans(
    f"{ascii_uppercase}123456789=.-()".encode(), f"{ascii_lowercase}000000000:    ".encode()
)


def sketch(text: str) -> str:
    """A text without its case, quotes and particular digits, in which clues are quickly found."""
    return text.encode(errors="replace").translate(_SKETCH, b"\"'\\").decode("latin-1")


def _clues(*texts: str) -> tuple[str, ...]:
    return tuple(map(sketch, texts))


class Shape(NamedTuple):
    clues: tuple[str, ...]  # a text with none of them is not searched
    pattern: re.Pattern[str]
    mask: Callable[[re.Match[str]], str]


def _whole(match: re.Match[str]) -> str:
    return MARK


def _after_lead(match: re.Match[str]) -> str:
    return match[1] + MARK


def _keeping_lines(match: re.Match[str]) -> str:
    """Later lines of a file keep their numbers."""
    return MARK + "\n" * match[0].count("\n")


_NOT_LITERAL = lazy(
    r"[$<{%*\[]|(?:true|false|null|none|nil|undefined|bearer|basic|required|optional|incorrect|secretstr)$",
    re.IGNORECASE,
)
_CODE = lazy(r"[A-Za-z_.]+|.*[(\[].*")
_NAME_BEFORE = lazy(r"[\w.-]*$")


def _assigned(match: re.Match[str]) -> str:
    """Mask `password=hunter2`, but neither `pageToken=x` nor `token = read_token()`."""
    before = match.string[max(0, match.start() - 30) : match.start()]
    start = _NAME_BEFORE.search(before)
    name = (start[0] if start else "") + match["name"]
    value = match["quoted"] or match["bare"]
    nature = nature_of(name)
    if nature == "personal" and has_digits(value):
        return match[0][: -len(value)] + MARK
    if nature not in ("secret", "token") or _NOT_LITERAL.match(value):
        return match[0]
    if nature == "token" and len(value) < 8:
        return match[0]
    if match["bare"] and _CODE.fullmatch(value):
        in_setting = match["sign"] == "=" and (name.isupper() or not re.search(r"[(\[._]", value))
        after = match.string[match.end() : match.end() + 1]
        in_yaml = (
            match["sign"] == ": "
            and nature == "secret"
            and after in "\r\n"
            and value.isalpha()
            and len(value) > 7
        )
        if value.lower() == name.lower() or not (in_setting or in_yaml):
            return match[0]
    return match[0][: -len(value)] + MARK


def _in_element(match: re.Match[str]) -> str:
    nature = nature_of(match["name"])
    is_secret = nature in ("secret", "token") and not _NOT_LITERAL.match(match["value"])
    is_personal = nature == "personal" and has_digits(match["value"])
    return match[1] + MARK if is_secret or is_personal else match[0]


def has_digits(text: str) -> bool:
    """Enough of them for a personal number."""
    return sum(map(str.isdigit, text[:100])) >= 4


SECRETS = (
    Shape(
        _clues("</"),
        lazy(r"(<(?P<name>[\w:.-]{1,60}+)>)(?P<value>[^<\0\n]{1,500}+)(?=</)"),
        _in_element,
    ),
    Shape(
        _clues("private key"),
        lazy(
            r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w\s+/=:,\\]|-(?!-))*+"
            r"(?:-----END [A-Z ]{0,40}-----)?"
        ),
        _keeping_lines,
    ),
    Shape(
        _clues(*"ghp_ gho_ ghu_ ghs_ ghr_ pat_ glpat xox xapp- k_live k_test sk- whsec_".split())
        + _clues(*"akia asia aiza npm_ pypi- hf_ _v1_ ya29. sg.".split()),
        lazy(
            r"(?<![A-Za-z0-9_-])(?:gh[pousr]_[A-Za-z0-9]{20,}|[a-z]{2,10}_pat_\w{20,}|glpat-[\w-]{16,}"
            r"|x(?:ox[a-z]|app)-[A-Za-z0-9-]{10,}|[sr]k_(?:live|test)_\w{8,}|whsec_\w{16,}"
            r"|sk-(?=[\w-]{0,40}[0-9A-Z])[\w-]{20,}|A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{35}"
            r"|(?:npm|hf|shpat|do[opr]_v1)_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|ya29\.[\w-]{20,}"
            r"|SG\.[\w-]{22}\.[\w-]{43})",
            re.ASCII,
        ),
        _whole,
    ),
    Shape(
        _clues("eyj"),
        lazy(r"eyJ(?<![\w-]eyJ)[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+", re.ASCII),
        _whole,
    ),
    Shape(_clues("@"), lazy(r"(://[^\s/:@\0]{0,100}+:)[^\s/@\0]{1,200}+(?=@)"), _after_lead),
    Shape(
        _clues("bearer ", "authorization:"),
        lazy(
            r"(authorization[\"']?: ?[\"']?(?:basic|bearer|token) (?![$<{\[])"
            r"|bearer (?=[a-z._~+/-]{0,40}[0-9])(?=[\w.~+/-]{12}))[\w.~+/=%-]++",
            re.IGNORECASE | re.ASCII,
        ),
        _after_lead,
    ),
    Shape(
        _clues("cookie:"),
        lazy(r"(cookie: ?)[\w.-]{1,60}+=[^\r\n\0\"']*+", re.IGNORECASE),
        _after_lead,
    ),
    Shape(
        _clues("sig=", "signature="),
        lazy(r"([?&](?:[\w-]{0,10}signature|sig)=)[\w%+/=-]{16,}+", re.IGNORECASE),
        _after_lead,
    ),
    Shape(
        _clues("pass", "pwd", "secret", "token", "key=", "key =", "key  ", "密码")
        + _clues("phone:", "mobile:", "ssn:"),
        lazy(
            r"""(?P<name>[pP](?i:ass(?:word|wd|phrase)?|wd)|[sS](?i:ecret)|[tT](?i:oken)|[kK](?i:ey)|密码
              |[pP](?i:hone)|[mM](?i:obile)|ssn|SSN)
            (?P<sign>\\?["']?[ ]{0,20}(?:[=:：]|:=|=>)[ ]{0,20})
            (?:\\?["'](?P<quoted>[^"'\n\0\\]{3,500}+)(?=\\?["'])|(?P<bare>[^\s"'&,;=:>)\0\\][^\s"'&,;)\0\\]{3,}+))""",
            re.VERBOSE,
        ),
        _assigned,
    ),
)

_CARD = lazy(r"4[0-9]{15}|(?:5[1-5]|2[2-7]|35|6[045])[0-9]{14}|3[47][0-9]{13}|62[0-9]{14,17}")
_CHINESE_ID = lazy(r"[1-8][0-9]{5}(?:19|20)[0-9]{2}[01][0-9][0-3][0-9]{4}[0-9Xx]")
_NUMBERS = lazy(
    r"""(?=[0-9+(])(?<![\w.+-])(?:
      (?P<phone>\+[1-9][0-9]{9,14}
        | \+[1-9][0-9]{0,2}[ .-]?\(?[0-9]{1,4}\)?(?:[ .-][0-9]{2,8}){1,4}
        | (?:\([2-9][0-9]{2}\)[ ]?|(?:1-)?[2-9][0-9]{2}[.-])[0-9]{3}[.-][0-9]{4}
        | 1[3-9][0-9][ -][0-9]{4}[ -][0-9]{4} | 0[1-9][0-9]{1,2}-[0-9]{7,8}
        | (?!000|666|9)[0-9]{3}-[0-9]{2}-[0-9]{4})
      | (?P<grouped>[0-9]{4}(?P<gap>[ -])[0-9]{4,6}(?P=gap)[0-9]{4,5}(?:(?P=gap)[0-9]{4})?)
      | (?P<run>1[3-9][0-9]{9} | [1-8][0-9]{14,18}[Xx]?)
    )(?!\w|[.-][0-9A-Za-z])""",
    re.VERBOSE | re.ASCII,
)
_LABEL = lazy(
    r"(?:[/#]|(?P<name>[\w-]+)[\"']?[ :=：#]{1,3}[\"']?|(?P<order>单号|编号|流水号)[ :：]?)$"
)


def _personal(match: re.Match[str]) -> str:
    digits = re.sub(r"[^0-9Xx]", "", match[0])
    if match["phone"]:
        return MARK if len(digits) >= 9 else match[0]
    if match["run"] and _is_labelled_id(match.string[max(0, match.start() - 30) : match.start()]):
        return match[0]
    is_mobile = len(digits) == 11
    return MARK if is_mobile or _is_card(digits) or _is_chinese_id(digits) else match[0]


def _is_labelled_id(before: str) -> bool:
    label = _LABEL.search(before)
    if label is None or not label["name"]:
        return label is not None
    name = label["name"]
    # After a bare "ID" comes a card's or a person's as often as a record's.
    return name in ("id", "order", "run", "job") or (
        name != "ID" and nature_of(name) in ("id", "paging")
    )


def _is_card(digits: str) -> bool:
    if not _CARD.fullmatch(digits):
        return False
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def _is_chinese_id(digits: str) -> bool:
    if not _CHINESE_ID.fullmatch(digits):
        return False
    total = sum(int(digit) << (17 - index) for index, digit in enumerate(digits[:17]))
    return "10X98765432"[total % 11] == digits[17].upper()


PERSONAL = Shape(
    _clues("0" * 11, "000-0000", "000-00-0000", "+0 ", "+00 ", "+000"), _NUMBERS, _personal
)

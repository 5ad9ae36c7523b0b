"""The verbs that APIs use, and what each says about its effect."""

from functools import lru_cache

from acigen.design.prose import plain
from acigen.design.words import words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


GET = _set(
    "get retrieve fetch return show read view describe lookup obtain load display provide see give"
    " represent retreive retrive"  # the last two as they are often misspelt
)
SEARCH = _set("list search find query browse enumerate")
READ = GET | SEARCH | _set("count")
# They usually change nothing, but that is not sure enough to run a POST unasked.
EXAMINE = _set(
    "analyse analyze animate autocomplete calculate categorize check classify compare compress"
    " compute concatenate convert crop decode detect determine diagnose discover do download"
    " encode estimate evaluate explain export extract filter geocode geolocate identify infer"
    " inspect lint locate match normalize paraphrase parse personalize ping poll predict preview"
    " print pronounce recognize recommend redact render rephrase resolve scrape screen simulate spell"
    " stream suggest summarize synthesize test tokenize track transcribe transform translate"
    " validate verify watch"
)
CREATE = _set("create insert make new post")
UPDATE = _set("update edit modify change patch put amend alter")
DELETE = _set("delete destroy erase del")
# Deleting, cancelling, sending and running.
SEVERE = DELETE | _set(
    "abandon abort announce archive ban block broadcast cancel clean cleanup clear close"
    " deactivate deallocate decline decommission deploy deprovision deregister detach disable"
    " disassociate discard disconnect dismiss dispatch drain drop email empty evict exec execute"
    " expire failover flush halt invalidate invite invoke kick kill launch leave logout merge"
    " notify poweroff prune publish purge reboot rebuild redeliver redeploy reimage reject remove"
    " rerun resend reset restart restore retry revert revoke rollback run send shutdown signout"
    " stop submit suspend terminate trash trigger truncate uninstall unlink unpublish unregister"
    " unsubscribe void wipe zap"
)
MONEY = _set(
    "buy capture charge checkout debit deposit donate pay purchase refund sell topup withdraw"
)
ACCESS = _set(
    "authenticate authorize deauthorize grant impersonate login regenerate revoke rotate share"
    " signin transfer unshare"
)
_CHANGE = _set(
    "accept ack acknowledge acquire activate add adjust adopt advance allocate annotate anonymize"
    " answer append apply approve arrange assign associate assume attach attest begin bind book"
    " borrow break build bypass cache calibrate certify checkin claim clone collect combine commit"
    " compensate compile complete compose compromise configure confirm connect consolidate consume"
    " continue control copy customize declare decrease decrement decrypt deduct deduplicate defer define"
    " delink deliver demote deny deprecate dequeue deselect designate dial disallow dissociate"
    " distribute downgrade duplicate elevate emit enable encrypt end enforce enqueue enrich enroll"
    " enter entitle equip escalate establish evacuate exchange exclude expedite expose extend fail"
    " finalise finalize finish flag follow force forget forgot fork forward freeze fulfill"
    " generate grow hangup hide hold ignore import increase increment ingest inherit init"
    " initialise initialize initiate inject install instantiate introduce isolate join keep"
    " license like link lock lower manage mark migrate mint moderate move mute nominate offboard"
    " open order override overwrite pause perform persist pick pin place play pop populate"
    " postpone poweron prepare prioritize process prolong promote propagate protect provision push"
    " queue raise reactivate rearrange reassign rebase receive reclaim reconcile record recover"
    " redeem redo refresh refuse register reindex reinstate release relinquish reload relocate"
    " remediate remind rename renew reopen reorder repair repay replace replicate reply report"
    " request reschedule reserve resize respond restrict resume retire retract reverse review"
    " revise revive save scan schedule seek select set settle setup ship shorten shuffle sign"
    " signup skip snooze spawn specify split star start store subscribe succeed suppress swap"
    " switch sync synchronise synchronize tag take toggle train transcode unarchive unassign"
    " unblock undelete undo unfollow unlike unload unlock unmount unmute unpack unpin unset unstar"
    " untag unwatch upgrade upload upsert vote waive wake withhold write"
)
WRITE = CREATE | UPDATE | SEVERE | MONEY | ACCESS | _CHANGE
ALL = READ | EXAMINE | WRITE
_REPEATABLE = WRITE | _set("analyze calculate validate verify")

# Never a noun's first word, nor part of a read.
UNMISTAKABLE = DELETE | _set("cancel logout purge remove reset revoke send withdraw")
# They say no more than an HTTP method could.
PLAIN = GET | SEARCH | CREATE | UPDATE | DELETE | _set("add remove set")
# A GET that does one of these has made nothing that lasts.
COMPUTES = _set("build combine compile compose generate make manage perform select take")
# Alone, these as often mean "mark as read", "send back" or "load into".
DOUBTFUL = _set("display fetch give load obtain provide read represent return see show view")
INTRANSITIVE = _set("login logout ping signin signout signup")
# They leave it to their object to say what is done.
EMPTY = _set("do implement manage perform")

# As often nouns or adjectives: `order`, in "Order details" or /order, proves nothing.
ALSO_NOUNS = _set(
    "answer archive ban block book break broadcast build bypass cache capture change charge check"
    " checkout claim close commit complete control copy count crop debit deploy deposit dispatch display"
    " download drop duplicate email empty end estimate exchange exec export extract failover"
    " filter flag follow fork forward grant hold import invite launch leave license like link list"
    " load lock login mark match merge new open order override patch pay pin place play poll pop"
    " post preview print process purchase push query queue read record refund release repair reply"
    " report request reserve return reverse review run scan schedule screen search setup share ship show"
    " sign split star store stream swap switch sync tag test topup track train transfer transform"
    " trash trigger upgrade upload view vote watch"
)
# Of those, the ones that are verbs where a path ends in them, as /orders/{id}/pay does.
MOSTLY_VERBS = _set(
    "ban bypass close deploy exec launch lock mark pay run ship sync transfer trigger"
)

PHRASAL: dict[tuple[str, ...], str] = {
    ("check", "in"): "checkin",
    ("check", "out"): "checkout",
    ("fail", "over"): "failover",
    ("log", "in"): "login",
    ("log", "out"): "logout",
    ("look", "up"): "lookup",
    ("power", "off"): "poweroff",
    ("power", "on"): "poweron",
    ("set", "up"): "setup",
    ("shut", "down"): "shutdown",
    ("sign", "in"): "signin",
    ("sign", "out"): "signout",
    ("sign", "up"): "signup",
    ("top", "up"): "topup",
    ("turn", "off"): "disable",
    ("turn", "on"): "enable",
}

# After one of these, a verb such as "update" is an adjective: "update history".
RECORDS = _set(
    "code count date detail history info information job list log option policy preview progress"
    " reason request result rule setting state statistic status time type url"
)


@lru_cache(maxsize=1 << 14)
def is_verb(word: str) -> bool:
    is_again = word.startswith(("un", "re")) and word[2:] in _REPEATABLE
    is_coined = len(word) > 6 and word.endswith(("ify", "ize"))
    return word in ALL or is_again or (is_coined and not word.endswith(("size", "prize")))


def may_be_noun(word: str) -> bool:
    return (
        not is_verb(word) or (word in ALSO_NOUNS and word not in READ) or word in {"count", "view"}
    )


def only_writes(word: str) -> bool:
    return word in WRITE and word not in ALSO_NOUNS


@lru_cache(maxsize=1 << 14)
def agree(one: str, other: str) -> bool:
    """Whether two verbs can be said of one action."""
    kinds = READ, CREATE | {"add"}, UPDATE | {"set"}, DELETE | {"remove"}
    return one == other or any(one in kind and other in kind for kind in kinds)


@lru_cache(maxsize=1 << 14)
def lemma(word: str) -> str:
    """The verb that a word such as `retrieves` or `modifies` is a form of, or ""."""
    forms = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
    return next(filter(is_verb, forms), "")


def opening(text: str) -> str:
    """The verb that a text starts with, or ""."""
    return lemma("".join(words(plain(text)[:40])[:1]))


def is_upsert(one: str, other: str) -> bool:
    both = {plain_verb(one), plain_verb(other)}
    return both in ({"create", "update"}, {"add", "update"}, {"create", "replace"})


def plain_verb(verb: str) -> str:
    """The one verb that acigen uses for all its synonyms."""
    for synonyms, name in (GET, "get"), (CREATE, "create"), (UPDATE, "update"), (DELETE, "delete"):
        if verb in synonyms:
            return name
    return verb

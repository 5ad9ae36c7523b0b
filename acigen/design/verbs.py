"""The verbs that APIs use, and what each says about its effect."""

from functools import lru_cache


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
    "analyze analyse autocomplete calculate check classify compare compute convert decode detect"
    " download encode estimate evaluate export extract filter geocode inspect parse ping predict"
    " preview render resolve simulate stream suggest test track translate validate verify watch"
    " animate categorize compress concatenate crop determine diagnose discover"
    " explain geolocate identify infer match normalize poll print recognize recommend redact"
    " locate lint paraphrase personalize pronounce rephrase scrape spell"
    " do summarize synthesize tokenize transcribe transform"
)
CREATE = _set("create insert make new post")
UPDATE = _set("update edit modify change patch put amend alter")
DELETE = _set("delete destroy erase del")
# Deleting, cancelling, sending and running.
SEVERE = DELETE | _set(
    "abandon abort announce archive ban block broadcast cancel clear close deactivate"
    " deallocate decline decommission deploy deprovision deregister detach disable disassociate"
    " discard disconnect dismiss dispatch drain drop email empty evict exec execute expire"
    " failover flush halt invalidate invite invoke kick kill launch leave logout merge notify"
    " prune publish purge reboot rebuild redeliver redeploy reimage reject remove rerun resend"
    " reset restart restore retry revert revoke rollback run send shutdown signout stop"
    " submit suspend terminate trash trigger truncate uninstall unlink unpublish unregister"
    " unsubscribe void wipe clean cleanup poweroff zap"
)
MONEY = _set(
    "buy capture charge checkout debit deposit donate pay purchase refund sell topup withdraw"
)
ACCESS = _set(
    "authenticate authorize deauthorize grant impersonate login regenerate revoke rotate share"
    " signin transfer unshare"
)
_CHANGE = _set(
    "accept acknowledge activate add adjust adopt answer license checkin forward perform advance deliver fail succeed allocate append apply approve assign associate attach"
    " bind book build cache claim clone commit complete configure confirm connect copy decrypt"
    " deny duplicate enable encrypt end enroll exchange extend finalize finish flag follow fork"
    " fulfill generate hide import increment initialize initiate install instantiate join like"
    " link lock mark migrate move mute open order override pause pin place play process promote"
    " provision push queue reactivate rebase record recover redeem refresh register reindex"
    " release reload rename renew reopen reorder replace reply report request reschedule reserve"
    " resize resume review save scan schedule seek select set setup ship sign signup skip split"
    " star start store subscribe swap switch sync synchronize tag toggle unarchive unassign"
    " unblock undelete undo unfollow unlike unlock unmute unpin unset unstar untag unwatch upgrade"
    " upload upsert vote write ack acquire consume decrement dequeue enqueue freeze pop"
    " anonymize annotate assume attest calibrate certify consolidate"
    " customize decrease demote deselect distribute elevate"
    " emit enforce enter entitle equip expose grow hangup increase inherit"
    " init introduce mint nominate persist populate prioritize"
    " rearrange reassign redo relocate repay respond"
    " retire retract settle shorten shuffle snooze spawn"
    " wake withhold"
    " hold keep lower raise begin borrow bypass moderate unpack combine compile compose continue declare define designate dial dissociate"
    " enrich escalate establish exclude force forget forgot ignore ingest manage pick prepare propagate"
    " arrange collect poweron compensate compromise deduct deduplicate defer delink deprecate disallow downgrade evacuate expedite finalise"
    " initialise inject isolate offboard overwrite postpone prolong reclaim refuse reinstate relinquish remediate revise revive"
    " suppress synchronise transcode unload unmount waive"
    " protect receive reconcile remind repair replicate restrict reverse specify take train"
)
WRITE = CREATE | UPDATE | SEVERE | MONEY | ACCESS | _CHANGE
ALL = READ | EXAMINE | WRITE

# They say no more than an HTTP method could.
PLAIN = GET | SEARCH | CREATE | UPDATE | DELETE | _set("add remove set")
# A GET that does one of these has made nothing that lasts.
COMPUTES = _set("build combine compile compose generate make perform select take")
# Alone, these as often mean "mark as read", "send back" or "load into".
DOUBTFUL = _set("display fetch give load obtain provide read represent return see show view")
INTRANSITIVE = _set("login logout ping signin signout signup")
# They leave it to their object to say what is done.
EMPTY = _set("do perform")

# As often nouns or adjectives: `order`, in "Order details" or /order, proves nothing.
ALSO_NOUNS = _set(
    "answer license archive ban block book broadcast build cache capture change charge check checkout claim close"
    " commit complete copy count deploy deposit dispatch display download drop duplicate email empty"
    " end estimate exchange exec export extract failover filter flag follow fork forward grant import"
    " invite launch leave like link list load lock login mark merge new open order override patch"
    " pay pin place play post preview process purchase push query queue read record refund"
    " release reply report request reserve return review run scan schedule search setup share ship"
    " show sign split star store stream swap switch sync tag test topup track transfer trash"
    " trigger upgrade upload view vote watch debit pop crop match poll print repair reverse train"
    " transform hold bypass"
)
# Of those, the ones that are verbs where a path ends in them, as /orders/{id}/pay does.
MOSTLY_VERBS = _set("ban close deploy launch lock mark pay run ship sync transfer trigger")

PHRASAL: dict[tuple[str, ...], str] = {
    ("check", "in"): "checkin",
    ("check", "out"): "checkout",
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
    undoes = word.startswith(("un", "re")) and (
        word[2:] in WRITE or word[2:] in {"analyze", "calculate", "validate", "verify"}
    )
    return (
        word in ALL
        or undoes
        or (
            len(word) > 6 and word.endswith(("ify", "ize")) and not word.endswith(("size", "prize"))
        )
    )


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


def plain_verb(verb: str) -> str:
    """The one verb that acigen uses for all its synonyms."""
    for synonyms, name in (GET, "get"), (CREATE, "create"), (UPDATE, "update"), (DELETE, "delete"):
        if verb in synonyms:
            return name
    return verb

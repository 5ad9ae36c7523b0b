"""Names that the runtime keeps for itself. An API's own use of one is qualified."""

ARGUMENTS = frozenset(
    {"cursor", "dry_run", "fields", "idempotency_key", "include", "limit", "options"}
)

BUILTINS = frozenset(
    {"call_read_tool", "call_write_tool", "get_current_time", "read_range", "search_tools"}
)

# A typed wrapper is a method of a Toolset, so no tool may be named like one of its attributes.
_TOOLSET_ATTRIBUTES = frozenset(
    {
        "acall",
        "aclose",
        "allow",
        "aneeds_approval",
        "approver",
        "arespond",
        "call",
        "caller",
        "check_plan",
        "close",
        "finders",
        "for_caller",
        "for_session",
        "history",
        "instructions",
        "load",
        "needs_approval",
        "offered",
        "permitted",
        "plan",
        "respond",
        "schemas",
        "settings",
        "store",
        "tool",
    }
)

TOOLS = BUILTINS | _TOOLSET_ATTRIBUTES

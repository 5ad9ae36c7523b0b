"""Applies an OpenAPI Overlay (1.0 or 1.1) to a document."""

import json
from typing import Any

from jsonpath import JSONPathEnvironment, JSONPathError, JSONPathMatch

from acigen.spec.documents import open_document
from acigen.spec.ir import Source
from acigen.spec.json_text import check_depth
from acigen.spec.limits import MAX_DEPTH
from acigen.spec.raw import Raw, as_mapping, as_text, suggest, unusable

_KEYS = ("target", "description", "update", "copy", "remove")


class _Queries(JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH


def apply_overlay(document: Any, location: str) -> Any:
    """A changed copy of the document. An action that matches nothing is an error."""
    overlay = as_mapping(open_document(location).value)
    source = Source(location)
    actions = overlay.get("actions")
    if not as_text(overlay.get("overlay")).startswith("1") or not isinstance(actions, list):
        hint = "an overlay has `overlay: 1.1.0` and a list of `actions`"
        raise unusable("bad-overlay", source, "this is not an OpenAPI Overlay 1.x", hint)
    document = _copy(document)  # YAML aliases share values, and an action may mean only one
    for index, action in enumerate(actions):
        _apply(document, as_mapping(action), source.child("actions", index))
        check_depth(document, location)
    return _copy(document)


def _copy(value: Any) -> Any:
    return json.loads(json.dumps(value, sort_keys=True))


def _apply(document: Any, action: Raw, source: Source) -> None:
    for key in action:
        if key not in _KEYS and not key.startswith("x-"):
            message = f"unknown key {key!r}.{suggest(key, _KEYS)}"
            raise unusable("bad-overlay", source.child(key), message)
    targets = _select(document, action, "target", source)
    if action.get("remove") is True:
        _remove(targets, source)
        return
    if "update" in action:
        update = action["update"]
    elif "copy" in action:
        found = _select(document, action, "copy", source)
        if len(found) > 1:
            message = f"`copy` must match one value, and matches {len(found)}"
            raise unusable("bad-overlay", source.child("copy"), message)
        update = _copy(found[0].obj)
    else:
        hint = "add `update`, `copy` or `remove: true`"
        raise unusable("bad-overlay", source, "the action does nothing", hint)
    for target in targets:
        if isinstance(target.obj, dict) and not isinstance(update, dict):
            message = f"{target.path} is a mapping, so its update must be one"
            raise unusable("bad-overlay", source, message)
        if isinstance(target.obj, list) and not isinstance(update, list):
            target.obj.append(_copy(update))
        else:
            merged = _merge(target.obj, _copy(update))
            if target.parent:
                holder: Any = target.parent.obj
                holder[target.parts[-1]] = merged


def _select(document: Any, action: Raw, key: str, source: Source) -> list[JSONPathMatch]:
    query, source = as_text(action.get(key)), source.child(key)
    if not query.startswith("$"):
        raise unusable("bad-overlay", source, f"`{key}` must be a JSONPath, which starts with $")
    try:
        matches = {match.parts: match for match in _Queries().finditer(query, document)}
    except JSONPathError as error:
        message = f"{query!r} is not valid JSONPath: {error.args[0]}"
        hint = "put a key with symbols in brackets, as in $.paths['/orders'].get"
        raise unusable("bad-overlay", source, message, hint) from None
    if not matches:
        hint = "the spec may have changed: correct the action, or remove it"
        raise unusable("stale-overlay", source, f"{query!r} matches nothing in the spec", hint)
    return list(matches.values())


def _remove(targets: list[JSONPathMatch], source: Source) -> None:
    # From the end of each list, so that the other indexes stay true.
    def index(target: JSONPathMatch) -> int:
        return target.parts[-1] if target.parts and isinstance(target.parts[-1], int) else 0

    for target in sorted(targets, key=index, reverse=True):
        if target.parent is None:
            raise unusable("bad-overlay", source, "the action removes the whole document")
        holder: Any = target.parent.obj
        del holder[target.parts[-1]]


def _merge(old: Any, new: Any) -> Any:
    """Mappings merge and lists grow, in place. Any other value is replaced."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            old[key] = _merge(old.get(key), value)
    elif isinstance(old, list) and isinstance(new, list):
        old.extend(new)
    else:
        return new
    return old

"""Follows `$ref`, within the folders and URLs that are allowed."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from acigen.spec.documents import Document, is_url, open_document
from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.json_text import mappings_in
from acigen.spec.raw import Defect, Node, Raw, as_mapping, as_text, suggest

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|[/\\]{2}")
_MAX_DETOURS = 32  # references that one pointer may pass through
_MAX_SUGGESTIONS = 20  # each compares a name with all that stand beside it


def pointer_keys(pointer: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def is_ref(raw: Any) -> bool:
    return isinstance(raw, dict) and isinstance(raw.get("$ref"), str)


class Refs:
    """The documents of one spec. Each is loaded when a reference first reaches it."""

    def __init__(self, document: Document, root: Path | None, allowed: Sequence[str]) -> None:
        self.main = document.location
        self.warnings = dict.fromkeys(document.duplicates)
        self._documents: dict[str, Node] = {self.main: (document.value, Source(self.main))}
        self._unreadable: dict[str, Diagnostic] = {}
        self._targets: dict[tuple[str, str], Node] = {}
        self._names: dict[str, dict[str, Node]] = {}
        self._suggestions = self._detours = 0
        self._urls = [each for each in allowed if is_url(each)]
        folder = root or Path(self.main).parent
        self._folders = [(folder / each).resolve() for each in allowed if not is_url(each)]
        if is_url(self.main):
            self._urls.append(urljoin(self.main, "/"))
        else:
            self._folders += [folder.resolve(), Path(self.main).resolve().parent]

    def warn(self, code: str, source: Source, message: str, hint: str = "") -> None:
        self.warnings[Diagnostic(code, "warning", source, message, hint)] = None

    def follow(self, raw: Any, source: Source) -> Node:
        """What a value stands for: itself, or the end of its references with their siblings."""
        if not is_ref(raw):
            return raw, source
        start = source
        siblings: Raw = {}
        seen = set()
        while is_ref(raw):
            if source in seen:
                raise circular(source)
            seen.add(source)
            if len(raw) > 1:
                siblings = {key: raw[key] for key in raw if key != "$ref"} | siblings
            raw, source = self.target(raw["$ref"], source)
        if siblings and isinstance(raw, dict):
            raw = dict(sorted((raw | siblings).items()))
            if start.file == source.file and not siblings.keys() <= {"summary", "description"}:
                source = start  # it is no longer what others find at the target
        return raw, source

    def optional(self, raw: Any, source: Source) -> tuple[Raw, Source]:
        """Like `follow`, for a mapping that no request depends on: a defect is only a warning."""
        try:
            raw, source = self.follow(raw, source)
        except Defect as defect:
            self.warnings[defect.diagnostic] = None
            return {}, source
        return as_mapping(raw), source

    def target(self, ref: str, source: Source) -> Node:
        """What the reference at `source` names, which may be another reference."""
        key = source.file, ref
        if key not in self._targets:
            try:
                return self._targets.setdefault(key, self._find(ref, source))
            except Defect:
                named = self._by_id(ref, source)
                if named is None:
                    raise
                return named
        return self._targets[key]

    def _find(self, ref: str, source: Source) -> Node:
        address, _, fragment = ref.strip().partition("#")
        start = self._document(address, source) if address else self._documents[source.file]
        return self._inside(start, fragment, ref, source)

    def _inside(self, start: Node, fragment: str, ref: str, source: Source) -> Node:
        raw, place = start
        if fragment and not unquote(fragment).startswith("/"):
            anchored = self._names_in(place.file).get(f"#{fragment}")
            if anchored:
                return anchored
            fragment = f"/{fragment}"
        # Read as written too: some specs put a "%" in a name and do not encode it again.
        try:
            return self._descend(raw, place, unquote(fragment), ref, source)
        except Defect:
            if "%" not in fragment:
                raise
            return self._descend(raw, place, fragment, ref, source)

    def _descend(self, raw: Any, place: Source, pointer: str, ref: str, source: Source) -> Node:
        for key in pointer_keys(pointer) if pointer != "/" else ():
            if is_ref(raw) and key not in raw:
                raw, place = self._detour(raw, place)
            member = _member(raw, key)
            if member is None:
                self._suggestions += 1
                near = self._suggestions <= _MAX_SUGGESTIONS and suggest(key, as_mapping(raw))
                hint = f"define {key!r} in {place}, or correct the reference.{near or ''}"
                raise Defect("dead-ref", source, f"$ref {ref!r} points to nothing", hint)
            raw, place = member, place.child(key)
        return raw, place

    def _detour(self, raw: Raw, place: Source) -> Node:
        """Follows a reference that stands in the middle of a pointer."""
        if self._detours >= _MAX_DETOURS:
            raise circular(place)
        self._detours += 1
        try:
            return self.follow(raw, place)
        finally:
            self._detours -= 1

    def _by_id(self, ref: str, source: Source) -> Node | None:
        """Reads a reference as JSON Schema does, against the `$id` of the schemas around it."""
        address, _, fragment = ref.partition("#")
        names = self._names_in(source.file)
        base, (raw, _) = "", self._documents[source.file]
        for key in pointer_keys(source.pointer) if names else ():
            base = as_text(as_mapping(raw).get("$id")) or base
            raw = _member(raw, key)
        start = names.get(address) or names.get(_joined(base, address).removesuffix("#"))
        return self._inside(start, fragment, ref, source) if start else None

    def _names_in(self, file: str) -> dict[str, Node]:
        """The schemas of a document that have an `$id` or an anchor."""
        if file not in self._names:
            self._names[file] = {
                prefix + raw[key].removesuffix("#"): (raw, place)
                for raw, place in mappings_in(*self._documents[file])
                for key, prefix in (("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#"))
                if isinstance(raw.get(key), str) and raw[key].strip("#")
            }
        return self._names[file]

    def _document(self, address: str, source: Source) -> Node:
        location = self._locate(address, source)
        if location not in self._documents and location not in self._unreadable:
            try:
                document = open_document(location, self._may_fetch)
            except InputError as error:
                self._unreadable[location] = error.diagnostics[0]
            else:
                node = document.value, Source(document.location)
                self._documents[location] = self._documents[document.location] = node
                self.warnings.update(dict.fromkeys(document.duplicates))
        if cause := self._unreadable.get(location):
            place = f"{cause.source.file}:{cause.line}" if cause.line else cause.source.file
            message = f"$ref to {place} cannot be followed: {cause.message}"
            raise Defect("dead-ref", source, message, cause.hint)
        return self._documents[location]

    def _locate(self, address: str, source: Source) -> str:
        if is_url(address) or is_url(source.file):
            url = _joined(source.file, address)
            if not self._may_fetch(url):
                raise _refused(address, source, "names another host or protocol")
            return url
        path = unquote(address.removeprefix("file://"))
        if _SCHEME.match(path) or "\0" in path:
            raise _refused(address, source, "is not a file or an HTTP URL")
        path = os.path.normpath(os.path.join(os.path.dirname(source.file), path.replace("\\", "/")))
        real = Path(os.path.realpath(path))
        if not any(real.is_relative_to(folder) for folder in self._folders):
            raise _refused(address, source, "leaves the project's folder")
        return self.main if real == Path(os.path.realpath(self.main)) else path

    def _may_fetch(self, url: str) -> bool:
        if not self._urls:
            return False
        from acigen.spec.fetch import is_under

        return any(is_under(url, prefix) for prefix in self._urls)


def _member(raw: Any, key: str) -> Any:
    if isinstance(raw, list) and re.fullmatch(r"\d{1,9}", key) and int(key) < len(raw):
        return raw[int(key)]
    return as_mapping(raw).get(key)


def circular(source: Source) -> Defect:
    hint = "make one of these references a definition"
    return Defect("circular-ref", source, "$ref leads only to references, in a circle", hint)


def _refused(address: str, source: Source, why: str) -> Defect:
    hint = "if you trust it, add its folder or URL to allow_refs in acigen.yaml"
    return Defect("refused-ref", source, f"$ref {address!r} is refused: it {why}", hint)


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return ""

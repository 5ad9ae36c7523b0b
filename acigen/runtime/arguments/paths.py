"""Finds the real paths nearest to one that does not exist."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..effects import Flow
from ..nearest import nearest
from ..plan import Argument, Plan, Tool
from ..result import ToolError
from .checker import Checked

# Runs a read tool, and gives its data: for a list, the items of as many pages as is reasonable.
type Run = Callable[[str, dict[str, Any]], Flow[Any]]

_CANDIDATES = 3
_MOST_LISTINGS = 8
_FOLDER_TYPES = ("dir", "directory", "folder", "tree")


@dataclass(frozen=True, slots=True)
class _Lister:
    """A tool that lists a folder, with the arguments that it shares with the failed call."""

    tool: Tool
    folder: Argument | None  # without one, it lists the root
    shared: dict[str, Any]
    root: str

    def arguments(self, folder: str) -> dict[str, Any]:
        if self.folder is None or not (folder or self.folder.required):
            return self.shared
        absolute = self.folder.rule is not None and self.folder.rule.kind == "path"
        return {**self.shared, self.folder.name: f"{self.root}/{folder}" if absolute else folder}


def nearest_paths(
    tool: Tool, checked: Checked, plan: Plan, run: Run
) -> Flow[tuple[str, list[str]] | None]:
    """The place of the path argument and up to three absolute paths, if any can be listed."""
    for argument in tool.arguments:
        rule, given = argument.rule, checked.given.get(argument.name)
        if rule is None or rule.kind != "path" or not isinstance(given, str):
            continue
        root = rule.root.rstrip("/")
        wanted = given.removeprefix(root).strip("/")
        listers = [
            _lister(each, checked, root)
            for each in plan.tools
            if each.name in (rule.lister, argument.source, tool.name) and not each.writes
        ]
        # A tool that reads files often lists folders too, but it is tried last.
        listers.sort(key=lambda lister: lister.tool.name == tool.name)
        found = yield from _explore(wanted, listers, run)
        if found and wanted not in found:
            return argument.place, [f"{root}/{path}" for path in _ranked(wanted, found)]
    return None


def _lister(tool: Tool, checked: Checked, root: str) -> _Lister:
    paths = [each for each in tool.arguments if each.rule and each.rule.kind == "path"]
    paths += [each for each in tool.arguments if each.name in ("path", "folder", "directory")]
    names = {each.name for each in tool.arguments if each not in paths}
    scope = names - {"include", "format", "type", "content"}
    shared = {name: value for name, value in checked.given.items() if name in scope}
    return _Lister(tool, paths[0] if paths else None, shared, root)


def _explore(wanted: str, listers: list[_Lister], run: Run) -> Flow[dict[str, bool]]:
    """Go up to a folder that exists, then down the names most like those asked for."""
    parts = wanted.split("/")
    found: dict[str, bool] = {}  # each path, and whether it is a folder
    depth = min(len(parts), _MOST_LISTINGS - 2) - 1
    folder = "/".join(parts[:depth])
    for _ in range(_MOST_LISTINGS):
        entries = yield from _list(folder, listers, run)
        if not entries and not found and depth:
            depth -= 1
            folder = "/".join(parts[:depth])
            continue
        found |= entries
        folders = {posixpath.basename(path): path for path, is_dir in entries.items() if is_dir}
        close = nearest(parts[depth], folders, 1) if depth < len(parts) - 1 else []
        if not close:
            break
        folder, depth = folders[close[0]], depth + 1
    if folder and len(found) < _CANDIDATES:
        found |= yield from _list("", listers, run)
    return found


def _list(folder: str, listers: list[_Lister], run: Run) -> Flow[dict[str, bool]]:
    for lister in listers:
        if folder and lister.folder is None:
            continue
        try:
            data = yield from run(lister.tool.name, lister.arguments(folder))
        except ToolError:
            continue
        if entries := dict(_entries(data, folder, lister.root)):
            return entries
    return {}


def _entries(data: Any, folder: str, root: str) -> Iterator[tuple[str, bool]]:
    """The paths in a listing, which is a list, or an object that holds one."""
    lists = data.values() if isinstance(data, dict) else [data]
    for item in (item for each in lists if isinstance(each, list) for item in each):
        entry = item if isinstance(item, dict) else {"name": item}
        path, name = entry.get("path"), entry.get("name")
        if not isinstance(path, str) and isinstance(name, str):
            path = name if name.startswith((f"{folder}/", "/")) else posixpath.join(folder, name)
        if isinstance(path, str) and path.strip("/"):
            is_folder = entry.get("type") in _FOLDER_TYPES or path.endswith("/")
            yield path.removeprefix(f"{root}/").strip("/"), is_folder


def _ranked(wanted: str, found: dict[str, bool]) -> list[str]:
    """A file of the same name comes first, wherever it is."""
    name = posixpath.basename(wanted).casefold()
    same = [path for path in found if posixpath.basename(path).casefold() == name]
    ranked = [*nearest(wanted, same, cutoff=0), *nearest(wanted, found, cutoff=0)]
    return list(dict.fromkeys(ranked))[:_CANDIDATES]

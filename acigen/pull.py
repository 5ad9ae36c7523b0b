"""Downloads a project's specs, with the files that they refer to, so that all else runs offline."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urljoin

from acigen.design.config import Config
from acigen.runtime.http.addresses import from_environment
from acigen.sources import check_service_name, remote_url, spec_file
from acigen.spec.discovery import CONFIG_NAMES, SUFFIXES
from acigen.spec.documents import Document, decode, is_url, parse_document, public_url
from acigen.spec.fetch import fetch, is_under
from acigen.spec.ir import Source
from acigen.spec.json_text import mappings_in
from acigen.spec.raw import unusable
from acigen.spec.reader import check_version
from acigen.spec.refs import is_ref

MAX_PARTS = 5000
# The server chooses these names, so they may not leave the folder or be hidden.
_PART_NAME = re.compile(r"(\w[^/\\:\0]*/)*\w[^/\\:\0]*\.(json|ya?ml)")

type Files = dict[Path, bytes]


def download(config: Config, path: Path, service: str) -> Files:
    """The files of one service's spec, checked but not yet written."""
    services, settings = Source(str(path)).child("services"), config.services[service]
    check_service_name(service, services)
    source = services.child(service, "pull" if settings.pull else "spec")
    file = spec_file(path.parent, service, settings)
    if file.suffix.lower() not in SUFFIXES or file.name in CONFIG_NAMES:
        message = f"{file} is not a place for a spec"
        raise unusable("pull", source, message, "set `spec` to a .json or .yaml file")
    url = _expanded(remote_url(settings), source)
    if not is_url(url):
        raise unusable("pull", source, "the URL does not start with http:// or https://")
    written = settings.pull.headers if settings.pull else {}
    headers = {name: _expanded(value, source.child("headers")) for name, value in written.items()}

    def get(target: str, shown: str) -> tuple[bytes, Document]:
        own = headers if is_under(target, urljoin(url, "/")) else {}
        data, final = fetch(target, own, shown=shown)
        return data, parse_document(decode(data, shown), shown)._replace(location=final)

    # Errors name the URL as it is written, so nothing from the environment shows in them.
    shown = public_url(remote_url(settings))
    data, document = get(url, shown)
    check_version(document.value, Source(shown))
    others = [spec_file(path.parent, name, each) for name, each in config.services.items()]
    others.remove(file)
    shares_folder = any(each.is_relative_to(file.parent) for each in [path, *others])
    if shares_folder and _relative_refs(document):
        message = "the spec is split over files, so it needs a folder of its own"
        hint = f"set `spec: pulled/{service}/{file.name}`"
        raise unusable("pull", source, message, hint)
    return {file: data} | _parts(document, file, shown, get)


def _parts(
    main: Document, file: Path, shown: str, get: Callable[[str, str], tuple[bytes, Document]]
) -> Files:
    folder_url = urljoin(main.location, ".")
    files: Files = {}
    pending = [main]
    while pending:
        document = pending.pop()
        for address in _relative_refs(document):
            url = urljoin(document.location, address)
            name = unquote(url.removeprefix(folder_url))
            target = file.parent / name
            if target in files or (target == file and url == main.location):
                continue
            if target == file or not _PART_NAME.fullmatch(name) or len(files) >= MAX_PARTS:
                message = f"the spec refers to {address!r}, which cannot be kept beside it"
                hint = f"pull takes up to {MAX_PARTS} JSON or YAML files from the spec's folder and below"
                raise unusable("pull", Source(shown), message, hint)
            files[target], part = get(url, f"{shown.rpartition('/')[0]}/{name}")
            pending.append(part._replace(location=url))
    return files


def _relative_refs(document: Document) -> list[str]:
    found = mappings_in(document.value, Source(""))
    addresses = {raw["$ref"].partition("#")[0] for raw, _ in found if is_ref(raw)}
    # An address without a suffix is an `$id`, or part of an example.
    return sorted(each for each in addresses if each.endswith(SUFFIXES) and ":" not in each)


def _expanded(text: str, source: Source) -> str:
    return from_environment(
        text, lambda name: unusable("pull", source, f"the environment variable {name} is not set")
    )


def save(files: Files) -> bool:
    """Replaces the files that differ, each in one step. Returns whether any did."""
    changed = {
        file: file.with_name(f".{file.name}.{os.getpid()}.tmp")
        for file, data in files.items()
        if not file.is_file() or file.read_bytes() != data
    }
    try:
        for file, draft in changed.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[file])
        for file, draft in changed.items():
            draft.replace(file)
    finally:
        for draft in filter(Path.exists, changed.values()):
            draft.unlink()
    return bool(changed)

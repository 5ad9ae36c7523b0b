"""From what the user names on the command line to the configuration and the specs."""

import keyword
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from acigen.design.config import Config, ServiceConfig
from acigen.design.config_file import config_of
from acigen.design.config_in_specs import with_spec_settings
from acigen.design.config_values import check_services
from acigen.spec.discovery import CONFIG_NAMES, find_specs, name_services, without_parts
from acigen.spec.documents import Document, is_url, open_document, public_url
from acigen.spec.ir import Api, Source
from acigen.spec.raw import as_mapping, suggest, unusable
from acigen.spec.reader import check_version, collector_paused, is_spec, read_api
from acigen.traces import count_traces

__all__ = ["Inputs", "config_in", "count_traces", "read_sources", "remote_url", "spec_file"]


@dataclass(frozen=True, slots=True)
class Inputs:
    name: str  # of the generated package
    config: Config
    config_path: Path | None
    apis: tuple[Api, ...]  # sorted by service
    locations: dict[str, str]  # by service: its file, or its URL as given (maybe with a key)
    trace_files: tuple[Path, ...]


def read_sources(sources: Sequence[str], name: str = "") -> Inputs:
    """Each source is a spec's file or URL, an acigen.yaml, or a folder that holds either.

    With none, it is the current folder.
    """
    with collector_paused():
        configs, folders, files = _sort_sources([str(each) for each in sources] or ["."])
        config_path = Path(configs[0].location) if configs else None
        config = config_of(configs[0]) if configs else Config()
        found = [(document, folder) for folder in folders for document in _specs_in(folder)]
        documents = _documents(config, config_path, [each for each, _ in found] + files)
        roots = {document.location: folder for document, folder in found}
        apis = []
        for service, document in sorted(documents.items()):
            root = config_path.parent if config_path else roots.get(document.location)
            apis.append(_read(document, service, config, root))
    named = {each.location for each in files}
    whole = {api.service for api in without_parts(apis)} | config.services.keys()
    apis = [api for api in apis if api.service in whole or api.source.file in named]
    check_services(config, [api.service for api in apis], Source(str(config_path)))
    config = with_spec_settings(config, apis, as_mapping(configs[0].value) if configs else ())
    home = config_path.parent if config_path else folders[0] if folders else None
    usual = home.resolve().name if home else "_".join(api.service for api in apis[:3])
    return Inputs(
        name=package_name(name or config.name or usual),
        config=config,
        config_path=config_path,
        apis=tuple(apis),
        locations={api.service: documents[api.service].url or api.source.file for api in apis},
        trace_files=tuple((home or Path()) / each for each in config.traces),
    )


def package_name(text: str) -> str:
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", text).lower()).strip("_")
    if name.isidentifier() and not keyword.iskeyword(name):
        return name
    return f"api_{name}" if name and f"api_{name}".isidentifier() else "api"


def config_in(folder: Path) -> Path | None:
    return next((folder / name for name in CONFIG_NAMES if (folder / name).is_file()), None)


def remote_url(settings: ServiceConfig) -> str:
    """Where `acigen pull` gets a service's spec, or ""."""
    return settings.pull.url if settings.pull else settings.spec if is_url(settings.spec) else ""


def spec_file(folder: Path, service: str, settings: ServiceConfig) -> Path:
    """Where a service's spec is kept in the project."""
    if settings.spec and not is_url(settings.spec):
        return folder / settings.spec.replace("\\", "/")
    is_yaml = public_url(remote_url(settings)).endswith((".yaml", ".yml"))
    return folder / "pulled" / service / ("openapi.yaml" if is_yaml else "openapi.json")


def _sort_sources(sources: list[str]) -> tuple[list[Document], list[Path], list[Document]]:
    """The acigen.yaml, the folders that have none, and the specs."""
    configs, folders, files = [], [], []
    distinct = {each if is_url(each) else os.path.realpath(each): each for each in sources}
    for source in distinct.values():
        if not is_url(source) and os.path.isdir(source):
            if path := config_in(Path(source)):
                configs.append(open_document(str(path)))
            else:
                folders.append(Path(source))
            continue
        document = open_document(source)
        if not is_url(source) and _is_config(document):
            configs.append(document)
        else:
            check_version(document.value, Source(document.location))
            files.append(document)
    if len({os.path.realpath(each.location) for each in configs}) > 1:
        message = f"a tool set has one configuration, and {configs[0].location} is given too"
        hint = "list all the services in one acigen.yaml"
        raise unusable("two-configs", Source(configs[-1].location), message, hint)
    return configs, folders, files


def _is_config(document: Document) -> bool:
    raw = as_mapping(document.value)
    if is_spec(raw) or "paths" in raw:
        return False
    return Path(document.location).name in CONFIG_NAMES or "services" in raw or "tools" in raw


def _specs_in(folder: Path) -> list[Document]:
    found = find_specs(folder)
    if not found:
        message = "the folder holds no OpenAPI spec with operations"
        hint = "give the spec's file or URL, or name it under `services` in acigen.yaml"
        raise unusable("no-spec", Source(str(folder)), message, hint)
    return found


def _documents(config: Config, path: Path | None, loose: list[Document]) -> dict[str, Document]:
    """The spec of each service: those that acigen.yaml names, those given, or those beside it."""
    if path is None:
        return name_services(_distinct(loose))
    services = Source(str(path)).child("services")
    documents = {}
    for service, settings in config.services.items():
        check_service_name(service, services)
        if settings.spec or settings.pull:
            documents[service] = _open(path.parent, service, settings, services.child(service))
    unplaced = [service for service in config.services if service not in documents]
    takes_all = bool(loose) or not documents
    if not loose and (unplaced or not documents):
        loose = _specs_in(path.parent)
    others = name_services(_distinct(loose, known=list(documents.values())))
    if len(unplaced) == len(others) == 1 and not documents:
        return {unplaced[0]: others.popitem()[1]}
    for service in unplaced:
        if service not in others:
            message = f"there is no spec for the service {service!r}.{suggest(service, others)}"
            raise unusable("no-spec", services.child(service), message, "give it `spec: FILE`")
    for service in sorted(others.keys() & documents.keys()) if takes_all else ():
        message = f"{others[service].location} would be a second spec for the service {service!r}"
        raise unusable("service-name", services.child(service), message, "rename one of them")
    return documents | {name: others[name] for name in others if takes_all or name in unplaced}


def check_service_name(service: str, services: Source) -> None:
    if not re.fullmatch(r"\w[\w-]*", service):
        message = f"the service name {service!r} may hold only letters, digits, '_' and '-'"
        raise unusable("service-name", services.child(service), message)


def _distinct(documents: list[Document], known: Sequence[Document] = ()) -> list[Document]:
    by_path = {each.url or os.path.realpath(each.location): each for each in documents}
    taken = {each.url or os.path.realpath(each.location) for each in known}
    return [document for path, document in by_path.items() if path not in taken]


def _open(folder: Path, service: str, settings: ServiceConfig, source: Source) -> Document:
    file = spec_file(folder, service, settings)
    if file.is_dir():
        found = _specs_in(file)
        if len(found) > 1:
            message = f"{file} holds {len(found)} specs, and a service has one"
            raise unusable("no-spec", source.child("spec"), message, "name its file")
        return found[0]
    if file.exists():
        return open_document(str(file))
    if is_url(settings.spec):
        return open_document(settings.spec)
    near = suggest(file.name, (each.name for each in file.parent.glob("*")))
    hint = "run `acigen pull`" if settings.pull else "the path starts at the folder of acigen.yaml"
    raise unusable("no-spec", source.child("spec"), f"{file} does not exist.{near}", hint)


def _read(document: Document, service: str, config: Config, root: Path | None) -> Api:
    settings = config.services.get(service, ServiceConfig())
    url = public_url(remote_url(settings))
    return read_api(
        document,
        service,
        root=root,
        allow_refs=config.allow_refs,
        overlays=[each if is_url(each) else (root or Path()) / each for each in settings.overlays],
        url=url if is_url(url) and "${" not in url else "",
    )

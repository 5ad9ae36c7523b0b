"""The plan is committed and packaged, so no secret may be written into it."""

import re
from collections.abc import Iterator

from acigen.design.config import Config
from acigen.design.faults import CONFIG, refused
from acigen.design.words import snake
from acigen.spec.ir import Source

_USER = re.compile(r"(?<=://)([^/?#]*)@")
_SECRET_HEADER = re.compile(
    r"(?:\w+_)?(?:authorization|cookie|token|secret|password|(?:api|access|auth|subscription)_?key)"
)


def without_user(url: str) -> str:
    return _USER.sub("", url, count=1)


def check_no_secrets(config: Config) -> None:
    """Raises InputError where a setting that travels in the plan spells one out."""
    hint = "write ${NAME} in its place, and set NAME in the environment"
    for source, url in _urls(config):
        password = found[1].partition(":")[2] if (found := _USER.search(url)) else ""
        if password and "${" not in password:
            raise refused(source, "this URL's password would be written to plan.json", hint)
    for service, settings in config.services.items():
        for name, value in settings.headers.items():
            if value and "${" not in value and _SECRET_HEADER.fullmatch(snake(name)):
                source = CONFIG.child("services", service, "headers", name)
                raise refused(source, f"the value of {name} would be written to plan.json", hint)


def _urls(config: Config) -> Iterator[tuple[Source, str]]:
    yield CONFIG.child("store"), config.store
    for name, service in config.services.items():
        source = CONFIG.child("services", name)
        yield source.child("base_url"), service.base_url
        for key, scheme in service.auth.items():
            yield source.child("auth", key, "token_url"), scheme.token_url
    for name, profile in config.profiles.items():
        for key, urls in ("base_url", profile.base_url), ("token_url", profile.token_url):
            for url in urls.values() if isinstance(urls, dict) else [urls]:
                yield CONFIG.child("profiles", name, key), url

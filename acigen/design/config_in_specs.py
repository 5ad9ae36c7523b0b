"""Merges the `x-acigen` at the top of each spec into the configuration."""

from collections.abc import Container, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from acigen.design.config import Config, Filter
from acigen.design.config_file import EXTENSION, parse_config
from acigen.spec.ir import Api, Diagnostic, InputError

# A spec may be someone else's, so it shapes its tools and no more: it names no file, host or
# environment variable, and grants nothing.
_ALLOWED = (
    "name version description include exclude merge tiers arguments tools workflows lint redact"
    " time_zone format"
).split()


def with_spec_settings(config: Config, apis: Sequence[Api], written: Container[str] = ()) -> Config:
    """acigen.yaml wins, key by key. A spec's filters apply to its own operations.

    `written` are the keys that acigen.yaml has, which win even where they repeat a default.
    """
    own = {api.service: _settings_of(api) for api in apis if EXTENSION in api.extensions}
    if not own:
        return config
    merged = msgspec.to_builtins(config)
    merged = {key: getattr(config, key) for key in ("merge", "tiers") if key in written} | merged
    for settings in own.values():
        merged = _under(merged, msgspec.to_builtins(settings))
    exclude = [replace(each, service=name) for name in own for each in own[name].exclude]
    include = []
    if any(settings.include for settings in own.values()):
        for api in apis:
            filters = own.get(api.service, Config()).include or (Filter(),)
            include += [replace(each, service=api.service) for each in filters]
    return replace(
        msgspec.convert(merged, Config),
        include=config.include or tuple(include),
        exclude=(*config.exclude, *exclude),
        redact=(*config.redact, *(each for name in own for each in own[name].redact)),
    )


def _settings_of(api: Api) -> Config:
    written, source = api.extensions[EXTENSION], api.source.child(EXTENSION)
    settings = parse_config(written, source)
    refused = [
        Diagnostic(
            "config-only",
            "error",
            source.child(key),
            f"a spec cannot set {key!r}",
            "move it to acigen.yaml",
        )
        for key in written or ()
        if key not in _ALLOWED
    ]
    if refused:
        raise InputError(*refused)
    return settings


def _under(winner: Any, loser: Any) -> Any:
    if not (isinstance(winner, dict) and isinstance(loser, dict)):
        return winner
    return loser | {key: _under(value, loser.get(key)) for key, value in winner.items()}

"""The source of models.py."""

from collections.abc import Sequence
from itertools import starmap

from . import layout
from .layout import literal
from .models import Key, Models
from .names import has_ambiguous, is_attribute
from .templating import render
from .usage import imports, local


def models_module(models: Models) -> str:
    # Each statement comes after those that it needs when it runs.
    order = sorted(models.classes, key=lambda name: (name in models.bases, name))
    used: list[str] = []
    statements = [
        _typed_dict(name, models.classes[name], models.bases.get(name, "TypedDict"), used)
        for name in order
    ]
    aliases = []
    for name, members in models.aliases.items():
        members = [local(member) for member in members]
        used += members
        aliases.append(layout.assignment(name, members))
    if aliases:
        statements.append("\n".join(aliases))
    keys = (key.name for keys in models.classes.values() for key in keys)
    return render(
        "models.py", noqa=has_ambiguous(keys), imports=imports(used), statements=statements
    )


def _typed_dict(name: str, keys: Sequence[Key], base: str, used: list[str]) -> str:
    """Its definition. The annotations that it has are added to `used`."""
    total = sum(key.required for key in keys) * 2 > len(keys)
    options = [] if total else ["total=False"]

    def marked(key: Key, annotation: str) -> str:
        if key.required == total:
            return annotation
        return f"{'Required' if key.required else 'NotRequired'}[{annotation}]"

    fields = {key.name: marked(key, local(key.annotation)) for key in keys}
    used += [base, *fields.values()]
    if not all(map(is_attribute, fields)):
        entries = [f"{literal(key.name)}: {marked(key, _quoted(key.annotation))}" for key in keys]
        return layout.typed_dict_call(name, entries, options)
    rows = [layout.bracketed(f"class {name}(", [base, *options], "):", 0)]
    described = [f"{key.name}: {key.description}" for key in keys if key.description]
    if text := layout.docstring([], 1, {"Attributes": described}):
        rows += [text, ""]
    return "\n".join([*rows, *starmap(layout.attribute, fields.items())])


def _quoted(annotation: str) -> str:
    """An annotation that can be evaluated before the classes that it names exist."""
    return annotation if local(annotation) == annotation else literal(local(annotation))

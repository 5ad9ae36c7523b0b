import importlib
import itertools
import sys

import pytest

from acigen.emit import emit
from acigen.emit.folder import write

_numbers = itertools.count()


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """Writes the folder of a plan inside a package of the user's, and imports it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(plan):
        name = f"own{next(_numbers)}"
        write(tmp_path / name / "tools", emit(plan))
        importlib.invalidate_caches()
        return importlib.import_module(f"{name}.tools")

    return load

import io
import sys

import pytest

from acigen.cli.progress import working


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    with working("Reading [specs]"):
        pass
    assert ("Reading [specs]" in stream.getvalue()) == is_terminal

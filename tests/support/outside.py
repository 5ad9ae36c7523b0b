"""Tests that need something from outside the repository."""

import os

import pytest


def missing(reason):
    """Skip for want of an outside part, except in CI, which must run everything."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)

import os
import tempfile
from pathlib import Path

import pytest

from benchmarks import corpus
from support import Recorder, servers
from support.outside import missing


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite the golden files")


def pytest_configure():
    # huggingface_hub's client raises OverflowError on a connect timeout of over 24 days.
    if int(os.environ.get("HF_HUB_ETAG_TIMEOUT", 0)) > 3600:
        os.environ["HF_HUB_ETAG_TIMEOUT"] = "3600"


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpus") and not corpus.is_downloaded():
        missing("the public specs are absent: run `python -m benchmarks.corpus`")


@pytest.fixture(scope="session")
def update_golden(request):
    return request.config.getoption("--update-golden")


@pytest.fixture(scope="session", autouse=True)
def session_state_dir(tmp_path_factory):
    """Keeps fixtures that outlive one test out of the user's own state."""
    folder = tmp_path_factory.mktemp("state")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ACIGEN_STATE_DIR", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def state_dir(session_state_dir, monkeypatch):
    folder = Path(tempfile.mkdtemp(dir=session_state_dir))
    monkeypatch.setenv("ACIGEN_STATE_DIR", str(folder))
    return folder


@pytest.fixture
def recorder():
    with Recorder() as server:
        yield server


def _serve(server):
    try:
        with server() as running:
            yield running
    except servers.NotInstalled as error:
        missing(str(error))


@pytest.fixture(scope="session")
def backend():
    """Shared by all tests. One that needs untouched data starts its own `servers.backend()`."""
    yield from _serve(servers.backend)


@pytest.fixture(scope="session")
def gitea():
    yield from _serve(servers.gitea)


@pytest.fixture(scope="session")
def jupyter():
    yield from _serve(servers.jupyter)


@pytest.fixture(scope="session")
def redis_url():
    yield from _serve(servers.redis)


@pytest.fixture(scope="session")
def prometheus():
    yield from _serve(servers.prometheus)

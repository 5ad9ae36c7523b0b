"""Real servers on free loopback ports, as context managers, for the tests and the benchmarks.

Programs are looked for in .cache/servers/bin, where .ci/run installs them, and on PATH.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import httpx2

from support.specs import ROOT

START_SECONDS = 120

# Everything that would reach beyond this machine is off.
GITEA_INI = """\
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[openid]
ENABLE_OPENID_SIGNIN = false
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[actions]
ENABLED = false
"""

PROMETHEUS_YAML = """\
scrape_configs:
  - job_name: prometheus
    scrape_interval: 1s
    static_configs:
      - targets: ["127.0.0.1:{port}"]
"""


class NotInstalled(Exception):
    """A server's program is not on this machine."""


@dataclass(frozen=True)
class Gitea:
    url: str  # ends in /api/v1
    token: str  # sent as "Authorization: token TOKEN"
    user: str
    spec_url: str


@dataclass(frozen=True)
class Jupyter:
    url: str
    token: str  # sent as "Authorization: token TOKEN"
    root: Path
    spec_path: Path


def program(name):
    folders = [str(ROOT / ".cache" / "servers" / "bin"), *os.get_exec_path()]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if found is None:
        raise NotInstalled(f"{name} is not installed; .ci/run shows how to install it")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def backend():
    """The URL of the example backend, with fresh data."""
    port = free_port()
    with _running([sys.executable, "-m", "examples.backend", f"--port={port}"], port, cwd=ROOT):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def gitea():
    """An empty Gitea with one user, an administrator."""
    binary, port, user = program("gitea"), free_port(), "tester"
    with _scratch() as folder:
        (folder / "app.ini").write_text(GITEA_INI.format(port=port))
        options = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "HOME": str(folder)}}
        if os.geteuid() == 0:
            # Gitea refuses root, and another user may be unable to reach the program where it is.
            binary = shutil.copy(binary, folder / "gitea")
            for path in (folder, folder / "app.ini"):
                shutil.chown(path, "nobody")
            options |= {"user": "nobody", "group": 65534, "extra_groups": []}
        command = [binary, "--work-path", folder, "--config", folder / "app.ini"]

        def run(arguments):
            return subprocess.check_output([*command, *arguments.split()], text=True, **options)

        run("migrate")
        run(
            f"admin user create --admin --username {user} --email {user}@example.invalid"
            " --random-password --must-change-password=false"
        )
        token = run(f"admin user generate-access-token -u {user} -t tests --scopes all --raw")
        with _running([*command, "web"], port, "/api/healthz", **options):
            url = f"http://127.0.0.1:{port}"
            yield Gitea(f"{url}/api/v1", token.strip(), user, f"{url}/swagger.v1.json")


@contextmanager
def jupyter():
    """A jupyter_server over an empty folder."""
    package = find_spec("jupyter_server")
    if package is None:
        raise NotInstalled("jupyter_server is not installed; it is in the dev extra")
    port, token = free_port(), os.urandom(16).hex()
    with _scratch() as folder:
        root = folder / "root"
        root.mkdir()
        command = [
            *(sys.executable, "-m", "jupyter_server", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
            *(f"--ServerApp.root_dir={root}", "--ServerApp.terminals_enabled=False"),
        ]
        own = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        with _running(command, port, "/api", env={**os.environ, **own, "JUPYTER_TOKEN": token}):
            spec_path = Path(package.origin).parent / "services" / "api" / "api.yaml"
            yield Jupyter(f"http://127.0.0.1:{port}", token, root, spec_path)


@contextmanager
def redis():
    """The URL of an empty Redis that saves nothing."""
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _scratch() as folder, _running(command, port, cwd=folder):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def prometheus():
    """The URL of a Prometheus that scrapes itself every second, once it has a sample."""
    port = free_port()
    command = [program("prometheus"), f"--web.listen-address=127.0.0.1:{port}"]
    with _scratch() as folder:
        (folder / "prometheus.yml").write_text(PROMETHEUS_YAML.format(port=port))
        with _running(command, port, "/api/v1/query?query=up", "__name__", cwd=folder):
            yield f"http://127.0.0.1:{port}"


@contextmanager
def _scratch():
    with tempfile.TemporaryDirectory(prefix="acigen-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def _running(command, port, path="", expected="", **options):
    """Run a server for the length of the block, which starts once the server answers."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen(command, **streams, **options)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _answers(port, path, expected):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read()}")
                time.sleep(0.1)
            yield
        finally:
            process.kill()  # its data is thrown away, so a clean stop would only cost time
            process.wait()


def _answers(port, path, expected):
    """Whether the port is open and, given a path, its page holds the expected text."""
    try:
        socket.create_connection(("127.0.0.1", port), timeout=1).close()
        if not path:
            return True
        reply = httpx2.get(f"http://127.0.0.1:{port}{path}", trust_env=False)
    except OSError, httpx2.TransportError:
        return False
    return reply.is_success and expected in reply.text

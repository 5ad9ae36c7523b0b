"""Packaged tools, installed and used where acigen is not."""

import asyncio
import json
import os
import subprocess
import sysconfig
import tarfile
import tomllib
import zipfile

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from acigen.cli import main
from acigen.emit import emit
from acigen.emit.folder import write
from acigen.emit.package import build_package, project_files
from acigen.project import design_only
from support import ROOT
from support.checkers import run_module

GENERATOR = "acigen black hatchling jinja2 openapi_spec_validator ruamel yaml".split()
SCRIPT = f"""\
import sys

sys.modules.update(dict.fromkeys({GENERATOR}))  # type: ignore[arg-type]

import ops_tools
import shop_tools
from shop_tools.models import Order

ops = ops_tools.Tools(base_url=sys.argv[1])
with shop_tools.Tools(base_url=sys.argv[1]) as shop:
    print(len(shop.search_orders(limit=2).data), ops.plan.name)
    try:
        shop.get_order(order_id=17)  # type: ignore[arg-type]
    except shop_tools.ToolError as failure:
        print(failure.error.type, Order.__name__)
"""


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("generated")
    for name in "shop", "ops":
        write(root / name, emit(design_only([str(ROOT / "specs" / name)], root / name).plan))
    return root


@pytest.fixture(scope="module")
def built(folders):
    return build_package(folders / "shop", folders / "dist", "1.2.0")


@pytest.fixture(scope="module")
def scripts(folders, built, tmp_path_factory):
    """A new environment with both wheels. It borrows this one's libraries, to stay offline."""
    home = tmp_path_factory.mktemp("venv")
    assert run_module("venv", "--without-pip", home) == ""
    paths = {"base": str(home), "platbase": str(home)}
    site = sysconfig.get_path("purelib", "venv", paths)
    with open(os.path.join(site, "borrowed.pth"), "w") as file:
        file.write(sysconfig.get_path("purelib"))
    wheels = built[0], build_package(folders / "ops", folders / "dist")[0]
    offline = "--no-deps", "--no-index", "--no-compile"
    assert run_module("pip", "--python", home, "install", *offline, *wheels) == ""
    return home / ("Scripts" if os.name == "nt" else "bin")


def output(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_two_packages_work_in_one_process_and_type_check(scripts, backend, tmp_path):
    (tmp_path / "use.py").write_text(SCRIPT)
    printed = output(scripts / "python", "use.py", backend, cwd=tmp_path)
    assert printed.split() == ["2", "ops", "not_found", "Order"]
    python = f"--python-executable={scripts / 'python'}"
    assert run_module("mypy", "--strict", python, "use.py", cwd=tmp_path) == ""


def test_the_command_calls_and_serves(scripts, backend, tmp_path):
    command, options = scripts / "shop-tools", ["--base-url", backend]
    printed = output(command, "call", "search_orders", "--json", *options, cwd=tmp_path)
    assert json.loads(printed)["ok"]

    async def ask():
        server = StdioServerParameters(command=str(command), args=["serve", *options])
        async with Client(server) as client:
            return await client.call_tool("search_orders", {"limit": 1})

    assert not asyncio.run(ask()).is_error


def test_serving_without_the_extra_names_it(scripts, tmp_path):
    code = "import sys, shop_tools.__main__ as m; sys.modules['mcp'] = None; m.main()"
    command = [scripts / "python", "-c", code, "serve"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "shop_tools[mcp]" in done.stderr


def test_the_sdist_builds_the_same_wheel(built, tmp_path):
    wheel, sdist = built
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path, filter="data")
    source = tmp_path / "shop_tools-1.2.0"
    assert run_module("build", "--wheel", "--no-isolation", source) == ""
    assert (source / "dist" / wheel.name).read_bytes() == wheel.read_bytes()


def test_building_again_gives_the_same_bytes(folders, built, tmp_path):
    again = build_package(folders / "shop", tmp_path, "1.2.0")
    assert [path.read_bytes() for path in again] == [path.read_bytes() for path in built]


def test_it_needs_what_the_runtime_needs_and_no_more(folders, built):
    own = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    project = tomllib.loads(project_files(folders / "shop")["pyproject.toml"].decode())["project"]
    needed = {*project["dependencies"], *project["optional-dependencies"]["mcp"]}
    assert needed < set(own)
    assert not [each for each in needed if each.startswith(tuple(GENERATOR))]
    with zipfile.ZipFile(built[0]) as wheel:
        assert "shop_tools/py.typed" in wheel.namelist()
        assert b"# Tools of shop" in wheel.read("shop_tools-1.2.0.dist-info/METADATA")


def test_it_has_every_extra_of_the_runtime(folders):
    texts = (ROOT / "pyproject.toml").read_bytes(), project_files(folders / "shop")[
        "pyproject.toml"
    ]
    own, packaged = (tomllib.loads(t.decode())["project"]["optional-dependencies"] for t in texts)
    del own["dev"], own["eval"], packaged["mcp"]
    assert packaged == own


def test_own_modules_are_carried_but_no_other_file(folders, tmp_path):
    write(tmp_path, emit(design_only([str(ROOT / "specs" / "ops")], tmp_path).plan))
    (tmp_path / "mine.py").write_text("from . import Tools\n")
    (tmp_path / ".env").write_text("TOKEN=1\n")
    files = project_files(tmp_path)
    assert "ops_tools/mine.py" in files and "ops_tools/.env" not in files
    (tmp_path / "mine.py").write_text("from acigen.runtime import Toolset\n")
    result = CliRunner().invoke(main, ["package", str(tmp_path), "-o", str(tmp_path / "dist")])
    assert result.exit_code == 2 and "imports acigen" in result.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nowhere"], "acigen generate"), (["shop", "--version", "new"], "not a version")],
)
def test_unusable_input(folders, monkeypatch, arguments, cause):
    monkeypatch.chdir(folders)
    result = CliRunner().invoke(main, ["package", *arguments])
    assert result.exit_code == 2 and cause in result.output

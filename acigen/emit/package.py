"""A generated folder as a wheel and an sdist that carry their own copy of the runtime."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.version import InvalidVersion, Version

import acigen.runtime
from acigen.runtime.plan import Plan
from acigen.runtime.planfile import FILE_NAME, PlanError, load_plan
from acigen.spec.ir import Source
from acigen.spec.raw import unusable

from .catalogue import CATALOGUE
from .templating import render
from .text import one_line
from .wrappers import RUNTIME_FILE, runtime_module

DEFAULT_VERSION = "0.1.0"
_NEEDED = "__init__.py", CATALOGUE
_CARRIED = "**/*.py", "py.typed", FILE_NAME, "schemas/*.json"
_IMPORTS_ACIGEN = re.compile(rb"^[ \t]*(?:from|import)[ \t]+acigen\b", re.MULTILINE)


def build_package(folder: Path, dist: Path, version: str = "") -> list[Path]:
    """Write the wheel and the sdist. The same folder always gives the same bytes."""
    files = project_files(folder, version)
    with tempfile.TemporaryDirectory() as scratch:
        for path, content in files.items():
            (Path(scratch) / path).parent.mkdir(parents=True, exist_ok=True)
            (Path(scratch) / path).write_bytes(content)
        builders = WheelBuilder(scratch), SdistBuilder(scratch)
        built = [Path(path) for each in builders for path in each.build(versions=["standard"])]
        try:
            dist.mkdir(parents=True, exist_ok=True)
            return [shutil.copyfile(path, dist / path.name) for path in built]
        except OSError as error:
            message, hint = f"cannot write here: {error.strerror}", "choose another folder with -o"
            raise unusable("unwritable", Source(str(dist)), message, hint) from None


def project_files(folder: Path, version: str = "") -> dict[str, bytes]:
    """The source tree of the package."""
    plan = _plan(folder)
    package = f"{plan.name}_tools"
    runtime = Path(acigen.runtime.__file__).parent
    files = {f"{package}/{path}": content for path, content in _own_files(folder).items()}
    for path in runtime.rglob("*.py"):
        files[f"{package}/runtime/{path.relative_to(runtime).as_posix()}"] = _content(path)
    commands = sorted({f"{plan.name}-tools", package.replace("_", "-")})
    summary = one_line(plan.description) or f"Typed tools for {plan.name}."
    texts = {
        f"{package}/{RUNTIME_FILE}": runtime_module(".runtime"),
        f"{package}/__main__.py": render("package/__main__.py"),
        "pyproject.toml": render(
            "package/pyproject.toml",
            package=package,
            version=_version(version or plan.version or DEFAULT_VERSION, folder),
            summary=json.dumps(summary, ensure_ascii=False),  # a JSON string is a TOML string
            commands=commands,
        ),
        "README.md": render("package/README.md", package=package, command=commands[0]),
    }
    files |= {path: text.encode() for path, text in texts.items()}
    files["README.md"] += b"\n" + _content(folder / CATALOGUE)
    return files


def _plan(folder: Path) -> Plan:
    source = Source(str(folder))
    try:
        plan = load_plan(folder)
    except PlanError as error:
        raise unusable("no-plan", source, str(error)) from None
    for name in _NEEDED:
        if not (folder / name).is_file():
            raise unusable("incomplete", source, f"{name} is missing", "run `acigen generate`")
    if not re.fullmatch(r"[a-z]\w*", plan.name, re.ASCII):
        message = f"{plan.name!r} cannot name a distribution, which takes only ASCII"
        raise unusable("package-name", source, message, "generate again with --name")
    return plan


def _own_files(folder: Path) -> dict[str, bytes]:
    """The generated files and the user's own modules, but nothing else that lies there."""
    files = {}
    for path in (path for pattern in _CARRIED for path in folder.glob(pattern)):
        name = path.relative_to(folder).as_posix()
        if name == RUNTIME_FILE or name.startswith(".") or "/." in name:
            continue
        files[name] = _content(path)
        if path.suffix == ".py" and _IMPORTS_ACIGEN.search(files[name]):
            message = "this module imports acigen, which the package will not have"
            hint = "import from ._runtime, or move the module out of the folder"
            raise unusable("imports-acigen", Source(str(path)), message, hint)
    return files


def _content(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


def _version(text: str, folder: Path) -> str:
    try:
        return str(Version(text))
    except InvalidVersion:
        message = f"{text!r} is not a version that pip can read"
        hint = "give one such as 1.4.0, with --version or as `version` in acigen.yaml"
        raise unusable("bad-version", Source(str(folder)), message, hint) from None

"""The `call` command and the options of a tool set, for acigen and for packaged tools."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .gateway.dispatch import as_object
from .gateway.options import LEVELS, Approval
from .planfile import load_plan
from .result import ToolError
from .toolset import Toolset

_FOR_SERVICE = re.compile(r"([^=:/]+)=(.*)", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_OPTIONS = (
    click.option(
        "--base-url",
        multiple=True,
        metavar="[SERVICE=]URL",
        help="Replaces the servers of every service, or of one.",
    ),
    click.option(
        "--allow",
        type=click.Choice(LEVELS, case_sensitive=False),
        metavar="L1..L5",
        help="The highest level that runs without approval.  [default: L2]",
    ),
    click.option("--env", metavar="PROFILE", help="A profile of acigen.yaml."),
    click.option("--role", metavar="ROLE", help="A role of acigen.yaml."),
    click.option(
        "--token-url",
        multiple=True,
        metavar="[SERVICE=]URL",
        help="Replaces the OAuth token URL of every service, or of one.",
    ),
    click.option("--time-zone", metavar="ZONE", help="Of times that are written without one."),
    click.option("--timeout", type=float, metavar="SECONDS", help="For a whole call."),
    click.option("--upload-dir", metavar="DIR", help="Where local files may be uploaded from."),
    click.option("--session", metavar="ID", help="Keep the calls as this session's history."),
    click.option("--audit-log", metavar="FILE", help="Append a line of JSON for each call."),
    click.option("--store", metavar="FILE|URL", help="A SQLite file or a redis:// URL."),
    click.option(
        "--embeddings", metavar="MODEL", help="Search by meaning: a hub name or a folder."
    ),
)


class _Unusable(click.ClickException):
    exit_code = 2


def toolset_options[F: Callable[..., Any]](command: F) -> F:
    """Add the options that `open_toolset` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_toolset(folder: Path, **options: Any) -> Toolset:
    """The tool set of a folder. An unusable folder or option ends the command with status 2."""
    try:
        plan = load_plan(folder)
        for name in ("base_url", "token_url"):
            options[name] = _urls(options.get(name, ()), list(plan.services))
        return Toolset(plan, **options)
    except ValueError as error:
        raise _Unusable(str(error)) from None


def _urls(values: tuple[str, ...], services: list[str]) -> str | dict[str, str] | None:
    """A URL given alone serves the services that have none of their own."""
    alone = [value for value in values if not _FOR_SERVICE.fullmatch(value)]
    named = {match[1]: match[2] for value in values if (match := _FOR_SERVICE.fullmatch(value))}
    if len(alone) > 1:
        raise ValueError("Give one URL for all services, or SERVICE=URL for each.")
    if not named:
        return alone[0] if alone else None
    return {service: url for service in services for url in alone} | named


def call_command(folder: Path | None) -> click.Command:
    """With no folder, the command takes one as DIR."""

    @click.command("call")
    @click.argument("tool")
    @click.argument("arguments", metavar="[JSON]", default="{}")
    @click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")
    @toolset_options
    def call(tool: str, arguments: str, as_json: bool, **options: Any) -> None:
        """Make one call, and print it as a model would see it.

        JSON is an object of arguments, or - to read one from standard input. A write previews
        unless it has "dry_run": false.
        """
        approver = _ask if sys.stdin and sys.stdin.isatty() else None
        with open_toolset(options.pop("folder", folder), **options) as toolset:
            if arguments == "-":
                arguments = _read_stdin()
            result = toolset.call(tool, arguments, approver=approver)
        text = json.dumps(result.to_dict(), ensure_ascii=False) if as_json else result.text
        if sys.stdout.isatty():  # a backend's text must not steer the terminal
            text = _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
        click.echo(text, color=True)
        if not result.ok:
            sys.exit(1 if _is_object(arguments) else 2)

    if folder is None:
        call.params.insert(0, click.Argument(["folder"], metavar="DIR", type=Path))
    return call


def main(folder: Path) -> None:
    """The command line of packaged tools."""
    from .mcp.command import serve_command

    commands = [call_command(folder), serve_command(folder)]
    click.Group(commands=commands, help="Call these tools, or serve them over MCP.").main()


def _read_stdin() -> str:
    content = sys.stdin.buffer.read()
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise click.UsageError(f"Standard input is not Unicode text: {error}.") from None


def _is_object(arguments: str) -> bool:
    try:
        as_object(arguments)
    except ToolError:
        return False
    return True


def _ask(approval: Approval) -> bool:
    click.echo(approval.text, err=True)
    return click.confirm("Send it?", default=False, err=True)

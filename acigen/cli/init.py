"""acigen init"""

import json
import os
import re
from pathlib import Path

import click

from acigen.sources import Inputs, config_in, read_sources
from acigen.spec.documents import is_url, public_url

_CREDENTIAL = re.compile("key|token|secret|sig|pass|auth|code", re.IGNORECASE)
_YAML_WORDS = ("true", "false", "null", "yes", "no", "on", "off")
_HINTS = """
# Every key below is optional. `acigen explain generated/{name}` shows the tools' names.

# exclude:                  # or `include`; by service, tag, path, method, risk or operation
#   - path: /admin/*

# arguments:                # in every tool that has one
#   owner:
#     pin: acme             # always sent, never shown

# tools:
#   get_order:
#     name: look_up_order
#     description:
#       when: The user gives an order number.

# traces: [session.har]     # reads that follow each other become one tool
"""


@click.command("init")
@click.argument("specs", nargs=-1, metavar="SPEC...")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write acigen.yaml in.",
)
@click.option("--name", default="", help="The name of the tool set.")
def command(specs: tuple[str, ...], output: Path, name: str) -> None:
    """Write a short acigen.yaml for spec files, URLs or folders."""
    if existing := config_in(output):
        raise click.UsageError(f"{existing} exists already; edit it, or remove it to start again")
    inputs = read_sources(specs, name)
    path = output / "acigen.yaml"
    try:
        output.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(_starter(inputs, output))
    except OSError as error:
        raise click.UsageError(f"cannot write {path}: {error.strerror}") from None
    pull = "acigen pull, then " if any(map(is_url, inputs.locations.values())) else ""
    click.echo(f"Wrote {path}. Next: {pull}acigen generate {output}")


def _starter(inputs: Inputs, folder: Path) -> str:
    lines = [f"name: {_yaml(inputs.name)}", "", "services:"]
    for api in inputs.apis:
        location = inputs.locations[api.service]
        if is_url(location):
            location = _without_credentials(location)
        else:
            location = Path(os.path.relpath(location, folder)).as_posix()
        lines += [f"  {_yaml(api.service)}:", f"    spec: {_yaml(location)}"]
        if is_url(location) and location != inputs.locations[api.service]:
            lines.append("    # The URL's credential is left out. Send it from the environment:")
            lines.append('    # pull: {url: ..., headers: {Authorization: "Bearer ${TOKEN}"}}')
        if not any(is_url(server.url) for server in api.servers):
            lines.append("    # base_url: https://api.example.com    # the spec names no host")
    return "\n".join(lines) + "\n" + _HINTS.format(name=inputs.name)


def _without_credentials(url: str) -> str:
    """acigen.yaml is committed, so a key in the URL does not go into it."""
    pairs = url.partition("?")[2].partition("#")[0].split("&")
    kept = [each for each in pairs if each and not _CREDENTIAL.search(each.partition("=")[0])]
    return public_url(url) + ("?" + "&".join(kept) if kept else "")


def _yaml(text: str) -> str:
    is_plain = re.fullmatch(r"(\.\./)*[^\W\d][\w./-]*", text) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)

"""acigen package"""

from pathlib import Path

import click

from acigen.emit.package import DEFAULT_VERSION, build_package

from .progress import working


@click.command("package")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("-o", "--out", metavar="DIST", type=Path, default="dist", show_default=True)
@click.option("--version", default="", help=f"By default acigen.yaml's, or {DEFAULT_VERSION}.")
def command(folder: Path, out: Path, version: str) -> None:
    """Build a wheel and an sdist that run without acigen."""
    with working("Building the package"):
        built = build_package(folder, out, version)
    for path in built:
        click.echo(path)

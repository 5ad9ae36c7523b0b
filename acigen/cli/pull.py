"""acigen pull"""

from pathlib import Path

import click

from acigen.design.config_file import load_config
from acigen.pull import download, save
from acigen.sources import config_in, remote_url
from acigen.spec import render
from acigen.spec.ir import InputError
from acigen.spec.raw import suggest


@click.command("pull")
@click.argument("source", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--service", "wanted", multiple=True, help="Pull only this service. Repeatable.")
def command(source: Path, wanted: tuple[str, ...]) -> None:
    """Download the specs that acigen.yaml names. SOURCE is that file or its folder."""
    path = config_in(source) if source.is_dir() else source
    if path is None:
        raise click.UsageError(f"there is no acigen.yaml in {source}; `acigen init URL` writes one")
    config = load_config(path)
    remote = [service for service, settings in config.services.items() if remote_url(settings)]
    for service in wanted:
        if service not in remote:
            raise click.UsageError(f"no service {service!r} has a URL.{suggest(service, remote)}")
    if not remote:
        click.echo(f"Nothing to pull: no service in {path} has `pull` or a URL as its `spec`.")
    failed = False
    for service in wanted or remote:
        try:
            files = download(config, path, service)
            outcome = "updated" if save(files) else "unchanged"
        except InputError as error:
            click.echo(f"{service}: not updated\n{render(error.diagnostics)}", err=True)
            failed = True
        except OSError as error:
            raise click.ClickException(f"cannot write {error.filename}: {error.strerror}") from None
        else:
            file, *parts = files
            click.echo(
                f"{service}: {outcome} {file}" + (f" (+{len(parts)} parts)" if parts else "")
            )
    if failed:
        raise SystemExit(1)

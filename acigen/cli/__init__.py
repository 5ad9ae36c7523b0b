"""The command line. Each command is the `command` of the module of its name."""

from importlib import import_module

import click

from acigen.spec.ir import InputError

COMMANDS = "generate explain call serve lint diff package eval learn init pull".split()


class _Commands(click.Group):
    """Imports only the command that runs, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except InputError as error:
            from acigen.spec import render

            click.echo(render(error.diagnostics), err=True)
            ctx.exit(2)


@click.group(cls=_Commands)
@click.version_option(package_name="acigen")
def main() -> None:
    """Turn OpenAPI specs into tools that a language model uses correctly."""

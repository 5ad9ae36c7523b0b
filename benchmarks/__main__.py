"""`python -m benchmarks`: the speed of every command and interface, beside other tools."""

from importlib import import_module

import click

from benchmarks.speed.subjects import SUBJECTS

# Each is a module of benchmarks.speed, imported only when its turn comes: Linux counts this
# process's memory in the peak of a child, so the parts that report peaks go first.
PARTS = ("generate", "commands", "start", "mcp", "calls", "search", "replies", "load")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--spec", "specs", multiple=True, type=click.Choice(list(SUBJECTS)))
def main(parts: tuple[str, ...], specs: tuple[str, ...]) -> None:
    """Print Markdown tables, by default of every part on every spec. Needs Linux and npm."""
    subjects = [SUBJECTS[name] for name in specs or SUBJECTS]
    for part in PARTS:
        if part in (parts or PARTS):
            import_module(f"benchmarks.speed.{part}").report(subjects)


if __name__ == "__main__":
    main()

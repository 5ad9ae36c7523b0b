from pathlib import Path

import click

from acigen.cli.progress import working
from acigen.emit import folder
from acigen.emit.text import counted
from acigen.project import Build, build
from acigen.review.cost import cost_report
from acigen.spec import render
from acigen.spec.ir import Source

_LISTED = 12  # lines of a summary


@click.command("generate")
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="[default: generated/NAME]",
)
@click.option(
    "--name", default="", metavar="NAME", help="Of the package. [default: after the source]"
)
@click.option(
    "--traces", multiple=True, metavar="FILE", help="HAR, OpenTelemetry JSON or an audit log."
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if DIR is stale.")
@click.option("--fresh", is_flag=True, help="Forget the names and groups of the plan in DIR.")
@click.option(
    "--accept-skipped", is_flag=True, help="Go on though a defect costs a tool that DIR has."
)
@click.option("--force", is_flag=True, help="Overwrite generated files that were edited by hand.")
@click.option("--strict", is_flag=True, help="Write nothing if there is a warning.")
def command(
    sources: tuple[str, ...],
    out: Path | None,
    name: str,
    traces: tuple[str, ...],
    check: bool,
    fresh: bool,
    accept_skipped: bool,
    force: bool,
    strict: bool,
) -> None:
    """Design tools from specs, and write them as a package.

    SOURCE is a spec's file or URL, an acigen.yaml, or a folder that holds either.
    """
    with working("Designing tools"):
        result = build(sources, out, name=name, traces=traces, fresh=fresh)
    cost, too_big = cost_report(result.plan, Source(str(result.inputs.config_path or result.out)))
    if warnings := (*result.diagnostics, *too_big):
        click.echo(render(warnings), err=True)
        if strict:
            raise click.ClickException(f"{result.out} was left alone, because of --strict.")
    if not accept_skipped and (lost := result.lost_to_defects()):
        raise click.ClickException(
            f"{result.out} was left alone: these had tools, and now have defects.\n{_listed(lost)}\n"
            "Mend the spec, or pass --accept-skipped to drop them."
        )
    if not check:
        folder.write(result.out, result.files, force=force)
        click.echo(f"{_summary(result)}\n{cost} Review {result.out / 'TOOLS.md'}.")
    elif stale := folder.stale(result.out, result.files):
        click.echo(f"{result.out} is stale. Run this command without --check.\n{_listed(stale)}")
        if changes := _changes(result):
            click.echo(f"Changes:\n{_listed(changes)}")
        raise SystemExit(1)
    else:
        click.echo(f"{result.out} is up to date.")


def _changes(result: Build) -> list[str]:
    from acigen.review.diff import compare
    from acigen.review.diff.report import plain

    changes = compare(result.previous, result.plan) if result.previous else []
    return [f"{each.tool or result.plan.name}: {plain(each)}" for each in changes]


def _listed(lines: list[str]) -> str:
    more = [f"and {len(lines) - _LISTED} more"] if len(lines) > _LISTED else []
    return "\n".join(f"  {line}" for line in (*lines[:_LISTED], *more))


def _summary(result: Build) -> str:
    plan = result.plan
    reached = {(step.service, step.operation) for tool in plan.tools for step in tool.steps}
    skipped = f", {len(plan.skipped):,} skipped" if plan.skipped else ""
    made = f"{counted(len(plan.tools), 'tool')} from {counted(len(reached), 'operation')}"
    return f"Wrote {result.out}: {made}{skipped}."

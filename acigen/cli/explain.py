from pathlib import Path

import click
import msgspec

from acigen.review.explain import as_text, explain
from acigen.runtime.planfile import PlanError, load_plan
from acigen.spec.raw import suggest


@click.command("explain")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("name", metavar="[TOOL]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print every detail as JSON.")
def command(folder: Path, name: str | None, as_json: bool) -> None:
    """Show what was made of each operation, and with TOOL, why."""
    try:
        plan = load_plan(folder)
    except PlanError as error:
        raise click.BadParameter(str(error), param_hint="DIR") from None
    tools = {tool.name: tool for tool in plan.tools}
    if name and name not in tools:
        raise click.BadParameter(
            f"there is no tool {name!r}.{suggest(name, tools)}", param_hint="TOOL"
        )
    report = explain(plan, tools[name] if name else None)
    click.echo(
        msgspec.json.format(msgspec.json.encode(report))
        if as_json
        else as_text(report, detailed=bool(name))
    )

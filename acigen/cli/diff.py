"""acigen diff"""

import click

from acigen.review.diff.comment import as_markdown
from acigen.review.diff.report import as_json, as_text, report
from acigen.review.diff.revisions import read_plans
from acigen.runtime.planfile import PlanError

from .progress import working

_FORMATS = {"text": as_text, "markdown": as_markdown, "json": as_json}
_FAILING = {"breaking": {"breaking"}, "safety": {"breaking", "safety"}}


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.option("--format", "form", type=click.Choice(list(_FORMATS)), default="text")
@click.option(
    "--fail-on",
    type=click.Choice(list(_FAILING)),
    help="Exit 1 if there is a change of this class, or a graver one.",
)
def command(old: str, new: str, form: str, fail_on: str | None) -> None:
    """Show what changed for the model and for calling code.

    OLD and NEW are generated folders, or REV:DIR for a folder at a git revision.
    """
    try:
        with working("Comparing the plans"):
            found = report(*read_plans(old, new))
    except PlanError as error:
        raise click.UsageError(str(error)) from None
    click.echo(_FORMATS[form](found))
    if fail_on and _FAILING[fail_on] & found.counts().keys():
        raise SystemExit(1)

"""acigen lint"""

import click

from acigen.project import design_only
from acigen.review.lint import RULES, lint
from acigen.review.lint.report import as_github, as_json, as_text

from .progress import working


@click.command("lint")
@click.argument("sources", metavar="SOURCE...", nargs=-1)
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--rule", "rules", multiple=True, help="Show every finding of this rule only.")
@click.option("--ignore", multiple=True, metavar="RULE[:TOOL]", help="Silence a rule.")
@click.option(
    "--fail-on",
    type=click.Choice(["warning", "error"]),
    default="warning",
    show_default=True,
    help="Exit 1 if there is a finding of this level, or a graver one.",
)
def command(
    sources: tuple[str, ...],
    form: str,
    rules: tuple[str, ...],
    ignore: tuple[str, ...],
    fail_on: str,
) -> None:
    """Find faults of the specs and of the tools' design."""
    with working("Designing the tools"):
        build = design_only(sources)
    with working("Validating"):
        findings = lint(build.inputs, build.plan, build.diagnostics, ignore)
    if unknown := set(rules) - {*RULES, *(each.rule for each in findings)}:
        raise click.BadParameter(
            f"{min(unknown)} is not one of: {', '.join(RULES)}", param_hint="--rule"
        )
    findings = [each for each in findings if not rules or each.rule in rules]
    if form == "text":
        click.echo(as_text(findings, in_full=bool(rules)))
    else:
        click.echo(as_json(findings) if form == "json" else as_github(findings))
    if any(each.level in (fail_on, "error") for each in findings):
        raise SystemExit(1)

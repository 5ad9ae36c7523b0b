"""acigen learn"""

import json
import os
import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import NamedTemporaryFile

import click

from acigen import project
from acigen.design.config_file import load_config
from acigen.evaluate.applying import with_lessons
from acigen.evaluate.lessons import Lesson, find_lessons, within_caps
from acigen.evaluate.traces import read_evidence
from acigen.runtime.plan import Plan
from acigen.runtime.planfile import PlanError, load_plan
from acigen.sources import config_in
from acigen.spec.documents import read_text
from acigen.spec.ir import InputError

from .progress import working

_COUNT = click.IntRange(min=1)
_TITLES = {"errors": "common error", "when_not": "when not to use", "core": "core tool"}


@click.command("learn")
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("traces", metavar="TRACE...", nargs=-1, required=True)
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The acigen.yaml that DIR was made from.  [default: the one in this folder]",
)
@click.option("--write", is_flag=True, help="Apply the lines to the configuration.")
@click.option("--min-count", type=_COUNT, default=2, show_default=True, help="Of a misuse.")
@click.option("--tool-tokens", type=_COUNT, default=60, show_default=True, help="To add to a tool.")
@click.option("--total-tokens", type=_COUNT, default=400, show_default=True, help="To add in all.")
@click.option("--json", "in_json", is_flag=True, help="Print the lessons as JSON.")
def command(
    folder: Path,
    traces: tuple[str, ...],
    config: Path | None,
    write: bool,
    min_count: int,
    tool_tokens: int,
    total_tokens: int,
    in_json: bool,
) -> None:
    """Turn recurring failures into lines for acigen.yaml.

    A TRACE is an audit log, or what `acigen eval --json` printed.
    """
    try:
        plan = load_plan(folder)
    except PlanError as error:
        raise click.UsageError(str(error)) from None
    config = config or config_in(Path())
    if write and config is None:
        raise click.UsageError(
            "There is no acigen.yaml here. Name it, or a new one, with --config."
        )
    text = ""
    if config and config.exists():
        load_config(config)
        text = read_text(str(config))
    with working("Reading the traces"):
        evidence = read_evidence(traces)
    found = find_lessons(evidence, plan, min_count)
    # What the file already holds is counted too, so that a second run adds nothing.
    lessons = within_caps(found, tool_tokens, total_tokens)
    notes = (
        [f"{len(found) - len(lessons)} more did not fit the token caps."]
        if lessons != found
        else []
    )
    unchanged = with_lessons(text, (), plan)
    lessons = [each for each in lessons if with_lessons(text, [each], plan) != unchanged]
    if write and config and lessons:
        with working("Checking the new configuration"):
            lessons, refusals = _write(config, text, lessons, plan, folder)
        notes += refusals
        notes += [f"Wrote {config}. Generate again, and measure on other cases."] if lessons else []
    elif lessons:
        notes.append("Nothing was changed. --write applies these lines.")
    if in_json:
        click.echo(json.dumps({"lessons": list(map(asdict, lessons)), "notes": notes}, indent=2))
        return
    known = sum(evidence.calls[tool.name] for tool in plan.tools)
    wrong = len({each.use for each in evidence.misuses})
    lines = [f"Wrong calls: {wrong} of {evidence.calls.total()}."]
    if evidence.calls and not known:
        lines.append(f"None of the calls is to a tool of {folder}.")
    lines += (
        map(_summary, lessons) if lessons else [f"Nothing new was seen {min_count} or more times."]
    )
    # The account is in comments, so that the output can be pasted as it is.
    click.echo("\n".join(f"# {line}" for line in (*lines, *notes)))
    if lessons:
        click.echo(with_lessons("", lessons, plan), nl=False)


def _summary(lesson: Lesson) -> str:
    title = _TITLES.get(lesson.kind, lesson.kind)
    return f"{lesson.tool}, {title}, count {lesson.count}: {lesson.why}"


def _write(
    config: Path, text: str, lessons: list[Lesson], plan: Plan, folder: Path
) -> tuple[list[Lesson], list[str]]:
    """Apply the lessons that the generator accepts. Returns them, and why it refused the others."""
    target = Path(os.path.realpath(config))
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n")
    try:
        # Beside the file, so that its paths hold, and so that it is replaced in one step.
        with NamedTemporaryFile(
            dir=target.parent, prefix=".acigen-", suffix=".yaml", delete=False
        ) as file:
            draft = Path(file.name)
    except OSError as error:
        raise click.UsageError(f"Cannot write {config}: {error.strerror}.") from None

    def fault(tried: list[Lesson]) -> str:
        draft.write_text(with_lessons(text, tried, plan), "utf-8", newline=newline)
        return _design_fault(draft, folder)

    try:
        kept, refusals = lessons, []
        if fault(lessons):
            # Where the specs are out of reach, only a merge is too risky to write unchecked.
            unchecked = _design_fault(target if target.exists() else target.parent, folder)
            kept = []
            for lesson in lessons:
                why = (
                    (lesson.kind == "merge" and unchecked) if unchecked else fault([*kept, lesson])
                )
                if why:
                    refusals.append(f"Left out: {lesson.tool}, {lesson.kind}: {why}")
                else:
                    kept.append(lesson)
        if kept:
            draft.write_text(with_lessons(text, kept, plan), "utf-8", newline=newline)
            load_config(draft)
            target.touch()
            shutil.copymode(target, draft)
            draft.replace(target)
        return kept, refusals
    finally:
        draft.unlink(missing_ok=True)


def _design_fault(config: Path, folder: Path) -> str:
    try:
        project.design_only([str(config)], folder)
    except InputError as error:
        return " ".join(error.diagnostics[0].message.split())
    return ""

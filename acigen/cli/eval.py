"""acigen eval"""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from msgspec import structs

from acigen.evaluate.baseline import plain_plan
from acigen.evaluate.cases import read_cases
from acigen.evaluate.drafts import draft_cases
from acigen.evaluate.journal import Journal, digest
from acigen.evaluate.models import ModelError, ModelSettings, NoAccess, open_model
from acigen.evaluate.report import Report, as_html, as_json, as_text
from acigen.evaluate.running import Exam, Sitting
from acigen.evaluate.scores import MEASURES, Scores
from acigen.evaluate.subjects import Designed, Plain
from acigen.runtime import Toolset
from acigen.runtime.commands import open_toolset, toolset_options
from acigen.runtime.planfile import dump_plan
from acigen.runtime.state import state_folder
from acigen.spec.documents import is_url

_REPLY_SECONDS = 1800  # a model on a CPU may need many minutes to read the tools once
_SYSTEM = "Do what the user asks by calling the tools."
_COUNT = click.IntRange(min=1)


def _thresholds(ctx: click.Context, _: object, given: tuple[str, ...]) -> dict[str, float]:
    thresholds = {each.key: each.threshold for each in MEASURES if each.threshold is not None}
    for key, _, value in (text.partition("=") for text in given):
        key = click.Choice([each.key for each in MEASURES]).convert(key, None, ctx)
        if not re.fullmatch(r"0?\.\d+|0|1(\.0*)?", value):
            raise click.BadParameter(f"{key} takes a rate from 0 to 1, as in {key}=0.9")
        thresholds[key] = float(value)
    return thresholds


@click.command("eval")
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("cases", type=Path)
@click.option("--model", "name", metavar="NAME", help="The model to test.")
@click.option("--model-url", default="", metavar="URL", help="Such as http://localhost:11434/v1.")
@click.option(
    "--provider",
    type=click.Choice(["openai", "anthropic"]),
    help="The endpoint's protocol.  [default: openai; anthropic for claude-* with no URL]",
)
@click.option("--system", metavar="TEXT", help="Your agent's system prompt.")
@click.option("--temperature", type=float, help="[default: 0 with --model-url]")
@click.option("--seed", type=int)
@click.option("--max-tokens", type=_COUNT, default=4096, show_default=True, help="Of each reply.")
@click.option("--baseline", is_flag=True, help="Also run on one plain tool for each operation.")
@click.option("--tasks", is_flag=True, help="Also run the whole tasks, against the backend.")
@click.option("--max-turns", type=_COUNT, default=10, show_default=True, help="Of each task.")
@click.option(
    "--threshold",
    "thresholds",
    multiple=True,
    metavar="MEASURE=RATE",
    callback=_thresholds,
    help="Such as tool_accuracy=0.9.",
)
@click.option("--jobs", type=_COUNT, default=1, help="How many steps to ask at once.")
@click.option("--resume", is_flag=True, help="Reuse the replies that the last run got.")
@click.option("--json", "in_json", is_flag=True, help="Print the whole result as JSON.")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a report.")
@click.option("--draft", is_flag=True, help="Write starter cases to CASES, and ask no model.")
@toolset_options
def command(folder: Path, cases: Path, draft: bool, **options: Any) -> None:
    """Measure how well a model uses the tools.

    CASES is YAML or JSON Lines. A case has a prompt, a tool or an operation, and if you like,
    arguments. Single steps send nothing to the backend.
    """
    if draft:
        with open_toolset(folder) as toolset:
            _write(cases, draft_cases(toolset), "x")
        click.echo(f"Wrote {cases}. Its cases are drafts: rewrite them as users would ask.")
        return
    html, in_json = options.pop("html"), options.pop("in_json")
    if html and not html.parent.is_dir():
        raise click.BadParameter(f"there is no folder {html.parent}", param_hint="--html")
    report = _evaluate(folder, cases, _model_settings(options), **options)
    click.echo(as_json(report) if in_json else as_text(report))
    if html:
        _write(html, as_html(report), "w")
    if report.failed():
        raise SystemExit(1)


def _model_settings(options: dict[str, Any]) -> ModelSettings:
    """Takes the model's options out of `options`."""
    name, url, temperature = map(options.pop, ("name", "model_url", "temperature"))
    if not name:
        raise click.UsageError("Missing option '--model'.")
    if url and not is_url(url):
        raise click.BadParameter("it must start with http:// or https://", param_hint="--model-url")
    usual = "anthropic" if name.startswith("claude") and not url else "openai"
    return ModelSettings(
        name,
        options.pop("provider") or usual,
        url,
        options.pop("system") or _SYSTEM,
        options.pop("max_tokens"),
        # Some vendors' models refuse any temperature.
        0.0 if url and temperature is None else temperature,
        options.pop("seed"),
    )


def _evaluate(
    folder: Path,
    cases: Path,
    settings: ModelSettings,
    *,
    baseline: bool,
    tasks: bool,
    max_turns: int,
    thresholds: dict[str, float],
    jobs: int,
    resume: bool,
    **options: Any,
) -> Report:
    with ExitStack() as stack:
        toolset = stack.enter_context(open_toolset(folder, **options))
        exam = _runnable(Exam.of(read_cases(str(cases)), toolset), tasks)
        subjects = [Designed(toolset)]
        if baseline:
            subjects.append(Plain(stack.enter_context(_open_plain(toolset, options))))
        run = digest(os.path.realpath(folder), os.path.realpath(cases), settings.name)
        total = len(subjects) * (len(exam.steps) + len(exam.tasks))
        scores: list[Scores] = []
        try:
            journal = Journal(state_folder() / "eval" / f"{run}.jsonl", resume=resume)
            advance = stack.enter_context(_progress(total))
            for subject in subjects:
                system = f"{settings.system}\n{subject.instructions()}".strip()
                own = structs.replace(settings, system=system)
                model = open_model(own, _REPLY_SECONDS)
                scope = own, options["base_url"], options["env"], toolset.allow, max_turns
                sitting = Sitting(exam, subject, model, scope, journal, max_turns)
                scores.append(sitting.run(jobs, advance))
        except ModelError as error:
            raise click.ClickException(f"{error}\nGo on from here with --resume.") from None
        except (NoAccess, OSError) as error:
            raise click.UsageError(str(error)) from None
    plain_scores = scores[1] if baseline else None
    return Report(toolset.plan.name, settings.name, scores[0], plain_scores, thresholds)


def _open_plain(designed: Toolset, options: dict[str, Any]) -> Toolset:
    """Roles name designed tools, so the plain plan is made from what the role has left."""
    with TemporaryDirectory() as folder:
        Path(folder, "plan.json").write_text(dump_plan(plain_plan(designed.plan)), "utf-8")
        return open_toolset(Path(folder), **options | {"role": None, "allow": designed.allow})


def _runnable(exam: Exam, with_tasks: bool) -> Exam:
    """Tasks reach a backend, so they run only when asked for."""
    if with_tasks or not exam.tasks:
        return exam
    if not exam.steps:
        raise click.UsageError("Every case is a task. Add --tasks to run them on the backend.")
    click.echo(f"Tasks left out: {len(exam.tasks)}. --tasks runs them on the backend.", err=True)
    return replace(exam, tasks=[])


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=total, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        yield lambda: bar.update(1)


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise click.UsageError(f"Cannot write {path}: {error.strerror}.") from None

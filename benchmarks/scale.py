"""How generation grows with ten times the operations, and what the largest public spec costs.

Each figure comes from a new process. The cost of starting one is left out of the ratios.
Give "ratios" or "largest" to run only that half.
"""

import json
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from acigen.emit import folder
from acigen.project import build
from acigen.runtime import Toolset
from benchmarks import corpus
from benchmarks.samples import sample_arguments

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.edits import library  # noqa: E402
from support.recorder import Recorder  # noqa: E402

LARGEST = "microsoft.com/graph-beta.json"
MOST_RATIO, MOST_MEGABYTES = 12, 2000


def coined(count: int) -> list[str]:
    """Different words that mean nothing."""
    syllables = product("bdfgklmnpr", "aeiou", "bdgklmnprt", "aiou", "kmnt")
    return ["".join(each) for each in islice(syllables, count)]


def many_subjects(times: int) -> Any:
    """A small API, again and again about another noun."""
    text = json.dumps(library())
    nouns = coined(100 * times)
    return _joined([text.replace("book", n).replace("Book", n.title()) for n in nouns])


def copies(times: int) -> Any:
    """A real API under several prefixes, so that every name is wanted several times."""
    document = json.loads(corpus.path("gitea").read_bytes())
    texts = []
    for word in coined(times):
        own = document | {
            "paths": {f"/{word}{path}": item for path, item in document["paths"].items()},
            "components": {
                kind: {f"{word}{name}": each for name, each in members.items()}
                for kind, members in document["components"].items()
            },
        }
        text = json.dumps(own)
        for kind in document["components"]:
            text = text.replace(f"#/components/{kind}/", f"#/components/{kind}/{word}")
        texts.append(text.replace('"operationId": "', f'"operationId": "{word}_'))
    return _joined(texts) | {"security": []}


def one_subject(times: int) -> Any:
    """One resource with very many parts and actions."""
    document = library()
    item = document["paths"]["/books/{book_id}"]
    for word in coined(200 * times):
        document["paths"][f"/books/{{book_id}}/{word}"] = {
            "parameters": item["parameters"],
            "get": item["get"] | {"summary": f"Get the {word} of a book"},
            "post": {"summary": f"{word} a book", "operationId": f"{word}Book"},
        }
    return document


def _joined(texts: list[str]) -> Any:
    first, *others = map(json.loads, texts)
    for other in others:
        first["paths"] |= other["paths"]
        for kind, members in other["components"].items():
            first["components"][kind] |= members
    return first


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def generate(source: Path, out: Path) -> tuple[int, float, float, float]:
    """Operations, seconds of CPU, and the megabytes that it added and that it peaked at."""
    with tempfile.TemporaryDirectory() as scratch:  # loads what generation loads on first use
        (Path(scratch) / "api.json").write_text(json.dumps(library()))
        build([scratch], Path(scratch) / "out")
    start, before = time.process_time(), _peak_megabytes()
    built = build([str(source)], out)
    folder.write(out, built.files)
    operations = sum(len(api.operations) for api in built.inputs.apis)
    return operations, time.process_time() - start, _peak_megabytes() - before, _peak_megabytes()


def use(out: Path) -> None:
    """Load the tools, then call and search, each twice."""

    def timed(title: str, action: Callable[[], Any]) -> Any:
        start = time.process_time()
        result = action()
        print(f"| {title} | {time.process_time() - start:.3f} | {_peak_megabytes():.0f} |")
        assert getattr(result, "ok", True), result.text
        return result

    with Recorder() as recorder:
        url = recorder.url
        tools = timed("load", lambda: Toolset.load(out, base_url=url, token_url=url))
        tool = next(each for each in tools.plan.tools if not each.writes)
        arguments = sample_arguments(tool, tool.steps[0], tools.plan)
        for turn in "first", "second":
            timed(f"{turn} call", partial(tools.call, tool.name, arguments))
        for turn, query in ("first", "send an email"), ("second", "who is in this group"):
            timed(f"{turn} search", partial(tools.call, "search_tools", {"query": query}))


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    # Not forked from this process, whose peak of memory a child would inherit.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def ratios(scratch: Path) -> bool:
    print("| Spec | Operations | Seconds of CPU | Ratio | Added MB | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    worst = 0.0
    for make in many_subjects, copies, one_subject:
        sources = [scratch / f"{make.__name__}{times}.json" for times in (1, 10)]
        for source, times in zip(sources, (1, 10), strict=True):
            source.write_text(json.dumps(make(times)))
        for title in make.__name__.replace("_", " "), "  again, with its plan":
            small, big = (apart(generate, each, each.with_suffix("")) for each in sources)
            slower, bigger = big[1] / small[1], big[2] / small[2]
            worst = max(worst, slower, bigger)
            print(
                f"| {title} | {small[0]:,} to {big[0]:,} | {small[1]:.2f} to {big[1]:.2f} "
                f"| {slower:.1f} | {small[2]:.0f} to {big[2]:.0f} | {bigger:.1f} |"
            )
    return worst <= MOST_RATIO


def largest(scratch: Path) -> bool:
    print(f"| {LARGEST} | Seconds of CPU | Peak MB |\n|---|--:|--:|")
    operations, seconds, _, peak = apart(generate, corpus.path(LARGEST), scratch / "largest")
    print(f"| generate {operations:,} operations | {seconds:.1f} | {peak:.0f} |")
    apart(use, scratch / "largest")
    return bool(peak < MOST_MEGABYTES)


def main() -> None:
    apart(_peak_megabytes)  # starts the fork server while this process is small
    halves = [
        each for each in (ratios, largest) if each.__name__ in (sys.argv[1:] or [each.__name__])
    ]
    with tempfile.TemporaryDirectory() as scratch:
        met = [half(Path(scratch)) for half in halves]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()

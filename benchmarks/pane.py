"""How the Word pane's cost grows with the job, in Chromium, against a real server and the tests' stand-in for Word.

    python benchmarks/pane.py
    python benchmarks/pane.py INDEX         # Finding a better word in this lexicon, instead.
    python benchmarks/pane.py FILE.docx...  # How much of each document is mended in place, instead.

The times are the pane's and the stand-in's. Real Word adds its own for every sync and call, so those are counted too.
Exits with 1 if a count grows faster than the number of suggestions.
"""

import itertools
import os
import re
import statistics
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from addin import documents
from addin.driving import Pane
from addin.reading import accepted, fixed, rejected
from addin.running import chromium, serving

SLACK = 1.1
PATIENCE_MS = 1_800_000


def _line_for_paragraph(size: int) -> str:
    return str(documents.lines(documents.many_lines(size * 4 // 3 + 4)))


def _one_paragraph_of_breaks(size: int) -> str:
    return str(documents.with_manual_breaks(documents.many_lines(size * 4 // 3 + 4)))


def _identical_cells(size: int) -> str:
    cell = documents.lines([documents.wrapped(documents.RIVER)[0], "the river wall should begin."])
    return str(documents.table([[cell] * 2] * (size // 2)))


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "a paragraph for each line": (_line_for_paragraph, 5_000),
    "one paragraph of manual breaks": (_one_paragraph_of_breaks, 5_000),
    "identical table cells": (_identical_cells, 10_000),
}

# After the helpers, each script resolves to milliseconds.
_HELPERS = """() => {
    window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.shown = (selector) => new Promise((done) => new MutationObserver(() => {
        if (document.querySelector(selector)) done();
    }).observe(document.getElementById("app"), {childList: true}));
}"""
_LIST = """async () => {
    document.querySelector(".primary").click();
    await shown(".review");
    await painted();
    const answers = performance.getEntriesByType("resource").filter(({name}) => name.includes("/api/"));
    return performance.now() - Math.max(...answers.map(({responseEnd}) => responseEnd));
}"""
_SLOW_FRAME = """async () => {
    const [list, slider] = [".list", "[type=range]"].map((selector) => document.querySelector(selector));
    const frames = [];
    for (let step = 0; step < 100; step++) {
        const start = performance.now();
        list.scrollTop = list.scrollHeight * step / 100;
        slider.value = 100 - step / 2;
        slider.dispatchEvent(new Event("input"));
        await painted();
        frames.push(performance.now() - start);
    }
    return frames.sort((one, other) => one - other)[94];
}"""
_APPLY = """async () => {
    const start = performance.now();
    Object.assign(standIn.traffic, {syncs: 0, calls: 0, exports: 0});
    document.querySelector("footer > .primary").click();
    await shown(".summary, .success");
    return performance.now() - start;
}"""
_NOTE_WHAT_IS_MADE = """async () => {
    const {Server} = await import("/pane/common/server.js"), {examine} = Server.prototype;
    window.made = [];
    Server.prototype.examine = function (...given) {
        if (given[1] === "comparison") made = [...given[3].only];
        return examine.apply(this, given);
    };
}"""
_CLICK_IN_FINDER = """async (selector) => {
    const start = performance.now();
    standIn.traffic.syncs = 0;
    document.querySelector(selector).click();
    await new Promise((done) => new MutationObserver(done).observe(document.querySelector(".terms"), {
        attributeFilter: ["aria-busy"]}));
    await painted();
    return [performance.now() - start, standIn.traffic.syncs];
}"""


class Result(NamedTuple):
    suggestions: int
    list_ms: float
    frame_ms: float
    apply_ms: float
    syncs: int
    calls: int
    uploads: int


def measure(browser: Any, server: Any, body: str) -> Result:
    pane = Pane(browser, server, documents.document(body))
    pane.page.evaluate(_HELPERS)
    list_ms, frame_ms, apply_ms = (pane.page.evaluate(step) for step in (_LIST, _SLOW_FRAME, _APPLY))
    said = pane.heading.inner_text()
    if not said.endswith("changes tracked") or pane.faults:
        sys.exit(f"The pane did not finish: {said} {pane.faults}")
    count = int(said.split()[0].replace(",", ""))
    traffic = [pane.word(f"traffic.{name}") for name in ("syncs", "calls", "exports")]
    result = Result(count, list_ms, frame_ms, apply_ms, *traffic)
    pane.context.close()
    return result


def better_word(browser: Any, server: Any, index: str, query: str = "形容人非常多") -> int:
    from linemend.lexicon import Lexicon

    os.environ.setdefault("OMP_NUM_THREADS", "1")  # As in the server.
    lexicon, pane = Lexicon(index), Pane(browser, server, documents.document(documents.lines([f"{query}。"] * 2)))
    pane.word("select", query, query)
    pane.find_word().page.evaluate(_HELPERS)
    steps = {
        "the library": lambda: (1000 * timeit.timeit(lambda: lexicon.search(query), number=1), 0),
        "the route": lambda: (1000 * timeit.timeit(lambda: server.search(query), number=1), 0),
        "the pane, to the painted terms": lambda: pane.page.evaluate(_CLICK_IN_FINDER, ".query button"),
        "the pane, to replace": lambda: pane.page.evaluate(_CLICK_IN_FINDER, ".row button"),
    }
    rounds = [[step() for step in steps.values()] for _ in range(55)][5:]  # In turn, so that all meet the same load.
    for name, figures in zip(steps, zip(*rounds, strict=True), strict=True):
        ms, syncs = map(statistics.median, zip(*figures, strict=True))
        print(f"{name}: {ms:.0f} ms and {syncs:.0f} syncs, the median of 50")
    return 0


def line_breaks(browser: Any, server: Any) -> int:
    print(
        "| Document | Suggestions | List shown, ms | Frame, 95th percentile, ms | Apply, ms | Syncs | Calls | Uploads |"
    )
    print("| --- |" + " ---: |" * len(Result._fields))
    too_steep = []
    for name, (build, size) in SHAPES.items():
        small, large = (measure(browser, server, build(each)) for each in (size // 10, size))
        for result in (small, large):
            print(f"| {name} |", *(f"{figure:,.0f} |" for figure in result), flush=True)
        allowed = SLACK * large.suggestions / small.suggestions
        if large.syncs > allowed * small.syncs or large.calls > allowed * small.calls:
            too_steep.append(name)
    for name in too_steep:
        print(f"Word is called more than in proportion for: {name}", file=sys.stderr)
    return int(bool(too_steep))


def in_place(browser: Any, server: Any, files: tuple[str, ...]) -> int:
    """With a Word that inserts new paragraph marks as it is asked to, and with one that cannot."""
    print("| Document | New marks | Ticked | Applied | Accepts as `fix` | Rejects to the original | Apply, s |")
    print("| --- | --- | ---: | ---: | --- | --- | ---: |")
    failed = False
    for file, word in itertools.product(map(Path, files), ({}, {"insertingXml": "throws"})):
        pane = Pane(browser, server, original := file.read_bytes(), word).check()
        ticked = int(re.findall(r"\d+", pane.page.locator(".all").inner_text().replace(",", ""))[0])
        pane.page.evaluate(_HELPERS)
        pane.page.evaluate(_NOTE_WHAT_IS_MADE)
        seconds, made = pane.page.evaluate(_APPLY) / 1000, pane.page.evaluate("made")
        same = accepted(pane.document) == accepted(fixed(original, only=made))
        restored = rejected(pane.document) == rejected(original)
        failed |= not (same and restored) or pane.alert.count() > 0
        print(
            f"| {file.name} | {not word} | {ticked} | {len(made)} | {same} | {restored} | {seconds:.1f} |", flush=True
        )
        pane.context.close()
    return int(failed)


def main(*arguments: str) -> int:
    has_documents = any(argument.endswith(".docx") for argument in arguments)
    index = "" if has_documents else "".join(arguments)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "data"), "--http", "--lexicon", index) as server,
        chromium(PATIENCE_MS) as browser,
    ):
        if has_documents:
            return in_place(browser, server, arguments)
        return better_word(browser, server, index) if index else line_breaks(browser, server)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

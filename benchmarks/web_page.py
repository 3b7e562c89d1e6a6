"""What each kind of input costs through the web page, at a usual size and at ten times that, beside the library.

    python benchmarks/web_page.py [NAME...]  # Only the inputs whose names start so.

Figures are processor seconds, of the server's processes and then of the browser's, so a busy machine hardly moves them.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from addin import documents
from addin.driving import WebPage
from addin.running import chromium, serving
from documents import pdf, pdf_text

import linemend

LINES_A_PAGE = 48
PATIENCE_MS = 1_800_000
Files = dict[str, bytes]


def _pages(count: int) -> list[list[str]]:
    lines = documents.many_lines(count * LINES_A_PAGE)
    return [lines[at : at + LINES_A_PAGE] for at in range(0, len(lines), LINES_A_PAGE)]


def _pdf(pages: int) -> bytes:
    return bytes(pdf(*map(pdf_text, _pages(pages))))


def _markdown(pages: int) -> bytes:
    return "".join(f"## Part {at}\n\n" + "\n".join(page) + "\n\n" for at, page in enumerate(_pages(pages))).encode()


def _word(pages: int) -> bytes:
    return bytes(documents.document(*map(documents.lines, _pages(pages))))


class Input(NamedTuple):
    build: Callable[[int], Files]
    usual: int
    reflow: bool = False


INPUTS = {
    "Word, pages": Input(lambda size: {"a.docx": _word(size)}, 20),
    "Markdown, pages": Input(lambda size: {"a.md": _markdown(size)}, 20),
    "PDF, pages": Input(lambda size: {"a.pdf": _pdf(size)}, 20),
    "Reflow, pages": Input(lambda size: {"a.docx": documents.in_boxes(_pages(size))}, 10, reflow=True),
    "Scan, pages": Input(lambda size: {"a.pdf": documents.with_scanned_pages(_pdf(size), range(size))}, 1),
    "Ten-page PDFs, files": Input(lambda size: {f"{number}.pdf": _pdf(10) for number in range(size)}, 3),
}


def _seconds(command: str) -> float:
    """Of this program's descendants whose command line holds `command`, and of their children that have ended."""
    family = (each for each in psutil.Process().children(recursive=True) if each.status() != psutil.STATUS_ZOMBIE)
    return sum(sum(each.cpu_times()[:4]) for each in family if command in " ".join(each.cmdline()))


def _cost(step: Callable[[], Any]) -> str:
    before = {command: _seconds(command) for command in ("planting.py", "chromium")}
    step()
    return " + ".join(f"{_seconds(command) - start:.1f}" for command, start in before.items())


def _in_library(files: Files, reflow: bool) -> str:
    start = time.process_time()
    for name, data in files.items():
        linemend.analyse(data, name, linemend.Options(reflow=reflow, threads=1)).render()
    return f"{time.process_time() - start:.1f}"


def _on_page(page: WebPage, files: Files, reflow: bool) -> list[str]:
    def download() -> None:
        page.download("Download all" if len(files) > 1 else page.page.locator("footer .primary").inner_text())

    def untick_and_download() -> None:
        page.rows.first.get_by_role("checkbox").uncheck()
        download()

    def reload() -> None:
        page.page.reload()
        page.ready(len(files))

    page.page.get_by_text("Options for the next files").click()
    page.page.get_by_label("Reflow Word files").set_checked(reflow)
    costs = list(map(_cost, [lambda: page.choose(files).ready(len(files)), download, untick_and_download, reload]))
    page.context.close()
    return costs


def main(*names: str) -> None:
    print("| Input | Size | Library | To the review | Download | Download after a change | Reload |")
    print("| --- |" + " ---: |" * 6)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "data"), "--http") as server,
        chromium(PATIENCE_MS) as browser,
    ):
        _in_library(first := {"a.pdf": _pdf(1)}, False)  # Both load their modules and models.
        _on_page(WebPage(browser, server), first, False)
        for name, (build, usual, reflow) in INPUTS.items():
            for size in (usual, 10 * usual) if name.startswith(names or "") else ():
                files = build(size)
                costs = [_in_library(files, reflow), *_on_page(WebPage(browser, server), files, reflow)]
                print(f"| {name} | {size} |", *(f"{cost} |" for cost in costs), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

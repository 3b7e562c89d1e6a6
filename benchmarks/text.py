"""The processor time of plain text, Markdown and sentences at two sizes, with the model already loaded."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import linemend

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from documents import CHINESE, ENGLISH

PLAIN = "\n".join([*ENGLISH, "", *CHINESE, "", ""])
MARKDOWN = "## A [pump](a.md)\n\n" + "\n".join(ENGLISH).replace("pump", "`pump`") + "\n\n> " + "\n> ".join(CHINESE)
OPTIONS = linemend.Options(threads=1)
WORK: dict[str, tuple[str, Callable[[bytes], object]]] = {
    "Plain text": (PLAIN, lambda data: linemend.analyse(data, "a.txt", OPTIONS).render()),
    "Markdown": (MARKDOWN + "\n\n", lambda data: linemend.analyse(data, "a.md", OPTIONS).render()),
    "Sentences": (PLAIN, lambda data: linemend.analyse(data, "a.txt", OPTIONS).sentences()),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    for name, (text, work) in WORK.items():
        data = text.encode()
        small = min(seconds(partial(work, data)) for _ in range(5))
        large = [seconds(partial(work, data * (size // len(data)))) for size in (100_000, 1_000_000)]
        print(f"{name:12}{len(data)} bytes: {small:.3f} s   100 KB: {large[0]:.2f} s   1 MB: {large[1]:.2f} s")

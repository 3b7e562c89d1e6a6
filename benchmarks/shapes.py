"""Large documents of awkward shapes, made of random text so that no cache could help."""

import random
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from documents import paragraph, run, styled_parts, zipped

_WORDS = """the council river harbour agreed that a new bridge should be built before winter although several members
of committee doubted whether old foundations could carry its weight and asked for another survey which was finally
delivered in spring with many drawings""".split()


def lines(count: int) -> list[str]:
    pick, found = random.Random(count), []
    while len(found) < count:
        sentences = (
            " ".join(pick.choices(_WORDS, k=pick.randint(8, 30))).capitalize() + "." for _ in range(pick.randint(1, 6))
        )
        found += textwrap.wrap(" ".join(sentences), 80)
    return found[:count]


def _run(text: str) -> str:
    return run(text, '<w:sz w:val="22"/>')


def _paragraphs(texts: list[str]) -> str:
    return "".join(paragraph(_run(text)) for text in texts)


def document(body: str, pictures: int = 0) -> bytes:
    media = {f"word/media/{number}.jpeg": random.randbytes(1_000_000) for number in range(pictures)}
    return zipped(styled_parts(body) | media)


def _cells(count: int) -> str:
    texts = lines(3 * count)
    cells = [f"<w:tc>{_paragraphs(texts[3 * at : 3 * at + 3])}</w:tc>" for at in range(count)]
    return (
        "<w:tbl>"
        + "".join(f"<w:tr>{''.join(cells[at : at + 2])}</w:tr>" for at in range(0, count, 2))
        + "</w:tbl><w:p/>"
    )


SHAPES: dict[str, Callable[[], bytes]] = {
    "one paragraph of 40,000 lines": lambda: document(
        "<w:p>" + "<w:r><w:br/></w:r>".join(map(_run, lines(40_000))) + "</w:p>"
    ),
    "one sound paragraph of 3 MB": lambda: document(_paragraphs([" ".join(lines(40_000))])),
    "10,000 cells": lambda: document(_cells(10_000)),
    "100 MB of pictures": lambda: document(_paragraphs(lines(400)), pictures=100),
    "a run for every character": lambda: document(
        "".join(f"<w:p>{''.join(map(_run, line))}</w:p>" for line in lines(4000))
    ),
}


if __name__ == "__main__":
    for name, make in SHAPES.items():
        Path(sys.argv[1], f"{name}.docx").write_bytes(make())

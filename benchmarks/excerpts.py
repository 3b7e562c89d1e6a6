"""Wrong breaks in short pastes: two to six printed lines of real documents, with nothing around them."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from random import Random

import linemend

PER_DOCUMENT = 30
Line = tuple[str, bool]  # Its text, and whether it ends its paragraph.


def passages(truth: Path) -> Iterator[list[Line]]:
    """Runs of neighbouring paragraphs, list items and headings whose printed lines are known."""

    def is_certain(block: dict) -> bool:
        is_whole = block.get("scored") or len(block["lines"]) == 1
        return is_whole and block["role"] in ("paragraph", "item", "heading")

    for certain, blocks in groupby(json.loads(truth.read_bytes())["blocks"], is_certain):
        if certain:
            yield [(line, at == len(each["lines"])) for each in blocks for at, line in enumerate(each["lines"], 1)]


def excerpts(truth: Path) -> list[list[Line]]:
    random = Random(truth.stem)
    every = [lines[at : at + random.randint(2, 6)] for lines in passages(truth) for at in range(len(lines) - 1)]
    return random.sample(every, min(PER_DOCUMENT, len(every)))


def judge(lines: list[Line], options: linemend.Options, show: bool) -> Counter[str]:
    repair = linemend.analyse("\n".join(text for text, _ in lines).encode("utf-8-sig"), "paste.txt", options)
    joined = {each.place.paragraph for each in repair.chosen() if each.kind == "join"}
    counts = Counter(breaks=len(lines) - 1)
    for row, (text, closes) in enumerate(lines[:-1]):
        if closes == (row in joined):
            counts["wrong joins" if closes else "missed"] += 1
            if show:
                print(f"{'wrong join' if closes else 'missed':11}{len(lines)} {text[-50:]} ¶ {lines[row + 1][0][:40]}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path, help="the folder with truth/")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--show", action="store_true", help="print every mistake")
    arguments = parser.parse_args()
    options, totals = linemend.Options(model=arguments.model, threads=1), {"all": Counter[str]()}
    for truth in sorted(arguments.documents.glob("truth/*.json")):
        for lines in excerpts(truth):
            counts = judge(lines, options, arguments.show)
            totals["all"].update(counts)
            totals.setdefault(truth.stem[:2], Counter()).update(counts)
    for name, counts in totals.items():
        wrong, missed = (100 * counts[kind] / counts["breaks"] for kind in ("wrong joins", "missed"))
        print(f"{name:4}{counts['breaks']:6,} breaks: {wrong + missed:.1f}% wrong, {wrong:.1f}% by a wrong join")


if __name__ == "__main__":
    main()

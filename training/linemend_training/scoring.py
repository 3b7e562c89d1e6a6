"""Scores repairs against labelled breaks. The label format is described in docs/training.md."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import linemend
from linemend._support.reading import read_file
from linemend.document.applying import accepted_text
from linemend.document.blocks import Paragraph
from linemend.formats.registry import SUFFIXES, open_document
from linemend.text.marks import NOT_TEXT, SYMBOL

MISTAKES = ("wrong_join", "missed", "lost", "bad_seam")
_FILLER = re.compile("([\\s\u200b\ufeff\u00ad\u2010\u2011-]+)")
Scores = dict[str, dict[str, float | None]]


class Result(NamedTuple):
    group: str
    name: str
    left: str
    right: str
    want: str
    verdict: str
    confidence: float  # Of the join suggested there; 0 if none was.


class _Letters:
    """A text without its spaces, breaks and hyphens, so that a label is found whether or not its break was mended."""

    def __init__(self, text: str) -> None:
        parts = _FILLER.split(unicodedata.normalize("NFKC", NOT_TEXT.sub("", text).replace(SYMBOL, "")))
        self.text = "".join(parts[::2])
        self.fillers = dict(zip(accumulate(map(len, parts[::2])), parts[1::2], strict=False))

    def find(self, label: dict[str, Any]) -> int | None:
        at = self.text.find(label["left"] + label["right"])
        return at + len(label["left"]) if at >= 0 else None


def _text(paragraphs: list[Paragraph]) -> str:
    return re.sub("[\v\f]", "\n", "".join(map(accepted_text, paragraphs)))


def _verdict(label: dict[str, Any], repaired: _Letters) -> str:
    at = repaired.find(label)
    filler = repaired.fillers.get(at, "") if at is not None else "\n"
    broken = "\n" in filler
    if label["want"] == "across":
        return "across_left" if broken else "across_joined"
    if at is None:
        return "removed" if label.get("margin") else "lost"
    if label["want"] == "keep":
        return "kept" if broken else "wrong_join"
    seam = re.sub(r"\s+", " ", filler.replace("\u00ad", "")).replace("\u2010", "-")
    return "missed" if broken else "joined" if seam == label.get("seam", seam) else "bad_seam"


def _confidences(repair: linemend.Repair) -> dict[int, float]:
    """Each join's confidence, by the number of letters before it."""
    starts = [0, *accumulate(len(_Letters(paragraph.text).text) for paragraph in repair.paragraphs)]
    return {
        starts[number] + len(_Letters(repair.paragraphs[number].text[:offset]).text): suggestion.confidence
        for suggestion in repair.suggestions
        if suggestion.kind == "join"
        for _, number, offset in [suggestion.place]
    }


def _judge(path: Path, labels: Path, options: linemend.Options) -> Iterator[Result]:
    repair = linemend.analyse(read_file(path), path.name, options)
    original = _Letters(_text(repair.paragraphs))
    repaired = _Letters(_text(open_document(repair.render(), path.name, options).paragraphs))
    confidences = _confidences(repair)
    try:
        for label in json.loads(labels.read_bytes()):
            at = original.find(label)
            unplaced = at is None and label["want"] != "across"
            verdict, confidence = "unplaced" if unplaced else _verdict(label, repaired), confidences.get(at or -1, 0.0)
            yield Result(path.parent.name, path.stem, label["left"], label["right"], label["want"], verdict, confidence)
    except (ValueError, KeyError, TypeError) as error:
        raise linemend.InputError(
            "bad_labels", f'{labels} must be a JSON list of objects with "left", "right" and "want".'
        ) from error


def judge_cases(cases: Path, options: linemend.Options, groups: list[str] | None = None) -> Iterator[Result]:
    pairs = [
        (path, labels)
        for path in sorted(cases.glob("inputs/*/*"))
        if path.suffix.lower() in SUFFIXES and (not groups or path.parent.name in groups)
        if (labels := cases / "labels" / path.parent.name / f"{path.stem}.json").is_file()
    ]
    if not pairs:
        raise linemend.InputError(
            "missing",
            f"{cases} holds no labelled documents; it needs inputs/GROUP/NAME.docx and labels/GROUP/NAME.json.",
        )
    for path, labels in pairs:
        yield from _judge(path, labels, options)


def scores(results: list[Result]) -> Scores:
    """Percentages for each group, and for each language in it, which is what a name has before its first hyphen."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        tallies[result.group][result.verdict] += 1
        if "-" in result.name:
            tallies[f"{result.group}/{result.name.partition('-')[0]}"][result.verdict] += 1
    return {name: _rates(tally) for name, tally in sorted(tallies.items(), key=lambda item: item[0].split("/"))}


def _rates(tally: Counter[str]) -> dict[str, float | None]:
    across = tally["across_joined"] + tally["across_left"]
    breaks = tally.total() - across - tally["unplaced"]
    fractions = {
        "error": (tally["wrong_join"] + tally["missed"] + tally["lost"], breaks),
        **{name: (tally[name], breaks) for name in ("wrong_join", "missed", "lost")},
        "bad_seam": (tally["bad_seam"], tally["bad_seam"] + tally["joined"]),
        "across": (tally["across_joined"], across),
    }
    return {"breaks": breaks, "unplaced": tally["unplaced"]} | {
        name: 100 * part / whole if whole else None for name, (part, whole) in fractions.items()
    }


def table(found: Scores) -> str:
    def cell(name: str, figure: float | None) -> str:
        return "-" if figure is None else f"{figure:,}" if name in ("breaks", "unplaced") else f"{figure:.2f}%"

    rows = [
        ["", *next(iter(found.values()), {})],
        *([name, *map(cell, rates, rates.values(), strict=False)] for name, rates in found.items()),
    ]
    return "\n".join(f"{name:16}" + "".join(f"{figure:>12}" for figure in figures) for name, *figures in rows)

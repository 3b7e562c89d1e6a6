"""The labels that Word puts before the items of a list."""

import re
from collections import defaultdict

from linemend.formats.docx.reflow.attributes import Element, found_in
from linemend.formats.docx.styles import Styles, points, value_in

_ROMAN = list(
    zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1], "m cm d cd c xc l xl x ix v iv i".split(), strict=True)
)
_PLACEHOLDER = re.compile("%([1-9])")


class Numbering:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # For each list, the items so far at each level.

    def next_label(self, paragraph: Element) -> str:
        number, depth = self._styles.list_of(
            found_in(paragraph, "pPr/pStyle").get("val", ""),
            found_in(paragraph, "pPr/numPr/numId").get("val"),
            found_in(paragraph, "pPr/numPr/ilvl").get("val"),
        )
        level = self._styles.list_level(number, str(depth))
        if value_in(level, "{*}numFmt") == "bullet":
            return "•"
        counts = self._counts[number] = {at: count for at, count in self._counts[number].items() if at <= depth}
        counts[depth] = counts.get(depth, 0) + 1
        return _PLACEHOLDER.sub(lambda found: self._numeral(number, int(found[1]) - 1), value_in(level, "{*}lvlText"))

    def _numeral(self, number: str, depth: int) -> str:
        """In letters, in Roman numerals, or otherwise in digits."""
        level = self._styles.list_level(number, str(depth))
        count = int(points(value_in(level, "{*}start") or "1", 1)) + self._counts[number].get(depth, 1) - 1
        style = value_in(level, "{*}numFmt")
        if count < 1 or not style.endswith(("Letter", "Roman")):
            return str(count)
        numeral = _in_letters(count) if style.endswith("Letter") else _in_roman(count)
        return numeral.upper() if style.startswith("upper") else numeral


def _in_letters(count: int) -> str:
    rounds, letter = divmod(count - 1, 26)
    return chr(ord("a") + letter) * (rounds + 1)


def _in_roman(count: int) -> str:
    numeral = ""
    for worth, letters in _ROMAN:
        times, count = divmod(count, worth)
        numeral += letters * times
    return numeral

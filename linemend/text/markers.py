"""The bullets, numbers and labels that open list items, headings and turns in a dialogue."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.text.characters import BULLETS

_HAN_DIGITS = "零一二三四五六七八九"
_HAN = f"[{_HAN_DIGITS}十百千〇]{{1,7}}"
_KANA_NUMERALS = "アイウエオカキクケコサシスセソタ" + "ロハニホヘトチリヌルヲワヨレツネナラム"  # Both usual orders.
_CLOSE = r"[)）]"
# In each pattern, the one group is the item's number. The first to match wins.
_PATTERNS = {
    "bullet": rf"([{BULLETS}\uf000-\uf8ff]|[-–*+o§]\s)",
    "dash": r"([—―─－]|--)",
    "outline": r"\d{1,2}[.．](?:\d{1,2}[.．])*(\d{1,2})[.．]?(?:\s|$)",
    "number_stop": r"(\d{1,3})[.．、](?!\d)",
    "number_close": rf"(\d{{1,3}}){_CLOSE}",
    "number_brackets": rf"[(（]\s?(\d{{1,3}})\s?{_CLOSE}",
    "reference": r"[\[【〔](\d{1,3})[\]】〕]",
    "number": r"(\d{1,3})(?:\s|$)",
    "circled": r"([①-⒛❶-➓])",
    "han_stop": rf"({_HAN})(?:[、.．\s]|是)",
    "han_brackets": rf"[(（]\s?({_HAN})\s?{_CLOSE}",
    "article": rf"第\s?({_HAN}|\d{{1,4}})\s?[条條章节節编編款項部](?:[のノ之]{_HAN})*(?:\s|$)",
    "named": r"(?:Article|Chapter|Section|Part|Step|Example|Figure|Table|Q|[图圖図表例問])\s?(\d{1,3})",
    "letter": rf"[(（]?([A-Za-zＡ-Ｚａ-ｚ])(?:[.．、]|{_CLOSE})(?![A-Za-z]\.)",
    "roman": rf"[(（]?([ivx]{{2,5}}|[IVX]{{2,5}})(?:\.|{_CLOSE})",
    "kana": rf"[(（]?([{_KANA_NUMERALS}])(?:[\s.．、]|{_CLOSE}|$)",
    "footnote": r"([¹²³⁰⁴-⁹]+|\d{1,2}(?=[A-Z][a-z]))",
    "label": r"([A-Z][\w’' .-]{0,22}:(?:\s|$)|[^\W\d_a-z]{1,8}：)",
}
CLASSES = ("none", *_PATTERNS)
ORDERED = [
    CLASSES.index(name) for name in _PATTERNS if name not in ("bullet", "dash", "number", "named", "footnote", "label")
]
BULLET = CLASSES.index("bullet")
_MARKER = re.compile("|".join(_PATTERNS.values()))
_REACH = 200  # Lines between two items of one list.


class Markers(NamedTuple):
    classes: Array
    first: Array  # Numbered 1, or A.
    follows: Array  # The item before it stands above.
    leads: Array  # The item after it stands below.


def find_markers(texts: list[str]) -> Markers:
    found = Markers(np.zeros(len(texts), np.int32), *np.zeros((3, len(texts)), bool))
    seen: dict[tuple[int, int | str], int] = {}
    for at, marker in enumerate(map(_MARKER.match, texts)):
        if marker and (kind := marker.lastindex):
            number = _number(marker[kind], CLASSES[kind])
            earlier = seen.get((kind, number - 1 if isinstance(number, int) else number))
            if earlier is not None and at - earlier <= _REACH:
                found.follows[at] = found.leads[earlier] = True
            found.classes[at], found.first[at] = kind, number == 1
            seen[kind, number] = at
    return found


def _number(text: str, kind: str) -> int | str:
    """An item's place in its list, or the marker itself where items are not counted."""
    if text.isdecimal():
        return int(text)
    if kind == "circled":
        return int(unicodedata.numeric(text, 0))
    if kind == "letter":
        return ord(unicodedata.normalize("NFKC", text).lower()) - ord("a") + 1
    if kind in ("han_stop", "han_brackets", "article"):
        total = digit = 0
        for value in (int(unicodedata.numeric(character)) for character in text):
            total, digit = (total + (digit or 1) * value, 0) if value >= 10 else (total, value)
        return total + digit
    return text if kind in ("bullet", "dash", "label") else ""

"""Whether a break cuts a Chinese word in two."""

import re
from itertools import accumulate

import numpy as np

from linemend._support.arrays import Array
from linemend.text.scripts import HAN, KANA

_REACH = 6
_HAN_PAIR = re.compile(f"[{HAN}]{{2}}")
_KANA = re.compile(f"[{KANA}]")


def cuts_word(left: str, right: str) -> int:
    """1 inside a dictionary word, -1 between words, 0 where the text is not Chinese."""
    if not _HAN_PAIR.match(left[-1:] + right[:1]) or _KANA.search(left[-20:] + right[:20]):
        return 0
    import rjieba  # Loading its dictionary is slow, and most English or Japanese documents never need it.

    left = left[-_REACH:]
    return -1 if len(left) in accumulate(map(len, rjieba.cut(left + right[:_REACH], False))) else 1


def cut_words(texts: list[str], rows: Array) -> Array:
    last = len(texts) - 1
    return np.array([cuts_word(texts[row], texts[row + 1]) if row < last else 0 for row in rows.tolist()], np.int8)

"""Whether a space goes between two lines of Korean, which has spaces between words but may be wrapped inside them."""

import re

from linemend.detect.features.line_table import LineTable
from linemend.text.scripts import HANGUL

_HANGUL = re.compile(f"[{HANGUL}]")


def is_korean(left: str, right: str) -> bool:
    return bool(_HANGUL.search(left[-8:] + right[:8]))


class KoreanSpacing:
    def __init__(self, table: LineTable) -> None:
        self._table = table

    def is_spaced(self, left: str, right: str, row: int) -> bool:
        return left[-1] not in "([“‘「『" and right[0] not in ")]”’」』,."

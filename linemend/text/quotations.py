"""Finds the quotations and brackets in a paragraph."""

import re
from functools import cache

from linemend.text.languages import Profile

_BRACKETS = dict(zip("(（[［「『《〈【〔", ")）]］」』》〉】〕", strict=True))
_APOSTROPHES = "‘’'"  # They cannot be told from single quotation marks, so those are not paired.


def enclosures(text: str, language: Profile, straight_quotes: bool) -> dict[int, int]:
    """For the offset just after each closing mark, the offset of its opening mark. An unpaired mark is left out.

    With `straight_quotes`, each " opens or closes a quotation in turn.
    """
    pairs, marks = _marks(language, straight_quotes)
    found: dict[int, int] = {}
    opened: list[tuple[str, int]] = []
    for mark in marks.finditer(text):
        if opened and opened[-1][0] == mark[0]:
            found[mark.end()] = opened.pop()[1]
        elif mark[0] in pairs:
            opened.append((pairs[mark[0]], mark.start()))
    return found


@cache
def _marks(language: Profile, straight_quotes: bool) -> tuple[dict[str, str], re.Pattern[str]]:
    quotes = zip(language.opening_quotes, language.closing_quotes, strict=True)
    pairs = _BRACKETS | {opening: closing for opening, closing in quotes if closing not in _APOSTROPHES}
    if straight_quotes:
        pairs |= {'"': '"', "＂": "＂"}
    return pairs, re.compile(f"[{re.escape(''.join([*pairs, *pairs.values()]))}]")

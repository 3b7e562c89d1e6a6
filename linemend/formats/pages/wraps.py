"""Finds the lines that surely end only for want of room.

The classifier judges a line by the width of its neighbours, which beside a cell or caption are another text's. A page
shows the room itself.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from linemend.formats.pages.lines import MARKER, ends_sentence, is_bold, starts_in_lower_case
from linemend.formats.pages.page import Piece
from linemend.text.markers import CLASSES, find_markers
from linemend.text.scripts import UNSPACED, is_wide

# As much of a line as must move as one: a word, or a CJK character with those that may not start a line.
_FIRST_WORD = re.compile(rf"[(（「『【“]?(?:[^\s{UNSPACED}-]+-?|.)[，。、）」』】ーァィゥェォッャュョっゃゅょ]*")
_NO_ITEM = [CLASSES.index(name) for name in ("none", "number", "footnote")]
_ADDRESS = re.compile(r"https?://|www\.")
_LONG_LINE = 25  # Ems. Few headings and items fill so much by chance.


def wrapped_in_cell(lines: list[Piece], spare: list[float]) -> set[Piece]:
    """`spare` is the room that each line leaves."""
    room = dict(zip(lines, spare, strict=True))
    is_full = {above: _first_word(below) > room[above] for above, below in _open_breaks(lines)}
    # A cell with short lines and no stops is a list, in which a line may be full by chance.
    return set(is_full) if all(is_full.values()) else set()


def wrapped_in_caption(lines: list[Piece]) -> set[Piece]:
    return {
        above
        for above, below in pairwise(lines)
        if not ends_sentence(above) and above.width > 0.7 * below.width and below.spans[0][1].position == "baseline"
        if (starts_in_lower_case(below) or below.text[0] == "(") and not MARKER.fullmatch(below.text.split()[0])
    }


def wrapped_in_body(lines: list[Piece], right: float) -> set[Piece]:
    """The long lines that reach their column's `right` side with a letter, and have a plain line right under them."""
    flush = {
        line
        for line in lines
        if right - line.right < line.size and line.width > _LONG_LINE * line.size and line.spans[-1][0][-1].isalpha()
    }
    breaks = _open_breaks(lines) if flush else ()
    return {above for above, below in breaks if above in flush and -3 < (below.left - above.left) / above.size < 0.5}


def _open_breaks(lines: list[Piece]) -> Iterator[tuple[Piece, Piece]]:
    """The two lines at each break where no stop, marker, gap or change of type shows an end."""
    if len(lines) < 2:
        return
    tightest = min(below.top - above.bottom for above, below in pairwise(lines))
    markers = find_markers([line.text for line in lines[1:]]).classes.tolist()
    for (above, below), marker in zip(pairwise(lines), markers, strict=True):
        is_close = below.top - above.bottom < min(tightest + 0.25 * above.size, 1.1 * above.size)
        if is_close and marker in _NO_ITEM and _may_run_on(above, below):
            yield above, below


def _may_run_on(above: Piece, below: Piece) -> bool:
    text = above.text.rstrip()
    is_open = any(map(str.isalpha, text)) and not ends_sentence(above) and not text.endswith((":", "：", ";", "；"))
    is_alike = abs(above.size - below.size) < 0.6 and is_bold(above) == is_bold(below)
    return is_open and is_alike and "\t" not in text + below.text and not _ADDRESS.match(below.text)


def _first_word(line: Piece) -> float:
    """Its width, with the space that it would need before it."""

    def ems(text: str) -> float:
        return sum(1 if is_wide(character) else 0.5 for character in text)

    found = _FIRST_WORD.match(line.text)
    word = found[0] if found else ""
    return line.width * ems(word) / ems(line.text) + (0.3 if word.isascii() else 0.1) * line.size

"""Makes one printed line of the pieces that stand in a row, and says how a line looks and ends."""

import re
from itertools import groupby, pairwise

from linemend.document.blocks import RunFormat, Span
from linemend.formats.pages.geometry import rows_of
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.positions import placed
from linemend.formats.pages.turning import main_direction, turned_piece
from linemend.text.characters import BULLETS
from linemend.text.scripts import HAN, KANA, UNSPACED

# In ems.
_WORD_GAP, _GAP_IN_CJK, _TAB_GAP = 0.15, 0.45, 2.5
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ONE_CHARACTER = re.compile(f"[{HAN}{KANA}（）]")
_SENTENCE_END = re.compile(r"""[.!?。．！？…][)\]”’"'」』）]*(\s?[\[(][\d,–\- ]+[\])]|[⁰¹²³⁴-⁹,⁻*†]*)$""")
MARKER = re.compile(
    rf"(?:[{BULLETS}\uf000-\uf8ff\ufffd–—*+o§-]|[(（\[【]?(?:[\d.．]{{1,9}}|[ivxIVX]{{1,5}}|\w|[一二三四五六七八九十]{{1,3}})"
    r"\s?[)）\]】.．、]?|第\s?\w{1,5}\s?[条條章节節]?)"
)


def lines_of(pieces: list[Piece]) -> list[Piece]:
    rows = rows_of(pieces)
    right = max((row[-1].right for row in rows), default=0)
    lines: list[Piece] = []
    for has_gaps, group in groupby(rows, lambda row: len(row) > 1):
        run = list(group)
        beside = [rows[at] for at in (len(lines) - 1, len(lines) + len(run)) if 0 <= at < len(rows)]
        may_stretch = has_gaps and (len(run) == 1 or any(_is_full(row, right) for row in beside))
        is_stretched = may_stretch and all(_is_stretched(row, right) for row in run)
        lines += (as_line(row, is_stretched) for row in run)
    return lines


def with_stretched_words_joined(pieces: list[Piece]) -> list[Piece]:
    """The words of a loosely justified line are drawn in turn and evenly spaced, as the cells of a row hardly are."""
    return [piece for run in _close_runs(pieces, 3.5) for piece in ([as_line(run, True)] if _are_words(run) else run)]


def with_spread_characters_joined(pieces: list[Piece]) -> list[Piece]:
    """Chinese and Japanese spread the characters of a name or title evenly over a set width."""
    joined: list[Piece] = []
    for run in _close_runs(pieces, 5):
        for is_single, group in groupby(run, lambda piece: bool(_ONE_CHARACTER.fullmatch(piece.text))):
            own = list(group)
            is_spread = is_single and len({piece.text for piece in own}) > 2 and _are_even(_gaps(own))
            joined += [as_line(own, True)] if is_spread else own
    return joined


def _close_runs(pieces: list[Piece], ems: float) -> list[list[Piece]]:
    """The pieces that were drawn in turn along one line, no further apart than that."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        last = runs[-1][-1] if runs else None
        is_next = last and abs(last.bottom - piece.bottom) < 1 and 0 < piece.left - last.right < ems * piece.size
        if not is_next or piece.direction != "right":
            runs.append([])
        runs[-1].append(piece)
    return runs


def _gaps(run: list[Piece]) -> list[float]:
    return [(other.left - one.right) / one.size for one, other in pairwise(run)]


def _are_even(gaps: list[float]) -> bool:
    return max(gaps) - min(gaps) < 0.15 or (len(gaps) > 2 and max(gaps) < 1.3)


def _are_words(run: list[Piece]) -> bool:
    return (
        len(run) > 2
        and _are_even(_gaps(run))
        and 2 * sum(map(starts_in_lower_case, run)) >= len(run)
        and sum(len(piece.text) for piece in run) > 2.5 * len(run)
    )


def lines_any_way(pieces: list[Piece], page: Page) -> list[Piece]:
    """The lines of a cell or label, whose text may run sideways. Those keep the boxes that turning them gives."""
    direction = main_direction(pieces)
    return lines_of(pieces if direction == "right" else [turned_piece(piece, direction, page) for piece in pieces])


def _is_full(row: list[Piece], right: float) -> bool:
    return row[-1].right > right - row[-1].size


def _is_stretched(row: list[Piece], right: float) -> bool:
    """Justifying a line widens all of its spaces alike, which leaves one word between each two gaps."""
    if not _is_full(row, right) or any(" " in piece.text for piece in row):
        return False
    gaps = [other.left - one.right for one, other in pairwise(row)][-2:]
    return max(gaps) - min(gaps) < row[0].size and (len(row) > 2 or not row[-1].text[-1].isdigit())


def as_line(row: list[Piece], is_stretched: bool = False) -> Piece:
    if len(row) == len(row[0].spans) == 1:
        return row[0]
    main = max(row, key=lambda piece: piece.width * piece.size**3)
    spans: list[Span] = []
    right = row[0].left
    for at, piece in enumerate(row):
        own = piece.spans
        if piece.size < 0.88 * main.size and len(piece.text) < 12:
            rise = (main.bottom - 0.2 * main.size) - (piece.bottom - 0.2 * piece.size)
            own = placed(own, [rise] * len(own), main.size) if not at or piece.left - right < main.size else own
        if at:
            keeps_tab = not is_stretched and not (at == 1 and MARKER.fullmatch(row[0].text))
            is_spread = is_stretched and len(piece.text) < 3
            blank = _blank(spans[-1][0][-1], own[0][0][0], (piece.left - right) / main.size, keeps_tab, is_spread)
            spans[-1] = spans[-1][0] + blank, spans[-1][1]
        spans += own
        right = max(right, piece.right)
    if len(spans) > 1:
        spans = [("".join([text for text, _ in run]), look) for look, run in groupby(spans, lambda span: span[1])]
    order, has_ruby = main.order, any(piece.has_ruby for piece in row)
    return Piece(spans, row[0].left, main.top, right, main.bottom, main.size, main.direction, order, has_ruby, main.tag)


def _blank(before: str, after: str, gap: float, keeps_tab: bool, is_spread: bool) -> str:
    if -_TAB_GAP < gap < _WORD_GAP or before == " " or after == " ":
        return ""
    if gap > _TAB_GAP and keeps_tab:
        return "\t"
    if _UNSPACED.match(before) and _UNSPACED.match(after) and is_spread:
        return ""
    return "" if gap < _GAP_IN_CJK and (_UNSPACED.match(before) or _UNSPACED.match(after)) else " "


def main_format(line: Piece) -> RunFormat:
    return line.spans[0][1] if len(line.spans) == 1 else max(line.spans, key=lambda span: len(span[0]))[1]


def is_bold(line: Piece) -> bool:
    return (
        all(run_format.bold for text, run_format in line.spans if any(map(str.isalpha, text)))
        and main_format(line).bold
    )


def ends_sentence(line: Piece) -> bool:
    return bool(_SENTENCE_END.search(line.text.rstrip()[-30:]))


def starts_in_lower_case(line: Piece) -> bool:
    return line.spans[0][0][0].islower()

"""Hyphens that cut a word at the end of a printed line, and stayed when a converter joined the lines."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.remnant import Remnant, confidence_of, count_near
from linemend.detect.remnants.runs import Boundary, Runs
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import PLAIN_HYPHENS, Cut, cut_between
from linemend.detect.seams.hyphens import Hyphens
from linemend.text.characters import CharClass, plain
from linemend.text.languages import Profile
from linemend.text.scripts import LETTER
from linemend.text.urls import ends_with_address

_HYPHEN = re.compile(f"[{PLAIN_HYPHENS}](?<={LETTER}{{2}}.) ?(?={LETTER}{{2}})")
_CRY = re.compile('[!…]|[,?][”"]')
_NARROWEST_LINE = 15  # Characters.
_NEIGHBOURS = 12  # Hyphens on each side that show a passage's habit.
# Log-odds that a hyphen is a remnant, before its halves are looked at: where a line is known to have ended, and where
# none did.
_AT_LINE_END, _INSIDE_LINE = 1.7, -7.0
_DOUBTFUL = -0.5  # The most that a hyphen gets when nothing but its own halves speaks against it.
_PARTED_COMPOUND = 0.9


class _Hyphen(NamedTuple):
    row: int
    offset: int
    gap: str  # The hyphen, and the space after it if there is one.
    cut: Cut


def inner_hyphens(table: LineTable, seams: Seams, runs: Runs, lost_spaces: list[Remnant]) -> list[Remnant]:
    """The clear cases, such as "subop-timal", show where the document has the habit. There, every hyphen is judged."""
    hyphens, found = seams.hyphens, list(_find(table, lost_spaces))
    clear_cuts = {cut for cut in {each.cut for each in found} if _is_clear(hyphens, cut)}
    clear = np.array([each.cut in clear_cuts and _may_end_line(table, each) for each in found], bool)
    spaced = np.array([len(each.gap) > 1 for each in found], bool)
    if not (clear | spaced).any():
        return []
    priors, trusted = _priors(clear, spaced, np.array([_ends_run(table, runs, each) for each in found]))
    chosen = np.flatnonzero(clear | spaced | trusted).tolist()
    cuts = [(found[at].cut, hyphens.language_at(int(table.starts[found[at].row]) + found[at].offset)) for at in chosen]
    remnants = (
        _remnant(table, hyphens, found[at], language, evidence, priors[at], trusted[at])
        for at, (_, language), evidence in zip(chosen, cuts, hyphens.evidence(cuts).tolist(), strict=True)
    )
    return [each for each in remnants if each]


def _priors(clear: Array, spaced: Array, ends_run: Array) -> tuple[Array, Array]:
    """For each hyphen, the log-odds that it is a remnant, and whether more than its halves speaks for that."""
    others, around = count_near(clear, _NEIGHBOURS) - clear, count_near(np.ones(len(clear)), _NEIGHBOURS)
    has_habit = (others >= 3) | ((others >= 1) & (others * 4 >= around))
    are_many = np.count_nonzero(clear) >= max(3, len(clear) / 20)
    trusted = has_habit | (clear & (spaced | ends_run | are_many))
    if np.count_nonzero(clear & ends_run) * 2 > np.count_nonzero(clear) > 1:  # Each printed line has its own runs.
        return np.where(ends_run | spaced, _AT_LINE_END, _INSIDE_LINE), trusted | ends_run
    by_share = np.minimum(np.log((others + 0.5) / (around - others)), 0) - 1
    return np.where(ends_run | spaced, _AT_LINE_END, by_share), trusted


def _remnant(
    table: LineTable, hyphens: Hyphens, hyphen: _Hyphen, language: Profile, evidence: float, prior: float, trusted: bool
) -> Remnant | None:
    """`evidence` is for a compound, and `prior` for a remnant."""
    row, offset, gap, cut = hyphen
    odds, is_spaced = prior - evidence, len(gap) > 1
    if is_spaced and hyphens.is_suspended(cut, language):
        return None
    if is_spaced and odds < 0:
        is_compound = evidence > 2 and (trusted or hyphens.is_compound(cut, language))
        if is_compound and not _waits_for_more(table, hyphen, language):
            return Remnant(row, offset + 1, " ", "", "space", "former_line_end", _PARTED_COMPOUND)
        return None
    if not trusted and not hyphens.is_word(cut.head + cut.tail, language):
        return None
    is_unsettled = not evidence or (hyphens.is_ambiguous(cut, language) and prior < _AT_LINE_END)
    confidence = confidence_of(odds if trusted and not is_unsettled else min(odds, _DOUBTFUL))
    return Remnant(row, offset, gap, "", "hyphen", "hyphenation", confidence)


def _find(table: LineTable, lost_spaces: list[Remnant]) -> Iterator[_Hyphen]:
    """Each hyphen between letters. Where spaces were lost, its halves end where they are put back."""
    word_starts: dict[int, list[int]] = defaultdict(list)
    for space in lost_spaces:
        word_starts[space.row].append(space.offset)
    for row in np.flatnonzero(table.count(table.characters.classes == CharClass.HYPHEN)).tolist():
        text, starts = table.lines[row].text, word_starts.get(row)
        for match in _HYPHEN.finditer(text):
            at, after = match.span()
            start, end = max(at - 60, 0), after + 60
            if starts:
                following = bisect_right(starts, at)
                start = max([start, *starts[max(following - 1, 0) : following]])
                end = min([end, *starts[following : following + 1]])
            left, right = text[start:at], text[after:end]
            if not text.isascii():
                left, right = plain(left), plain(right)
            cut = cut_between(left, right, "apart" if " " in match[0] else "hyphenated")
            if cut.head and cut.tail and not ends_with_address(left):
                yield _Hyphen(row, at, match[0], cut)


def _is_clear(hyphens: Hyphens, cut: Cut) -> bool:
    """Whether the halves make a word, and one of them alone does not."""
    language = hyphens.main_language
    is_plain = cut.tail.islower() and cut.head[1:].islower() and "-" not in (cut.before, cut.after)
    return is_plain and hyphens.is_word(cut.head + cut.tail, language) and hyphens.has_fragment(cut, language)


def _may_end_line(table: LineTable, hyphen: _Hyphen) -> bool:
    """Not at a line's very start, and not in a cry such as "Stea-dy!", which an author draws out on purpose."""
    after = hyphen.offset + len(hyphen.gap) + len(hyphen.cut.tail)
    return hyphen.offset >= _NARROWEST_LINE and not _CRY.search(table.lines[hyphen.row].text, after, after + 12)


def _ends_run(table: LineTable, runs: Runs, hyphen: _Hyphen) -> bool:
    line = table.lines[hyphen.row]
    starts_run = runs.boundary(line, hyphen.offset) is not Boundary.NONE  # Word gives a hyphen a run of its own.
    return runs.boundary(line, hyphen.offset + len(hyphen.gap)) is not Boundary.NONE and not starts_run


def _waits_for_more(table: LineTable, hyphen: _Hyphen, language: Profile) -> bool:
    """Whether the space is meant, as after a dash or in "short- rather than long-term"."""
    following = table.lines[hyphen.row].text[hyphen.offset + 2 : hyphen.offset + 42].split()
    return hyphen.cut.tail in language.common_words or any("-" in word for word in following[1:3])

"""Hyphens that cut a word at the end of a printed line, and stayed when a converter joined the lines."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.remnant import Remnant, confidence_of
from linemend.detect.remnants.runs import Boundary, Runs
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import Cut, cut_between
from linemend.detect.seams.hyphens import Hyphens
from linemend.text.characters import CharClass, plain
from linemend.text.languages import Profile
from linemend.text.scripts import LETTER
from linemend.text.urls import ends_with_address

_HYPHEN = re.compile(f"[-\u2010](?<={LETTER}.) ?(?={LETTER}|[\ufb00-\ufb06])")
_CRY = re.compile('[!…]|[,?][”"]')
_NARROWEST_LINE = 15  # Characters.
_NEIGHBOURS = 12  # Hyphens on each side that show a passage's habit.
# Log-odds that a hyphen is a remnant, before its halves are looked at.
_AT_LINE_END, _ELSEWHERE, _WITHOUT_A_HABIT = 1.7, -7.0, -0.5


class _Hyphen(NamedTuple):
    row: int
    offset: int
    gap: str  # The hyphen, and the space after it if there is one.
    cut: Cut
    language: Profile


def inner_hyphens(table: LineTable, seams: Seams, runs: Runs, lost_spaces: list[Remnant]) -> list[Remnant]:
    hyphens, found = seams.hyphens, _find(table, seams.hyphens, lost_spaces)
    verdicts = {each: _is_clear(hyphens, *each) for each in {(each.cut, each.language) for each in found}}
    clear = np.array([verdicts[each.cut, each.language] for each in found], bool)
    clear &= np.array([_may_end_line(table, each) for each in found], bool)
    spaced = np.array([len(each.gap) > 1 for each in found], bool)
    if not (clear | spaced).any():
        return []
    at_run = np.array([_ends_run(table, runs, each) for each in found])
    window = np.ones(2 * _NEIGHBOURS + 1)
    near = np.convolve(clear, window)[_NEIGHBOURS:-_NEIGHBOURS] - clear
    around = np.convolve(np.ones(len(found)), window)[_NEIGHBOURS:-_NEIGHBOURS]
    is_habit = (near >= 3) | ((near >= 1) & (near * 4 >= around))
    shown_by_runs = np.count_nonzero(clear & at_run) * 2 > np.count_nonzero(clear) > 1
    many = np.count_nonzero(clear) >= max(3, len(found) / 20)
    by_share = np.log((near + 0.5) / (around - near))
    priors = np.where(at_run | spaced, _AT_LINE_END, _ELSEWHERE if shown_by_runs else np.minimum(by_share, 0) - 1)
    chosen = np.flatnonzero(clear | spaced | is_habit | (at_run & shown_by_runs)).tolist()
    evidence = hyphens.evidence([(found[at].cut, found[at].language) for at in chosen]).tolist()
    remnants = []
    for at, for_compound in zip(chosen, evidence, strict=True):
        each, odds = found[at], priors[at] - for_compound
        trusted = is_habit[at] or (at_run[at] and shown_by_runs) or (clear[at] and (spaced[at] or at_run[at] or many))
        if hyphens.is_ambiguous(each.cut, each.language) and not (at_run[at] and shown_by_runs):
            odds = min(odds, _WITHOUT_A_HABIT)
        if spaced[at] and odds < 0:
            if _is_parted_compound(table, hyphens, each, for_compound, bool(trusted)):
                remnants.append(Remnant(each.row, each.offset + 1, " ", "", "space", "former_line_end", 0.9))
        elif trusted or clear[at] or hyphens.is_word(each.cut.head + each.cut.tail, each.language):
            confidence = confidence_of(odds if trusted else min(odds, _WITHOUT_A_HABIT))
            remnants.append(Remnant(each.row, each.offset, each.gap, "", "hyphen", "hyphenation", confidence))
    return remnants


def _find(table: LineTable, hyphens: Hyphens, lost_spaces: list[Remnant]) -> list[_Hyphen]:
    word_starts: dict[int, list[int]] = defaultdict(list)
    for space in lost_spaces:
        word_starts[space.row].append(space.offset)
    found = []
    for row in np.flatnonzero(table.count(table.characters.classes == CharClass.HYPHEN)).tolist():
        text, starts = table.lines[row].text, word_starts.get(row, [])
        for match in _HYPHEN.finditer(text):
            at, after = match.span()
            start = max([at - 60, 0, *starts[: bisect_right(starts, at)][-1:]])
            end = min([after + 60, *starts[bisect_left(starts, after) :][:1]])
            written = "apart" if " " in match[0] else "hyphenated"
            cut = cut_between(plain(text[start:at]), plain(text[after:end]), written)
            if len(cut.head) > 1 and len(cut.tail) > 1 and not ends_with_address(text[start:at]):
                language = hyphens.language_at(int(table.starts[row]) + at)
                if not (" " in match[0] and hyphens.is_suspended(cut, language)):
                    found.append(_Hyphen(row, at, match[0], cut, language))
    return found


def _is_clear(hyphens: Hyphens, cut: Cut, language: Profile) -> bool:
    """Whether the halves make a word, and one of them alone does not."""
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


def _is_parted_compound(table: LineTable, hyphens: Hyphens, hyphen: _Hyphen, evidence: float, trusted: bool) -> bool:
    """Whether "well- known" is meant as one, and is not a dash or the first of "short- rather than long-term"."""
    following = table.lines[hyphen.row].text[hyphen.offset + 2 :][:40]
    if hyphen.cut.tail in hyphen.language.common_words or any("-" in word for word in following.split()[1:3]):
        return False
    return evidence > 2 and (trusted or hyphens.is_compound(hyphen.cut, hyphen.language))

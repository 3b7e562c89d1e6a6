"""English that has lost the spaces between its words, as converters lose them in tightly set lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.fusions import FUNCTION_WORDS, KNOWN, NOT_PROSE, Fusion, find_fusions
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.remnants.runs import Boundary, Runs
from linemend.detect.remnants.segmenting import Gap, Segmenter
from linemend.detect.remnants.word_runs import between_runs, has_run_for_each_word
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import cut_between, first_letters
from linemend.models.spelling import Spelling
from linemend.text.languages import ENGLISH
from linemend.text.scripts import LETTER

_HYPHENS = "-\u2010"
_CHUNK = re.compile(r"\S{2,}")
_LETTERS = re.compile(f"(?:{LETTER}|[\ufb00-\ufb06])++(?:[{_HYPHENS}](?:{LETTER}|[\ufb00-\ufb06])++)*")
_AT_PUNCTUATION = re.compile(
    rf"(?<=[\w)\]%”][,;:])(?=[a-z]|{LETTER}{{2}}|[(“])|(?<=[a-z\d)\]%”]\.)(?=[A-Z][a-z])|(?<=[)\]%”])(?=[a-z]{{2}})"
    r"|(?<=[a-z]{2})(?=\((?!s\))|“|\[\d)|(?<=[a-z]’s)(?=[a-z]{3})"
)
_LIGATURES = frozenset("ff fi fl ffi ffl ﬀ ﬁ ﬂ ﬃ ﬄ".split())  # These often have a font, and so a run, of their own.
_A_HABIT = 3  # Fused pairs. A phrase counts for two.
_RIFE = 8  # With this many, any two common words may be fused.
_LINES_FOR_EACH_SIGN = 400  # With fewer signs than one in so many lines, they are an author's slips.
_CLEAR_PHRASE = 6  # Words.
_SHOWN_BY_RUNS, _GUESSED, _LONE = 0.99, 0.9, 0.4  # Confidences.

# What it costs to split between two letters in a document with a run for each word: where a run starts for no other
# reason, where the format changes beside something other than a word, and inside a run.
_AT_RUN, _AT_SYMBOL, _INSIDE_RUN = Gap(-3.0, 9.0), Gap(5.0, 0.0), Gap(13.0)
_IN_SQUEEZED_LINE, _IN_OTHER_LINE = Gap(0.5), Gap(3.0)  # The same in any other document.
_AT_HYPHEN = Gap(1.0, 2.0)


def lost_spaces(table: LineTable, spelling: Spelling, seams: Seams, runs: Runs) -> list[Remnant]:
    by_runs = has_run_for_each_word(table)
    if by_runs and seams.hyphens.main_language is not ENGLISH:
        return [
            _remnant(row, offset, _SHOWN_BY_RUNS)
            for row, line in enumerate(table.lines)
            for offset in between_runs(line, runs)
        ]
    fusions = [] if by_runs else find_fusions(table, Segmenter(spelling))
    fusions = [each for each in fusions if _is_english(table, seams, each.row)]
    confidences = dict.fromkeys(range(len(table)), _SHOWN_BY_RUNS) if by_runs else _suspects(table, fusions)
    if not confidences:
        return []
    spacer = _Spacer(table, Segmenter(spelling, _own_words(table)), runs, by_runs, len(fusions) >= _RIFE)
    return [
        _remnant(row, offset, confidence)
        for row, confidence in confidences.items()
        if (offsets := spacer.offsets(row)) and (by_runs or _is_english(table, seams, row))
        for offset in offsets
    ]


def _remnant(row: int, offset: int, confidence: float) -> Remnant:
    return Remnant(row, offset, "", " ", "space", "missing_space", confidence)


def _is_english(table: LineTable, seams: Seams, row: int) -> bool:
    return seams.hyphens.language_at(int(table.starts[row])) is ENGLISH


def _suspects(table: LineTable, fusions: list[Fusion]) -> dict[int, float]:
    """The rows to look at, with the confidence of what is found there. With a habit of losing spaces, that is all."""
    phrases = [each for each in fusions if each.is_phrase]
    if len(fusions) + len(phrases) >= max(_A_HABIT, min(len(table) / _LINES_FOR_EACH_SIGN, 20)):
        return dict.fromkeys(range(len(table)), _GUESSED)
    return {each.row: _GUESSED if len(each.words) >= _CLEAR_PHRASE else _LONE for each in phrases}


def _own_words(table: LineTable) -> frozenset[str]:
    """The names and terms that the document has more than once, standing free."""
    counts = Counter(re.findall(f"{LETTER}{{3,}}", table.text))
    return frozenset(word for word, count in counts.items() if count > 1 and len(word) <= 16)


class _Spacer:
    def __init__(self, table: LineTable, segmenter: Segmenter, runs: Runs, by_runs: bool, is_rife: bool) -> None:
        self._is_rife = is_rife
        self._lines, self._segmenter, self._runs, self._by_runs = table.lines, segmenter, runs, by_runs

    def offsets(self, row: int) -> list[int]:
        """Where the line lacks a space."""
        offsets = self._in_line(row, _IN_OTHER_LINE)
        if len(offsets) >= 3 and not self._by_runs:
            return self._in_line(row, _IN_SQUEEZED_LINE)
        return offsets

    def _in_line(self, row: int, gap: Gap) -> list[int]:
        line, offsets = self._lines[row], set()
        if self._by_runs:  # Between letters, the words have a say too.
            offsets = {at for at in between_runs(line, self._runs) if not line.text[at - 1 : at + 1].isalpha()}
        for chunk in _CHUNK.finditer(line.text):
            if NOT_PROSE.search(chunk[0]) and not self._by_runs:
                continue
            tokens = _LETTERS.finditer(line.text, *chunk.span())
            own = [at for token in tokens for at in self._in_letters(row, *token.span(), gap)]
            if len(own) > 1 or self._is_rife or (gap is _IN_SQUEEZED_LINE and (own or len(chunk[0]) > 8)):
                offsets.update(found.start() for found in _AT_PUNCTUATION.finditer(line.text, *chunk.span()))
                offsets.update(self._beside_numbers(line.text, chunk.start(), chunk.end(), own))
            offsets.update(own)
        return sorted(offsets)

    def _beside_numbers(self, text: str, start: int, end: int, splits: list[int]) -> Iterator[int]:
        """Between a figure and a common word. A name such as p53 and a unit such as 5mm stay whole."""
        for token in _LETTERS.finditer(text, start, end):
            edges = [token.start(), *(at for at in splits if token.start() < at < token.end()), token.end()]
            if text[edges[0] - 1 : edges[0]].isdigit() and self._is_plain_word(text[edges[0] : edges[1]]):
                yield edges[0]
            if text[edges[-1] : edges[-1] + 1].isdigit() and self._is_plain_word(text[edges[-2] : edges[-1]]):
                yield edges[-1]

    def _is_plain_word(self, word: str) -> bool:
        is_long = len(word) > 3 and word[1:].islower() and self._segmenter.cost(word) < KNOWN
        return is_long or (len(word) > 1 and word in FUNCTION_WORDS)

    def _in_letters(self, row: int, start: int, end: int, gap: Gap) -> list[int]:
        line = self._lines[row]
        token = line.text[start:end]
        at_runs = self._gaps_at_runs(row, start, end) if self._by_runs else {}
        if not at_runs and all(map(self._segmenter.is_word, re.split("[-\u2010]", token))):
            return []
        before, after = self._rest_before(row, start), self._rest_after(row, end)
        places = [at for at in range(start, end) if line.text[at] not in _HYPHENS]
        gaps = [at_runs.get(at, _INSIDE_RUN) if self._by_runs else gap for at in places]
        open_ends = {number for number, at in enumerate(places) if number and line.text[at - 1] in _HYPHENS}
        for number in open_ends | ({0} if before else set()):
            gaps[number] = _AT_HYPHEN
        letters = before + "".join([line.text[at] for at in places]) + after
        all_gaps = [gap] * len(before) + gaps + [_AT_HYPHEN] + [gap] * len(after)
        cuts = [cut - len(before) for cut in self._segmenter.split(letters, all_gaps)]
        cuts = [cut for cut in cuts if 0 < cut < len(places) and cut not in open_ends]
        if gap is _IN_OTHER_LINE and not self._by_runs and not self._is_plain_split(token, cuts):
            return []
        return [places[cut] for cut in cuts]

    def _gaps_at_runs(self, row: int, start: int, end: int) -> dict[int, Gap]:
        line, gaps = self._lines[row], {}
        kinds = {
            at: kind for at in range(start + 1, end) if (kind := self._runs.boundary(line, at)) is not Boundary.NONE
        }
        edges = [start, *kinds, end]
        for before, at, after in zip(edges, edges[1:], edges[2:], strict=False):
            pieces = line.text[before:at].rpartition("-")[2], line.text[at:after].partition("-")[0]
            is_beside_word = any(map(self._is_plain_word, pieces)) and not _LIGATURES.intersection(pieces)
            gaps[at] = _AT_RUN if kinds[at] is Boundary.NEEDLESS or is_beside_word else _AT_SYMBOL
        return gaps

    def _is_plain_split(self, letters: str, cuts: list[int]) -> bool:
        """Outside a squeezed line, an unknown word is more often a rare term than two words, so more is asked."""
        letters = re.sub("[-\u2010]", "", letters)
        words = [letters[start:end] for start, end in pairwise([0, *cuts, len(letters)])]
        costs = [self._segmenter.cost(word) for word in words]
        if any(word.lower() in FUNCTION_WORDS for word in words if len(word) > 1):
            changes_case = any(letters[cut - 1].isupper() != letters[cut].isupper() for cut in cuts)
            return changes_case or len(words) > 3 or max(costs) <= KNOWN + 3
        is_new = self._segmenter.cost(letters) > KNOWN + 6
        return self._is_rife and is_new and max(costs) < KNOWN - 1 and all(map(self._stands_alone, words))

    def _stands_alone(self, word: str) -> bool:
        return word == "a" or (len(word) > 2 and not self._segmenter.is_prefix(word))

    def _rest_before(self, row: int, start: int) -> str:
        """The start of a word that the line before has cut."""
        previous = self._lines[row - 1].text
        return cut_between(previous[:-1], "").head[-20:] if row and not start and previous[-1] in _HYPHENS else ""

    def _rest_after(self, row: int, end: int) -> str:
        is_cut = self._lines[row].text[end:] in tuple(_HYPHENS) and row + 1 < len(self._lines)
        return first_letters(self._lines[row + 1].text)[:20] if is_cut else ""

"""Turns decisions about lines into suggestions with exact edits, and into notices where no edit can be made."""

from itertools import groupby
from typing import NamedTuple

from linemend.detect import joins
from linemend.detect.furniture import Furniture
from linemend.detect.reasons import Explanation
from linemend.detect.remnants import Remnant
from linemend.detect.running_text import RunningText
from linemend.detect.seams import Seam, Seams
from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, can_move, fits
from linemend.document.lines import Line
from linemend.document.suggestions import CONTEXT, NOTICES, Notice, Place, Suggestion, SuggestionKind
from linemend.options import Options

_IN_MARGIN = 0.99  # The format decided these, so this confidence is nominal.
_DOUBTFUL = 0.4  # The most that a change gets which could alter a word, or hide text.
_BY_THE_LINE = ("spaced_words", "missing_space")  # These come by the dozen, so a line's make one suggestion.
_BETWEEN_PARAGRAPHS = {"page_number": "counts_pages", "running_header": "recurs"}


class _Draft(NamedTuple):
    """A suggestion before it has its id. It names those that it needs by their first edits."""

    kind: SuggestionKind
    place: Place
    context: tuple[str, str]
    edits: tuple[Edit, ...]
    why: Explanation
    confidence: float
    needs: tuple[Edit, ...] = ()


class Report:
    def __init__(self, paragraphs: list[Paragraph], text: RunningText, options: Options, seams: Seams) -> None:
        self._paragraphs, self._text, self._options, self._seams = paragraphs, text, options, seams
        self._in_columns = {row for passage in text.columns for row in passage}
        self._drafts: list[_Draft] = []
        self._notices: list[Notice] = []
        self._joined: dict[int, float] = {}  # The confidence of each row's join to the next.
        self._proven: dict[str, float] = {}  # The same for each series of furniture that interrupts a paragraph.

    def offer_join(self, row: int, confidence: float, why: Explanation) -> None:
        left, right = self._text.lines[row : row + 2]
        furniture = self._text.furniture.get(row, [])
        if furniture and self._options.keep_furniture:
            return
        seam, removals = self._seams.between(row, row + 1), self._removals_after(row)
        edits = joins.join(self._paragraphs, left, right, seam, removals)
        if left.barrier or not self._allowed(*edits, *removals):
            if confidence >= self._options.threshold:
                self._notice(left.barrier or "revision", left, right)
            return
        why, confidence = _with_seam(seam, why, confidence)
        self._joined[row] = confidence
        self._prove(furniture, confidence)
        self._drafts.append(
            _Draft("join", _place(left, left.end), _around(left, right), edits, why, confidence, tuple(removals))
        )

    def offer_move(self, row: int, later: int, confidence: float) -> None:
        """Call it after the joins, since the lines that they would join onto `later` must be able to move too."""
        lines, last = self._text.lines, later
        furniture = [each for at in range(row, later) for each in self._text.furniture.get(at, [])]
        if furniture and self._options.keep_furniture:
            return
        while last in self._joined or (lines[last].barrier == "joined" and last + 1 < len(lines)):
            last += 1
        left, right, seam = lines[row], lines[later], self._seams.between(row, later)
        edits = joins.move(left, right, seam)
        moving = self._paragraphs[right.number : lines[last].number + 1]
        if not (
            self._allowed(*edits) and can_move(edits[0], self._paragraphs) and all(each.movable for each in moving)
        ):
            if confidence >= self._options.threshold:
                self._notice(left.barrier if left.barrier in NOTICES else "no_continuation", left, right)
            return
        why, confidence = _with_seam(seam, (("continues_later",), ()), confidence)
        self._prove(furniture, confidence)
        if left.paragraph.fixed_height and any(line.barrier for line in lines[row:later]):
            why, confidence = (why[0], (*why[1], "fixed_height")), min(confidence, _DOUBTFUL)
        self._drafts.append(_Draft("move", _place(left, left.end), _around(left, right), edits, why, confidence))

    def offer_remnants(self, remnants: list[Remnant]) -> None:
        for _, group in groupby(remnants, _suggestion_of):
            own = list(group)
            line, first = self._text.lines[own[0].row], own[0]
            edits = tuple(Edit(line.number, line.start + each.offset, each.delete, each.insert) for each in own)
            if edits := tuple(filter(self._allowed, edits)):
                at, after = first.offset, first.offset + len(first.delete)
                context = line.text[max(at - CONTEXT, 0) : at], line.text[after : after + CONTEXT]
                place, why = _place(line, line.start + at), ((first.reason,), ())
                self._drafts.append(_Draft(first.kind, place, context, edits, why, first.confidence))

    def notice_cut(self, row: int) -> None:
        left, right = self._text.lines[row : row + 2]
        if row not in self._in_columns:
            self._notice("no_continuation", left, right)

    def finish(self) -> tuple[list[Suggestion], list[Notice]]:
        """Adds the removals, whose confidence follows from the joins, and numbers everything in document order."""
        if not self._options.keep_furniture:
            self._offer_furniture()
        self._offer_prefixes()
        for passage in self._text.columns:
            self._notice("side_by_side", *self._text.lines[passage.start : passage.start + 2])
        drafts = sorted(self._drafts, key=lambda draft: draft.place[1:])
        ids = {draft.edits[0]: number for number, draft in enumerate(drafts) if draft.kind in ("furniture", "prefix")}
        suggestions = [self._suggestion(number, draft, ids) for number, draft in enumerate(drafts)]
        return suggestions, sorted(self._notices, key=lambda notice: notice.place[1:])

    def _removals_after(self, row: int) -> list[Edit]:
        """What stands between this row's text and the next's, and must go if they are to be joined."""
        if not self._text.prefixes and row not in self._text.furniture:
            return []
        left, right = self._text.lines[row : row + 2]
        prefixes = [self._text.prefixes[at].removal for at in (row, row + 1) if at in self._text.prefixes]
        between = [each for each in prefixes if (left.number, left.end) <= each[:2] < (right.number, right.start)]
        return sorted([*between, *(joins.removal(each.line) for each in self._text.furniture.get(row, []))])

    def _prove(self, furniture: list[Furniture], confidence: float) -> None:
        for each in furniture:
            self._proven[each.series] = max(confidence, self._proven.get(each.series, 0.0))

    def _offer_furniture(self) -> None:
        lines = self._text.lines
        for row, furniture in self._text.furniture.items():
            context = _around(lines[max(row, 0)], lines[min(row + 1, len(lines) - 1)])
            for each in furniture:
                if found := self._removal_of(each, row):
                    edit, reason, confidence = found
                    kind: SuggestionKind = "prefix" if reason == "line_number" else "furniture"
                    place = _place(each.line, each.line.start)
                    self._drafts.append(_Draft(kind, place, context, (edit,), ((reason,), ()), confidence))

    def _removal_of(self, furniture: Furniture, row: int) -> tuple[Edit, str, float] | None:
        """The edit, its reason and its confidence, if there is evidence enough to offer it."""
        line, reason = furniture
        if line.paragraph.role == "furniture":
            return joins.removal(line), reason, _IN_MARGIN
        if row in self._joined:
            return joins.removal(line), reason, self._joined[row]
        # Between paragraphs a page number does little harm, so it goes only where its removal can be rejected.
        proven, edit = self._proven.get(furniture.series, 0.0), joins.removal_between_paragraphs(line)
        if proven >= self._options.threshold and (line.is_formatted or reason == "line_number") and self._allowed(edit):
            return edit, _BETWEEN_PARAGRAPHS.get(reason, reason), proven
        return None

    def _offer_prefixes(self) -> None:
        """A marker goes only where it would end up inside a sentence. Line numbers all go, if any line is joined."""
        needed = {edit for draft in self._drafts for edit in draft.needs}
        passages = {prefix.passage for prefix in self._text.prefixes.values()}
        best = {passage: max(self._joined.get(row, 0.0) for row in passage) for passage in passages}
        for row, (reason, edit, passage) in self._text.prefixes.items():
            confidence = best[passage] if reason == "line_number" else self._joined.get(row - 1, 0.0)
            if edit in needed:
                confidence = max(confidence, self._joined.get(row - 1, 0.0))
            elif reason == "line_prefix" or confidence < self._options.threshold or not self._allowed(edit):
                continue
            line = self._text.lines[row]
            context = ("", line.text[:CONTEXT]) if edit.offset < line.start else (line.text[-CONTEXT:], "")
            self._drafts.append(
                _Draft("prefix", _place(line, edit.offset), context, (edit,), ((reason,), ()), confidence)
            )

    def _notice(self, code: str, left: Line, right: Line) -> None:
        self._notices.append(Notice(code, _place(left, left.end), *_around(left, right), left.paragraph.page))

    def _allowed(self, *edits: Edit) -> bool:
        return all(fits(edit, self._paragraphs[edit.paragraph]) for edit in edits)

    def _suggestion(self, number: int, draft: _Draft, ids: dict[Edit, int]) -> Suggestion:
        kind, place, context, edits, why, confidence, needs = draft
        sure, page = confidence >= self._options.threshold, self._paragraphs[place.paragraph].page
        needed = tuple([ids[edit] for edit in needs])
        return Suggestion(number, kind, place, *context, edits, *why, confidence, sure, needed, page)


def _with_seam(seam: Seam, why: Explanation, confidence: float) -> tuple[Explanation, float]:
    if not seam.unsettled:
        return why, confidence
    return (why[0], (*why[1], "unsettled_hyphen")), min(confidence, _DOUBTFUL)


def _suggestion_of(remnant: Remnant) -> tuple[int, str | int]:
    return remnant.row, remnant.reason if remnant.reason in _BY_THE_LINE else remnant.offset


def _place(line: Line, offset: int) -> Place:
    return Place(line.paragraph.story, line.number, offset)


def _around(left: Line, right: Line) -> tuple[str, str]:
    return left.text[-CONTEXT:], right.text[:CONTEXT]

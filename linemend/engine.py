"""From paragraphs to suggestions: lines, evidence, decisions, seams. One engine serves every format."""

from collections import defaultdict

from linemend import decide, joins
from linemend.edits import Edit, fits
from linemend.evidence.gather import Evidence
from linemend.explain import Explanation, explain
from linemend.furniture import Furniture, set_aside
from linemend.lines import Line, Paragraph, split_lines
from linemend.model import Model, load
from linemend.options import Options
from linemend.progress import Progress, stage
from linemend.seams import Seams
from linemend.suggestions import CONTEXT, Kind, Notice, Place, Suggestion

_WORTH_A_LOOK = 0.15  # Less likely joins are not even offered.
_IN_MARGIN = 0.99  # A rule decides these, so this confidence is nominal.
_PROBABLY_CUT = 0.5


def suggest(paragraphs: list[Paragraph], options: Options, progress: Progress) -> tuple[list[Suggestion], list[Notice]]:
    model = load(options.model, options.threads)
    lines, furniture = set_aside(split_lines(paragraphs))
    if not lines:
        return [], []
    evidence = Evidence(lines, model.language)
    progress(0.3)
    method = decide.cascade if options.method == "cascade" else decide.combined
    verdicts = method(evidence, model, stage(progress, 0.3, 0.5))
    least = min(_WORTH_A_LOOK, options.threshold)
    spaces = _stray_spaces(evidence, model, least) if options.method == "combined" else {}

    report = _Report(paragraphs, options, Seams(evidence.sheet, model.spelling))
    confidences, explanations = verdicts.join.astype(float).round(4).tolist(), explain(evidence, verdicts)
    offered, cut = ((verdicts.join >= least) & ~evidence.sheet.edge).tolist(), (verdicts.cut >= _PROBABLY_CUT).tolist()
    report.offer_margins(furniture.get(-1, []))
    for row, line in enumerate(lines):
        for offset, confidence in spaces.get(row, ()):
            report.offer_space(line, offset, confidence)
        between, is_open = furniture.get(row, []), line.barrier != "joined" and line is not lines[-1]
        if is_open and offered[row]:
            if report.offer_join(row, line, lines[row + 1], between, confidences[row], explanations[row]):
                continue
        elif is_open and cut[row] and not line.is_picture:  # The combiner is trained on text alone.
            report.notice("no_continuation", line, lines[row + 1])
        if between:
            report.offer_margins(between)
    progress(1.0)
    return report.suggestions, report.notices


def _stray_spaces(evidence: Evidence, model: Model, least: float) -> dict[int, list[tuple[int, float]]]:
    """By row, the offset and confidence of each space that is likely enough to offer."""
    spaces: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for space, confidence in decide.stray_spaces(evidence, model):
        if confidence >= least:
            spaces[space.row].append((space.offset, round(confidence, 4)))
    return spaces


class _Report:
    def __init__(self, paragraphs: list[Paragraph], options: Options, seams: Seams) -> None:
        self._paragraphs, self._options, self._seams = paragraphs, options, seams
        self.suggestions: list[Suggestion] = []
        self.notices: list[Notice] = []

    def offer_join(
        self, row: int, left: Line, right: Line, furniture: list[Furniture], confidence: float, why: Explanation
    ) -> bool:
        """Returns whether the join could be offered."""
        if furniture and self._options.keep_furniture:
            return False
        removals = [joins.removal(line) for line, _ in furniture]
        edits = joins.join(self._paragraphs, left, right, self._seams.after(row), removals)
        if left.barrier or not self._allowed(*edits, *removals):
            if confidence >= self._options.threshold:
                self.notice(left.barrier or "revision", left, right)
            return False
        context, number = (left.text[-CONTEXT:], right.text[:CONTEXT]), len(self.suggestions)
        needs = tuple(range(number + 1, number + 1 + len(furniture)))
        self._add("join", _place(left, left.end), context, edits, why, confidence, needs)
        for each, removal in zip(furniture, removals, strict=True):
            self._offer_removal(each, removal, context, _IN_MARGIN if each.line.paragraph.in_margin else confidence)
        return True

    def offer_margins(self, furniture: list[Furniture]) -> None:
        """A PDF's result has no pages, so what stood in their margins goes even between paragraphs."""
        for each in furniture:
            if each.line.paragraph.in_margin and not self._options.keep_furniture:
                self._offer_removal(each, joins.removal(each.line), ("", ""), _IN_MARGIN)

    def _offer_removal(self, furniture: Furniture, edit: Edit, context: tuple[str, str], confidence: float) -> None:
        line, reason = furniture
        self._add("furniture", _place(line, line.start), context, (edit,), ((reason,), ()), confidence)

    def offer_space(self, line: Line, at: int, confidence: float) -> None:
        edit = Edit(line.number, line.start + at, " ")
        if self._allowed(edit):
            context = line.text[max(at - CONTEXT, 0) : at], line.text[at + 1 : at + 1 + CONTEXT]
            self._add("space", _place(line, edit.offset), context, (edit,), (("former_line_end",), ()), confidence)

    def notice(self, code: str, left: Line, right: Line) -> None:
        self.notices.append(Notice(code, _place(left, left.end), left.text[-CONTEXT:], right.text[:CONTEXT]))

    def _allowed(self, *edits: Edit) -> bool:
        return all(fits(edit, self._paragraphs[edit.paragraph]) for edit in edits)

    def _add(
        self,
        kind: Kind,
        place: Place,
        context: tuple[str, str],
        edits: tuple[Edit, ...],
        why: Explanation,
        confidence: float,
        needs: tuple[int, ...] = (),
    ) -> None:
        number, sure = len(self.suggestions), confidence >= self._options.threshold
        self.suggestions.append(Suggestion(number, kind, place, *context, edits, *why, confidence, sure, needs))


def _place(line: Line, offset: int) -> Place:
    return Place(line.paragraph.story, line.number, offset)

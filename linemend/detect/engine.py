"""From paragraphs to suggestions: lines, evidence, decisions, seams. One engine serves every format."""

from collections import defaultdict

from linemend._support.progress import Progress, stage
from linemend.detect import classifier, joins
from linemend.detect.features.matrix import Features
from linemend.detect.furniture import Furniture, set_aside
from linemend.detect.reasons import Explanation, explain
from linemend.detect.seams import Seams
from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, fits
from linemend.document.lines import Line, split_lines
from linemend.document.suggestions import CONTEXT, Notice, Place, Suggestion, SuggestionKind
from linemend.models.loading import Model, load
from linemend.options import Options

_WORTH_A_LOOK = 0.15  # Less likely joins are not even offered.
_IN_MARGIN = 0.99  # A rule decides these, so this confidence is nominal.
_PROBABLY_CUT = 0.5


def suggest(paragraphs: list[Paragraph], options: Options, progress: Progress) -> tuple[list[Suggestion], list[Notice]]:
    model = load(options.model, options.threads)
    lines, furniture = set_aside(split_lines(paragraphs))
    if not lines:
        return [], []
    features = Features(lines, model.language)
    progress(0.3)
    method = classifier.cascade if options.method == "cascade" else classifier.combined
    predictions = method(features, model, stage(progress, 0.3, 0.5))
    least = min(_WORTH_A_LOOK, options.threshold)
    spaces = _stray_spaces(features, model, least) if options.method == "combined" else {}

    report = _Report(paragraphs, options, Seams(features.table, model.spelling))
    confidences, explanations = predictions.join.astype(float).round(4).tolist(), explain(features, predictions)
    offered, cut = (
        ((predictions.join >= least) & ~features.table.at_boundary).tolist(),
        (predictions.cut >= _PROBABLY_CUT).tolist(),
    )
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


def _stray_spaces(features: Features, model: Model, least: float) -> dict[int, list[tuple[int, float]]]:
    """By row, the offset and confidence of each space that is likely enough to offer."""
    spaces: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for space, confidence in classifier.stray_spaces(features, model):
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
            self._offer_removal(
                each, removal, context, _IN_MARGIN if each.line.paragraph.role == "furniture" else confidence
            )
        return True

    def offer_margins(self, furniture: list[Furniture]) -> None:
        """A PDF's result has no pages, so what stood in their margins goes even between paragraphs."""
        for each in furniture:
            if each.line.paragraph.role == "furniture" and not self._options.keep_furniture:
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
        self.notices.append(
            Notice(code, _place(left, left.end), left.text[-CONTEXT:], right.text[:CONTEXT], left.paragraph.page)
        )

    def _allowed(self, *edits: Edit) -> bool:
        return all(fits(edit, self._paragraphs[edit.paragraph]) for edit in edits)

    def _add(
        self,
        kind: SuggestionKind,
        place: Place,
        context: tuple[str, str],
        edits: tuple[Edit, ...],
        why: Explanation,
        confidence: float,
        needs: tuple[int, ...] = (),
    ) -> None:
        number, sure = len(self.suggestions), confidence >= self._options.threshold
        self.suggestions.append(
            Suggestion(
                number,
                kind,
                place,
                *context,
                edits,
                *why,
                confidence,
                sure,
                needs,
                self._paragraphs[place.paragraph].page,
            )
        )


def _place(line: Line, offset: int) -> Place:
    return Place(line.paragraph.story, line.number, offset)

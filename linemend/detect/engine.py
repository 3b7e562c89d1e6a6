"""From paragraphs to suggestions. One engine serves every format."""

from linemend._support.progress import Progress, stage
from linemend.detect import classifier
from linemend.detect.continuations import Continuation, find_continuations
from linemend.detect.features.matrix import Features
from linemend.detect.predictions import PROBABLY_CUT, Predictions
from linemend.detect.rare_lines import with_rare_lines
from linemend.detect.reasons import Explanation, explain
from linemend.detect.remnants import find_remnants
from linemend.detect.report import Report
from linemend.detect.running_text import running_text
from linemend.detect.seams import Seams
from linemend.detect.structure import with_structure
from linemend.document.blocks import Paragraph
from linemend.document.lines import Line
from linemend.document.suggestions import Notice, Suggestion
from linemend.models.loading import load
from linemend.options import Options

_WORTH_A_LOOK, _WORTH_A_LOOK_AS_A_MOVE = 0.15, 0.3  # Less likely changes are not even offered.
_PROSE = ("body", "item", "caption", "note")


def suggest(paragraphs: list[Paragraph], options: Options, progress: Progress) -> tuple[list[Suggestion], list[Notice]]:
    """The suggestions in document order, numbered from 0, and notices of the places that none of them mends.

    Every edit fits the paragraphs, and no two overlap, so any choice of suggestions that meets their `needs` applies.
    """
    model = load(options.model, options.threads)
    text = running_text(paragraphs)
    if not text.lines:
        return [], []
    features = Features(text.lines, model.language)
    progress(0.3)
    method = classifier.cascade if options.method == "cascade" else classifier.combined
    predictions = method(features, model, stage(progress, 0.3, 0.5))
    if options.method == "combined":
        predictions = with_rare_lines(predictions, features)
    predictions = with_structure(predictions, features)
    seams, least = Seams(features.table, model), min(_WORTH_A_LOOK, options.threshold)

    least_move = min(_WORTH_A_LOOK_AS_A_MOVE, options.threshold)
    report = Report(paragraphs, text, options, seams)
    # A format with fixed pages has put each paragraph's lines together already, by where they stand.
    may_move = options.method == "combined" and text.lines[0].paragraph.page is None
    continuations = find_continuations(text, features, predictions, model, least_move) if may_move else []
    _offer_breaks(report, text.lines, predictions, explain(features, predictions), continuations, least)
    if options.method == "combined":
        report.offer_remnants([each for each in find_remnants(features, model, seams) if each.confidence >= least])
    progress(1.0)
    return report.finish()


def _offer_breaks(
    report: Report,
    lines: list[Line],
    predictions: Predictions,
    explanations: list[Explanation],
    continuations: list[Continuation],
    least: float,
) -> None:
    """At most one thing for each line's end: a move, a join or a notice."""
    confidences, cuts = predictions.join.astype(float).round(4).tolist(), predictions.cut.tolist()
    pulling, moving = {each.row for each in continuations}, {each.later for each in continuations}
    for row, line in enumerate(lines[:-1]):
        if line.barrier == "joined" or row in pulling:
            continue
        if confidences[row] >= least and line.barrier != "boundary" and row + 1 not in moving:
            report.offer_join(row, confidences[row], explanations[row])
        elif cuts[row] >= PROBABLY_CUT and not line.is_picture and line.paragraph.role in _PROSE:
            report.notice_cut(row)
    for each in continuations:
        report.offer_move(*each)

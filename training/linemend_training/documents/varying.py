"""Random excerpts of a labelled document, saved in the other ways that users have such text."""

from random import Random

from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.document.lines import split_lines
from linemend.text.marks import PAGE_BREAK
from linemend_training.labels import Labelled

_LENGTHS = [2, 3, 4, 5, 6, 12, 40, 120, 400, 400, 400]  # In paragraphs of the file, which are mostly lines.


def vary(labelled: Labelled, random: Random) -> Labelled:
    paragraphs, extents, slack = labelled
    length = random.choice(_LENGTHS)
    start = min(max(random.randint(-length // 2, len(paragraphs)), 0), max(len(paragraphs) - length, 0))
    excerpt, first = paragraphs[start : start + length], len(split_lines(paragraphs[:start]))
    if excerpt[0].page is not None:
        excerpt = random.choices([excerpt, _as_lines(excerpt), _as_text(excerpt)], [6, 1, 2])[0]
    if not any(run_format.size for each in excerpt for _, run_format in each.spans):
        excerpt = _pasted(excerpt, random)
    return Labelled(excerpt, extents[first : first + len(split_lines(excerpt))], slack)


def _as_lines(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """As from a converter that keeps each line's font and indent, and knows nothing more."""
    return [Paragraph(each.text, each.spans, each.layout, available_width=each.available_width) for each in paragraphs]


def _as_text(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [_plain(each.text.replace(PAGE_BREAK, ""), RunFormat(), Layout(), 0) for each in paragraphs]


def _pasted(paragraphs: list[Paragraph], random: Random) -> list[Paragraph]:
    """A viewer's clipboard has no page breaks and few empty lines, and Word gives the text a font."""
    texts = [each.text for each in paragraphs]
    if random.random() < 0.35:
        texts = [text.replace(PAGE_BREAK, "") for text in texts if text.strip(PAGE_BREAK)]
    if random.random() < 0.75:
        return [_plain(text, RunFormat(), Layout(), 0) for text in texts]
    font = random.choice(["Calibri", "Times", "Arial", "SimSun"])
    run_format, layout = RunFormat(font, font, random.choice([10.5, 11, 12])), Layout(after=random.choice([0, 8]))
    width = random.uniform(400, 500)
    return [_plain(text, run_format, layout, width) for text in texts]


def _plain(text: str, run_format: RunFormat, layout: Layout, available_width: float) -> Paragraph:
    return Paragraph(text, [(text, run_format)], layout, available_width=available_width)

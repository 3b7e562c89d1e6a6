"""Applies edits to a document's lines, and puts the mended paragraphs where its outline says."""

from collections.abc import Iterator

from linemend.document.applying import Slice, apply_edits
from linemend.document.blocks import Paragraph, RunFormat
from linemend.document.edits import EditsByParagraph
from linemend.formats.export import outline
from linemend.formats.export.content import Block, Cell, Picture, Run, Table, Text, texts_in
from linemend.text.marks import PAGE_BREAK, PARAGRAPH_MARK

_SHORTEST_WORDING = 2  # Letters. A label with fewer is a number on an axis, or the letter of a panel.


def mended(parts: list[outline.Part], paragraphs: list[Paragraph], edits: EditsByParagraph) -> list[Block]:
    return _blocks(parts, {text.lines[0]: text for text in _texts(paragraphs, edits)})


def _texts(paragraphs: list[Paragraph], edits: EditsByParagraph) -> Iterator[Text]:
    runs: list[Run] = []
    lines: list[Paragraph] = []
    for each in apply_edits(paragraphs, edits):
        line = paragraphs[each.paragraph]
        if not lines or lines[-1] is not line:
            lines.append(line)
        for run in _runs(each, line):
            if runs and runs[-1].run_format == run.run_format:
                runs[-1] = Run(runs[-1].text + run.text, run.run_format)
            else:
                runs.append(run)
        if each.text.endswith(PARAGRAPH_MARK):
            if runs:
                yield Text(lines[0].role, _tidied(runs), lines)
            runs, lines = [], []


def _tidied(runs: list[Run]) -> list[Run]:
    """The space after a link or a raised mark is no part of it."""
    for at, (text, run_format, _) in enumerate(runs[:-1]):
        if (run_format.link or run_format.position != "baseline") and runs[at].text.endswith(" ") and text.strip():
            runs[at] = Run(runs[at].text[:-1], run_format)
            runs[at + 1] = runs[at + 1]._replace(text=" " + runs[at + 1].text)
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    return runs


def _runs(each: Slice, line: Paragraph) -> Iterator[Run]:
    """Inserted text takes the format of what it follows."""
    offset, end = 0, each.start + len(each.text)
    for text, run_format in line.spans:
        if each.edit and offset + len(text) >= each.start:
            yield Run(each.text, run_format)
            return
        if (
            not each.edit
            and offset < end
            and text != PAGE_BREAK
            and (own := text[max(each.start - offset, 0) : end - offset])
        ):
            yield Run(own, run_format)
        offset += len(text)


def _blocks(parts: list[outline.Part], texts: dict[Paragraph, Text]) -> list[Block]:
    blocks: list[Block] = []
    for part in parts:
        if isinstance(part, outline.Table):
            blocks.append(Table(part.widths, [_cell(cell, texts) for cell in part.cells], part.header_rows))
        elif isinstance(part, outline.Figure):
            blocks += _figure(part, [texts[line] for line in part.labels if line in texts])
        elif isinstance(part, outline.Remark):
            blocks.append(Text("caption", [Run(part.text, RunFormat(italic=True))], []))
        else:
            blocks += (texts[line] for line in part if line in texts)
    return blocks


def _cell(cell: outline.Cell, texts: dict[Paragraph, Text]) -> Cell:
    blocks = _blocks(cell.parts, texts)
    for text in texts_in(blocks):
        text.alignment = cell.alignment
    return Cell(cell.rows, cell.columns, blocks)


def _figure(figure: outline.Figure, labels: list[Text]) -> list[Block]:
    """The words in a figure follow it as text, to be translated or searched. Its short labels share one paragraph."""
    worded = [label for label in labels if sum(map(str.isalpha, label.text)) >= _SHORTEST_WORDING]
    short = {label.text: label for label in worded if len(label.lines) == 1}
    blocks: list[Block] = [Picture(figure, "; ".join(label.text for label in labels))]
    if figure.is_formula:
        return blocks
    if short:
        first, *others = short.values()
        for label in others:
            first.runs += [Run(" · ", label.runs[0].run_format._replace(position="baseline", link="")), *label.runs]
        blocks.append(first)
    return blocks + [label for label in worded if len(label.lines) > 1]

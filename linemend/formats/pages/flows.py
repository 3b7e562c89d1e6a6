"""Lists the regions' lines as paragraphs for the engine, each flow unbroken, and outlines where they belong.

A flow is text that may run on from line to line: the body, a cell, a caption, a page's footnotes. What interrupts the
body waits until a paragraph has clearly ended.
"""

from functools import partial
from itertools import pairwise
from statistics import median

from linemend.document.blocks import Layout, Paragraph
from linemend.formats.export import outline
from linemend.formats.pages.footnotes import NOTE_MARK
from linemend.formats.pages.interruptions import is_full
from linemend.formats.pages.lines import ends_sentence, starts_in_lower_case
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block, Figure, Region, Table
from linemend.formats.pages.turning import as_shown
from linemend.text.marks import PAGE_BREAK

Flow = list[Paragraph]


class Flows:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.parts: list[outline.Part] = []
        self._waiting: list[Flow] = []
        self._last: Block | None = None  # Of the body.
        self._last_line: Piece | None = None
        self._last_aside: tuple[Block, Flow] | None = None
        self._last_note: tuple[Block, Flow] | None = None
        self._has_ended = True

    def add(self, region: Region) -> None:
        if isinstance(region, Block):
            self.parts.append(self._aside(region) if region.aside else self._body(region))
            return
        self.parts.append(self._table(region) if isinstance(region, Table) else self._figure(region))
        if isinstance(region, Table) and self._last and not is_full(self._last.lines[-1], self._last):
            self._has_ended = True
        if isinstance(region, Figure) and region.is_formula:
            self._close_last()

    def close(self) -> None:
        """Nothing runs on past this point."""
        self._close_last()
        for flow in self._waiting:
            self.paragraphs += flow
            self._close_last()
        self._waiting = []
        self._last = self._last_aside = self._last_note = None

    def _close_last(self) -> None:
        if self.paragraphs and self.paragraphs[-1].role != "furniture":
            self.paragraphs[-1].barrier = "boundary"

    def _body(self, block: Block) -> Flow:
        lines = _paragraphs(block, self._last)
        if self._last and _turns(self._last, block) and not self.paragraphs[-1].barrier:
            _mark_page_end(self.paragraphs[-1])
        for line, paragraph in zip(block.lines, lines, strict=True):
            if self._waiting and self._has_ended and not starts_in_lower_case(line) and not self._note_is_cut():
                self.close()
            if self._last_line and _are_tagged_apart(self._last_line, line):
                self._close_last()
            self.paragraphs.append(paragraph)
            self._last_line = line
            self._has_ended = ends_sentence(line) and _is_short(line, block)
            if block.role == "code" and (len(block.lines) > 1 or not starts_in_lower_case(line)):
                paragraph.barrier = "boundary"
        self._last, self._last_aside = block, None
        return lines

    def _note_is_cut(self) -> bool:
        """Whether the last footnote may go on at the foot of the next page."""
        if not self._last_note or not self._last:
            return False
        note = self._last_note[0]
        is_near = self._last.page.number <= note.page.number + 1
        return is_near and not ends_sentence(note.lines[-1]) and is_full(note.lines[-1], note)

    def _aside(self, block: Block) -> Flow:
        earlier = self._last_note if block.role == "note" else self._last_aside
        if earlier and _continues(earlier[0], block):
            flow, lines = earlier[1], _paragraphs(block, earlier[0])
            if _turns(earlier[0], block):
                _mark_page_end(flow[-1])
            flow += lines
        else:
            lines = _paragraphs(block, None)
            self._waiting.append(flow := lines.copy())
        if block.role == "note":
            self._last_note = block, flow
            for above, line in pairwise(flow[-len(lines) - 1 :]):
                if line.spans[0][1].position == "raised" and NOTE_MARK.match(line.text):
                    above.barrier = "boundary"
        elif block.role != "furniture":
            self._last_aside = block, flow
        return lines

    def _flow(self, blocks: list[Block]) -> Flow:
        flow: Flow = []
        for before, block in zip([None, *blocks], blocks, strict=False):
            if flow:
                _mark_page_end(flow[-1])
            flow += _paragraphs(block, before)
        if flow:
            self._waiting.append(flow)
        return flow

    def _table(self, table: Table) -> outline.Table:
        cells = [
            outline.Cell(
                cell.rows, cell.columns, [self._flow(cell.blocks), *map(self._figure, cell.figures)], cell.alignment
            )
            for cell in table.cells
        ]
        return outline.Table([right - left for left, right in pairwise(table.edges)], cells, table.header_rows)

    def _figure(self, figure: Figure) -> outline.Figure:
        box = as_shown(figure.box, figure.page)
        labels = [line for label in figure.labels for line in self._flow([label])]
        return outline.Figure(figure.page.number, box, partial(figure.page.draw, box), labels, figure.is_formula)


def _are_tagged_apart(above: Piece, below: Piece) -> bool:
    """An author can end a paragraph in mid-sentence, so the tags settle only the breaks after a sentence."""
    is_same_column = above.top < below.top
    return bool(above.tag and below.tag and above.tag is not below.tag and is_same_column and ends_sentence(above))


def _is_short(line: Piece, block: Block) -> bool:
    right = max(each.right for each in block.lines) if len(block.lines) > 1 else block.column.right
    return right - line.right > max(0.3 * (right - block.column.left), 4 * line.size)


def _turns(above: Block, below: Block) -> bool:
    """Whether the text goes on at the top of another column or page."""
    return above.page.number != below.page.number or below.lines[0].middle < above.lines[-1].middle


def _continues(above: Block, below: Block) -> bool:
    if above.role != below.role or above.closed or below.role == "furniture":
        return False
    if above.column is below.column:
        return True
    return abs(above.size - below.size) < 0.6 and not ends_sentence(above.lines[-1]) and is_full(above.lines[-1], above)


def _mark_page_end(line: Paragraph) -> None:
    line.text += PAGE_BREAK
    line.spans = [*line.spans, (PAGE_BREAK, line.spans[-1][1])]


def _gap_between(above: Block, below: Block) -> float | None:
    """None where it says nothing: at the top of a column, or where a sentence goes on under a figure."""
    first = below.lines[0]
    gap = first.top - above.lines[-1].bottom
    return None if _turns(above, below) or (gap >= 5 * below.size and starts_in_lower_case(first)) else gap


def _paragraphs(block: Block, before: Block | None) -> Flow:
    """`before` is the block that it follows in its flow."""
    lines, column = block.lines, block.column
    # Ruby pushes lines apart, so the gaps beside it say nothing about paragraphs.
    gaps = [None if above.has_ruby or below.has_ruby else below.top - above.bottom for above, below in pairwise(lines)]
    usual = median([gap for gap in gaps if gap is not None] or [0.0])
    gaps.insert(0, _gap_between(before, block) if before else None)
    return [
        Paragraph(
            line.text,
            line.spans,
            Layout(round(line.left - column.left, 1), before=round(max(usual if gap is None else gap, 0), 1)),
            "footnote" if block.role == "note" else "body",
            column.right - column.left,
            block.in_cell,
            role=block.role,
            page=block.page.number,
            box=as_shown(line.box, block.page),
            stated_end="soft" if line in block.wrapped else None,
        )
        for line, gap in zip(lines, gaps, strict=True)
    ]

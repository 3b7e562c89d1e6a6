"""Works out where Word would show each paragraph, table and shape."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from linemend.document.blocks import Box, text_of
from linemend.formats.docx.reflow.attributes import Element, found_in, name_of
from linemend.formats.docx.reflow.sections import Cursor, blocks_in
from linemend.formats.docx.reflow.shapes import Shape, drawings_in
from linemend.formats.docx.reflow.tables import rows_of
from linemend.formats.docx.reflow.texts import Texts
from linemend.formats.docx.reflow.typesetting import ASCENT, Line, Text, advances, size_of, typeset
from linemend.formats.docx.styles import points
from linemend.formats.pages.page import Direction, Piece
from linemend.text.marks import INNER_BREAK, OBJECT

_BASELINE = 0.93  # In ems below the top of a text box.
_DIRECTIONS: tuple[Direction, ...] = ("right", "down", "left", "up")


class Area:
    """A cell, frame or text box, which grows downwards and is on one page."""

    def __init__(self, left: float, top: float, right: float) -> None:
        self.edges, self.y = (left, max(right, left + 1)), top

    def make_room(self, height: float) -> None: ...

    def new_page(self) -> None: ...


class Placer:
    """Adds all that it places to the last of the cursor's sheets."""

    def __init__(self, texts: Texts, cursor: Cursor) -> None:
        self._texts, self._cursor = texts, cursor

    def place_blocks(self, blocks: Iterable[Element], area: Area | Cursor) -> None:
        for frame, group in groupby(blocks, lambda block: found_in(block, "pPr/framePr")):
            own = self._frame(frame, area) if "x" in frame or "y" in frame else area
            for block in group:
                if name_of(block) == "tbl":
                    self._place_table(block, own)
                elif name_of(block) == "p":
                    self._place_paragraph(block, own)

    def _frame(self, frame: dict[str, str], area: Area | Cursor) -> Area:
        x, y = self._origin((frame.get("hAnchor", "text"), frame.get("vAnchor", "margin")), area)
        left = x + points(frame.get("x"))
        return Area(left, y + points(frame.get("y")), left + (points(frame.get("w")) or self._cursor.section.size[0]))

    def _origin(self, origin: tuple[str, str], area: Area | Cursor) -> tuple[float, float]:
        margins = self._cursor.section.margins
        across, down = {"page": 0.0, "margin": margins.left}, {"page": 0.0, "margin": margins.top}
        return across.get(origin[0], area.edges[0]), down.get(origin[1], area.y)

    def _place_paragraph(self, element: Element, area: Area | Cursor) -> None:
        if not (text := self._texts.of(element)):
            return
        if _breaks_before(element):
            area.new_page()
        inline: list[list[Shape]] = []
        floating: dict[int, list[Shape]] = defaultdict(list)
        for drawing in drawings_in(element):
            if drawing.is_inline:
                inline.append(drawing.shapes)
            else:
                floating[drawing.page] += drawing.shapes
        page = 0
        self._place_floating(floating.pop(page, []), area)
        area.y += text.layout.before
        for line in typeset(text, area.edges[1] - area.edges[0]):
            self._place_line(line, inline, area)
            if line.ends_page:
                area.new_page()
                self._place_floating(floating.pop(page := page + 1, []), area)
        for shapes in floating.values():  # After breaks that are hidden.
            self._place_floating(shapes, area)
        area.y += text.layout.after

    def _place_floating(self, shapes: list[Shape], area: Area | Cursor) -> None:
        for shape in shapes:
            self.place_shape(shape, *self._origin(shape.origin, area))

    def _place_line(self, line: Line, inline: list[list[Shape]], area: Area | Cursor) -> None:
        if line.pieces or line.objects:
            area.make_room(line.height)
        x, y = area.edges[0], area.y
        for piece in line.pieces:
            piece.left, piece.top, piece.right, piece.bottom = _shifted(piece.box, x, y)
        self._cursor.sheets[-1].pieces += line.pieces
        for number, left in line.objects:
            for shape in inline[number] if number < len(inline) else ():
                self.place_shape(shape, x + left, y)
        area.y += line.height

    def place_shape(self, shape: Shape, x: float, y: float) -> None:
        shape = replace(shape, box=_shifted(shape.box, x, y))
        if shape.picture or shape.fill or shape.stroke:
            self._cursor.sheets[-1].shapes.append(shape)
        if shape.content is None:
            return
        left, top, right, bottom = (
            side + way * inset for side, way, inset in zip(shape.box, (1, 1, -1, -1), shape.insets, strict=True)
        )
        blocks, inside = list(blocks_in(shape.content)), Box(left, top, right, bottom)
        text = self._texts.of(blocks[0]) if len(blocks) == 1 else None
        if text and (fragment := _fragment(text, inside, shape.turn)):
            self._cursor.sheets[-1].fragments.append((shape.layer, fragment))
        else:
            self.place_blocks(blocks, Area(left, top, right))

    def _place_table(self, table: Element, area: Area | Cursor) -> None:
        for row in rows_of(table, area.edges[1] - area.edges[0]):
            area.make_room(row.height)
            x, top = area.edges[0], area.y
            bottom = top + row.height
            for cell in row.cells:
                inside = Area(x + cell.left + cell.margins[0], top, x + cell.right - cell.margins[1])
                self.place_blocks(blocks_in(cell.element), inside)
                if not cell.is_merged:
                    bottom = max(bottom, inside.y)
            self._cursor.sheets[-1].shapes += (shape for cell in row.cells for shape in cell.shapes(x, top, bottom))
            area.y = bottom


def _breaks_before(paragraph: Element) -> bool:
    setting = paragraph.find("{*}pPr/{*}pageBreakBefore")
    return setting is not None and found_in(paragraph, "pPr/pageBreakBefore").get("val", "1") in ("1", "true", "on")


def _shifted(box: Box, x: float, y: float) -> Box:
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _fragment(text: Text, box: Box, turn: float) -> Piece | None:
    """The text of a box that has room for only one line."""
    shown = text_of(text.spans)
    if not shown or INNER_BREAK.search(shown) or OBJECT in shown or text.layout.alignment in ("centre", "right"):
        return None
    size, length = size_of(text.spans), float(advances(text.spans).sum())
    width, height = box.right - box.left, box.bottom - box.top
    if min(width, height) > 2 * max(run_format.size for _, run_format in text.spans) or (
        height > width > 1.5 * size and length > 2 * size and not turn
    ):
        return None
    direction = _DIRECTIONS[round(turn / 90) % 4] if abs(turn - 90 * round(turn / 90)) < 5 else "slanted"
    if direction in ("down", "up"):
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        length = min(length, max(width, height))
        return Piece(text.spans, x - size / 2, y - length / 2, x + size / 2, y + length / 2, size, direction)
    left, top = box.left + text.layout.left + text.layout.first_line, box.top + (_BASELINE - ASCENT) * size
    return Piece(text.spans, left, top, left + min(length, max(width, 1) * 1.05), top + size, size, direction)

"""Divides a column into blocks, and tells what each one is: body, heading, caption, footnote or code."""

import re
from itertools import pairwise

from linemend.document.blocks import Box
from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.geometry import grown, hull, shared_width, touches
from linemend.formats.pages.lines import ends_sentence, is_bold, lines_of, main_format
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Block
from linemend.formats.pages.rules import is_level
from linemend.text.raised import as_raised
from linemend.text.scripts import is_wide
from linemend.text.widths import Face, face_of

_HEADING_SIZE, _SMALL_PRINT = 1.12, 0.94  # Times the body's size.
NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\d{1,3}(?!\d|[.,]\d)|[*∗†‡§¶]+")
_RAISED_MARK = re.compile(r"[⁰¹²³⁴-⁹*∗†‡]")


def blocks_of(page: Page, pieces: list[Piece]) -> list[Block]:
    lines = lines_of(pieces)
    column = hull(lines)
    gaps = [below.top - above.bottom for above, below in pairwise(lines)]
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 2 else 0.3 * lines[0].size
    blocks = [Block(page, [lines[0]], column)]
    for (above, line), gap in zip(pairwise(lines), gaps, strict=True):
        is_apart = gap > max(usual, 0.2 * line.size) + 0.35 * line.size and not line.has_ruby
        restyled = is_bold(line) != is_bold(above) and (
            above.right < column.right - 3 * line.size or ends_sentence(above)
        )
        is_captioned = opens_caption(line) and line.spans[0][1].bold and ends_sentence(above)
        if (
            is_apart
            or abs(line.size - above.size) > 0.6
            or (restyled and not opens_caption(blocks[-1].lines[0]))
            or is_captioned
        ):
            blocks.append(Block(page, [], column))
        blocks[-1].lines.append(line)
    blocks[-1].ends_column = True
    return blocks


def assign_roles(blocks: list[Block], floats: list[Box], body_size: float, body_is_monospace: bool) -> None:
    """`blocks` are all those of one page, and `floats` its tables and figures."""
    for block in blocks:
        if _is_caption(block, floats, body_size) or (
            block.size < _SMALL_PRINT * body_size and any(_hangs_from(box, block) for box in floats)
        ):
            block.role, block.aside = "caption", True
        elif not body_is_monospace and all(map(_is_monospace, block.lines)):
            block.role = "code"
        elif _is_heading(block, body_size):
            block.role = "heading"
    for above, block in pairwise(blocks):
        is_close = 0 <= block.box.top - above.box.bottom < 0.9 * block.size and block.column is above.column
        is_label = len(above.lines) == 1 and len(above.lines[0].text) < 14
        if (
            above.role == "caption"
            and is_close
            and (is_label or (block.size < _SMALL_PRINT * body_size and block.size <= above.size))
        ):
            block.role, block.aside = "caption", True
    _find_notes(blocks, body_size)


def _is_caption(block: Block, floats: list[Box], body_size: float) -> bool:
    first = block.lines[0]
    if not opens_caption(first) or "..." in first.text:
        return False
    around = grown(block.box, 3 * body_size)
    stands_out = abs(block.size - body_size) > 0.4 or first.spans[0][1].bold
    is_brief = len(block.lines) == 1 or (len(block.lines) < 4 and not ends_sentence(block.lines[-1]))
    return stands_out or is_brief or any(touches(around, box) for box in floats)


def _hangs_from(box: Box, block: Block) -> bool:
    """As a table's notes do."""
    first = block.lines[0]
    return -2 < first.top - box.bottom < 1.5 * first.size and shared_width(box, first) > 0


def _is_monospace(line: Piece) -> bool:
    return all(face_of(look.font) == Face.MONOSPACE or is_wide(text[0]) for text, look in line.spans) and (
        face_of(main_format(line).font) == Face.MONOSPACE and not is_wide(line.text[0])
    )


def _is_heading(block: Block, body_size: float) -> bool:
    text = block.lines[-1].text.rstrip()
    if len(block.lines) > 4 or not any(map(str.isalpha, text)) or "..." in text or "\t" in text[12:]:
        return False
    if text[-1] in "。,，、;；" or (text[-1] == "." and len(text) > 30):
        return False
    is_large = block.size >= _HEADING_SIZE * body_size
    return is_large or (block.size >= body_size - 0.6 and all(map(is_bold, block.lines)) and text[-1] not in ".:：")


def _find_notes(blocks: list[Block], body_size: float) -> None:
    """Footnotes stand under all the body text of their column, and begin with a mark or under a short rule."""
    raised = {
        text.strip(" ,")
        for block in blocks
        for line in block.lines
        for text, run_format in line.spans[1:]
        if run_format.position == "raised"
    }
    boxes = [block.box for block in blocks]
    large = [
        box
        for block, box in zip(blocks, boxes, strict=True)
        if block.size >= _SMALL_PRINT * body_size and len(block.lines[0].text) > 12
    ]
    above = None
    for block, box in zip(blocks, boxes, strict=True):
        follows_note = above is not None and above.role == "note" and above.column is block.column
        is_lowest = not any(each.top > box.top and shared_width(each, box) > 0 for each in large)
        if block.role != "caption" and box.bottom > 0.5 * block.page.height:
            is_small = block.size < _SMALL_PRINT * body_size
            is_marked, is_ruled = _is_marked(block.lines[0], raised), _is_under_short_rule(block, above)
            opens = (is_marked and is_ruled) or (is_small and is_lowest and (is_marked or is_ruled))
            if opens or (follows_note and (is_marked or is_small or is_lowest)):
                block.role, block.aside = "note", True
        above = block


def _is_marked(line: Piece, raised: set[str]) -> bool:
    mark = NOTE_MARK.match(line.text)
    if line.spans[0][1].position == "raised" or (mark and _RAISED_MARK.match(mark[0])):
        return True
    return bool(mark and as_raised(mark[0]) in raised and not line.text.startswith(".", mark.end()))


def _is_under_short_rule(block: Block, above: Block | None) -> bool:
    first, column = block.lines[0], block.column
    ceiling = above.box.bottom + 2 if above and above.column is column else first.top - 2 * first.size
    return any(
        is_level(rule)
        and max(ceiling, first.top - 2 * first.size) < rule.top < first.top + 1
        and abs(rule.left - column.left) < 2 * first.size
        and 25 < rule.right - rule.left < 0.6 * max(column.right - column.left, 260)
        for rule in block.page.rules
    )

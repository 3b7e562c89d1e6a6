"""Finds the blocks that are footnotes."""

import re

from linemend.formats.pages.body_type import BodyType
from linemend.formats.pages.geometry import shared_width
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block
from linemend.formats.pages.rules import is_level
from linemend.text.raised import as_raised

NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\d{1,3}(?!\d|[.,]\d)|[*∗†‡§¶]+")
_RAISED_MARK = re.compile(r"[⁰¹²³⁴-⁹*∗†‡]")


def mark_footnotes(blocks: list[Block], body: BodyType) -> None:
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
        if block.size >= body.small_print and len(block.lines[0].text) > 12
    ]
    above = None
    for block, box in zip(blocks, boxes, strict=True):
        follows_note = above is not None and above.role == "note" and above.column is block.column
        is_lowest = not any(each.top > box.top and shared_width(each, box) > 0 for each in reversed(large))
        if block.role != "caption" and box.bottom > 0.5 * block.page.height:
            is_small = block.size < body.small_print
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

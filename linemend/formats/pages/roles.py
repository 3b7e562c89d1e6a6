"""Tells what each block is: body, heading, caption, footnote or code."""

import re

from linemend.document.blocks import Box
from linemend.formats.pages.body_type import BodyType
from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.footnotes import mark_footnotes
from linemend.formats.pages.geometry import grown, shared_width, touches
from linemend.formats.pages.lines import ends_sentence, is_bold, main_format
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block
from linemend.formats.pages.wraps import wrapped_in_body, wrapped_in_caption
from linemend.text.characters import BULLETS
from linemend.text.scripts import is_wide
from linemend.text.widths import Face, face_of

_SMALLEST_HEADING, _HEADING_SIZE, _TITLE_SIZE = 0.78, 1.12, 1.6  # Times the body's.
_OPENS_ITEM = re.compile(f"[{BULLETS}–-](?<![■◆◇□◎★])")
_NOT_WORDING = re.compile(r"://|www\.|@|\.\.\.|[=…]")


def assign_roles(blocks: list[Block], floats: list[Box], body: BodyType) -> None:
    """`blocks` are all those of one page, and `floats` its tables and figures."""
    for above, block, below in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if _is_caption(block, floats, body) or (above and _continues_caption(above, block, body)):
            block.role, block.aside = "caption", True
            block.wrapped = wrapped_in_caption(block.lines)
        elif not body.is_monospace and all(map(_is_monospace, block.lines)):
            block.role = "code"
        elif _is_heading(block, below, body):
            block.role = "heading"
        else:
            block.wrapped = wrapped_in_body(block.lines, block.column.right)
    mark_footnotes(blocks, body)


def _is_caption(block: Block, floats: list[Box], body: BodyType) -> bool:
    """A table's notes, in small print right under it, count as well."""
    first = block.lines[0]
    if not opens_caption(first) or "..." in first.text:
        under = (box for box in floats if -2 < first.top - box.bottom < 1.5 * first.size)
        return block.size < body.small_print and any(shared_width(box, first) > 0 for box in under)
    around = grown(block.box, 3 * body.size)
    stands_out = abs(block.size - body.size) > 0.4 or first.spans[0][1].bold
    is_brief = len(block.lines) == 1 or (len(block.lines) < 4 and not ends_sentence(block.lines[-1]))
    return stands_out or is_brief or any(touches(around, box) for box in floats)


def _continues_caption(above: Block, block: Block, body: BodyType) -> bool:
    if above.role != "caption" or block.column is not above.column:
        return False
    is_close = 0 <= block.lines[0].top - above.lines[-1].bottom < 0.9 * block.size
    is_label = len(above.lines) == 1 and len(above.lines[0].text) < 14 and opens_caption(above.lines[0])
    return is_close and (is_label or (block.size < body.small_print and block.size <= above.size))


def _is_monospace(line: Piece) -> bool:
    return all(face_of(look.font) == Face.MONOSPACE or is_wide(text[0]) for text, look in line.spans) and (
        face_of(main_format(line).font) == Face.MONOSPACE and not is_wide(line.text[0])
    )


def _is_heading(block: Block, below: Block | None, body: BodyType) -> bool:
    first, text = block.lines[0], block.lines[-1].text.rstrip()
    if first.tag and first.tag.is_heading:
        return True
    if len(block.lines) > (7 if block.size >= _TITLE_SIZE * body.size else 4) or _names_authors(block):
        return False
    if not any(map(str.isalpha, text)) or _NOT_WORDING.search(text) or "\t" in text[12:]:
        return False
    if text[-1] in "。,，、;；" or (text[-1] == "." and len(text) > 30) or _OPENS_ITEM.match(first.text):
        return False
    if block.size >= _HEADING_SIZE * body.size:
        return True
    if block.size < _SMALLEST_HEADING * body.size or text[-1] in ".:：" or first.text[0].islower():
        return False
    # In the body's size or under, it is set off by its weight, font, colour or slant, and has text under it.
    looks = {(look.font, look.colour, look.italic) for line in block.lines for _, look in line.spans if not look.link}
    is_restyled = len(block.lines) < 3 and bool(looks) and looks.isdisjoint(body.looks) and len(text) > 3
    leads_text = below is not None and below.column is block.column and below.size >= body.small_print
    is_heavy = all(map(is_bold, block.lines))
    if block.size >= body.size - 0.6 and is_heavy:
        return True
    stands_out = (is_restyled and block.size >= body.size - 1.1) or (is_heavy and len(block.lines) < 3)
    return stands_out and leads_text and below is not None and _is_in_body_type(below, body)


def _names_authors(block: Block) -> bool:
    """Names are parted by commas, and carry the raised marks of their institutions."""
    marks = sum(look.position == "raised" for line in block.lines for _, look in line.spans)
    return marks > 1 and sum(line.text.count(",") + line.text.count(" and ") for line in block.lines) >= marks / 2


def _is_in_body_type(block: Block, body: BodyType) -> bool:
    look = main_format(block.lines[0])
    return (look.font, look.colour, look.italic) in body.looks and block.lines[0].width > 15 * block.size

"""Divides a column into blocks wherever its lines stand apart or change their type."""

from itertools import pairwise

from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.geometry import hull
from linemend.formats.pages.lines import ends_sentence, is_bold, lines_of, main_format
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Block


def blocks_of(page: Page, pieces: list[Piece]) -> list[Block]:
    lines = lines_of(pieces)
    gaps = [below.top - above.bottom for above, below in pairwise(lines)]
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 2 else 0.3 * lines[0].size
    blocks = [Block(page, [lines[0]], hull(lines))]
    for line, gap in zip(lines[1:], gaps, strict=True):
        is_apart = gap > max(usual, 0.2 * line.size) + 0.35 * line.size and not line.has_ruby
        if is_apart or _changes_type(blocks[-1], line):
            blocks.append(Block(page, [], blocks[0].column))
        blocks[-1].lines.append(line)
    return blocks


def _changes_type(block: Block, line: Piece) -> bool:
    above = block.lines[-1]
    if abs(line.size - above.size) > 0.6 or _is_tagged_heading(line) != _is_tagged_heading(above):
        return True
    if above.right > block.column.right - 3 * line.size and not ends_sentence(above):
        return False
    if opens_caption(line) and line.spans[0][1].bold:
        return True
    one, other = main_format(above), main_format(line)
    is_restyled = (one.font, one.colour, one.italic) != (other.font, other.colour, other.italic)
    return (is_restyled or is_bold(line) != is_bold(above)) and not opens_caption(block.lines[0])


def _is_tagged_heading(line: Piece) -> bool:
    return line.tag is not None and line.tag.is_heading

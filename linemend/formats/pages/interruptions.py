"""Follows the running text past what interrupts it, such as a sidebar, a publisher's note or a stray label.

A column ends with a full line, and the next block in the same type takes the sentence up: all between is set aside.
"""

from linemend.formats.pages.lines import ends_sentence, is_bold, main_format, starts_in_lower_case
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block

_MOST_SKIPPED = 150
_MOST_PAGES = 3


def set_interruptions_aside(blocks: list[Block], body_size: float) -> None:
    running = [block for block in blocks if not block.aside]
    at = 0
    while at < len(running) - 1:
        ahead = running[at + 1 : at + 1 + _MOST_SKIPPED]
        skipped = _interruption(running[at], ahead, body_size) if _may_run_on(running[at]) else []
        for block in skipped:
            block.aside = True
        at += 1 + len(skipped)


def is_full(line: Piece, block: Block) -> bool:
    right = block.column.right if len(block.lines) == 1 else max(each.right for each in block.lines)
    return line.width > 9 * line.size and right - line.right < 0.2 * (right - block.column.left)


def _may_run_on(block: Block) -> bool:
    return block.role == "body" and is_full(block.lines[-1], block)


def _interruption(cut: Block, ahead: list[Block], body_size: float) -> list[Block]:
    for count, block in enumerate(ahead):
        if block.page.number > cut.page.number + _MOST_PAGES:
            break
        if _is_same_text(cut, block) or (not count and _is_right_under(cut, block)):
            return ahead[:count] if count and _resumes(cut, ahead[:count], block) else []
        if abs(block.size - body_size) < 0.3 < abs(cut.size - body_size) and len(block.lines) > 2:
            break
    return []


def _is_right_under(cut: Block, block: Block) -> bool:
    gap = block.lines[0].top - cut.lines[-1].bottom
    return block.column is cut.column and gap < 0.6 * cut.size and abs(block.size - cut.size) < 1.1


def _is_minor(block: Block, size: float) -> bool:
    """Smaller print, or a lone line at the head or foot of its page."""
    place = block.lines[0].middle / block.page.height
    return block.size < size - 0.4 or (len(block.lines) == 1 and not 0.08 < place < 0.9)


def _is_same_text(cut: Block, block: Block) -> bool:
    first = block.lines[0]
    is_wide = max(line.width for line in block.lines[:4]) > 0.55 * min(cut.lines[-1].width, 25 * cut.size)
    fonts = {main_format(line).font for line in cut.lines[-3:]}
    if abs(block.size - cut.size) > 0.3 or all(map(is_bold, block.lines[:4])) != is_bold(cut.lines[-1]):
        return False
    if not any(run_format.font in fonts for line in block.lines[:4] for _, run_format in line.spans):
        return False
    return ends_sentence(first) or (is_wide and (len(block.lines) > 2 or "\t" not in first.text))


def _resumes(cut: Block, between: list[Block], block: Block) -> bool:
    first, last = block.lines[0], between[-1]
    is_open = not ends_sentence(cut.lines[-1]) and cut.lines[-1].text[-1] not in ":：;；"
    if is_open and starts_in_lower_case(first):
        return True
    is_under_last = last.column is block.column and first.top - last.box.bottom < 1.8 * first.size
    is_indented = len(block.lines) > 1 and first.left > block.lines[1].left + 0.6 * first.size
    if is_indented or (is_under_last and last.size > cut.size - 1.1 and len(last.lines) < 4):
        return False  # It starts a paragraph, or follows its own heading.
    is_small = all(_is_minor(each, cut.size) for each in between)
    changes_column = block.column is not cut.column
    return (is_open and len(cut.lines) > 1 and changes_column) or (is_small and (is_open or changes_column))

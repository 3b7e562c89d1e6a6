"""Finds the pages whose reading order a person should check."""

import re
from collections import Counter
from itertools import pairwise

from linemend.formats.pages.lines import ends_sentence, starts_in_lower_case
from linemend.formats.pages.regions import Block, Region

_MOST_COLUMNS = 8  # On one page, counting those of each band.
_SIDE_BY_SIDE = re.compile(r"[^\t]{25,}\t[^\t]{25,}")


def doubtful_pages(regions: list[Region]) -> list[int]:
    """Those with long texts side by side in one line, a patchwork of columns, or one that starts out of turn."""
    running = [region for region in regions if isinstance(region, Block) and not region.aside and region.role == "body"]
    pages = {
        block.page.number for block in running if sum(bool(_SIDE_BY_SIDE.match(line.text)) for line in block.lines) > 2
    }
    patches = Counter(number for number, _ in {(block.page.number, block.column) for block in running})
    pages.update(number for number, count in patches.items() if count > _MOST_COLUMNS)
    # Lines that were drawn far apart, time after time, were hardly meant to be read together.
    jumps = Counter(
        block.page.number
        for block in running
        for above, below in pairwise(block.lines)
        if below.order < above.order - 1
    )
    pages.update(number for number, count in jumps.items() if count > 2)
    for above, below in pairwise(running):
        last, first = above.lines[-1], below.lines[0]
        is_out_of_turn = above.page is below.page and above.column is not below.column and first.order != last.order + 1
        if is_out_of_turn and len(below.lines) > 2 and ends_sentence(last) and starts_in_lower_case(first):
            pages.add(below.page.number)
    return sorted(pages)

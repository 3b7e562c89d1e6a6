"""What is asked of a line, whichever kind of furniture it may be."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from statistics import median

from linemend.document.lines import Line
from linemend.text.characters import CJK_LETTERS, CharClass, class_of
from linemend.text.marks import NOT_TEXT
from linemend.text.scripts import is_wide

PAGE_LINES = range(6, 260)
DEPTH = 3  # Lines at the head or foot of a page that may be furniture.
MID_SENTENCE = {CharClass.LOWER, *CJK_LETTERS, CharClass.COMMA, CharClass.LIST_COMMA, CharClass.HYPHEN}
_LONGEST = 120  # Characters in a header.


class Pages:
    """A document's lines, whose pages are at best hinted at by page breaks. A line is named by its index."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.texts = [line.text for line in lines]
        self.repeats = Counter(self.texts)
        self._page_ends = [at for at, line in enumerate(lines) if line.page_after]

    def may_be_furniture(self, at: int) -> bool:
        text, paragraph = self.texts[at], self.lines[at].paragraph
        if len(text) > _LONGEST or NOT_TEXT.search(text) or paragraph.story != "body" or paragraph.locked:
            return False
        # A footnote can recur at every page's foot with only its number changed ("3 Ibid."), but it ends a sentence.
        return class_of(text[-1]) not in (CharClass.STOP, CharClass.PERIOD) or text.endswith(("…", "...", "et al."))

    def at_page_break(self, at: int) -> bool:
        return any(line.page_after for line in self.lines[max(at - DEPTH, 0) : at + 2])

    def once_on_each(self, run: list[int]) -> bool:
        """Whether the lines stand one to a page, on every page or every other one."""
        if not self._page_ends:
            return a_page_apart(run)
        numbers = [bisect_left(self._page_ends, at) for at in run]
        return all(later - earlier in (1, 2) for earlier, later in pairwise(numbers))

    def interrupts(self, at: int) -> bool:
        """Whether the text above, past any other furniture, stops in the middle of a sentence."""
        above = range(at - 1, max(at - DEPTH - 1, -1), -1)
        body = (each for each in above if self.repeats[self.texts[each]] == 1 or not self.may_be_furniture(each))
        text = self.texts[next(body, at - 1)] if at else ""
        return bool(text) and len(text) >= (12 if is_wide(text[-1]) else 25) and class_of(text[-1]) in MID_SENTENCE


def a_page_apart(run: list[int]) -> bool:
    lengths = [later - earlier for earlier, later in pairwise(run)]
    if len(lengths) > 1 and lengths[-1] < lengths[-2]:
        lengths.pop()  # The last page is seldom full.
    usual = median(lengths)
    even = sum(0.6 * usual <= length <= 1.5 * usual for length in lengths)
    return 12 <= usual < PAGE_LINES.stop and even >= 0.65 * len(lengths)

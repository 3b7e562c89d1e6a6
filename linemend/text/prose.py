"""Quick tests of whether lines are wrapped prose, for the steps that come before the classifier."""

import re
from itertools import pairwise

from linemend.text.characters import CJK_LETTERS, CharClass, class_of

_CJK_PAUSE = re.compile("[，。、；]")


def is_wrapped_prose(texts: list[str]) -> bool:
    """The items of a numbered list and the rows of a table are counted too, but no sentence runs through them."""
    widths = sorted(map(len, texts))
    full = 0.8 * widths[len(widths) * 3 // 4]
    wraps = sum(len(above) >= full and runs_on(above, below) for above, below in pairwise(texts))
    has_sentences = any(re.search(r"[.?!](?: |$)|[。？！]", text) for text in texts)
    return has_sentences and wraps >= max(2, 0.55 * (len(texts) - 1))


def runs_on(above: str, below: str) -> bool:
    """Whether a long line plainly stops in mid-sentence, and `below` could carry on from it."""
    last, first = class_of(above[-1]), class_of(below[0])
    if last in CJK_LETTERS and first in CJK_LETTERS:
        return len(above) >= 15 and bool(_CJK_PAUSE.search(above + below))
    open_ended = last not in (CharClass.STOP, CharClass.PERIOD, CharClass.SEMICOLON, CharClass.COLON)
    return len(above) >= 30 and open_ended and first == CharClass.LOWER

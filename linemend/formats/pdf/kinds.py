"""The kinds of character that are spaced and stacked in different ways."""

import re
from functools import cache

from linemend.text.scripts import CJK_PUNCTUATION, LETTER, UNSPACED

OTHER, ALPHABETIC, IDEOGRAPH, WIDE_PUNCTUATION = range(4)
_KINDS = re.compile(f"({LETTER})|([{CJK_PUNCTUATION}“”‘’・])|[{UNSPACED}]")


@cache
def kind_of(code: int) -> int:
    found = _KINDS.match(chr(code))
    return {1: ALPHABETIC, 2: WIDE_PUNCTUATION, None: IDEOGRAPH}[found.lastindex] if found else OTHER

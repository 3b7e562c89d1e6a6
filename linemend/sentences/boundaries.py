"""Where each sentence of a paragraph begins and ends, by its punctuation."""

import re
from collections.abc import Iterator
from itertools import pairwise

from linemend.text.languages import language_of
from linemend.text.marks import INNER_BREAK, SYMBOL
from linemend.text.scripts import UNSPACED
from linemend.text.stops import sentence_starts

# A symbol font's characters come as private-use codes. Its Greek letters do too, so the text after one must show
# that it is a bullet.
_BLANKS_AND_BULLET = re.compile(rf"\s*+(?:{SYMBOL}\s*+|[\ue000-\uf8ff](?:\t\s*+|\s++(?=[A-Z{UNSPACED}])|\s*+$))?")


def starts_after_stops(paragraphs: list[str]) -> list[set[int]]:
    """For each paragraph, the offsets that follow a stop or a manual line break."""
    main_language = language_of(" ".join(paragraphs))
    starts = []
    for text in paragraphs:
        language = language_of(text, default=main_language) if ". " in text else main_language
        starts.append({*sentence_starts(text, language), *(found.end() for found in INNER_BREAK.finditer(text))})
    return starts


def sentence_spans(text: str, starts: set[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the blanks around it or a symbol font's bullet before it."""
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        if words := _BLANKS_AND_BULLET.sub("", text[start:end], count=1):
            yield end - len(words), end - len(words) + len(words.rstrip())

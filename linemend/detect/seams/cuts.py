"""A word that may have been cut in two, and how the rest of its document spells it."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from linemend.models.spelling import spellings
from linemend.text.scripts import LETTER

PLAIN_HYPHENS = "-\u2010"  # Those that a typesetter may have put in.
_LETTERS = re.compile(f"{LETTER}*")
_PASSAGE = re.compile(r".{1,100000}\S*", re.DOTALL)
_LONGEST_WORD = 60

# How a document has two halves now: on two lines or with a space, with only a hyphen, or with nothing between them.
Written = Literal["apart", "hyphenated", "closed"]


class Cut(NamedTuple):
    """Two runs of letters that are either one word, or two words with a hyphen between them."""

    head: str
    tail: str
    written: Written = "apart"
    before: str = ""  # The character before the head.
    after: str = ""  # The character after the tail.


def cut_between(left: str, right: str, written: Written = "apart") -> Cut:
    """The letters that end `left` and those that start `right`. Either may be none."""
    head, tail = last_letters(left), first_letters(right)
    return Cut(head, tail, written, left[-len(head) - 1 : len(left) - len(head)], right[len(tail) : len(tail) + 1])


def last_letters(text: str) -> str:
    return first_letters(text[: -_LONGEST_WORD - 1 : -1])[::-1]


def first_letters(text: str) -> str:
    found = _LETTERS.match(text, 0, _LONGEST_WORD)
    assert found  # The pattern matches the empty string too.
    return found[0]


class Usage(NamedTuple):
    """How often a document has each spelling, apart from the cut itself."""

    closed: int
    hyphenated: int
    head: int
    tail: int
    head_with_hyphen: int
    tail_with_hyphen: int


class DocumentWords:
    def __init__(self, text: str) -> None:
        self._counts: Counter[str] = Counter()
        chunks: Counter[str] = Counter()
        for passage in _PASSAGE.finditer(text):  # A list of all a long text's words would be ten times its size.
            chunks.update(passage[0].lower().replace("\u2010", "-").replace("\u2011", "-").split())
        for chunk, count in chunks.items():
            for spelling in (chunk,) if chunk.isascii() and chunk.isalpha() else spellings(chunk):
                self._counts[spelling] += count

    def count(self, spelling: str) -> int:
        return self._counts.get(spelling, 0)

    def usage(self, cut: Cut) -> Usage:
        count, head, tail = self.count, cut.head.lower(), cut.tail.lower()
        own_closed, own_hyphen = int(cut.written == "closed"), int(cut.written == "hyphenated")
        own_halves = 1 - own_closed
        closed, hyphenated = count(head + tail) - own_closed, count(f"{head}-{tail}") - own_hyphen
        other_number = tail[:-1] if tail.endswith("s") else tail + "s"  # The singular counts for the plural.
        counts = (
            closed + count(head + other_number),
            hyphenated + count(f"{head}-{other_number}"),
            count(head) - own_halves,
            count(tail) - own_halves,
            count(f"{head}-") - own_hyphen,
            count(f"-{tail}") - own_hyphen,
        )
        return Usage(*[max(each, 0) for each in counts])

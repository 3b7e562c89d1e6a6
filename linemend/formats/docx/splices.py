"""Replacements of stretches of a part's XML, and the part with them made."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

ID = b"\x00"  # Stands for a revision's id until the part is put together. XML cannot contain it.
_IN_A_BLOCK = 2000


class Splice(NamedTuple):
    start: int
    end: int
    xml: bytes


def spliced(xml: bytes, splices: list[Splice], ids: Iterator[int]) -> bytes:
    """The part with its splices made and its revisions numbered."""
    return b"".join(spliced_in_blocks(xml, splices, ids))


def spliced_in_blocks(xml: bytes, splices: list[Splice], ids: Iterator[int]) -> Iterator[bytes]:
    """The same, a few splices at a time, so that a long part is never in memory twice."""
    template = cache(lambda new: (new.replace(b"%", b"%%").replace(ID, b"%d"), new.count(ID)))
    at = 0
    for first in range(0, len(splices), _IN_A_BLOCK):
        block: list[bytes] = []
        for start, end, new in splices[first : first + _IN_A_BLOCK]:
            numbered, count = template(new)
            block += xml[at:start], numbered % tuple(islice(ids, count))
            at = end
        yield b"".join(block)
    yield xml[at:]

"""Replacements of stretches of a part's XML, and the part with them made."""

import io
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from linemend.formats.docx.sources import Source

ID = b"\x00"  # Stands for a revision's id until the part is put together. XML cannot contain it.


class Splice(NamedTuple):
    start: int
    end: int
    xml: bytes


class Spliced:
    """A part with its splices made and its revisions numbered."""

    def __init__(self, xml: bytes, splices: list[Splice], ids: Iterator[int]) -> None:
        view, at = memoryview(xml), 0
        output = io.BytesIO()  # Unlike a bytearray, it becomes bytes without a copy.
        self._starts, self._shifts = [splice.start for splice in splices], [0]
        for start, end, new in splices:
            output.write(view[at:start])
            *numbered, rest = new.split(ID)
            for fragment in numbered:
                output.write(b"%b%d" % (fragment, next(ids)))
            output.write(rest)
            self._shifts.append(output.tell() - end)
            at = end
        output.write(view[at:])
        self.xml = output.getvalue()

    def became(self, first: Source, last: Source) -> bytes:
        """What now stands in the place of these paragraphs and those between them."""
        start, end = (at + self._shifts[bisect_left(self._starts, at)] for at in (first.open, last.end))
        return self.xml[start:end]

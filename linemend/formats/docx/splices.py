"""Replacements of stretches of a part's XML, and the part with them made."""

import io
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

ID = b"\x00"  # Stands for a revision's id until the part is put together. XML cannot contain it.


class Splice(NamedTuple):
    start: int
    end: int
    xml: bytes


def spliced(xml: bytes, splices: list[Splice], ids: Iterator[int]) -> bytes:
    """The part with its splices made and its revisions numbered."""
    view, at = memoryview(xml), 0
    output = io.BytesIO()  # Unlike a bytearray, it becomes bytes without a copy.
    template = cache(lambda new: (new.replace(b"%", b"%%").replace(ID, b"%d"), new.count(ID)))
    for start, end, new in splices:
        output.write(view[at:start])
        numbered, count = template(new)
        output.write(numbered % tuple(islice(ids, count)))
        at = end
    output.write(view[at:])
    return output.getvalue()

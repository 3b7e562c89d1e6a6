"""What goes between two joined lines."""

from typing import NamedTuple


class Seam(NamedTuple):
    space: str  # What is put between them: nothing, a space, or a hyphen in place of a soft one.
    dropped: int = 0  # Characters that go from the end of the first line: a hyphen, and perhaps a space before it.
    unsettled: bool = False  # Nothing shows whether the hyphen belongs to the word, so a person should look.


CLOSED, SPACED, MENDED = Seam(""), Seam(" "), Seam("", 1)

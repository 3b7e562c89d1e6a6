"""A sender's file name is only ever shown. It never becomes a path, and it stays text in a header."""

import re
import unicodedata
from pathlib import PurePosixPath

_LONGEST = 200
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Cf has the overrides that make "exe.txt" read backwards.


def tidy(name: str) -> str:
    """A long name loses its middle, because its suffix tells whether the file is text."""
    name = re.split(r"[/\\]", name)[-1]
    name = "".join(character for character in name if unicodedata.category(character) not in _UNPRINTABLE)
    return name if len(name) <= _LONGEST else f"{name[: _LONGEST - 21]}…{name[-20:]}"


def of_result(name: str, suffix: str) -> str:
    return f"{PurePosixPath(name).stem or 'document'}.fixed{suffix}"

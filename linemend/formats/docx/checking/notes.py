"""Checks that every reference still leads to the words of its own note, after some have moved."""

import re
from collections import Counter

from linemend.errors import VerificationError
from linemend.formats.docx.markup import attributes, elements, unescape
from linemend.text.marks import BLANKS, HYPHENS

_REMOVED = re.compile(rb"<w:(del|moveFrom) [^>]*(?<!/)>.*?</w:\1>", re.DOTALL)
_TEXT = re.compile(rb"<w:t(?: [^>]*)?>([^<]*)")
_FILLER = re.compile(f"[\\s{BLANKS}{re.escape(HYPHENS)}]")


def _referred_to(main: bytes, notes: bytes, kind: bytes) -> list[str | None]:
    """For each reference in turn, the words of its note."""
    words = {
        attributes(note).get("id"): _FILLER.sub("", unescape(b"".join(_TEXT.findall(_REMOVED.sub(b"", note)))))
        for note in elements(notes, b"w:" + kind)
    }
    return [words.get(attributes(each).get("id")) for each in elements(main, b"w:%bReference" % kind)]


def check_notes(kind: bytes, original: bytes, spliced: tuple[bytes, bytes], ordered: tuple[bytes, bytes]) -> None:
    """Given the original main part, and that part and the notes both before and after the notes were put in order."""
    main, notes = spliced
    before, after = (Counter(_referred_to(_REMOVED.sub(b"", xml), notes, kind)) for xml in (original, main))
    if before != after or _referred_to(*spliced, kind) != _referred_to(*ordered, kind):
        raise VerificationError.broke("each reference must keep its note")

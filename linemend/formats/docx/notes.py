"""Footnotes and endnotes whose references move.

Word calls a file corrupt if two references share a note, so a tracked move needs a second note, as when Word itself
tracks one. Resolving the move removes one of the references, and a note goes with its reference.
"""

import re
from collections.abc import Callable
from functools import cache

from linemend.formats.docx.copying import can_be_copied, with_new_picture_ids
from linemend.formats.docx.paragraph_properties import rewritten
from linemend.formats.docx.revisions import Revisions
from linemend.formats.docx.sources import Stories
from linemend.formats.docx.splices import Splice, spliced
from linemend.text.marks import NOTE_MARK

_REFERENCE = re.compile(rb'(<w:(footnote|endnote)Reference [^>]*?w:id=")(-?\d+)')
_NOTE = re.compile(rb'<w:(footnote|endnote) [^>]*?w:id="(-?\d+)"[^>]*(?<!/)>(.*?)</w:\1>', re.DOTALL)
_RUN = re.compile(rb"<w:r(?: [^>]*)?(?<!/)>.*?</w:r>", re.DOTALL)
_PARAGRAPH_START = re.compile(rb"<w:p(?: [^>]*)?>\s*(<w:pPr/>|<w:pPr[ >].*?</w:pPr>)?", re.DOTALL)
_BOOKMARK = re.compile(rb"<w:bookmark(?:Start|End) [^>]*/>")


def _notes_in(xml: bytes) -> dict[bytes, re.Match[bytes]]:
    return {note[2]: note for note in _NOTE.finditer(xml)}


def pin_references(stories: Stories) -> None:
    """A reference cannot move unless its note can be copied."""
    notes = cache(lambda kind: _notes_in(stories.parts.get(stories.notes.get(kind, ""), b"")))

    def can_copy(kind: bytes, number: bytes) -> bool:
        note = notes(kind).get(number)
        return note is not None and can_be_copied(note.string, *note.span(3))

    for paragraph, source in zip(stories.paragraphs, stories.sources, strict=True):
        if NOTE_MARK in paragraph.text and paragraph.movable:
            references = _REFERENCE.finditer(stories.parts[source.part], source.content, source.close)
            paragraph.movable = all(can_copy(found[2], found[3]) for found in references)


class NoteCopies:
    """`accepted` gives a part of notes with its edits made, which is what a copy must hold."""

    def __init__(self, stories: Stories, revisions: Revisions, accepted: Callable[[str], bytes]) -> None:
        self._stories, self._revisions = stories, revisions
        self._originals = cache(lambda part: _notes_in(stories.parts[part]))
        self._accepted = cache(lambda part: _notes_in(accepted(part)))
        self._largest = cache(lambda part: max(map(int, self._originals(part))))
        self.splices: list[tuple[str, Splice]] = []  # Each with the name of its part.

    def renumbered(self, runs: bytes) -> bytes:
        """The runs, with each reference pointing to a new copy of its note."""
        return _REFERENCE.sub(self._copy, runs)

    def _copy(self, reference: re.Match[bytes]) -> bytes:
        start, kind, number = reference.groups()
        part = self._stories.notes[kind]
        new = self._largest(part) + len(self.splices) + 1
        content = with_new_picture_ids(_BOOKMARK.sub(b"", self._accepted(part)[number][3]))
        content = _RUN.sub(lambda run: self._revisions.added(run[0]), content)
        content = _PARAGRAPH_START.sub(self._inserted_paragraph, content)
        at = self._originals(part)[number].start()
        self.splices.append((part, Splice(at, at, b'<w:%b w:id="%d">%b</w:%b>' % (kind, new, content, kind))))
        return b"%b%d" % (start, new)

    def _inserted_paragraph(self, start: re.Match[bytes]) -> bytes:
        return b"<w:p>" + rewritten(start[1] or b"", None, b"ins", self._revisions.stamp)


def in_order_of_reference(main: bytes, notes: bytes, kind: bytes) -> tuple[bytes, bytes]:
    """The main part and the `footnote` or `endnote` part, with the notes ordered and numbered as Word saves them.

    LibreOffice pairs references with notes by their order, and not by their ids.
    """
    found = _notes_in(notes)
    referred = (reference[3] for reference in _REFERENCE.finditer(main) if reference[2] == kind)
    order = list(dict.fromkeys(number for number in referred if number in found))
    new_ids = dict(zip(order, sorted(order, key=int), strict=True))
    places = sorted((found[number] for number in order), key=re.Match.start)
    splices = []
    for place, number in zip(places, order, strict=True):
        note = found[number]
        renumbered = notes[note.start() : note.start(2)] + new_ids[number] + notes[note.end(2) : note.end()]
        splices.append(Splice(place.start(), place.end(), renumbered))

    def renumber(reference: re.Match[bytes]) -> bytes:
        return reference[1] + new_ids.get(reference[3], reference[3]) if reference[2] == kind else reference[0]

    return _REFERENCE.sub(renumber, main), spliced(notes, splices, iter(()))

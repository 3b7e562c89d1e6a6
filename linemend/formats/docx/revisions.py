"""The markup of inserted, deleted and moved runs (ECMA-376 §17.13.5)."""

import re
from functools import cache

from linemend.formats.docx.markup import escape
from linemend.formats.docx.sources import Piece
from linemend.formats.docx.splices import ID

_NOT_FOR_A_SPACE = re.compile(rb"<w:rPrChange .*</w:rPrChange>|<w:(?:vertAlign|position|ins|del) [^>]*/>")


def stamp_of(author: str, date: str) -> bytes:
    """The attributes of a revision."""
    return b' w:id="%b" w:author="%b" w:date="%b"' % (ID, escape(author), date.encode())


def run_of(piece: Piece, text: str, tag: bytes = b"w:t") -> bytes:
    """A run with some of a piece's text, in the piece's format."""
    content = piece.element or b'<%b xml:space="preserve">%b</%b>' % (tag, escape(text), tag)
    return b"<w:r>%b%b</w:r>" % (piece.properties, content)


class Revisions:
    """With a `stamp`, every change is a revision; without, it is simply made."""

    def __init__(self, stamp: bytes | None) -> None:
        self.stamp = stamp
        self.inserted_text = cache(self._inserted_text)

    def added(self, runs: bytes, kind: bytes = b"ins") -> bytes:
        return b"<w:%b%b>%b</w:%b>" % (kind, self.stamp, runs, kind) if self.stamp else runs

    def removed(self, runs: bytes, kind: bytes = b"del") -> bytes:
        return self.added(runs, kind) if self.stamp else b""

    def _inserted_text(self, text: str, neighbour: bytes, kind: bytes = b"ins") -> bytes:
        """New text takes the format of a neighbouring run, but is never raised or lowered."""
        return self.added(run_of(Piece(0, 0, _NOT_FOR_A_SPACE.sub(b"", neighbour)), text), kind)

    def move_range(self, kind: bytes, number: int, move: int) -> tuple[bytes, bytes]:
        """The markers around one half of a move. The name pairs the halves, so that Word resolves them together."""
        if not self.stamp:
            return b"", b""
        stamp = self.stamp.replace(ID, b"%d" % number)
        return (
            b'<w:%bRangeStart%b w:name="move%d"/>' % (kind, stamp, move),
            b'<w:%bRangeEnd w:id="%d"/>' % (kind, number),
        )

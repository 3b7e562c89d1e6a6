"""Turns edits into splices of the XML: tracked changes, or the same changes already accepted."""

import io
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, EditsByParagraph, deletes_mark
from linemend.document.merges import Merge, merges
from linemend.formats.docx.markup import escape
from linemend.formats.docx.paragraph_properties import rewritten, with_layout
from linemend.formats.docx.sources import Piece, Source

ID = b"\x00"  # Stands for a revision's id until the part is put together. XML cannot contain it.
_NOT_FOR_A_SPACE = re.compile(rb"<w:rPrChange .*</w:rPrChange>|<w:(?:vertAlign|position|ins|del) [^>]*/>")


class Splice(NamedTuple):
    start: int
    end: int
    xml: bytes


def stamp_of(author: str, date: str) -> bytes:
    return b' w:id="%b" w:author="%b" w:date="%b"' % (ID, escape(author), date.encode())


class Writer:
    """With a `stamp`, every change is a revision; without, it is simply made."""

    def __init__(self, parts: dict[str, bytes], stamp: bytes | None, strict: bool) -> None:
        self._parts, self._stamp, self._strict = parts, stamp, strict
        self._splices: dict[str, list[Splice]] = defaultdict(list)
        self._rewritten, self._with_layout, self._inserted = (
            cache(rewritten),
            cache(with_layout),
            cache(self._insertion),
        )

    def splices(
        self, paragraphs: list[Paragraph], sources: list[Source], edits: EditsByParagraph
    ) -> dict[str, list[Splice]]:
        for merge in merges(paragraphs, edits):
            versions = zip(*((source, *source.twins) for source in sources[merge.first : merge.last + 1]), strict=True)
            for chain in versions:
                self._merge(chain, merge, paragraphs[merge.model])
        for number, own in edits.items():
            for source in (sources[number], *sources[number].twins):
                self._edit_text(paragraphs[number], source, own)
        # The sort is stable, so where both fall at one place, new settings stay ahead of new text.
        return {part: sorted(splices, key=itemgetter(0, 1)) for part, splices in self._splices.items()}

    def _merge(self, chain: tuple[Source, ...], merge: Merge, model: Paragraph) -> None:
        """Word keeps the settings of a chain's last paragraph and LibreOffice of its first, so both get the target.

        LibreOffice passes over leading paragraphs that lose all their text, which makes the first the `model`; that
        one gets the target too.
        """
        xml, splices = self._parts[chain[0].part], self._splices[chain[0].part]
        at = merge.model - merge.first
        target = self._with_layout(xml[chain[at].head : chain[at].content], model.layout, merge.layout, self._strict)
        if not self._stamp:
            first, last = chain[0], chain[-1]
            splices.append(
                Splice(first.head, first.content, self._rewritten(xml[last.head : last.content], target, False, None))
            )
            splices += (Splice(source.close, source.end, b"") for source in chain[:-1])
            splices += (Splice(source.open, source.content, b"") for source in chain[1:])
            return
        for place, source in enumerate(chain):
            old, is_last = xml[source.head : source.content], place == len(chain) - 1
            new = self._rewritten(old, target if is_last or place in (0, at) else None, not is_last, self._stamp)
            if ID in new:
                splices.append(Splice(source.head, source.content, new))

    def _edit_text(self, paragraph: Paragraph, source: Source, edits: list[Edit]) -> None:
        splices = self._splices[source.part]
        if edits[0].offset < len(paragraph.text):
            reopened = b""
            for piece, text, cuts in _cuts(paragraph, source.pieces, edits):
                new = self._split(piece, text, cuts)
                if reopened and splices[-1].end == piece.start:  # Two cuts in a row need no empty run between them.
                    splices[-1] = splices[-1]._replace(xml=splices[-1].xml.removesuffix(reopened))
                elif not piece.opens:
                    new = b"</w:r>" + new
                reopened = b"" if piece.closes else b"<w:r>" + piece.properties
                splices.append(Splice(piece.start, piece.end, new + reopened))
        if edits[-1].insert and deletes_mark(edits):
            written = (piece.properties for piece in reversed(source.pieces) if not piece.element)
            splices.append(Splice(source.close, source.close, self._inserted(edits[-1].insert, next(written, b""))))

    def _split(self, piece: Piece, text: str, cuts: list[tuple[int, int, str]]) -> bytes:
        runs, at = [], 0
        for start, end, insert in cuts:
            if start > at:
                runs.append(_run(piece.properties, text[at:start]))
            if self._stamp:
                content = piece.element or b'<w:delText xml:space="preserve">%b</w:delText>' % escape(text[start:end])
                runs.append(b"<w:del%b><w:r>%b%b</w:r></w:del>" % (self._stamp, piece.properties, content))
            if insert:
                runs.append(self._inserted(insert, piece.properties))
            at = end
        if at < len(text):
            runs.append(_run(piece.properties, text[at:]))
        return b"".join(runs)

    def _insertion(self, text: str, neighbour: bytes) -> bytes:
        run = _run(_NOT_FOR_A_SPACE.sub(b"", neighbour), text)
        return b"<w:ins%b>%b</w:ins>" % (self._stamp, run) if self._stamp else run


def _run(properties: bytes, text: str) -> bytes:
    return b'<w:r>%b<w:t xml:space="preserve">%b</w:t></w:r>' % (properties, escape(text))


def _cuts(
    paragraph: Paragraph, pieces: list[Piece], edits: list[Edit]
) -> Iterator[tuple[Piece, str, list[tuple[int, int, str]]]]:
    """Each piece that loses text, with the ranges that it loses and what is inserted after each."""
    pending = 0
    ends = accumulate([len(text) for text, _ in paragraph.spans])
    for piece, (text, _), end in zip(pieces, paragraph.spans, ends, strict=True):
        begins, cuts = end - len(text), []
        while text and pending < len(edits) and edits[pending].offset < end:
            _, offset, delete, insert, _ = edits[pending]
            stop = offset + len(delete)
            cuts.append((max(offset - begins, 0), min(stop, end) - begins, insert if stop <= end else ""))
            if stop > end:
                break
            pending += 1
        if cuts:
            yield piece, text, cuts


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

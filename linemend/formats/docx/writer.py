"""Turns edits into splices of the XML: tracked changes, or the same changes already accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from operator import itemgetter

from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit
from linemend.document.merges import Merge
from linemend.formats.docx.markup import RUN_START
from linemend.formats.docx.moves import Moves
from linemend.formats.docx.notes import NoteCopies
from linemend.formats.docx.paragraph_properties import rewritten, with_layout
from linemend.formats.docx.plan import Plan
from linemend.formats.docx.revisions import Revisions, run_of
from linemend.formats.docx.runs import pieces_of
from linemend.formats.docx.sources import Piece, Source, Stories
from linemend.formats.docx.splices import ID, Splice, spliced

# What may close right after a run. New text goes past these, so that it becomes no part of a link or a field.
_CLOSERS = re.compile(
    rb"(?:\s+|</w:(?:hyperlink|fldSimple|smartTag|sdtContent></w:sdt)>(?:</w:r>)?"
    rb"|<w:(?:bookmark|commentRange)End [^>]*/>"
    rb'|%b<w:fldChar w:fldCharType="end"/></w:r>)+' % RUN_START
)

Cut = tuple[int, int, Edit, bool]  # A range of a piece's text, the edit that deletes it, and whether that ends here.


class Writer:
    """Makes the splices for one set of edits. With a `stamp`, every change is a revision; without, it is simply made.

    `ids` gives ids that the document does not use.
    """

    def __init__(self, stories: Stories, plan: Plan, stamp: bytes | None, ids: Iterator[int]) -> None:
        self._stories, self._plan, self._revisions = stories, plan, Revisions(stamp)
        self._parts, self._paragraphs = stories.parts, stories.paragraphs
        self._splices: dict[str, list[Splice]] = defaultdict(list)
        self._notes = NoteCopies(stories, self._revisions, self._accepted)
        self._moves = Moves(stories, plan.lifted, self._revisions, self._notes, ids, self._splices[stories.main])
        self._rewritten, self._with_layout = cache(rewritten), cache(with_layout)

    def splices(self) -> dict[str, list[Splice]]:
        """For each changed part, its splices in order."""
        sources = self._stories.sources
        for merge in self._plan.merges:
            chain = sources[merge.first : merge.last + 1]
            self._merge(chain, merge)
            for twin in range(len(chain[0].twins)):
                self._merge([source.twins[twin] for source in chain], merge)
        for number, edits in self._plan.lifted.edits.items():
            for source in (sources[number], *sources[number].twins):
                self._edit_text(self._paragraphs[number], source, edits)
        self._moves.finish()
        for part, splice in self._notes.splices:
            self._splices[part].append(splice)
        # The sort is stable, so where both fall at one place, new settings stay ahead of new text.
        return {part: sorted(splices, key=itemgetter(0, 1)) for part, splices in self._splices.items() if splices}

    def _accepted(self, part: str) -> bytes:
        """A part of notes with its edits simply made."""
        sources = self._stories.sources
        edits = {number: own for number, own in self._plan.lifted.edits.items() if sources[number].part == part}
        splices = Writer(self._stories, Plan.of(self._paragraphs, edits), None, iter(())).splices()
        return spliced(self._parts[part], splices.get(part, []), iter(()))

    def _merge(self, chain: list[Source], merge: Merge) -> None:
        """Word keeps the settings of a chain's last paragraph and LibreOffice of its first, so both get the target.

        LibreOffice passes over leading paragraphs that lose all their text, which makes the first the `model`; that
        one gets the target too.
        """
        xml, splices, stamp = self._parts[chain[0].part], self._splices[chain[0].part], self._revisions.stamp
        at, layout = merge.model - merge.first, self._paragraphs[merge.model].layout
        target = self._with_layout(xml[chain[at].head : chain[at].content], layout, merge.layout, self._stories.strict)
        # These marks stay as they are: the last, and those that an earlier revision has deleted.
        stays = [paragraph.barrier == "joined" for paragraph in self._paragraphs[merge.first : merge.last]] + [True]
        if not stamp:
            self._fuse(chain, stays, target)
            return
        for place, source in enumerate(chain):
            old, settings = xml[source.head : source.content], target if stays[place] or place in (0, at) else None
            new = self._rewritten(old, settings, b"" if stays[place] else b"del", stamp)
            if ID in new:
                splices.append(Splice(source.head, source.content, new))

    def _fuse(self, chain: list[Source], stays: list[bool], target: bytes) -> None:
        """Makes one paragraph of each run up to a mark that stays."""
        xml, splices, first = self._parts[chain[0].part], self._splices[chain[0].part], None
        for source, mark_stays in zip(chain, stays, strict=True):
            if first:
                splices.append(Splice(source.open, source.content, b""))
            first = first or source
            if mark_stays:
                settings = self._rewritten(xml[source.head : source.content], target, b"", None)
                splices.append(Splice(first.head, first.content, settings))
                first = None
            else:
                splices.append(Splice(source.close, source.end, b""))

    def _edit_text(self, paragraph: Paragraph, source: Source, edits: list[Edit]) -> None:
        splices, length = self._splices[source.part], len(paragraph.text)
        if edits[0].offset < length:
            self._edit_pieces(paragraph, source, edits)
        for edit in edits:
            if (edit.insert or edit.move_from) and edit.offset + len(edit.delete) >= length:
                splices.append(Splice(source.close, source.close, self._insertion(edit, source.last_properties)))

    def _edit_pieces(self, paragraph: Paragraph, source: Source, edits: list[Edit]) -> None:
        """Makes all deletions, and the insertions that come before the end of the text."""
        xml, splices, reopened = self._parts[source.part], self._splices[source.part], b""
        pieces = pieces_of(xml, source)
        for edit in takewhile(lambda edit: not edit.offset and not edit.delete, edits):
            splices.append(Splice(source.content, source.content, self._insertion(edit, pieces[0].properties)))
        for piece, text, cuts in _cuts(paragraph, pieces, edits):
            start, end, edit, inserts = cuts[-1]
            # An insertion at the end of a run goes after it, and after all that closes with it.
            is_at_end = inserts and end == len(text) and piece.closes
            closers = _CLOSERS.match(xml, piece.end) if is_at_end else None
            goes_after = is_at_end and (closers or start == end)
            if goes_after:
                cuts[-1] = start, end, edit, False
            if not goes_after or cuts[0][0] < len(text):
                new = self._split(piece, text, cuts)
                if reopened and splices[-1].end == piece.start:  # Two cuts in a row need no empty run between them.
                    splices[-1] = splices[-1]._replace(xml=splices[-1].xml.removesuffix(reopened))
                elif not piece.opens:
                    new = b"</w:r>" + new
                reopened = b"" if piece.closes else b"<w:r>" + piece.properties
                splices.append(Splice(piece.start, piece.end, new + reopened))
            if goes_after:
                after, reopened = closers.end() if closers else piece.end, b""
                splices.append(Splice(after, after, self._insertion(edit, piece.properties)))

    def _split(self, piece: Piece, text: str, cuts: list[Cut]) -> bytes:
        runs, at = [], 0
        for start, end, edit, inserts in cuts:
            if start > at:
                runs.append(run_of(piece, text[at:start]))
            if line := self._plan.lifted.departures.get(edit):
                runs.append(self._moves.departure(line, piece.start, run_of(piece, text[start:end])))
            elif end > start:
                runs.append(self._revisions.removed(run_of(piece, text[start:end], b"w:delText")))
            if inserts:
                runs.append(self._insertion(edit, piece.properties))
            at = end
        if at < len(text):
            runs.append(run_of(piece, text[at:]))
        return b"".join(runs)

    def _insertion(self, edit: Edit, neighbour: bytes) -> bytes:
        if not edit.move_from:
            return self._revisions.inserted_text(edit.insert, neighbour)
        return self._moves.arrival(edit, neighbour)


def _cuts(paragraph: Paragraph, pieces: list[Piece], edits: list[Edit]) -> Iterator[tuple[Piece, str, list[Cut]]]:
    """Each piece that edits touch. An insertion belongs to the piece before it, unless it is at an end of the text."""
    length, pending, end = len(paragraph.text), 0, 0
    inside = [edit for edit in edits if edit.offset < length and (edit.delete or edit.offset)]
    for piece, (text, _) in zip(pieces, paragraph.spans, strict=True):
        begins, end, cuts = end, end + len(text), []
        while text and pending < len(inside):
            edit = inside[pending]
            stop = min(edit.offset + len(edit.delete), length)
            if edit.offset >= end and stop > end:
                break
            inserts = stop <= end and stop < length and bool(edit.insert or edit.move_from)
            cuts.append((max(edit.offset - begins, 0), min(stop, end) - begins, edit, inserts))
            if stop > end:
                break
            pending += 1
        if cuts:
            yield piece, text, cuts

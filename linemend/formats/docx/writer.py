"""Turns edits into splices of the XML: tracked changes, or the same changes already accepted."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from linemend.document.applying import Slice, lift
from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, EditsByParagraph, Position
from linemend.document.merges import Merge, merges
from linemend.formats.docx.moves import Copier, field_runs, with_new_picture_ids
from linemend.formats.docx.notes import NoteCopies
from linemend.formats.docx.paragraph_properties import rewritten, with_layout
from linemend.formats.docx.revisions import Revisions, run_of
from linemend.formats.docx.sources import Piece, Source, Stories
from linemend.formats.docx.splices import ID, Splice, Spliced

# What may close right after a run. New text goes past these, so that it becomes no part of a link or a field.
_CLOSERS = re.compile(
    rb"(?:</w:(?:hyperlink|fldSimple|smartTag|sdtContent></w:sdt)>(?:</w:r>)?|<w:(?:bookmark|commentRange)End [^>]*/>"
    rb'|<w:r(?: [^>]*+)?>(?:<w:rPr>(?:<(?!/w:rPr>)[^>]*+>)*</w:rPr>)?<w:fldChar w:fldCharType="end"/></w:r>)*'
)

Cut = tuple[int, int, Edit, bool]  # A range of a piece's text, the edit that deletes it, and whether that ends here.


class Writer:
    """Makes the splices for one set of edits. With a `stamp`, every change is a revision; without, it is simply made.

    `ids` gives ids that the document does not use.
    """

    def __init__(self, stories: Stories, edits: EditsByParagraph, stamp: bytes | None, ids: Iterator[int]) -> None:
        self._stories, self._edits, self._revisions = stories, edits, Revisions(stamp)
        self._parts, self._paragraphs, self._sources = stories.parts, stories.paragraphs, stories.sources
        self._notes = NoteCopies(stories, self._revisions, self._accepted)
        self._lifted = lift(stories.paragraphs, edits)
        self._range_ids = {line: (next(ids), next(ids)) for line, slices in self._lifted.lines.items() if slices}
        self._departure_ends = {(edit.paragraph, edit.offset + len(edit.delete)) for edit in self._lifted.departures}
        self._splices: dict[str, list[Splice]] = defaultdict(list)
        self._departed: dict[Position, list[tuple[int, int]]] = defaultdict(list)  # The start and index of splices.
        self._rewritten, self._with_layout, self._copier = cache(rewritten), cache(with_layout), cache(self._new_copier)

    def splices(self) -> dict[str, list[Splice]]:
        """For each changed part, its splices in order."""
        sources = self._sources
        for merge in merges(self._paragraphs, self._edits):
            versions = zip(*((source, *source.twins) for source in sources[merge.first : merge.last + 1]), strict=True)
            for chain in versions:
                self._merge(chain, merge)
        for number, own in self._lifted.edits.items():
            for source in (sources[number], *sources[number].twins):
                self._edit_text(self._paragraphs[number], source, own)
        self._finish_departures()
        for part, splice in self._notes.splices():
            self._splices[part].append(splice)
        # The sort is stable, so where both fall at one place, new settings stay ahead of new text.
        return {part: sorted(splices, key=itemgetter(0, 1)) for part, splices in self._splices.items()}

    def _merge(self, chain: tuple[Source, ...], merge: Merge) -> None:
        """Word keeps the settings of a chain's last paragraph and LibreOffice of its first, so both get the target.

        LibreOffice passes over leading paragraphs that lose all their text, which makes the first the `model`; that
        one gets the target too.
        """
        xml, splices, stamp = self._parts[chain[0].part], self._splices[chain[0].part], self._revisions.stamp
        at, layout = merge.model - merge.first, self._paragraphs[merge.model].layout
        target = self._with_layout(xml[chain[at].head : chain[at].content], layout, merge.layout, self._stories.strict)
        if not stamp:
            first, last = chain[0], chain[-1]
            splices.append(
                Splice(first.head, first.content, self._rewritten(xml[last.head : last.content], target, b"", None))
            )
            splices += (Splice(source.close, source.end, b"") for source in chain[:-1])
            splices += (Splice(source.open, source.content, b"") for source in chain[1:])
            return
        for place, source in enumerate(chain):
            old, is_last = xml[source.head : source.content], place == len(chain) - 1
            settings = target if is_last or place in (0, at) else None
            new = self._rewritten(old, settings, b"" if is_last else b"del", stamp)
            if ID in new:
                splices.append(Splice(source.head, source.content, new))

    def _edit_text(self, paragraph: Paragraph, source: Source, edits: list[Edit]) -> None:
        splices, length = self._splices[source.part], len(paragraph.text)
        if edits[0].offset < length:
            self._edit_pieces(paragraph, source, edits)
        for edit in edits:
            if edit.insert or edit.move_from:
                end = edit.offset + len(edit.delete)
                if end >= length:
                    written = (piece.properties for piece in reversed(source.pieces) if not piece.element)
                    splices.append(Splice(source.close, source.close, self._insertion(edit, next(written, b""))))
                elif end == 0:
                    first = source.pieces[0].properties
                    splices.append(Splice(source.content, source.content, self._insertion(edit, first)))

    def _edit_pieces(self, paragraph: Paragraph, source: Source, edits: list[Edit]) -> None:
        """Makes all deletions, and the insertions that fall inside the paragraph's text."""
        xml, splices, reopened = self._parts[source.part], self._splices[source.part], b""
        for piece, text, cuts in _cuts(paragraph, source.pieces, edits):
            start, end, edit, inserts = cuts[-1]
            goes_after = inserts and end == len(text) and piece.closes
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
                closers = _CLOSERS.match(xml, piece.end)
                after, reopened = closers.end() if closers else piece.end, b""
                splices.append(Splice(after, after, self._insertion(edit, piece.properties)))

    def _split(self, piece: Piece, text: str, cuts: list[Cut]) -> bytes:
        runs, at = [], 0
        for start, end, edit, inserts in cuts:
            if start > at:
                runs.append(run_of(piece, text[at:start]))
            if line := self._lifted.departures.get(edit):
                runs.append(self._departure(line, piece.start, run_of(piece, text[start:end])))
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
        return b"".join(self._arrivals(edit, neighbour))

    def _arrivals(self, edit: Edit, neighbour: bytes) -> Iterator[bytes]:
        """The moved line, and those that move to it in turn. Each is a move of its own, and starts with its seam."""
        end = b""
        for each in self._lifted.put_in([Slice(edit.paragraph, edit.offset, edit.insert, edit)]):
            if each.edit and each.edit.move_from in self._range_ids:
                move, number = self._range_ids[each.edit.move_from]
                yield end
                start, end = self._revisions.move_range(b"moveTo", number, move)
                yield start
            if not each.edit:
                yield self._revisions.added(self._copy(each), b"moveTo")
            elif each.text:
                beside = neighbour if each.edit is edit else self._copier(each.paragraph).format_before(each.start)
                yield self._revisions.inserted_text(each.text, beside, b"moveTo" if end else b"ins")
        yield end

    def _copy(self, moved: Slice) -> bytes:
        copier, end = self._copier(moved.paragraph), moved.start + len(moved.text)
        runs = list(copier.runs(moved.start, end))
        if (moved.paragraph, end) in self._departure_ends:
            runs += copier.fields_before(math.inf)
        copy = b"".join(runs)
        return self._notes.renumbered(with_new_picture_ids(copy)) if self._revisions.stamp else copy

    def _accepted(self, part: str) -> bytes:
        edits = {number: own for number, own in self._edits.items() if self._sources[number].part == part}
        splices = Writer(self._stories, edits, None, iter(())).splices().get(part, [])
        return Spliced(self._parts[part], splices, iter(())).xml

    def _new_copier(self, number: int) -> Copier:
        source = self._sources[number]
        return Copier(self._parts[source.part], self._paragraphs[number], source, self._stories.address)

    def _departure(self, line: Position, start: int, runs: bytes) -> bytes:
        """The content of the next splice."""
        self._departed[line].append((start, len(self._splices[self._sources[line[0]].part])))
        return self._revisions.removed(runs, b"moveFrom")

    def _finish_departures(self) -> None:
        """Takes the fields away with their text, and marks where each moved line starts and ends."""
        for edit, line in self._lifted.departures.items():
            source = self._sources[edit.paragraph]
            for run in field_runs(self._parts[source.part], source):
                departure = self._departure(line, run.start(), run[0])
                self._splices[source.part].append(Splice(run.start(), run.end(), departure))
        for line, departed in self._departed.items() if self._revisions.stamp else ():
            splices, (move, _) = self._splices[self._sources[line[0]].part], self._range_ids[line]
            start, end = self._revisions.move_range(b"moveFrom", move, move)
            first, last = min(departed)[1], max(departed)[1]
            before, tag, after = splices[first].xml.partition(b"<w:moveFrom ")
            splices[first] = splices[first]._replace(xml=before + start + tag + after)
            before, tag, after = splices[last].xml.rpartition(b"</w:moveFrom>")
            splices[last] = splices[last]._replace(xml=before + tag + end + after)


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

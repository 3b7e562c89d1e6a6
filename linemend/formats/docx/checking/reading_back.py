"""Accepts the changes, reads the changed paragraphs again, and compares them with what was promised."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from linemend.document.applying import accepted_text, edited, slices_of
from linemend.document.blocks import Layout, Paragraph
from linemend.document.edits import stretches
from linemend.errors import VerificationError
from linemend.formats.docx.checking.content import accepted
from linemend.formats.docx.marks import Marks
from linemend.formats.docx.markup import escape
from linemend.formats.docx.plan import Plan
from linemend.formats.docx.reader import PartReader
from linemend.formats.docx.sources import Source, Stories
from linemend.formats.docx.splices import Splice

_AT_ONCE = 1000  # Stretches. All at once would be a second copy of the document in memory.
_TWIP = 0.05  # In points. Lengths are written in whole twips.


def check_accepting(stories: Stories, plan: Plan, splices: dict[str, list[Splice]], marks: Marks) -> None:
    result, merges = _Result(stories, splices, marks), {merge.first: merge for merge in plan.merges}
    versions = _versions(stories, plan)
    while batch := list(itertools.islice(versions, _AT_ONCE)):
        found = result.read([ends for _, _, ends in batch])
        for (first, last, ends), paragraphs in zip(batch, found, strict=True):
            if "".join(map(accepted_text, paragraphs)) != _promised(stories.paragraphs, plan, first, last):
                raise VerificationError.broke("accepting the changes must give the suggested text")
            if first in merges and not result.has_layout(paragraphs[-1], ends[1], merges[first].layout):
                raise VerificationError.broke("a joined paragraph must get the suggested indents and spacing")


def _versions(stories: Stories, plan: Plan) -> Iterator[tuple[int, int, tuple[Source, Source]]]:
    """Each changed stretch with the sources of its ends, once for each copy of its text box."""
    for first, last in stretches(stories.paragraphs, plan.lifted.edits):
        start, end = stories.sources[first], stories.sources[last]
        for ends in ((start, end), *zip(start.twins, end.twins, strict=True)):
            yield first, last, ends


def _promised(paragraphs: list[Paragraph], plan: Plan, first: int, last: int) -> str:
    numbers, edits = range(first, last + 1), plan.lifted.edits
    if plan.lifted.lines and any(edit.move_from for number in numbers for edit in edits.get(number, ())):
        slices = [each for number in numbers for each in slices_of(paragraphs, number, edits)]
        return "".join([each.text for each in plan.lifted.put_in(slices)])
    return "".join([edited(paragraphs, number, edits) for number in numbers])


class _Result:
    def __init__(self, stories: Stories, splices: dict[str, list[Splice]], marks: Marks) -> None:
        self._parts, self._splices, self._marks = stories.parts, splices, marks
        self._starts = {part: [splice.start for splice in own] for part, own in splices.items()}
        self._accepted = cache(accepted)

    def read(self, ends: list[tuple[Source, Source]]) -> list[list[Paragraph]]:
        """The paragraphs of each stretch, which is read as a note of its own. Text boxes have their own turn."""
        texts = [_in_table(self._became(first, last), first.table_style) for first, last in ends]
        limits = itertools.accumulate([len(text) + len(b"<w:footnote/>") for text in texts])
        found: list[list[Paragraph]] = [[] for _ in ends]
        at, limit = 0, next(limits)
        for paragraph, source in PartReader("", b"<w:footnote/>".join([*texts, b""]), self._marks).read("footnote"):
            if paragraph.story == "footnote":
                while source.open >= limit:
                    at, limit = at + 1, next(limits)
                found[at].append(paragraph)
        return found

    def _became(self, first: Source, last: Source) -> bytes:
        xml, starts, at = self._parts[first.part], self._starts.get(first.part, []), first.open
        kept: list[bytes] = []
        for start, end, new in self._splices.get(first.part, [])[
            bisect_left(starts, at) : bisect_left(starts, last.end)
        ]:
            kept += (xml[at:start], self._accepted(new))
            at = end
        return b"".join([*kept, xml[at : last.end]])

    def has_layout(self, found: Paragraph, source: Source, promised: Layout) -> bool:
        """Word keeps the last paragraph's settings, which stay as they are if an earlier revision changed them."""
        if found.layout == promised:
            return True
        if self._parts[source.part].find(b"<w:pPrChange ", source.head, source.content) >= 0:
            return True
        return all(
            math.isclose(one, float(other), abs_tol=_TWIP) if isinstance(one, float) else one == other
            for one, other in zip(found.layout, promised, strict=True)
        )


def _in_table(xml: bytes, style: str) -> bytes:
    """A table's style has a say in the formatting of its paragraphs."""
    if not style:
        return xml
    return b'<w:tbl><w:tblPr><w:tblStyle w:val="%b"/></w:tblPr>%b</w:tbl>' % (escape(style), xml)

"""Accepts the changes, reads the changed paragraphs again, and compares them with what was promised."""

import itertools
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple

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

_AT_ONCE = 500  # Stretches. All at once would be a second copy of the document in memory.
_SEPARATOR = b"<w:footnote/>"
_TWIP = 0.05  # In points. Lengths are written in whole twips.


class _Claim(NamedTuple):
    """What a changed stretch has become, with the changes accepted, and how that should read."""

    xml: bytes
    text: str
    layout: Layout | None  # Of its last paragraph, whose settings Word keeps.


def check_accepting(stories: Stories, plan: Plan, splices: dict[str, list[Splice]], marks: Marks) -> None:
    claims = _Claims(stories, plan, splices).all()
    while batch := set(itertools.islice(claims, _AT_ONCE)):
        for claim, paragraphs in zip(batch, _read([claim.xml for claim in batch], marks), strict=True):
            if "".join(map(accepted_text, paragraphs)) != claim.text:
                raise VerificationError.broke("accepting the changes must give the suggested text")
            if claim.layout and not _is_alike(paragraphs[-1].layout, claim.layout):
                raise VerificationError.broke("a joined paragraph must get the suggested indents and spacing")


class _Claims:
    def __init__(self, stories: Stories, plan: Plan, splices: dict[str, list[Splice]]) -> None:
        self._stories, self._lifted, self._splices = stories, plan.lifted, splices
        self._layouts = {merge.first: merge.layout for merge in plan.merges}
        self._starts = {part: [splice.start for splice in own] for part, own in splices.items()}
        self._accepted = cache(accepted)

    def all(self) -> Iterator[_Claim]:
        """One for each changed stretch, in each copy of its text box."""
        for first, last in stretches(self._stories.paragraphs, self._lifted.edits):
            chain = self._stories.sources[first : last + 1]
            yield self._claim(first, chain)
            for twin in range(len(chain[0].twins)):
                yield self._claim(first, [source.twins[twin] for source in chain])

    def _claim(self, first: int, chain: list[Source]) -> _Claim:
        """Plain text that no edit touches is left out, on both sides. That makes most claims short, and many alike."""
        paragraphs, edits = self._stories.paragraphs, self._lifted.edits
        texts, left_out = [], []
        for number, source in enumerate(chain, first):
            own, length = edits.get(number, ()), len(paragraphs[number].text)
            if self._lifted.lines and any(edit.move_from for edit in own):
                slices = self._lifted.put_in(list(slices_of(paragraphs, number, edits)))
                text = "".join([each.text for each in slices])
            else:
                text = edited(paragraphs, number, edits)
            if length and source.pieces is None and (not own or own[0].offset == length):
                left_out.append((source.content, source.close, b""))
                text = text[length:]
            texts.append(text)
        last = chain[-1]
        # Settings that an earlier revision has changed stay as they are.
        is_revised = self._stories.parts[last.part].find(b"<w:pPrChange ", last.head, last.content) >= 0
        xml = _in_table(self._became(chain[0], last, left_out), last.table_style)
        return _Claim(xml, "".join(texts), None if is_revised else self._layouts.get(first))

    def _became(self, first: Source, last: Source, left_out: list[tuple[int, int, bytes]]) -> bytes:
        xml, starts, at = self._stories.parts[first.part], self._starts.get(first.part, []), first.open
        own = self._splices.get(first.part, [])[bisect_left(starts, at) : bisect_left(starts, last.end)]
        kept: list[bytes] = []
        for start, end, new in sorted([*own, *left_out], key=itemgetter(0, 1)):
            if start < at:
                raise VerificationError.broke("text without an edit must stay as it is")
            kept += (xml[at:start], self._accepted(new))
            at = end
        return b"".join([*kept, xml[at : last.end]])


def _read(texts: list[bytes], marks: Marks) -> list[list[Paragraph]]:
    """The paragraphs of each stretch, which is read as a note of its own. Text boxes have their own turn."""
    ends = list(itertools.accumulate([len(xml) + len(_SEPARATOR) for xml in texts]))
    found: list[list[Paragraph]] = [[] for _ in texts]
    for paragraph, source in PartReader("", _SEPARATOR.join([*texts, b""]), marks).read("footnote"):
        if paragraph.story == "footnote":
            found[bisect_right(ends, source.open)].append(paragraph)
    return found


def _is_alike(found: Layout, promised: Layout) -> bool:
    return found == promised or all(
        math.isclose(one, other, abs_tol=_TWIP)
        if isinstance(one, float) and isinstance(other, int | float)
        else one == other
        for one, other in zip(found, promised, strict=True)
    )


def _in_table(xml: bytes, style: str) -> bytes:
    """A table's style has a say in the formatting of its paragraphs."""
    if not style:
        return xml
    return b'<w:tbl><w:tblPr><w:tblStyle w:val="%b"/></w:tblPr>%b</w:tbl>' % (escape(style), xml)

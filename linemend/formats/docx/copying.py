"""Which paragraphs' text can move, and the copy of it that a move puts at its destination."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from linemend.document.edits import Edit
from linemend.formats.docx.markup import RUN_START, attributes, escape, unescape
from linemend.formats.docx.revisions import run_of
from linemend.formats.docx.sources import Piece, Source, Stories
from linemend.formats.docx.splices import ID

# A move leaves the text in the file twice until it is resolved. These cannot be there twice, or cannot be tracked.
# An empty bookmark stays behind, and so do those that Word makes for its own use.
_PINNED = re.compile(
    rb"<(?:w:(?:comment|fldSimple|sdt|ruby|pict|object|txbxContent|contentPart|subDoc|perm|customXml|dir|bdo|ffData|tbl"
    rb"|ins |del |move|[rp]PrChange|br [^>]*(?:column|clear=\"(?!none))"
    rb'|bookmarkStart (?![^>]*w:name="(?:_GoBack|_Hlk|OLE_LINK))[^>]*>(?!<w:bookmark))'
    rb"|m:oMath|mc:AlternateContent|wp:anchor)"
)
_FIELD_PART = re.compile(rb"<w:(?:fldChar|instrText)[ >]")
_FIELD_RUN = re.compile(RUN_START + rb"(?:<w:fldChar [^>]*/>|<w:instrText[^>]*+>[^<]*+</w:instrText>)+</w:r>")
_BREAK = re.compile(rb"<w:(?:br|cr)[ />]")
LINK = re.compile(rb"(<w:hyperlink(?: [^>]*)?(?<!/)>).*?</w:hyperlink>", re.DOTALL)
_RELATIONSHIP = re.compile(rb' (?!w:)\w+:id="([^"]*)"')
_PICTURE_ID = re.compile(rb'(<wp:docPr (?:[^>]* )?id=")\d+')
_LINK_SWITCHES = {"anchor": "l", "tooltip": "o", "tgtFrame": "t"}
_LINK_START = (
    b'<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText xml:space="preserve"> %b </w:instrText></w:r>'
    b'<w:r><w:fldChar w:fldCharType="separate"/></w:r>'
)
_LINK_END = b'<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def can_be_copied(xml: bytes, start: int, end: int) -> bool:
    """Whether all in this stretch of whole paragraphs, or of one paragraph's content, can travel with its text."""
    if _PINNED.search(xml, start, end):
        return False
    if any(_BREAK.search(link[0]) for link in LINK.finditer(xml, start, end)):
        return False
    if not _FIELD_PART.search(xml, start, end):
        return True
    # A field travels whole, which is sure only if no break parts it and its own runs hold nothing else.
    content = xml[start:end]
    is_closed = content.count(b'fldCharType="begin"') == content.count(b'fldCharType="end"')
    return is_closed and not _BREAK.search(content) and not _FIELD_PART.search(_FIELD_RUN.sub(b"", content))


def field_runs(xml: bytes, source: Source) -> list[re.Match[bytes]]:
    """The runs of a movable paragraph that start, define or end a field."""
    return list(_FIELD_RUN.finditer(xml, source.content, source.close))


def link_address(tag: bytes, stories: Stories) -> str:
    """Where a `w:hyperlink` in the main part leads, unless that is a place in the same document."""
    relationship = _RELATIONSHIP.search(tag)
    return stories.address(unescape(relationship[1])) if relationship else ""


def with_new_picture_ids(xml: bytes) -> bytes:
    return _PICTURE_ID.sub(lambda found: found[1] + ID, xml)


class Copier:
    """Copies stretches of one paragraph's text as runs, from left to right."""

    def __init__(self, stories: Stories, number: int, pieces: list[Piece]) -> None:
        paragraph, source = stories.paragraphs[number], stories.sources[number]
        xml = stories.parts[source.part]
        self._paragraph, self._pieces, self._stories = paragraph, pieces, stories
        self._starts = [0, *accumulate([len(text) for text, _ in paragraph.spans])]
        self._fields = field_runs(xml, source)[::-1]
        self._links = list(LINK.finditer(xml, source.content, source.close))
        self._link_starts = [link.start() for link in self._links]

    def runs(self, start: int, end: int) -> Iterator[bytes]:
        """A revision cannot hold a `w:hyperlink`, so a link becomes a field, as it does when Word tracks one."""
        open_link = None
        at = bisect_right(self._starts, start) - 1
        while self._starts[at] < end:
            piece, text = self._pieces[at], self._paragraph.text[max(start, self._starts[at]) : self._starts[at + 1]]
            link = self._link_around(piece.start)
            if open_link and link is not open_link:
                yield _LINK_END
            yield from self.fields_before(piece.start)
            if link and link is not open_link:
                yield _LINK_START % escape(self._instruction(link[1]))
            yield run_of(piece, text[: end - max(start, self._starts[at])])
            open_link, at = link, at + 1
        if open_link:
            yield _LINK_END

    def fields_before(self, position: float) -> Iterator[bytes]:
        while self._fields and self._fields[-1].start() < position:
            yield self._fields.pop()[0]

    def emptied_links(self, edits: list[Edit]) -> list[re.Match[bytes]]:
        """The links that lose all of their text to these edits."""
        if not self._links:
            return []
        deleted = {offset for edit in edits for offset in range(edit.offset, edit.offset + len(edit.delete))}
        pieces = zip(self._pieces, pairwise(self._starts), strict=True)
        kept = {self._link_around(piece.start) for piece, span in pieces if not deleted.issuperset(range(*span))}
        return [link for link in self._links if link not in kept]

    def format_before(self, offset: int) -> bytes:
        """The run properties of the text that ends at `offset`, or that starts the paragraph."""
        at = bisect_right(self._starts, max(offset - 1, 0)) - 1
        return self._pieces[at].properties if at < len(self._pieces) else b""

    def _link_around(self, position: int) -> re.Match[bytes] | None:
        at = bisect_right(self._link_starts, position) - 1
        return self._links[at] if at >= 0 and position < self._links[at].end() else None

    def _instruction(self, tag: bytes) -> str:
        about, words = attributes(tag), ["HYPERLINK"]
        if address := link_address(tag, self._stories):
            words.append(_quoted(address))
        words += (f"\\{switch} {_quoted(about[name])}" for name, switch in _LINK_SWITCHES.items() if name in about)
        return " ".join(words)


def _quoted(argument: str) -> str:
    return '"{}"'.format(argument.replace("\\", "\\\\").replace('"', '\\"'))

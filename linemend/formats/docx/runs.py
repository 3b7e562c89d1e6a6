"""Reads the inside of a paragraph: its runs, and the fields, revisions and content controls around them."""

import re

from linemend.document.blocks import Paragraph, RunFormat
from linemend.formats.docx.markup import ANY_TAG, attributes, child_spans, element_end, elements, leading, unescape
from linemend.formats.docx.moves import can_be_copied
from linemend.formats.docx.sources import Piece, Source
from linemend.formats.docx.styles import Context, Styles
from linemend.text.marks import FORMULA, LINE_BREAK, NOTE_MARK, OBJECT, PAGE_BREAK, SYMBOL

_IN_RUN_PROPERTIES = rb"(?:<(?!/?w:rPr[ >])[^>]*+>)*"
# The commonest shape is matched whole: a run with nothing but text.
_INLINE = re.compile(
    rb"<w:r(?: [^>]*+)?>(<w:rPr>%b</w:rPr>)?<w:t( [^>]*+)?>([^<]*+)</w:t></w:r>|%b" % (_IN_RUN_PROPERTIES, ANY_TAG)
)
# pdf2docx puts each link inside an empty run. The schema forbids that, but Word shows the link.
_LINK_IN_RUN = re.compile(rb"<w:r(?: [^>]*+)?>(?:<w:rPr/>|<w:rPr>%b</w:rPr>)?(?=<w:hyperlink[ >])" % _IN_RUN_PROPERTIES)
SEALED_CONTROL = re.compile(rb'<w:dataBinding |<w:showingPlcHdr/?>|<w:lock w:val="(?:sdtC|c)ontentLocked"')
_CHARACTERS = {
    b"w:tab": "\t",
    b"w:ptab": "\t",
    b"w:cr": LINE_BREAK,
    b"w:softHyphen": "\u00ad",
    b"w:noBreakHyphen": "\u2011",
    b"w:footnoteReference": NOTE_MARK,
    b"w:endnoteReference": NOTE_MARK,
    b"w:footnoteRef": NOTE_MARK,
    b"w:endnoteRef": NOTE_MARK,
    b"w:object": FORMULA,
    b"m:oMath": FORMULA,
    **dict.fromkeys([b"w:drawing", b"w:pict", b"mc:AlternateContent", b"m:oMathPara", b"w:contentPart"], OBJECT),
}
_BREAKS = {"page": PAGE_BREAK, "column": OBJECT}

Fields = list[bool]  # For each open field, whether its result has begun. A field may run on over several paragraphs.
Extents = list[tuple[int, int]]


class RunReader:
    def __init__(self, xml: bytes, styles: Styles) -> None:
        self._xml, self._styles = xml, styles
        self._shared: dict[bytes | None, bytes] = {None: b""}
        self._objects: Extents = []

    def read(
        self, paragraph: Paragraph, source: Source, context: Context, fields: Fields
    ) -> tuple[bool, bool, Extents]:
        """Fills in the spans and their pieces.

        Returns whether the paragraph holds anything that does not show, whether it is invalid, and where it has
        objects, which may hold text boxes.
        """
        xml, at, run_formats = self._xml, source.content, context.run_formats
        sealed_until, unseen, invalid, is_plain = 0, False, False, True
        self._objects = []
        locked: list[int] = []
        while tag := _INLINE.search(xml, at):
            properties, spacing, text, name = tag.groups()
            start, at = tag.span()
            count = len(source.pieces)
            if name is None:
                run_format = run_formats.get(properties) or self._styles.run_format(properties, context)
                if run_format and all(fields):
                    paragraph.spans.append((_text(text, spacing), run_format))
                    source.pieces.append(Piece(start, at, self._shared.setdefault(properties, properties)))
                else:
                    unseen, paragraph.movable = True, False
            elif name == b"/w:p":
                source.close = start
                break
            elif name in (b"w:ins", b"w:moveTo", b"w:sdt"):
                end = element_end(xml, name, start)
                if name != b"w:sdt" or SEALED_CONTROL.search(leading(xml, b"w:sdtPr", at, end)):
                    sealed_until = max(sealed_until, end)
            elif name == b"w:r":
                at = element_end(xml, name, start)
                if link := _LINK_IN_RUN.match(xml, start, at):
                    at = link.end()
                    continue
                unseen |= self._read_run(start, at, paragraph, source, context, fields)
                if xml.find(b"<w:rPrChange ", start, at) >= 0 or xml.find(b"<w:ruby>", start, at) >= 0:
                    sealed_until = max(sealed_until, at)
            elif name in (b"w:p", b"w:pPr"):
                at, invalid = element_end(xml, name, start), True
            elif name in _CHARACTERS or name in (b"w:del", b"w:moveFrom", b"w:sdtPr", b"w:sdtEndPr"):
                at, unseen = element_end(xml, name, start), True
                if name in _CHARACTERS:
                    sealed_until = max(sealed_until, at)
                    paragraph.spans.append((_CHARACTERS[name], self._styles.run_format(None, context) or RunFormat()))
                    source.pieces.append(Piece(start, at, b""))
                    self._objects.append((start, at))
            is_plain = is_plain and name is None
            if start < sealed_until or (properties and b"<w:rPrChange " in properties):
                locked += range(count, len(source.pieces))
        if locked:
            paragraph.locked = _offsets(paragraph, locked)
        if locked or invalid or not (is_plain or can_be_copied(xml, source.content, source.close)):
            paragraph.movable = False
        return unseen, invalid, self._objects

    def _read_run(
        self, start: int, end: int, paragraph: Paragraph, source: Source, context: Context, fields: Fields
    ) -> bool:
        """A run with more in it than one stretch of text. Returns whether some of it does not show."""
        xml = self._xml
        parts = list(child_spans(xml, start, end))
        properties = xml[slice(*parts.pop(0)[1:])] if parts and parts[0][0] == b"w:rPr" else b""
        run_format = self._styles.run_format(properties or None, context)
        unseen = run_format is None
        if unseen:
            paragraph.movable = False
        for at, (name, begins, ends) in enumerate(parts):
            if name == b"w:fldChar":
                _follow_field(attributes(xml[begins:ends]).get("fldCharType"), fields)
                unseen = True
            elif run_format and all(fields) and (text := self._shown(name, begins, ends)):
                opens, closes = at == 0, at == len(parts) - 1
                element = b"" if name in (b"w:t", b"w:ruby") else xml[begins:ends]
                paragraph.spans.append((text, run_format))
                source.pieces.append(
                    Piece(start if opens else begins, end if closes else ends, properties, opens, closes, element)
                )
        return unseen

    def _shown(self, name: bytes, start: int, end: int) -> str:
        if name in _CHARACTERS:
            self._objects.append((start, end))
            return _CHARACTERS[name]
        element = self._xml[start:end]
        if name == b"w:t":
            tag, _, rest = element.partition(b">")
            return _text(rest.partition(b"<")[0], tag)
        if name == b"w:br":
            about = attributes(element)
            return OBJECT if about.get("clear", "none") != "none" else _BREAKS.get(about.get("type", ""), LINE_BREAK)
        if name == b"w:sym":
            return SYMBOL
        if name == b"w:ruby":
            base = b"".join(elements(element, b"w:rubyBase"))
            return "".join(unescape(text.partition(b">")[2].partition(b"<")[0]) for text in elements(base, b"w:t"))
        return ""


def _text(escaped: bytes, tag: bytes | None) -> str:
    """Word ignores the spaces around a text unless told to keep them, and shows a raw line end as a space."""
    text = unescape(escaped if tag and b"preserve" in tag else escaped.strip(b" \t\r\n"))
    return text.replace("\n", " ").replace("\r", " ") if "\n" in text or "\r" in text else text


def _follow_field(step: str | None, fields: Fields) -> None:
    if step == "begin":
        fields.append(False)
    elif fields and step == "separate":
        fields[-1] = True
    elif fields and step == "end":
        fields.pop()


def _offsets(paragraph: Paragraph, spans: list[int]) -> tuple[range, ...]:
    ends = [0]
    for text, _ in paragraph.spans:
        ends.append(ends[-1] + len(text))
    return tuple(range(ends[span], ends[span + 1]) for span in spans)

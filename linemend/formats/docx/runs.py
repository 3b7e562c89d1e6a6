"""Reads the inside of a paragraph: its runs, and the fields, revisions and content controls around them."""

import re
from typing import NamedTuple

from linemend.document.blocks import Paragraph, RunFormat
from linemend.formats.docx.copying import can_be_copied
from linemend.formats.docx.markup import (
    ANY_TAG,
    RUN_START,
    attributes,
    child_spans,
    element_end,
    elements,
    leading,
    unescape,
)
from linemend.formats.docx.sources import Piece, Source
from linemend.formats.docx.styles import Context, Styles
from linemend.text.marks import FORMULA, LINE_BREAK, NOTE_MARK, OBJECT, PAGE_BREAK, SYMBOL

# The commonest shapes are matched whole: a run with nothing but text, a line break or a tab.
_INLINE = re.compile(rb"%b(?:<w:t( [^>]*+)?>([^<]*+)</w:t>|(<w:(?:br|tab)/>))</w:r>|%b" % (RUN_START, ANY_TAG))
_SIMPLE_ELEMENTS = {b"<w:br/>": LINE_BREAK, b"<w:tab/>": "\t"}
_PLAIN_START, _PLAIN_END = re.compile(RUN_START + rb"<w:t( [^>]*+)?"), b"</w:t></w:r>"
# pdf2docx puts each link inside an empty run. The schema forbids that, but Word shows the link.
_LINK_IN_RUN = re.compile(RUN_START + rb"(?=<w:hyperlink[ >])")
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


class Findings(NamedTuple):
    """What a paragraph holds beside its text."""

    has_unseen: bool  # Something that does not show.
    is_invalid: bool
    objects: Extents  # These may hold text boxes.


def pieces_of(xml: bytes, source: Source) -> list[Piece]:
    if source.pieces is not None:
        return source.pieces
    runs = _INLINE.finditer(xml, source.content, source.close)
    return [Piece(run.start(), run.end(), run[1] or b"") for run in runs]


class RunReader:
    """Both ways of reading fill in a paragraph's spans, and where its source closes."""

    def __init__(self, xml: bytes, styles: Styles) -> None:
        self._xml, self._styles = xml, styles
        self._shared: dict[bytes | None, bytes] = {None: b""}
        self._objects: Extents = []

    def read_plain(self, paragraph: Paragraph, source: Source, context: Context) -> bool:
        """Reads a paragraph that holds only runs of visible text, as most do. Returns whether it is one."""
        close = self._xml.find(b"</w:p>", source.content)
        runs = self._xml[source.content : close].split(_PLAIN_END)
        if runs.pop():
            return False
        known, spans, properties = context.plain_runs, [], b""
        for run in runs:
            start, _, escaped = run.rpartition(b">")
            if not (found := known.get(start) or self._learn(start, context)):
                return False
            run_format, properties, keeps_spaces = found
            spans.append((_text(escaped, keeps_spaces), run_format))
        paragraph.spans, source.close, source.last_properties = spans, close, properties
        return True

    def _learn(self, start: bytes, context: Context) -> tuple[RunFormat, bytes, bool] | None:
        found = _PLAIN_START.fullmatch(start)
        if not found or not (run_format := self._styles.run_format(found[1], context)):
            return None
        return context.plain_runs.setdefault(start, (run_format, found[1] or b"", _keeps_spaces(found[2])))

    def read(self, paragraph: Paragraph, source: Source, context: Context, fields: Fields) -> Findings:
        """Reads any paragraph, and notes the piece of XML that each span comes from."""
        xml, at, run_formats = self._xml, source.content, context.run_formats
        sealed_until, unseen, invalid = 0, False, False
        self._objects = []
        pieces: list[Piece] = []
        locked: list[int] = []
        while tag := _INLINE.search(xml, at):
            properties, spacing, text, element, name = tag.groups()
            start, at = tag.span()
            count = len(pieces)
            if name is None:
                run_format = run_formats.get(properties) or self._styles.run_format(properties, context)
                if run_format and all(fields):
                    shown = _SIMPLE_ELEMENTS[element] if element else _text(text, _keeps_spaces(spacing))
                    paragraph.spans.append((shown, run_format))
                    properties = self._shared.setdefault(properties, properties)
                    pieces.append(Piece(start, at, properties, True, True, element or b""))
                else:
                    unseen, paragraph.movable = True, False
            elif name == b"/w:p":
                source.close = start
                break
            elif name in (b"w:ins", b"w:moveTo", b"w:sdt"):
                end = element_end(xml, name, start)
                if name != b"w:sdt" or SEALED_CONTROL.search(leading(xml, b"w:sdtPr", at, end)):
                    sealed_until = max(sealed_until, end)
            elif name == b"w:r" and (link := _LINK_IN_RUN.match(xml, start)):
                at = link.end()
            elif name == b"w:r":
                at = element_end(xml, name, start)
                unseen |= self._read_run(start, at, paragraph, pieces, context, fields)
                if xml.find(b"<w:rPrChange ", start, at) >= 0 or xml.find(b"<w:ruby>", start, at) >= 0:
                    sealed_until = max(sealed_until, at)
            elif name in (b"w:p", b"w:pPr"):
                at, invalid = element_end(xml, name, start), True
            elif name in _CHARACTERS or name in (b"w:del", b"w:moveFrom", b"w:sdtPr", b"w:sdtEndPr"):
                at, unseen = element_end(xml, name, start), True
                if name in _CHARACTERS:
                    sealed_until = max(sealed_until, at)
                    paragraph.spans.append((_CHARACTERS[name], self._styles.run_format(None, context) or RunFormat()))
                    pieces.append(Piece(start, at, b""))
                    self._objects.append((start, at))
            if start < sealed_until:
                locked += range(count, len(pieces))
        source.pieces = pieces
        source.last_properties = next((piece.properties for piece in reversed(pieces) if not piece.element), b"")
        if locked:
            paragraph.locked = _offsets(paragraph, locked)
        if locked or invalid or not can_be_copied(xml, source.content, source.close):
            paragraph.movable = False
        return Findings(unseen, invalid, self._objects)

    def _read_run(
        self, start: int, end: int, paragraph: Paragraph, pieces: list[Piece], context: Context, fields: Fields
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
                pieces.append(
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
            return _text(rest.partition(b"<")[0], _keeps_spaces(tag))
        if name == b"w:br":
            about = attributes(element)
            return OBJECT if about.get("clear", "none") != "none" else _BREAKS.get(about.get("type", ""), LINE_BREAK)
        if name == b"w:sym":
            return SYMBOL
        if name == b"w:ruby":
            base = b"".join(elements(element, b"w:rubyBase"))
            return "".join(unescape(text.partition(b">")[2].partition(b"<")[0]) for text in elements(base, b"w:t"))
        return ""


def _keeps_spaces(tag: bytes | None) -> bool:
    return tag is not None and b"preserve" in tag


def _text(escaped: bytes, keeps_spaces: bool) -> str:
    """Word ignores the spaces around a text unless told to keep them, and shows a raw line end as a space."""
    if not keeps_spaces:
        escaped = escaped.strip(b" \t\r\n")
    text = escaped.decode()
    if "&" in text or "\n" in text:
        return unescape(escaped).replace("\n", " ").replace("\r", " ")
    return text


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

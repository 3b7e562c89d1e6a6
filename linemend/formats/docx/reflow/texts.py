"""The text of each paragraph in a tree of the main part, with all that it shows written out."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache

from linemend.document.blocks import Paragraph, Span
from linemend.formats.docx.copying import LINK, link_address
from linemend.formats.docx.markup import attributes, unescape
from linemend.formats.docx.reflow.attributes import Element, emus, found_in
from linemend.formats.docx.reflow.numbering import Numbering
from linemend.formats.docx.reflow.typesetting import Text
from linemend.formats.docx.runs import pieces_of
from linemend.formats.docx.sources import Source, Stories
from linemend.formats.docx.styles import attributes_of, points
from linemend.formats.pages.symbols import readable
from linemend.text.marks import FORMULA, NOTE_MARK, OBJECT, SYMBOL
from linemend.text.raised import as_lowered, as_raised

_PARAGRAPH = re.compile(rb"<w:p[ >]")
_FORMULA_TEXT = re.compile(rb"<m:t(?: [^>]*)?>([^<]*)")
_INLINE_SIZE = re.compile(rb'<w:drawing[^>]*>\s*<wp:inline[^>]*>\s*<wp:extent cx="(\d+)" cy="(\d+)"')
# An embedded object, a chart or SmartArt. The result shows the reader that one stood there.
_UNDRAWABLE = re.compile(
    rb'<w:object[ >/]|<w:drawing(?:(?!graphicData).)*graphicData uri="[^"]*(?:chart|diagram)', re.DOTALL
)
_PLACEHOLDER = "[object]"
_HEXADECIMAL = re.compile("[1-9A-Ca-cEeFf][0-9A-Fa-f]{2}[0-9A-Da-d]")
_MARKED: dict[str, Callable[[str], str]] = {"raised": as_raised, "lowered": as_lowered, "baseline": str}
_HYPHENS = str.maketrans({"\u2011": "-"})


class Texts:
    """Paragraphs must be asked for in document order, in which lists and notes are numbered."""

    def __init__(self, stories: Stories, trees: dict[str, Element], numbering: Numbering) -> None:
        self._stories, self._numbering = stories, numbering
        read = {(source.part, source.open): number for number, source in enumerate(stories.sources)}
        self._numbers: dict[Element, int | None] = {}
        for part, root in trees.items():
            starts = (found.start() for found in _PARAGRAPH.finditer(stories.parts[part]))
            paragraphs = root.iter(f"{{{root.nsmap.get('w')}}}p")
            self._numbers |= {each: read.get((part, start)) for each, start in zip(paragraphs, starts, strict=False)}
        self.referred_notes: list[tuple[str, str]] = []  # The kind and id of each, in order.
        self._note_mark = ""
        self.of = cache(self._read)

    def open_note(self, number: int) -> None:
        """The paragraphs that follow are those of a note."""
        self._note_mark = str(number)

    def has_text(self, element: Element) -> bool:
        number = self._numbers.get(element)
        return number is not None and bool(self._stories.paragraphs[number].text.strip(OBJECT + " "))

    def _read(self, element: Element) -> Text | None:
        """None for a paragraph that Word does not show."""
        if (number := self._numbers.get(element)) is None:
            return None
        paragraph, source = self._stories.paragraphs[number], self._stories.sources[number]
        sizes: list[tuple[float, float]] = []
        shown = self._spans(paragraph, source, sizes)
        spans = [
            (_MARKED[run_format.position](readable(text, run_format.font)), run_format)
            for text, run_format in shown
            if text
        ]
        if spans and paragraph.layout.numbered and (label := self._numbering.next_label(element)):
            spans.insert(0, (label + "\t", spans[0][1]))
        spacing = found_in(element, "pPr/spacing")
        line_spacing = points(spacing.get("line"), 240) if spacing.get("lineRule", "auto") == "auto" else 1.0
        stops = map(attributes_of, element.iterfind("{*}pPr/{*}tabs/{*}tab"))
        tab_stops = [(points(stop.get("pos")), stop.get("val", "")) for stop in stops if stop.get("val") != "clear"]
        return Text(spans, paragraph.layout, line_spacing if line_spacing > 0 else 1.0, tab_stops, sizes)

    def _spans(self, paragraph: Paragraph, source: Source, sizes: list[tuple[float, float]]) -> Iterator[Span]:
        """Adds the size of each object that stands in the text to `sizes`."""
        xml = self._stories.parts[source.part]
        links = list(LINK.finditer(xml, source.content, source.close))
        link_starts = [link.start() for link in links]
        for (text, run_format), piece in zip(paragraph.spans, pieces_of(xml, source), strict=True):
            link = links[bisect_right(link_starts, piece.start) - 1] if links else None
            if link and link.start() < piece.start < link.end() and source.part == self._stories.main:
                run_format = run_format._replace(link=link_address(link[1], self._stories))
            if _UNDRAWABLE.match(piece.element):
                if _INLINE_SIZE.match(piece.element):
                    sizes.append((0, 0))
                    yield OBJECT, run_format
                yield _PLACEHOLDER, run_format
            elif text == OBJECT and (inline := _INLINE_SIZE.match(piece.element)):
                sizes.append((emus(inline[1].decode()), emus(inline[2].decode())))
                yield OBJECT, run_format
            elif text in (OBJECT, FORMULA) and xml.startswith(b"<m:", piece.start):
                yield unescape(b"".join(_FORMULA_TEXT.findall(xml, piece.start, piece.end))), run_format
            elif text == NOTE_MARK:
                yield self._mark(piece.element), run_format._replace(position="raised")
            elif text == SYMBOL and _HEXADECIMAL.fullmatch((symbol := attributes(piece.element)).get("char", "")):
                yield chr(int(symbol["char"], 16)), run_format._replace(font=symbol.get("font", ""))
            else:
                yield text.replace(OBJECT, "").replace(FORMULA, "").translate(_HYPHENS), run_format

    def _mark(self, element: bytes) -> str:
        if b"Reference" not in element:
            return self._note_mark
        kind = "footnote" if element.startswith(b"<w:footnote") else "endnote"
        self.referred_notes.append((kind, attributes(element).get("id", "")))
        return str(len(self.referred_notes))

"""Finds the paragraphs of one XML part, through its tables, notes and text boxes, and which marks must stay."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from linemend.document.blocks import Barrier, Layout, Paragraph, Role, Story, text_of
from linemend.formats.docx.markup import ANY_TAG, attributes, child_spans, children, element_end, leading, value
from linemend.formats.docx.runs import SEALED_CONTROL, Fields, RunReader
from linemend.formats.docx.sources import Source
from linemend.formats.docx.styles import Context, Styles, points
from linemend.text.marks import OBJECT

_IN_SETTINGS = rb"(?:<(?!/?w:pPr[ >])[^>]*+>)*"
_SETTINGS = rb"(<w:pPr>%b(?:<w:pPr>%b</w:pPr></w:pPrChange>)?</w:pPr>)?" % (_IN_SETTINGS, _IN_SETTINGS)
# The commonest shape is matched whole: a paragraph's start with its settings.
_BLOCK = re.compile(rb"<w:p(?: [^>]*+)?>()%b|%b" % (_SETTINGS, ANY_TAG))
_REVISION_ID = re.compile(rb' w:id="\d+"')
_BOX = re.compile(rb"<(w:txbxContent|mc:AlternateContent)[ >]")
_MARK_DELETED = re.compile(rb"<w:(?:del|moveFrom) ")
_MARK_REVISED = re.compile(rb"<w:(?:ins|moveTo|rPrChange|numberingChange) ")
_MARK_HIDDEN = re.compile(rb"<w:(?:vanish|specVanish)(?:/| w:val=\"(?:1|true|on))?[>\"]|w:dropCap=\"(?:drop|margin)")

# Markers that may stand between two paragraphs and are just as valid inside the joined one.
_MARKERS = set(
    b"w:bookmarkStart w:bookmarkEnd w:commentRangeStart w:commentRangeEnd w:proofErr w:permStart w:permEnd".split()
)
_CELL_MARGINS = 10.8


Found = list[tuple[Paragraph, Source]]


class _Format(NamedTuple):
    layout: Layout
    context: Context
    role: Role
    barrier: Barrier | None
    revised: bool  # Nothing can be joined onto it either: it has no room for a second change of settings.
    frame: bytes | None
    section: bytes | None


@dataclass(slots=True)
class _Place:
    """What holds for the paragraphs of one body, cell, note, content control or text box."""

    story: Story
    found: Found
    available_width: float = 0.0
    in_cell: bool = False
    table_style: str = ""
    fixed_height: bool = False
    in_control: bool = False
    sealed: bool = False
    fields: Fields = field(default_factory=list)


class PartReader:
    def __init__(self, part: str, xml: bytes, styles: Styles) -> None:
        self._part, self._xml, self._styles = part, xml, styles
        self._runs = RunReader(xml, styles)
        self._formats: dict[tuple[bytes | None, str], _Format] = {}
        self._boxes: Found = []
        self._unmeasured: list[Paragraph] = []
        self._frame: bytes | None = None

    def read(self, story: Story) -> Found:
        """The story's paragraphs in the order in which Word counts them, then those of its text boxes."""
        place = _Place(story, [])
        self._read_blocks(0, len(self._xml), place)
        return place.found + self._boxes

    def _read_blocks(self, at: int, end: int, place: _Place) -> None:
        xml = self._xml
        while tag := _BLOCK.search(xml, at, end):
            name, at = tag[3], tag.end()
            if name is None:
                at = self._read_paragraph(tag, place)
            elif name in _MARKERS:
                at = element_end(xml, name, tag.start())
            else:
                _bar(place.found, "boundary")
                if name in (b"w:tbl", b"w:tr", b"w:tc", b"w:sdt", b"w:sectPr", b"mc:AlternateContent"):
                    at = element_end(xml, name, tag.start())
                    self._read_container(name, tag.end(), at, place)
                elif name in (b"w:footnote", b"w:endnote"):  # A field that a note leaves open ends with it.
                    place.fields.clear()

    def _read_container(self, name: bytes, start: int, end: int, place: _Place) -> None:
        if name == b"w:sectPr":
            self._end_section(b"<w:sectPr>" + self._xml[start:end])
        if name in (b"w:sectPr", b"mc:AlternateContent"):
            return
        start += len(leading(self._xml, b"w:tblPrEx", start, end))
        settings = leading(self._xml, name + b"Pr", start, end)
        if name == b"w:tbl":
            place = replace(place, table_style=value(children(settings).get(b"w:tblStyle")))
        elif name == b"w:tr":
            place = replace(place, fixed_height=place.fixed_height or b'w:hRule="exact"' in settings)
        elif name == b"w:tc":
            width = attributes(children(settings).get(b"w:tcW", b""))
            available_width = points(width.get("w")) - _CELL_MARGINS if width.get("type", "dxa") == "dxa" else 0.0
            place = replace(place, in_cell=True, available_width=max(available_width, 0.0))
        else:
            place = replace(place, in_control=True, sealed=place.sealed or bool(SEALED_CONTROL.search(settings)))
        self._read_blocks(start, end, place)

    def _end_section(self, section: bytes) -> None:
        page, margins, columns = (
            attributes(children(section).get(name, b"")) for name in (b"w:pgSz", b"w:pgMar", b"w:cols")
        )
        width = points(page.get("w")) - sum(points(margins.get(side)) for side in ("left", "right", "gutter"))
        count = max(points(columns.get("num"), 1), 1)
        available_width = max((width - (count - 1) * points(columns.get("space"))) / count, 0.0)
        for paragraph in self._unmeasured:
            paragraph.available_width = available_width
        self._unmeasured.clear()

    def _read_paragraph(self, tag: re.Match[bytes], place: _Place) -> int:
        head, content, properties = tag.start(1), tag.end(), tag[2]
        if properties is None and (properties := leading(self._xml, b"w:pPr", head, len(self._xml)) or None):
            head = self._xml.index(b"<", head)
            content = head + len(properties)
        if properties and b" w:id=" in properties:  # Without their ids, most revised paragraphs are alike again.
            properties = _REVISION_ID.sub(b"", properties)
        form = self._formats.get((properties, place.table_style)) or self._format(properties, place.table_style)
        if form.revised or form.frame != self._frame:
            _bar(place.found, "revision" if form.revised else "frame")
        paragraph = Paragraph("", [], form.layout, place.story, place.available_width, place.in_cell, form.barrier)
        source = Source(self._part, tag.start(), head, content, 0, [])
        paragraph.movable = not place.fields and not place.in_control
        paragraph.fixed_height, paragraph.role = place.fixed_height, form.role
        sealed = place.sealed or not all(place.fields)  # The latter starts inside a field's instruction.
        has_more_than_text, invalid, objects = self._runs.read(paragraph, source, form.context, place.fields)
        paragraph.text = text_of(paragraph.spans)
        for start, end in objects:
            self._read_boxes(start, end, self._boxes)
        if invalid:  # Word copes, but there is no telling how.
            paragraph.barrier = "boundary"
            _bar(place.found, "boundary")
        if sealed:
            paragraph.locked, paragraph.movable = (range(len(paragraph.text) + 1),), False
        elif place.fields:  # Text that is added inside a field's result is lost when the field is updated.
            paragraph.locked += (range(len(paragraph.text), len(paragraph.text) + 1),)
        if paragraph.role == "body":
            paragraph.role = _role(paragraph)
        if place.fields or (has_more_than_text and not paragraph.text.strip()):
            paragraph.barrier = paragraph.barrier or "boundary"
        place.found.append((paragraph, source))
        self._frame = form.frame
        if place.story == "body" and not place.in_cell:
            self._unmeasured.append(paragraph)
        if form.section:
            self._end_section(form.section)
        return source.end

    def _format(self, properties: bytes | None, table_style: str) -> _Format:
        xml = properties or b""
        settings = children(xml)
        barrier: Barrier | None = None
        if _MARK_DELETED.search(xml):
            barrier = "joined"
        elif _MARK_HIDDEN.search(xml):
            barrier = "boundary"
        elif b"w:sectPr" in settings:
            barrier = "section"
        elif b"w:pPrChange" in settings or _MARK_REVISED.search(xml):
            barrier = "revision"
        revised = b"w:pPrChange" in settings or b"<w:numberingChange " in xml or barrier == "joined"
        layout, context = self._styles.layout(settings, table_style)
        if self._styles.run_format(None, context) is None:  # Its style hides text; a join would hide or reveal some.
            barrier, revised = barrier or "boundary", True
        role = context.role or ("heading" if layout.heading else "item" if layout.numbered else "body")
        form = _Format(layout, context, role, barrier, revised, settings.get(b"w:framePr"), settings.get(b"w:sectPr"))
        self._formats[properties, table_style] = form
        return form

    def _read_boxes(self, at: int, end: int, found: Found) -> None:
        while box := _BOX.search(self._xml, at, end):
            at = element_end(self._xml, box[1], box.start())
            outer, self._boxes = self._boxes, []
            if box[1] == b"w:txbxContent":
                place = _Place("textbox", [])
                self._read_blocks(box.end(), at - len(b"</w:txbxContent>"), place)
                _bar(place.found, "frame")
                found += place.found + self._boxes
            else:
                versions: list[Found] = []
                for _, start, stop in child_spans(self._xml, box.start(), at):
                    versions.append([])
                    self._read_boxes(start, stop, versions[-1])
                found += _paired([version for version in versions if version])
            self._boxes = outer


def _role(paragraph: Paragraph) -> Role:
    """For a paragraph whose settings give it no role."""
    if OBJECT in paragraph.text and not paragraph.text.replace(OBJECT, "").strip():
        return "picture"
    if paragraph.in_cell:
        return "table"
    return "note" if paragraph.story in ("footnote", "endnote") else "body"


def _bar(found: Found, barrier: Barrier) -> None:
    if found and (not found[-1][0].barrier or (barrier == "boundary" and found[-1][0].barrier != "joined")):
        found[-1][0].barrier = barrier


def _paired(versions: list[Found]) -> Found:
    """The first version of some text boxes, tied to the others so that all get the same edits, or else none do."""
    shapes = [
        [(paragraph.text, paragraph.barrier, paragraph.locked) for paragraph, _ in version] for version in versions
    ]
    alike = all(shape == shapes[0] for shape in shapes)
    for at, (paragraph, source) in enumerate(versions[0] if versions else []):
        if alike:
            source.twins += tuple(version[at][1] for version in versions[1:])
        else:
            paragraph.locked = (range(len(paragraph.text) + 1),)
    return versions[0] if versions else []

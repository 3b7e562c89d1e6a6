"""Finds the paragraphs of one XML part, through its tables, notes and text boxes, and which marks must stay."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from linemend.document.blocks import Barrier, Paragraph, Role, Story, text_of
from linemend.formats.docx.marks import Mark, Marks
from linemend.formats.docx.markup import ANY_TAG, attributes, child_spans, children, element_end, leading, value
from linemend.formats.docx.runs import SEALED_CONTROL, Fields, RunReader
from linemend.formats.docx.sources import Source
from linemend.formats.docx.styles import points
from linemend.text.marks import OBJECT

_IN_SETTINGS = rb"(?:<(?!/?w:pPr[ >])[^>]*+>)*+"
_SETTINGS = rb"(<w:pPr>%b(?:<w:pPr>%b</w:pPr></w:pPrChange>)?</w:pPr>)?" % (_IN_SETTINGS, _IN_SETTINGS)
# The commonest shape is matched whole: a paragraph's start with its settings.
_BLOCK = re.compile(rb"<w:p(?: [^>]*+)?>()%b|%b" % (_SETTINGS, ANY_TAG))
_BOX = re.compile(rb"<(w:txbxContent|mc:AlternateContent)[ >]")

# Markers that may stand between two paragraphs and are just as valid inside the joined one.
_MARKERS = set(
    b"w:bookmarkStart w:bookmarkEnd w:commentRangeStart w:commentRangeEnd w:proofErr w:permStart w:permEnd "
    b"w:moveFromRangeStart w:moveFromRangeEnd w:moveToRangeStart w:moveToRangeEnd".split()
)
_CONTAINERS = {b"w:tbl", b"w:tr", b"w:tc", b"w:sdt"}
_CONTAINER_ENDS = {b"/" + name for name in _CONTAINERS}
_CELL_MARGINS = 10.8

Found = list[tuple[Paragraph, Source]]


class _Container(NamedTuple):
    """What holds for the paragraphs inside a table, row, cell or content control."""

    role: Role
    available_width: float = 0.0
    in_cell: bool = False
    table_style: str = ""
    fixed_height: bool = False
    in_control: bool = False
    sealed: bool = False


@dataclass(slots=True)
class _Flow:
    """The paragraphs so far of a body, a part of notes or a text box."""

    story: Story
    found: Found = field(default_factory=list)
    fields: Fields = field(default_factory=list)
    frame: bytes | None = None


class PartReader:
    def __init__(self, part: str, xml: bytes, marks: Marks) -> None:
        self._part, self._xml, self._marks = part, xml, marks
        self._runs = RunReader(xml, marks.styles)
        self._inside = cache(_inside)
        self._boxes: Found = []
        self._unmeasured: list[Paragraph] = []

    def read(self, story: Story) -> Found:
        """The story's paragraphs in the order in which Word counts them, then those of its text boxes."""
        found = self._read_blocks(0, len(self._xml), story)
        return found + self._boxes

    def _read_blocks(self, at: int, end: int, story: Story) -> Found:
        xml, flow = self._xml, _Flow(story)
        containers = [_Container("note" if story in ("footnote", "endnote") else "body")]
        while tag := _BLOCK.search(xml, at, end):
            name, at = tag[3], tag.end()
            if name is None:
                at = self._read_paragraph(tag, flow, containers[-1])
                continue
            if name in _MARKERS:
                at = element_end(xml, name, tag.start())
                continue
            _bar(flow.found, "boundary")
            if name in _CONTAINER_ENDS:
                containers.pop()
            elif name in _CONTAINERS and not tag[0].endswith(b"/>"):
                at += len(leading(xml, b"w:tblPrEx", at, end)) if name == b"w:tr" else 0
                settings = leading(xml, name + b"Pr", at, end)
                containers.append(self._inside(containers[-1], name, settings))
                at = xml.index(settings, at) + len(settings)
            elif name in (b"w:sectPr", b"mc:AlternateContent"):
                at = element_end(xml, name, tag.start())
                if name == b"w:sectPr":
                    self._end_section(xml[tag.start() : at])
            elif name in (b"w:footnote", b"w:endnote"):  # A field that a note leaves open ends with it.
                flow.fields.clear()
        return flow.found

    def _end_section(self, section: bytes) -> None:
        settings = children(section)
        page, margins, columns = (attributes(settings.get(name, b"")) for name in (b"w:pgSz", b"w:pgMar", b"w:cols"))
        width = points(page.get("w")) - sum(points(margins.get(side)) for side in ("left", "right", "gutter"))
        count = max(points(columns.get("num"), 1), 1)
        available_width = max((width - (count - 1) * points(columns.get("space"))) / count, 0.0)
        for paragraph in self._unmeasured:
            paragraph.available_width = available_width
        self._unmeasured.clear()

    def _read_paragraph(self, tag: re.Match[bytes], flow: _Flow, container: _Container) -> int:
        role, width, in_cell, table_style, fixed_height, in_control, sealed = container
        head, content, properties = tag.start(1), tag.end(), tag[2]
        if properties is None and (properties := leading(self._xml, b"w:pPr", head, len(self._xml))):
            head = self._xml.index(b"<", head)
            content = head + len(properties)
        mark = self._marks[properties, table_style]
        paragraph = Paragraph("", [], mark.layout, flow.story, width, in_cell, mark.barrier, (), mark.role or role)
        source = Source(self._part, tag.start(), head, content, 0, table_style)
        if mark.bars_join or mark.has_changed_settings or mark.frame != flow.frame:
            _bar_around(paragraph, mark, flow)
        if not flow.fields and self._runs.read_plain(paragraph, source, mark.context):
            paragraph.text = text_of(paragraph.spans)
        else:
            self._read_content(paragraph, source, mark, flow)
        if in_control:
            paragraph.movable = False
        if sealed:
            _lock(paragraph)
        paragraph.fixed_height = fixed_height
        if mark.section and not paragraph.text and flow.found and not flow.found[-1][0].barrier:
            # LibreOffice takes the mark before an empty paragraph like this one for the section break itself.
            _bar(flow.found, "section")
        flow.found.append((paragraph, source))
        if flow.story == "body" and not in_cell:
            self._unmeasured.append(paragraph)
        if mark.section:
            self._end_section(mark.section)
        return source.close + len(b"</w:p>")

    def _read_content(self, paragraph: Paragraph, source: Source, mark: Mark, flow: _Flow) -> None:
        """Reads a paragraph that holds more than plain runs, or lies in a field."""
        starts_in_field, starts_in_instruction = bool(flow.fields), not all(flow.fields)
        has_unseen, is_invalid, objects = self._runs.read(paragraph, source, mark.context, flow.fields)
        text = paragraph.text = text_of(paragraph.spans)
        for start, end in objects:
            self._read_boxes(start, end, self._boxes)
        if objects and OBJECT in text and not text.replace(OBJECT, "").strip():
            paragraph.role = "picture"
        if is_invalid:  # Word copes, but there is no telling how.
            paragraph.barrier = "boundary"
            _bar(flow.found, "boundary")
        if flow.fields:  # Text that is added to a field's result is lost when the field is updated.
            paragraph.locked += (range(len(text), len(text) + 1),)
        if starts_in_field:
            paragraph.movable = False
        if starts_in_instruction:
            _lock(paragraph)
        if flow.fields or (has_unseen and not text.strip()):
            paragraph.barrier = paragraph.barrier or "boundary"

    def _read_boxes(self, at: int, end: int, found: Found) -> None:
        while box := _BOX.search(self._xml, at, end):
            at = element_end(self._xml, box[1], box.start())
            outer, self._boxes = self._boxes, []
            if box[1] == b"w:txbxContent":
                inside = self._read_blocks(box.end(), at - len(b"</w:txbxContent>"), "textbox")
                _bar(inside, "frame")
                found += inside + self._boxes
            else:
                versions: list[Found] = []
                for _, start, stop in child_spans(self._xml, box.start(), at):
                    versions.append([])
                    self._read_boxes(start, stop, versions[-1])
                found += _paired([version for version in versions if version])
            self._boxes = outer


def _inside(outer: _Container, name: bytes, settings: bytes) -> _Container:
    if name == b"w:tbl":
        return outer._replace(table_style=value(children(settings).get(b"w:tblStyle")))
    if name == b"w:tr":
        return outer._replace(fixed_height=outer.fixed_height or b'w:hRule="exact"' in settings)
    if name == b"w:sdt":
        return outer._replace(in_control=True, sealed=outer.sealed or bool(SEALED_CONTROL.search(settings)))
    width = attributes(children(settings).get(b"w:tcW", b""))
    available_width = points(width.get("w")) - _CELL_MARGINS if width.get("type", "dxa") == "dxa" else 0.0
    return outer._replace(role="table", in_cell=True, available_width=max(available_width, 0.0))


def _bar(found: Found, barrier: Barrier) -> None:
    """Keeps the last paragraph apart from the next. Even a deleted mark joins nothing across a barrier."""
    if found and (barrier == "boundary" or found[-1][0].barrier in (None, "joined")):
        found[-1][0].barrier = barrier


def _bar_around(paragraph: Paragraph, mark: Mark, flow: _Flow) -> None:
    if mark.bars_join:
        _bar(flow.found, "revision")
    if mark.frame != flow.frame:
        _bar(flow.found, "frame")
        flow.frame = mark.frame
    # A change of settings that came with an earlier join must not stand in the way of the next.
    is_joined = paragraph.barrier == "joined" or (flow.found and flow.found[-1][0].barrier == "joined")
    if mark.has_changed_settings and not is_joined:
        _bar(flow.found, "revision")
        paragraph.barrier = paragraph.barrier or "revision"


def _lock(paragraph: Paragraph) -> None:
    paragraph.locked, paragraph.movable = (range(len(paragraph.text) + 1),), False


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
            _lock(paragraph)
    return versions[0] if versions else []

"""Writes content as a new Word document. The markup is written directly, as python-docx has no footnotes."""

import io
import re
import zipfile
from html import escape
from itertools import groupby

from linemend.document.blocks import RunFormat
from linemend.formats.export import word_parts
from linemend.formats.export.content import Block, Cell, Picture, Run, Table, Text, texts_in
from linemend.formats.export.outline import Outline
from linemend.formats.export.pictures import type_of
from linemend.formats.export.word_parts import Relationships, twips
from linemend.text.raised import as_plain

_STYLES = {"caption": "Caption", "note": "FootnoteText", "code": "Code", "table": "TableText", "picture": "FigureText"}
_POSITIONS = {"raised": '<w:vertAlign w:val="superscript"/>', "lowered": '<w:vertAlign w:val="subscript"/>'}
_ALIGNMENTS = {"centre": '<w:jc w:val="center"/>', "right": '<w:jc w:val="right"/>'}
_SMALL_PRINT = 0.82  # Times the body's size.
_NOT_XML = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff\ufffe\uffff]")
_EMUS = 12_700  # In a point.
_PAGE_SIDES = (144, 1584)  # The least and the most that Word allows, in points.
_MOST_COLUMNS = 63  # Word refuses a table with more.
_CELL_MARGINS = 8


def as_docx(blocks: list[Block], outline: Outline) -> bytes:
    width, height = (min(max(side, _PAGE_SIDES[0]), _PAGE_SIDES[1]) for side in outline.page_size)
    margin = min(64, 0.11 * min(width, height))
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=3) as package:
        package.writestr("[Content_Types].xml", word_parts.CONTENT_TYPES)
        writer = _Writer(package, height - 2 * margin - 20, outline.body_size)
        body = writer.blocks(blocks, width - 2 * margin)
        body += word_parts.section(width, height, margin, writer.note_numbers[0] if writer.note_numbers else 1)
        parts = word_parts.parts(body, writer.notes, list(texts_in(blocks)), outline.body_size)
        parts["word/_rels/document.xml.rels"] = writer.related.written()
        parts["word/_rels/footnotes.xml.rels"] = writer.related_to_notes.written()
        for name, xml in parts.items():
            package.writestr(name, word_parts.PROLOG + xml)
    return saved.getvalue()


class _Writer:
    def __init__(self, package: zipfile.ZipFile, height: float, body_size: float) -> None:
        self._package, self._height, self._body_size, self._pictures = package, height, body_size, 0
        self.notes: list[str] = []
        self.note_numbers: list[int] = []  # Of the notes that Word counts itself.
        self.related, self.related_to_notes = Relationships(*word_parts.PARTS), Relationships()

    def blocks(self, blocks: list[Block], width: float) -> str:
        written = []
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if isinstance(block, Text):
                written.append(self._paragraph(block, width, block.role == "caption" and isinstance(following, Table)))
            elif isinstance(block, Picture):
                written.append(self._picture(block, width))
            elif len(block.widths) > _MOST_COLUMNS:
                written += (self._paragraph(text, width) for text in texts_in([block]))
            else:
                # Word would fuse two tables that touch, and leaves no space under one.
                written += self._table(block, width), '<w:p><w:pPr><w:pStyle w:val="AfterTable"/></w:pPr></w:p>'
        return "".join(written) or "<w:p/>"

    def _paragraph(self, text: Text, width: float, keeps_with_next: bool = False) -> str:
        style, properties = _STYLES.get(text.role), "<w:keepNext/>" if keeps_with_next else ""
        if text.is_bulleted:
            style, properties = "ListBullet", word_parts.bullet(text.level)
        if text.has_leader:
            properties += f'<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{twips(width)}"/></w:tabs>'
        if text.role == "heading":
            style = f"Heading{text.level}"
        elif text.role == "item" and not text.is_bulleted:
            style, properties = "List", properties + word_parts.list_indent(text.level)
        elif text.role == "body" and text.size < _SMALL_PRINT * self._body_size:
            style = "SmallPrint"
        properties += _ALIGNMENTS.get(text.alignment, "")
        if style:
            properties = f'<w:pStyle w:val="{style}"/>{properties}'
        return f"<w:p><w:pPr>{properties}</w:pPr>{self._runs(text, self.related)}</w:p>"

    def _runs(self, text: Text, related: Relationships) -> str:
        written = []
        for link, linked in groupby(text.runs, lambda run: "" if run.note else run.run_format.link):
            groups = groupby(linked, lambda run: run.note or _properties(run.run_format, text.role == "heading"))
            runs = "".join(
                self._note(look, next(own)) if isinstance(look, list) else _run("".join(map(_wording, own)), look)
                for look, own in groups
            )
            written.append(
                f'<w:hyperlink r:id="{related.add("hyperlink", link)}">{runs}</w:hyperlink>' if link else runs
            )
        return "".join(written)

    def _note(self, note: list[Text], mark: Run) -> str:
        """Word counts the notes itself, so a mark that it would number otherwise is kept as the note's own."""
        number, sign = len(self.notes) + 1, escape(as_plain(mark.text).strip())
        style = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
        if sign.isdecimal() and sign[0] != "0" and self.note_numbers[-1:] in ([], [int(sign) - 1]):
            self.note_numbers.append(int(sign))
            own, reference = "<w:footnoteRef/>", f'<w:footnoteReference w:id="{number}"/>'
        else:
            own = f"<w:t>{sign}</w:t>"
            reference = f'<w:footnoteReference w:customMarkFollows="1" w:id="{number}"/>{own}'
        texts = [self._runs(text, self.related_to_notes) for text in note]
        texts[0] = f"<w:r>{style}{own}</w:r>{_run(' ', '')}{texts[0]}"
        paragraphs = "".join(f'<w:p><w:pPr><w:pStyle w:val="FootnoteText"/></w:pPr>{runs}</w:p>' for runs in texts)
        self.notes.append(f'<w:footnote w:id="{number}">{paragraphs}</w:footnote>')
        return f"<w:r>{style}{reference}</w:r>"

    def _table(self, table: Table, room: float) -> str:
        padded = [width + _CELL_MARGINS for width in table.widths]
        widths = [width * min(1.2, room / sum(padded)) for width in padded]
        rows = (
            "<w:trPr><w:tblHeader/></w:trPr>" * (number < table.header_rows)
            + "".join(self._cell(cell, number, widths) for at, cell in enumerate(row) if at == cell.columns.start)
            for number, row in enumerate(table.grid())
        )
        grid = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
        return (
            '<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/>'
            f'<w:tblW w:w="{twips(sum(widths))}" w:type="dxa"/></w:tblPr>'
            f"<w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
        )

    def _cell(self, cell: Cell, row: int, widths: list[float]) -> str:
        width = sum(widths[cell.columns.start : cell.columns.stop])
        properties = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/>'
        if len(cell.columns) > 1:
            properties += f'<w:gridSpan w:val="{len(cell.columns)}"/>'
        if len(cell.rows) > 1:
            properties += '<w:vMerge w:val="restart"/>' if row == cell.rows.start else "<w:vMerge/>"
        content = '<w:p><w:pPr><w:pStyle w:val="TableText"/></w:pPr></w:p>'
        if row == cell.rows.start and cell.blocks:
            content = self.blocks(cell.blocks, max(width - _CELL_MARGINS, 1))
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"

    def _picture(self, picture: Picture, room: float) -> str:
        if not (image := picture.figure.draw()):
            return f"<w:p>{_run(picture.wording, '')}</w:p>" if picture.wording else ""
        self._pictures += 1
        name = f"media/image{self._pictures}.{type_of(image)}"
        self._package.writestr(f"word/{name}", image, zipfile.ZIP_STORED)
        left, top, right, bottom = picture.figure.box
        scale = _EMUS * min(1, room / (right - left), self._height / (bottom - top))
        size = round((right - left) * scale), round((bottom - top) * scale)
        description = escape(_NOT_XML.sub("", picture.description))
        drawing = word_parts.drawing(self._pictures, self.related.add("image", name), size, description)
        return f'<w:p><w:pPr><w:pStyle w:val="Picture"/></w:pPr><w:r>{drawing}</w:r></w:p>'


def _properties(run_format: RunFormat, in_heading: bool) -> str:
    properties = '<w:rStyle w:val="Hyperlink"/>' if run_format.link else ""
    if run_format.bold and not in_heading:
        properties += "<w:b/>"
    if run_format.italic:
        properties += "<w:i/>"
    return properties + _POSITIONS.get(run_format.position, "")


def _wording(run: Run) -> str:
    return run.text if run.run_format.position == "baseline" else as_plain(run.text)


def _run(text: str, properties: str) -> str:
    opening = '<w:t xml:space="preserve">'
    content = escape(_NOT_XML.sub("", text), quote=False).replace("\t", f"</w:t><w:tab/>{opening}")
    return f"<w:r>{f'<w:rPr>{properties}</w:rPr>' if properties else ''}{opening}{content}</w:t></w:r>"

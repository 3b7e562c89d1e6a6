"""Writes mended lines as a flowing document: DOCX, Markdown or text."""

import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from linemend.document.blocks import Paragraph, Span, text_of
from linemend.document.edits import Edit, EditsByParagraph, deletes_mark
from linemend.text.characters import BULLETS
from linemend.text.markers import BULLET, ORDERED, find_markers
from linemend.text.marks import PAGE_BREAK
from linemend.text.scripts import is_wide
from linemend.text.widths import Face, face_of

_HEADING_SIZE = 1.12  # Times the body's.
_LONGEST_HEADING = 160
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~]|^[#=+-]")
_BULLET = re.compile(f"^[{BULLETS}\uf000-\uf8ff–*+-]\\s*")


class Run(NamedTuple):
    text: str
    bold: bool
    italic: bool


class Block(NamedTuple):
    kind: Literal["body", "heading", "item", "code", "footnote"]
    runs: list[Run]
    level: int = 0

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def _edited_spans(paragraph: Paragraph, edits: list[Edit]) -> Iterator[Span]:
    start = 0
    for text, run_format in paragraph.spans:
        end, kept, at = start + len(text), "", start
        for _, offset, delete, insert, _ in edits:
            if offset < end + (end == len(paragraph.text)) and offset + len(delete) > start:
                kept += paragraph.text[at : max(offset, at)] + insert * (offset >= start)
                at = min(offset + len(delete), end)
        if kept := (kept + paragraph.text[at:end]).replace(PAGE_BREAK, ""):
            yield kept, run_format
        start = end


def _joined(
    paragraphs: list[Paragraph], edits: EditsByParagraph, anchors: dict[int, int]
) -> list[tuple[bool, list[Span]]]:
    """Each mended paragraph that has any text, in reading order, and whether it is a footnote."""
    joined: list[tuple[int, bool, list[Span]]] = []
    spans: list[Span] = []
    for number, paragraph in enumerate(paragraphs):
        spans += _edited_spans(paragraph, edits.get(number, []))
        if number not in edits or not deletes_mark(edits[number]):
            joined.append((anchors.get(number, number), number in anchors, spans))
            spans = []
    ends = [place for place, is_note, _ in joined if not is_note]
    joined.sort(key=lambda each: (ends[min(bisect_left(ends, each[0]), len(ends) - 1)], each[1]))
    return [(is_note, spans) for _, is_note, spans in joined if text_of(spans).strip()]


def blocks(
    paragraphs: list[Paragraph], edits: EditsByParagraph, anchors: dict[int, int], body_size: float
) -> list[Block]:
    """`anchors` gives, for each line of a footnote, the line that it stood under. It follows that line's paragraph."""
    kept = _joined(paragraphs, edits, anchors)
    texts = [text_of(spans).strip() for _, spans in kept]
    sizes = [_heading_size(text, spans, body_size) for text, (_, spans) in zip(texts, kept, strict=True)]
    levels = {size: min(level, 6) for level, size in enumerate(sorted(set(sizes) - {0}, reverse=True), 1)}
    return [
        _block(spans, is_note, levels.get(size, 0), marker == BULLET or marker in ORDERED)
        for (is_note, spans), size, marker in zip(kept, sizes, find_markers(texts).classes.tolist(), strict=True)
    ]


def _heading_size(text: str, spans: list[Span], body_size: float) -> float:
    run_formats = [run_format for words, run_format in spans if words.strip()]
    size = min(run_format.size for run_format in run_formats)
    stands_out = size >= _HEADING_SIZE * body_size or (
        size >= body_size and all(run_format.bold for run_format in run_formats) and text[-1] not in ".。:：,，;；"
    )
    return size if stands_out and len(text) <= _LONGEST_HEADING and "\t" not in text[12:] else 0


def _block(spans: list[Span], is_note: bool, level: int, is_item: bool) -> Block:
    styles = groupby(spans, lambda span: (span[1].bold and not level, span[1].italic))
    runs = [Run("".join(text for text, _ in group), *style) for style, group in styles]
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    is_code = all(
        face_of(run_format.font) == Face.MONOSPACE and not is_wide(text[0])
        for text, run_format in spans
        if text.strip()
    )
    return Block(
        "footnote" if is_note else "heading" if level else "item" if is_item else "code" if is_code else "body",
        runs,
        level,
    )


def as_text(blocks: list[Block]) -> bytes:
    return "".join(block.text + "\n" for block in blocks).encode()


def as_markdown(blocks: list[Block]) -> bytes:
    def marked(run: Run) -> str:
        text, stars = _MARKDOWN_SIGNS.sub(r"\\\g<0>", run.text), "*" * (2 * run.bold + run.italic)
        return re.sub(r"\S(?:.*\S)?", lambda words: stars + words[0] + stars, text)

    def written(block: Block) -> str:
        if block.kind == "code":
            return "    " + block.text
        bullet = block.kind == "item" and _BULLET.match(block.runs[0].text)
        runs = (
            [block.runs[0]._replace(text=block.runs[0].text[bullet.end() :]), *block.runs[1:]] if bullet else block.runs
        )
        return ("- " if bullet else "#" * block.level + " " * bool(block.level)) + "".join(map(marked, runs)).strip()

    groups = groupby(blocks, lambda block: block.kind == "code")
    return (
        "\n\n".join(("\n" if is_code else "\n\n").join(map(written, group)) for is_code, group in groups) + "\n"
    ).encode()


def as_docx(blocks: list[Block]) -> bytes:
    import docx
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Pt

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    note = document.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH)
    note.base_style, note.font.size = document.styles["Normal"], Pt(9)
    names: dict[str | int, str] = {"item": "List", "code": "macro", "footnote": "Note"}
    names |= {level: f"Heading {level}" for level in range(1, 7)}
    styles = {key: document.styles[name].style_id for key, name in names.items()}
    end = document.add_paragraph()  # python-docx appends in linear time, but inserts before a paragraph at once.
    for block in blocks:
        paragraph = end.insert_paragraph_before()
        if style := styles.get(block.level or block.kind):
            paragraph._p.style = style  # By name, it would search all the styles each time.
        for text, bold, italic in block.runs:
            run = paragraph.add_run(text)
            if bold or italic:
                run.bold, run.italic = bold or None, italic or None
    document.element.body.remove(end._p)
    document.save(output := io.BytesIO())
    return output.getvalue()


WRITERS: dict[str, Callable[[list[Block]], bytes]] = {".docx": as_docx, ".txt": as_text, ".md": as_markdown}

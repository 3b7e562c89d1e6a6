"""Writes content as GitHub's Markdown. Footnotes and pictures are defined at the end, out of the text's way."""

import base64
import re
from itertools import groupby

from linemend.formats.export.content import Block, Picture, Run, Table, Text
from linemend.formats.export.pictures import type_of

_SIGNS = re.compile(r"[\\`*_\[\]<>|&~]")
_OPENS_A_BLOCK = re.compile(r"^(?=[#=+-])|^(\d{1,9})(?=[.)](?:\s|$))")
_LIST_NUMBER = re.compile(r"(\d{1,9})\. ")
_LETTER = re.compile(r"[^\W\d_⁰¹²³⁴-⁹₀-₉]")
_TAGS = {"raised": "sup", "lowered": "sub"}


def as_markdown(blocks: list[Block]) -> bytes:
    return _Writer().document(blocks).encode()


class _Writer:
    def __init__(self) -> None:
        self._notes: list[str] = []
        self._pictures: list[str] = []
        self._lists: list[tuple[int, int, int | None]] = []  # For each open list: its level, indent and last number.

    def document(self, blocks: list[Block]) -> str:
        written: list[str] = []
        for is_code, group in groupby(blocks, lambda block: isinstance(block, Text) and block.role == "code"):
            if is_code:
                written.append(_fenced([block.text for block in group if isinstance(block, Text)]))
                self._lists = []
            else:
                written += map(self._block, group)
        return "\n\n".join(filter(None, [*written, *self._notes, *self._pictures])) + "\n"

    def _block(self, block: Block) -> str:
        if isinstance(block, Text) and block.role == "item":
            return self._item(block)
        self._lists = []
        if isinstance(block, Table):
            return self._table(block)
        if isinstance(block, Picture):
            return self._picture(block)
        if block.role == "heading":
            return f"{'#' * block.level} " + re.sub("#$", r"\\#", self._inline(block))
        return _as_paragraph(self._inline(block))

    def _item(self, item: Text) -> str:
        """Markdown counts a list itself, so a number that it would change is written as text."""
        last = None
        while self._lists and self._lists[-1][0] >= item.level:
            last = self._lists.pop()[2]
        indent, text = self._lists[-1][1] if self._lists else 0, self._inline(item)
        number = _LIST_NUMBER.match(text)
        if item.is_bulleted:
            self._lists.append((item.level, indent + 2, None))
            return " " * indent + "- " + _as_paragraph(text)
        if number and last in (None, int(number[1]) - 1):
            self._lists.append((item.level, indent + number.end(), int(number[1])))
            return " " * indent + number[0] + _as_paragraph(text[number.end() :])
        return " " * indent + _as_paragraph(text)

    def _table(self, table: Table) -> str:
        """Markdown has no merged cells, so their text stands in the first of the places that they cover."""
        rows = [
            [
                "<br>".join(map(self._in_cell, cell.blocks))
                if (cell.rows.start, cell.columns.start) == (number, at)
                else ""
                for at, cell in enumerate(row)
            ]
            for number, row in enumerate(table.grid())
        ]
        rows.insert(1, ["---"] * len(table.widths))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _in_cell(self, block: Block) -> str:
        return self._inline(block) if isinstance(block, Text) else self._block(block)

    def _picture(self, picture: Picture) -> str:
        if not (image := picture.figure.draw()):
            return _as_paragraph(_escaped(picture.wording))
        name = f"picture-{len(self._pictures) + 1}"
        self._pictures.append(f"[{name}]: data:image/{type_of(image)};base64,{base64.b64encode(image).decode()}")
        description = picture.wording or f"Picture on page {picture.figure.page}"
        return f"![{_escaped(description)}][{name}]"

    def _inline(self, text: Text) -> str:
        def emphasis(run: Run) -> str:
            bold = "**" if run.run_format.bold and text.role != "heading" else ""
            return bold + "*" if run.run_format.italic else bold

        written = ""
        for link, linked in groupby(text.runs, lambda run: run.run_format.link):
            parts = [(stars, "".join(map(self._run, runs))) for stars, runs in groupby(linked, emphasis)]
            words = _emphasised(parts)
            if link and words.strip():
                address = re.sub(r"[()<>\\|]", lambda sign: f"%{ord(sign[0]):02X}", link)
                words = _around(words, "[", f"]({address})")
                written = re.sub("!$", r"\\!", written)
            written += words
        return written.strip()

    def _run(self, run: Run) -> str:
        if run.note:
            paragraphs = "\n\n    ".join(_as_paragraph(self._inline(each)) for each in run.note)
            self._notes.append(f"[^{len(self._notes) + 1}]: {paragraphs}")
            return run.text.replace(run.text.strip(), f"[^{len(self._notes)}]")
        text = _escaped(run.text)
        if run.run_format.position != "baseline" and _LETTER.search(text):
            tag = _TAGS[run.run_format.position]
            return _around(text, f"<{tag}>", f"</{tag}>")
        return text


def _emphasised(parts: list[tuple[str, str]]) -> str:
    """Stars between punctuation and a letter, or beside other stars, would show as stars; HTML's tags do not."""
    written = ""
    for at, (stars, text) in enumerate(parts):
        if stars and any(map(str.isalnum, text)):
            following = parts[at + 1][1][:1] if at + 1 < len(parts) else ""
            opens = text[0].isspace() or (written[-1:] != "*" and (text[0].isalnum() or not written[-1:].isalnum()))
            closes = text[-1].isspace() or text[-1].isalnum() or not following.isalnum()
            tags = {"*": ("<i>", "</i>"), "**": ("<b>", "</b>"), "***": ("<b><i>", "</i></b>")}[stars]
            text = _around(text, *((stars, stars) if opens and closes else tags))
        written += text
    return written


def _escaped(text: str) -> str:
    return _SIGNS.sub(r"\\\g<0>", text)


def _around(text: str, before: str, after: str) -> str:
    return text.replace(text.strip(), before + text.strip() + after, 1)


def _as_paragraph(text: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\", text, count=1)


def _fenced(lines: list[str]) -> str:
    code = "\n".join(lines)
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"

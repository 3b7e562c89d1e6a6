"""An open Markdown file."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from linemend.document.applying import Slice, apply_edits
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice
from linemend.errors import VerificationError
from linemend.formats.markdown.reader import read_paragraphs
from linemend.formats.markdown.syntax import parse_blocks
from linemend.formats.text_file import TextFile
from linemend.text.marks import PARAGRAPH_MARK

# The marks that could make or break markup by touching the other side of a join, which is shown as \n.
_MARKUP_TOUCHES = re.compile(
    r"""
    [_~]\n | \n[_~] | (?<!\w\*)\*\n | \n\*++(?!\w) | \*\n\*    # Emphasis
    | `\n` | \$\n | \n\$ | \]\n[(\[:] | !\n\[ | [<&\\]\n  # Code, formulas, links and tags
    """,
    re.VERBOSE,
)


class MarkdownDocument:
    def __init__(self, file: TextFile, suffixes: tuple[str, ...]) -> None:
        self._file = file
        self.suffixes = suffixes
        self.notices: list[Notice] = []
        tokens, environment = parse_blocks(file.lines)
        self._outline = _outline(tokens)
        self.paragraphs = read_paragraphs(file.lines, tokens, environment)

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Markdown has no tracked changes, so `author` goes unused."""
        if not edits:
            return self._file.data
        slices = list(_keeping_markup_apart([self._as_written(each) for each in apply_edits(self.paragraphs, edits)]))
        tokens, _ = parse_blocks("".join([each.text for each in slices]).split(PARAGRAPH_MARK)[:-1])
        if _outline(tokens) != self._outline:
            raise VerificationError.broke("Markdown must keep its structure")
        return self._file.encode(slices)

    def _as_written(self, piece: Slice) -> Slice:
        """With the quotation marks that the reader blanked out."""
        if piece.edit:
            return piece
        line = self._file.lines[piece.paragraph] + PARAGRAPH_MARK
        return piece._replace(text=line[piece.start : piece.start + len(piece.text)])


def _keeping_markup_apart(slices: list[Slice]) -> Iterator[Slice]:
    """Leaves a space where a join without one would change the markup, as between `**注意：**` and the next word."""
    before = ""
    for each in slices:
        if before[-1:].strip() and each.text[:1].strip() and _MARKUP_TOUCHES.search(f"{before}\n{each.text[:3]}"):
            yield each._replace(text=" ")
            before += " "
        yield each
        before = (before + each.text)[-3:]


def _outline(tokens: list[Token]) -> list[tuple[str, str, str]]:
    """All that is not a paragraph, which no repair may change."""
    return [
        (token.type, token.info, token.content)
        for at, token in enumerate(tokens)
        if not token.type.startswith("paragraph_") and tokens[at - 1].type != "paragraph_open"
    ]

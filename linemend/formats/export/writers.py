"""From a document's lines and their edits to a finished file."""

from linemend.document.blocks import Paragraph
from linemend.document.edits import EditsByParagraph
from linemend.formats.export.markdown import as_markdown
from linemend.formats.export.mending import mended
from linemend.formats.export.outline import Outline
from linemend.formats.export.plain import as_text
from linemend.formats.export.structure import structured
from linemend.formats.export.word import as_docx


def write(outline: Outline, paragraphs: list[Paragraph], edits: EditsByParagraph, suffix: str) -> bytes:
    """`suffix` is ".docx", ".md" or ".txt"."""
    blocks = structured(mended(outline.parts, paragraphs, edits))
    if suffix == ".docx":
        return as_docx(blocks, outline)
    return as_markdown(blocks) if suffix == ".md" else as_text(blocks)

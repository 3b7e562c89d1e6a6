"""From a Word document to pages."""

from collections.abc import Callable

from linemend.formats.docx.markup import parse
from linemend.formats.docx.reflow.attributes import Element, name_of
from linemend.formats.docx.reflow.numbering import Numbering
from linemend.formats.docx.reflow.placing import Placer
from linemend.formats.docx.reflow.sections import Cursor, blocks_in, sections_of
from linemend.formats.docx.reflow.shapes import drawings_in
from linemend.formats.docx.reflow.stacks import unstacked
from linemend.formats.docx.reflow.texts import Texts
from linemend.formats.docx.sources import Stories
from linemend.formats.docx.styles import Styles, attributes_of
from linemend.formats.pages.page import Page


def read_pages(stories: Stories, styles: Styles, picture: Callable[[str], bytes | None]) -> list[Page]:
    """At least one page. Footnotes and endnotes follow the body. `picture` gives the file for a relationship's id."""
    trees = {part: parse(xml) for part, xml in stories.parts.items()}
    body = next(trees[stories.main].iterfind("{*}body"), trees[stories.main])
    texts, sections = Texts(stories, trees, Numbering(styles)), list(sections_of(body))
    cursor = Cursor(sections[0][0])
    placer = Placer(texts, cursor)
    blocks = [block for _, own in sections for block in own]
    if len(blocks) == 1 and name_of(blocks[0]) == "p" and not texts.has_text(blocks[0]):
        _place_stack(blocks[0], placer, cursor)
    else:
        for number, (section, own) in enumerate(sections):
            if number:
                cursor.enter(section)
            placer.place_blocks(own, cursor)
    notes = {(name_of(note), attributes_of(note).get("id")): note for root in trees.values() for note in root}
    for number, key in enumerate(texts.referred_notes.copy(), 1):
        if number == 1:
            cursor.new_page()
        if (note := notes.pop(key, None)) is not None:
            texts.open_note(number)
            placer.place_blocks(blocks_in(note), cursor)
    return [sheet.as_page(number, picture) for number, sheet in enumerate(cursor.sheets, 1)]


def _place_stack(paragraph: Element, placer: Placer, cursor: Cursor) -> None:
    """LibreOffice measures from the corner of the page, whatever it says."""
    for number, shapes in enumerate(unstacked([shape for each in drawings_in(paragraph) for shape in each.shapes])):
        if number:
            cursor.new_page()
        for shape in shapes:
            placer.place_shape(shape, 0, 0)

"""Recognises a document that a converter has laid out by position, which tracked changes can do little for."""

import re

from linemend.formats.docx.sources import Stories
from linemend.text.marks import OBJECT

_FEWEST_BOXES = 4
_FEWEST_PAGES = 3
_FEWEST_SPACINGS = 10
_MOST_ON_A_PAGE = 9000  # Characters.
_FRAME = b"<w:framePr "
_SAME_PAGE = re.compile(rb'<w:type w:val="(?:continuous|nextColumn)"')
_SENTENCE_ENDS = tuple(".!?。！？")


def is_laid_out(stories: Stories) -> bool:
    """Whether most of the text is in boxes or frames of a few lines, or each page is a section."""
    return _is_in_boxes(stories) or _has_a_section_for_each_page(stories)


def _is_in_boxes(stories: Stories) -> bool:
    """A poster or a newsletter has text boxes too, but its sentences do not run on from one to the next."""
    xml = stories.parts[stories.main]
    if b"<w:txbxContent" not in xml and _FRAME not in xml:
        return False
    boxed = [
        paragraph
        for paragraph, source in zip(stories.paragraphs, stories.sources, strict=True)
        if paragraph.story == "textbox" or (source.part == stories.main and _FRAME in xml[source.head : source.content])
    ]
    ends = [paragraph.text.rstrip() for paragraph in boxed if paragraph.barrier and len(paragraph.text) > 20]
    cut = sum(not text.endswith(_SENTENCE_ENDS) for text in ends)
    in_boxes, in_all = (sum(len(each.text.strip(OBJECT)) for each in own) for own in (boxed, stories.paragraphs))
    is_in_scraps = len(boxed) > 200 and in_boxes < 20 * len(boxed)
    return 2 * in_boxes > in_all and (is_in_scraps or (cut >= _FEWEST_BOXES - 1 and 2 * cut > len(ends)))


def _has_a_section_for_each_page(stories: Stories) -> bool:
    """A writer's sections are longer or fewer. A converter also spaces nearly every paragraph differently."""
    xml = stories.parts[stories.main]
    sections = xml.count(b"<w:sectPr")
    pages = sections - len(_SAME_PAGE.findall(xml)) if sections >= _FEWEST_PAGES else 0
    if pages < _FEWEST_PAGES:
        return False
    body = [paragraph for paragraph in stories.paragraphs if paragraph.story == "body" and paragraph.text.strip()]
    spacings = {paragraph.layout.before for paragraph in body}
    return (
        sum(len(paragraph.text) for paragraph in body) < pages * _MOST_ON_A_PAGE and len(spacings) >= _FEWEST_SPACINGS
    )

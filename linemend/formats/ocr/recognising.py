"""The steps of recognition, in order."""

from linemend._support.arrays import Array
from linemend._support.progress import Progress
from linemend.formats.ocr.cores import find_cores
from linemend.formats.ocr.graphics import find_bullets, find_pictures, find_rules, other_marks
from linemend.formats.ocr.lines import read_lines
from linemend.formats.ocr.networks import load_networks
from linemend.formats.ocr.order import in_drawing_order
from linemend.formats.ocr.skew import straightened
from linemend.formats.ocr.typography import pieces_of
from linemend.formats.pages.geometry import holds
from linemend.formats.pages.page import Page

_LEGIBLE = 0.7  # Korean, Russian and handwriting, which the recogniser does not know, come out below this.
_MOST_ILLEGIBLE = 0.25  # Of a page's text, by length.
_PAPER, _DUST = 200, 0.001  # A blank page is lighter than this, and has a smaller share of marks.


def recognise(picture: Array, pixels_per_point: float, number: int, threads: int, progress: Progress) -> Page:
    """The page that a picture shows. It is `unread`, with no text, if it shows none or much is illegible."""
    networks = load_networks(threads)
    picture, text_mask = straightened(picture, networks.text_mask(picture))
    cores = find_cores(text_mask)
    lines, legible, illegible = [], 0, 0
    for done, line in enumerate(read_lines(picture, cores, networks), 1):
        progress(done / len(cores))
        if not line or any(holds(other.box, line.box) for other in lines):  # One line can have two cores.
            continue
        if line.reading.confidence >= _LEGIBLE and line.reading.text.strip():
            lines.append(line)
            legible += line.ink.shape[1]
        else:
            illegible += line.ink.shape[1]

    height, width = picture.shape
    page = Page(number, width / pixels_per_point, height / pixels_per_point)
    pieces, inked = pieces_of(lines, pixels_per_point)
    marks = other_marks(picture, inked)
    is_blank = picture.mean() > _PAPER and marks.mean() < _DUST
    page.unread = illegible > _MOST_ILLEGIBLE * (legible + illegible) if lines else not is_blank
    if not page.unread:
        page.rules, marks = find_rules(marks, pixels_per_point)
        page.pictures = find_pictures(marks, pixels_per_point)
        page.pieces = pieces
        page.pieces += find_bullets(marks, page, pixels_per_point)
        page.pieces = in_drawing_order(page)
    return page

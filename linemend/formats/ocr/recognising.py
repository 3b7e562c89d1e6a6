"""The steps of recognition, in order."""

import numpy as np

from linemend._support.arrays import Array
from linemend._support.progress import Progress
from linemend.formats.ocr.cores import Core, find_cores
from linemend.formats.ocr.graphics import find_bullets, find_pictures, find_rules, other_marks
from linemend.formats.ocr.lines import ScannedLine, read_lines
from linemend.formats.ocr.networks import Networks, Reading, load_networks
from linemend.formats.ocr.order import in_drawing_order
from linemend.formats.ocr.skew import straightened
from linemend.formats.ocr.typography import pieces_of
from linemend.formats.pages.geometry import holds
from linemend.formats.pages.page import Page

_LEGIBLE = 0.7  # Korean, Russian and handwriting, which the recogniser does not know, come out below this.
_LEAST_LEGIBLE = 0.75  # Of a page's text, by length.
_HOPELESS = 10  # A page that begins with this many illegible lines is given up, since each is tried both ways round.
_GAP = Reading("\ufffd", [0.0], 0.0)  # Shows the reader where a line is missing.
_NO_CONTRAST = 16  # Grey levels.
_PAPER, _DUST = 200, 0.001  # A blank page is lighter than this, and has a smaller share of marks.


def recognise(picture: Array, pixels_per_point: float, number: int, threads: int, progress: Progress) -> Page:
    """The page that a picture shows. It is `unread`, with no text, if it shows none or much is illegible."""
    lines: list[ScannedLine] = []
    if np.ptp(picture) > _NO_CONTRAST:
        networks = load_networks(threads)
        picture, text_mask = straightened(picture, networks.text_mask(picture))
        lines = _distinct_lines(picture, find_cores(text_mask), networks, progress)
    legible = [line for line in lines if _is_legible(line)]
    gaps = [line._replace(reading=_GAP) for line in lines if not _is_legible(line) and _is_long(line)]

    height, width = picture.shape
    page = Page(number, width / pixels_per_point, height / pixels_per_point)
    pieces, inked = pieces_of(legible + gaps, pixels_per_point)
    marks = other_marks(picture, inked)
    is_blank = not lines and picture.mean() > _PAPER and marks.mean() < _DUST
    page.unread = _length(legible) < _LEAST_LEGIBLE * _length(lines) if legible else not is_blank
    if not page.unread:
        page.rules, marks = find_rules(marks, pixels_per_point)
        page.pictures = find_pictures(marks, pixels_per_point)
        page.pieces = pieces
        page.pieces += find_bullets(marks, page, pixels_per_point)
        page.pieces = in_drawing_order(page)
    return page


def _distinct_lines(picture: Array, cores: list[Core], networks: Networks, progress: Progress) -> list[ScannedLine]:
    """Where lines are set close, one of them can have two cores."""
    lines: list[ScannedLine] = []
    for done, line in enumerate(read_lines(picture, cores, networks), 1):
        if line and not any(holds(other.box, line.box) for other in lines):
            lines.append(line)
        progress(done / len(cores))
        if sum(map(_is_long, lines)) == _HOPELESS and not any(map(_has_words, lines)):
            break
    return lines


def _is_legible(line: ScannedLine) -> bool:
    return line.reading.confidence >= _LEGIBLE and bool(line.reading.text.strip())


def _has_words(line: ScannedLine) -> bool:
    """A texture is often read, with some confidence, as dots or dashes."""
    return _is_legible(line) and any(map(str.isalnum, line.reading.text))


def _is_long(line: ScannedLine) -> bool:
    """What is shorter and illegible is mostly a symbol or a speck."""
    return bool(line.ink.shape[1] > 6 * line.ink.shape[0])


def _length(lines: list[ScannedLine]) -> int:
    return sum(line.ink.shape[1] for line in lines)

"""What a page shows besides text: rules, shaded rectangles, other drawings and pictures."""

import ctypes
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from linemend._support import limits
from linemend._support.arrays import Array
from linemend.document.blocks import Box
from linemend.formats.pages.geometry import area, common
from linemend.formats.pdf.calls import each, filled, handle, plain

_THICKEST_RULE = 3.2
_MOST_SHAPES = 3000  # A page with more is a chart or a map, and its shapes are not looked into.
_MOST_SEGMENTS = 2000
_DEEPEST_FORM = 12
_WHITE = 250
_LARGEST_COVER = 0.05  # Of the page. A larger picture may be a scan, with its recognised text under it.

Point = tuple[float, float]


class Matrix(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def after(self, first: Matrix) -> Matrix:
        linear = Matrix(*self[:4], 0, 0)
        return Matrix(*linear.point(*first[:2]), *linear.point(*first[2:4]), *self.point(*first[4:]))

    def boxes(self, bounds: Array) -> Array:
        """Left, top, right and bottom, from rows of two opposite corners."""
        x0, y0, x1, y1 = bounds.T
        xs = [self.a * x + self.c * y + self.e for x in (x0, x1) for y in (y0, y1)]
        ys = [self.b * x + self.d * y + self.f for x in (x0, x1) for y in (y0, y1)]
        return np.array([np.min(xs, 0), np.min(ys, 0), np.max(xs, 0), np.max(ys, 0)]).T


class Space(NamedTuple):
    """The page, or a form drawn on it: how its coordinates reach the shown page, and how much of it is shown."""

    matrix: Matrix
    clip: Box


class Cover(NamedTuple):
    """A rectangle or a small picture. If it is opaque, it hides the text that was drawn before it."""

    box: Box
    turn: int
    shape: int
    space: Space


@dataclass(slots=True)
class Graphics:
    shown: Space
    rules: list[Box] = field(default_factory=list)
    fills: list[Box] = field(default_factory=list)
    drawings: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    covers: list[Cover] = field(default_factory=list)
    texts: dict[int, tuple[int, Space]] = field(default_factory=dict)  # For each text object, its turn and its space.
    count: int = 0


def shown_space(page: pypdfium2.PdfPage) -> Space:
    left, bottom, right, top = page.get_bbox()
    matrix = {
        0: Matrix(1, 0, 0, -1, -left, top),
        90: Matrix(0, 1, 1, 0, -bottom, -left),
        180: Matrix(-1, 0, 0, 1, right, -bottom),
        270: Matrix(0, -1, -1, 0, top, right),
    }[page.get_rotation()]
    return Space(matrix, Box(0, 0, *page.get_size()))


def read_graphics(page: pypdfium2.PdfPage) -> Graphics:
    graphics = Graphics(shown_space(page))
    objects = each("FPDFPage_GetObject", handle(page.raw), range(pdfium.FPDFPage_CountObjects(page.raw)))
    _read_objects(graphics, objects, graphics.shown, 0)
    return graphics


def _read_objects(graphics: Graphics, objects: list[int], space: Space, depth: int) -> None:
    limits.check(graphics.count + len(objects), limits.PAGE_OBJECTS, "objects on one page")
    kinds = each("FPDFPageObj_GetType", objects)
    others = [one for one, kind in zip(objects, kinds, strict=True) if kind != pdfium.FPDF_PAGEOBJ_TEXT]
    boxes = iter(space.matrix.boxes(filled("FPDFPageObj_GetBounds", len(others), 4, others)).tolist())
    for one, kind in zip(objects, kinds, strict=True):
        graphics.count += 1
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            graphics.texts[one] = graphics.count, space
            continue
        box = common(Box(*next(boxes)), space.clip)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = each("FPDFFormObj_GetObject", one, range(plain("FPDFFormObj_CountObjects")(one)))
            _read_objects(graphics, inner, Space(space.matrix.after(_matrix_of(one)), clip_of(one, space)), depth + 1)
        elif box.left > box.right or box.top > box.bottom:
            continue
        elif kind == pdfium.FPDF_PAGEOBJ_PATH and len(others) <= _MOST_SHAPES:
            _read_path(graphics, one, box, space)
        elif _is_thin(box):
            graphics.rules.append(box)
        elif kind != pdfium.FPDF_PAGEOBJ_IMAGE:
            graphics.drawings.append(box)
        elif area(box := common(box, clip_of(one, space))) > 0 and box.left < box.right:
            graphics.pictures.append(box)
            if area(box) < _LARGEST_COVER * area(graphics.shown.clip):
                graphics.covers.append(Cover(box, graphics.count, one, space))


def _is_thin(box: Box) -> bool:
    return min(box.right - box.left, box.bottom - box.top) <= _THICKEST_RULE


def _read_path(graphics: Graphics, path: int, box: Box, space: Space) -> None:
    if _is_thin(box):
        graphics.rules.append(box)
        return
    outlines = _straight_outlines(path, space.matrix.after(_matrix_of(path)))
    numbers = (ctypes.c_uint * 6)()
    places = [ctypes.addressof(numbers) + 4 * at for at in range(6)]
    plain("FPDFPath_GetDrawMode")(path, *places[:2])
    plain("FPDFPageObj_GetFillColor")(path, *places[2:])
    is_filled, is_stroked, *colour, opacity = numbers
    is_blank = min(colour) >= _WHITE
    if outlines is None:
        if is_stroked or not is_blank:
            graphics.drawings.append(box)
        return
    for outline in outlines:
        if is_stroked:
            graphics.rules += (_box_of([start, end]) for start, end in pairwise(outline) if start != end)
        if is_filled and _is_thin(shape := common(_box_of(outline), box)):
            graphics.rules.append(shape)
        elif is_filled and not is_blank:
            graphics.fills.append(shape)
    if is_filled and opacity == 255 and len(outlines) == 1 and len(outlines[0]) <= 5:
        graphics.covers.append(Cover(box, graphics.count, path, space))


def _straight_outlines(path: int, matrix: Matrix) -> list[list[Point]] | None:
    """The corners of each part of a path, or None unless all of its sides are level or upright."""
    count = plain("FPDFPath_CountSegments")(path)
    if count > _MOST_SEGMENTS:
        return None
    outlines: list[list[Point]] = []
    segment_at, kind_of = plain("FPDFPath_GetPathSegment"), plain("FPDFPathSegment_GetType")
    for at in range(count):
        segment = segment_at(path, at)
        kind, point = kind_of(segment), matrix.point(*_point_of(segment))
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([point])
            continue
        last = outlines[-1][-1]
        if kind != pdfium.FPDF_SEGMENT_LINETO or min(abs(point[0] - last[0]), abs(point[1] - last[1])) > 1:
            return None
        outlines[-1].append(point)
    return [outline for outline in outlines if len(outline) > 1]


def clip_of(drawn: int, space: Space) -> Box:
    """The bounds of what its clipping paths let an object show."""
    clip, box = plain("FPDFPageObj_GetClipPath")(drawn), space.clip
    for path in range(plain("FPDFClipPath_CountPaths")(clip) if clip else 0):
        count = plain("FPDFClipPath_CountPathSegments")(clip, path)
        if 0 < count <= _MOST_SEGMENTS:
            segments = each("FPDFClipPath_GetPathSegment", clip, path, range(count))
            box = common(box, _box_of([space.matrix.point(*_point_of(segment)) for segment in segments]))
    return box


def _point_of(segment: int) -> Point:
    point = (ctypes.c_float * 2)()
    plain("FPDFPathSegment_GetPoint")(segment, ctypes.addressof(point), ctypes.addressof(point) + 4)
    return point[0], point[1]


def _matrix_of(drawn: int) -> Matrix:
    numbers = (ctypes.c_float * 6)()
    plain("FPDFPageObj_GetMatrix")(drawn, ctypes.addressof(numbers))
    return Matrix(*numbers)


def _box_of(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))

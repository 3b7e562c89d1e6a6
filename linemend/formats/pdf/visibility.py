"""Leaves out the text that a reader of the page cannot see: cropped, clipped, covered, inkless or white on white."""

import ctypes

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from linemend._support.arrays import Array
from linemend.document.blocks import Box
from linemend.formats.pages.geometry import area, common
from linemend.formats.pdf.calls import each, plain
from linemend.formats.pdf.glyphs import Glyphs
from linemend.formats.pdf.graphics import Graphics, clip_of

_SMALLEST = 1.0  # Points.
_MOST_COVERS = 1000
_OPAQUE, _RIM = 250, 0.1  # The share of a picture that its rounded corners may take.


def visible(glyphs: Glyphs, graphics: Graphics, page: pypdfium2.PdfPage) -> Glyphs:
    """Inkless text on a picture counts as visible, because that is how a scan carries its recognised text."""
    centres = (glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2
    shown = _inside(centres, graphics.shown.clip) & (glyphs.size >= _SMALLEST)
    shown &= ~_clipped(glyphs, graphics) & ~_covered(glyphs, centres, graphics, page)
    if not glyphs.inked.all():
        shown &= glyphs.inked | (_on_any(centres, graphics.pictures) & _is_scan(glyphs, graphics))
    white = np.array([run_format.colour == "FFFFFF" for run_format in glyphs.run_formats])[glyphs.run_format]
    if (white := white & glyphs.inked).any():
        shown[white] &= _on_any(centres[white], graphics.fills + graphics.pictures + graphics.drawings + graphics.rules)
    return glyphs.only(shown)


def _is_scan(glyphs: Glyphs, graphics: Graphics) -> bool:
    return bool(sum(map(area, graphics.pictures)) > 0.3 * area(graphics.shown.clip) or not glyphs.inked.any())


def _inside(points: Array, box: Box) -> Array:
    x, y = points.T
    return np.asarray((x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom))


def _on_any(points: Array, boxes: list[Box]) -> Array:
    if len(boxes) > _MOST_COVERS:
        return np.ones(len(points), bool)
    found = np.zeros(len(points), bool)
    for box in boxes:
        found |= _inside(points, box)
    return found


def _clipped(glyphs: Glyphs, graphics: Graphics) -> Array:
    """Reading a clipping path is slow, so it is done once for each stretch of a line."""
    x, y = glyphs.box[:, 0], glyphs.origin[:, 1]
    moves = (np.abs(np.diff(y)) > 0.6 * glyphs.size[1:]) | (np.abs(np.diff(x)) > 3 * glyphs.size[1:])
    starts = np.flatnonzero(np.r_[True, moves & (np.diff(glyphs.drawn_by) != 0)])
    objects = glyphs.drawn_by[starts].tolist()
    clips = np.array([_clip(one, graphics) for one in objects]).repeat(np.diff(starts, append=len(glyphs)), axis=0)
    outside = _beyond(glyphs.box, clips)
    for one in np.unique(glyphs.drawn_by[outside]).tolist():  # Later objects in a stretch may have clips of their own.
        own = glyphs.drawn_by == one
        outside[own] &= _beyond(glyphs.box[own], np.array([_clip(one, graphics)]))
    return outside


def _clip(drawn: int, graphics: Graphics) -> Box:
    return clip_of(drawn, graphics.texts[drawn][1]) if drawn in graphics.texts else graphics.shown.clip


def _beyond(boxes: Array, clips: Array) -> Array:
    starts, ends = np.maximum(boxes[:, :2], clips[:, :2]), np.minimum(boxes[:, 2:], clips[:, 2:])
    return np.asarray((ends < starts).any(1))


def _covered(glyphs: Glyphs, centres: Array, graphics: Graphics, page: pypdfium2.PdfPage) -> Array:
    hidden = np.zeros(len(glyphs), bool)
    if not 0 < len(graphics.covers) <= _MOST_COVERS:
        return hidden
    objects, object_of = np.unique(glyphs.drawn_by, return_inverse=True)
    turns = np.array([graphics.texts.get(one, (graphics.count,))[0] for one in objects.tolist()])[object_of]
    for box, turn, shape, space in graphics.covers:
        under = (turns < turn) & _inside(centres, box) & glyphs.inked
        # The transparency of a form, such as a highlighter's mark, is not known to the shapes in it.
        if under.any() and space is graphics.shown and _is_solid(shape) and not _has_holes(shape, page):
            hidden |= under & _inside(centres, common(box, clip_of(shape, space)))
    return hidden


def _is_solid(shape: int) -> bool:
    clip = plain("FPDFPageObj_GetClipPath")(shape)
    paths = range(plain("FPDFClipPath_CountPaths")(clip) if clip else 0)
    has_plain_clip = all(count <= 5 for count in each("FPDFClipPath_CountPathSegments", clip, paths))
    return has_plain_clip and not plain("FPDFPageObj_HasTransparency")(shape)


def _has_holes(shape: int, page: pypdfium2.PdfPage) -> bool:
    """A picture may have a mask, as a seal over a signature does, and only drawing it shows that."""
    if plain("FPDFPageObj_GetType")(shape) != pdfium.FPDF_PAGEOBJ_IMAGE:
        return False
    drawn = pdfium.FPDFImageObj_GetRenderedBitmap(page.pdf, page, ctypes.cast(shape, pdfium.FPDF_PAGEOBJECT))
    if not drawn:
        return True
    bitmap = pypdfium2.PdfBitmap.from_raw(drawn)
    return bitmap.mode == "BGRA" and bool((bitmap.to_numpy()[..., 3] < _OPAQUE).mean() > _RIM)

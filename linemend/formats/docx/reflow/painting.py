"""Draws a part of a page's pictures and shapes, without its text, for a figure in the result."""

import io
import warnings
from collections.abc import Callable

from PIL import Image, ImageDraw

from linemend.document.blocks import Box
from linemend.formats.docx.reflow.shapes import Shape
from linemend.formats.export.pictures import MOST_PIXELS, drawing_scale
from linemend.formats.pages.geometry import touches

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF")


def paint(shapes: list[Shape], picture: Callable[[str], bytes | None], box: Box) -> bytes:
    """A PNG file, or the document's own file where the figure is just one picture."""
    shown = [shape for shape in shapes if touches(shape.box, box)]
    if len(shown) == 1 and (data := picture(shown[0].picture)) and data.startswith((b"\x89PNG", b"\xff\xd8")):
        return data
    scale = drawing_scale(box)

    def pixel(x: float, y: float) -> tuple[int, int]:
        return round((x - box.left) * scale), round((y - box.top) * scale)

    width, height = pixel(box.right, box.bottom)
    canvas = Image.new("RGB", (max(width, 1), max(height, 1)), "white")
    pen = ImageDraw.Draw(canvas)
    for shape in shown:
        if data := picture(shape.picture):
            _paste(canvas, data, pixel(*shape.box[:2]), pixel(*shape.box[2:]))
            continue
        for stroke in shape.strokes():
            corners = [pixel(*point) for point in stroke]
            if shape.fill and len(corners) > 2:
                pen.polygon(corners, "#" + shape.fill)
            if shape.stroke:
                pen.line(corners, "#" + shape.stroke)
    canvas.save(saved := io.BytesIO(), "PNG", compress_level=1)
    return saved.getvalue()


def _paste(canvas: Image.Image, data: bytes, corner: tuple[int, int], opposite: tuple[int, int]) -> None:
    """A picture that cannot be decoded, or would take too much memory, leaves its place blank."""
    size = max(opposite[0] - corner[0], 1), max(opposite[1] - corner[1], 1)
    if size[0] * size[1] > 4 * MOST_PIXELS:
        return
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_FORMATS).convert("RGBA").resize(size)
    except OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning:
        return
    canvas.paste(image, corner, image)

"""The text boxes, pictures and shapes that a paragraph holds, in DrawingML or in the older VML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from linemend.document.blocks import Box
from linemend.formats.docx.reflow.attributes import Element, emus, found_in, name_of
from linemend.formats.docx.reflow.outlines import Outline, drawingml_outline, vml_outline
from linemend.formats.docx.styles import attributes_of, points

_VML_SHAPES = {"shape", "rect", "roundrect", "oval", "image"}
_VML_ORIGINS = {"page": "page", "margin": "margin"}
_DEFAULT_INSETS = (7.2, 3.6, 7.2, 3.6)
_COLOUR = re.compile(r"#?([0-9A-Fa-f]{6})\b")
_COLOUR_NAMES = {"white": "FFFFFF", "bg1": "FFFFFF", "black": "000000", "tx1": "000000"}
_UNKNOWN_COLOUR = "808080"


@dataclass(slots=True)
class Shape:
    box: Box
    origin: tuple[str, str] = ("page", "page")  # What it is placed from, across and down: "page", "margin" or the text.
    layer: int = 0  # Shapes are drawn from the lowest layer up.
    content: Element | None = None  # The `w:txbxContent` of a text box.
    insets: tuple[float, ...] = (0.0,) * 4  # The margins inside a text box, in the order of a Box.
    turn: float = 0.0  # Of its text, in degrees clockwise.
    picture: str = ""  # The id of the relationship to it.
    fill: str | None = None  # Colours are six hexadecimal digits.
    stroke: str | None = None
    outline: Outline = field(default_factory=list)  # Empty for a rectangle.

    def strokes(self) -> Outline:
        """The outline, in the terms of the box."""
        left, top, right, bottom = self.box
        outline = self.outline or [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]
        return [[(left + x * (right - left), top + y * (bottom - top)) for x, y in stroke] for stroke in outline]


class Drawing(NamedTuple):
    """One object of a paragraph, which may be a group of shapes."""

    shapes: list[Shape]
    is_inline: bool  # It stands in the text, and its shapes are placed from its own corner.
    page: int  # The number of page breaks before it in its paragraph.


def drawings_in(paragraph: Element) -> Iterator[Drawing]:
    page = 0
    for element in _objects(paragraph):
        name = name_of(element)
        if name == "pict":
            yield Drawing([shape for child in element for shape in _vml(child, None)], False, page)
        elif name == "drawing" and len(element):
            yield Drawing(list(_drawingml(element[0])), name_of(element[0]) == "inline", page)
        elif attributes_of(element).get("type") == "page":
            page += 1


def _objects(parent: Element) -> Iterator[Element]:
    for child in parent:
        name = name_of(child)
        if name in ("drawing", "pict", "br"):
            yield child
        elif name == "AlternateContent":
            yield from (each for choice in list(child)[:1] for each in _objects(choice))
        elif name not in ("pPr", "rPr", "del", "moveFrom"):
            yield from _objects(child)


def _box(left: float, top: float, width: float, height: float) -> Box:
    return Box(left, top, left + max(width, 0), top + max(height, 0))


def _within(box: Box, space: Box, group: Box) -> Box:
    """A group's members are placed in a space of its own."""
    across = (group.right - group.left) / (space.right - space.left or 1)
    down = (group.bottom - group.top) / (space.bottom - space.top or 1)
    left, top = group.left + (box.left - space.left) * across, group.top + (box.top - space.top) * down
    return _box(left, top, (box.right - box.left) * across, (box.bottom - box.top) * down)


def colour_of(name: str) -> str:
    return found[1] if (found := _COLOUR.match(name)) else _COLOUR_NAMES.get(name, _UNKNOWN_COLOUR)


def _drawingml(anchor: Element) -> Iterator[Shape]:
    extent = found_in(anchor, "extent")
    left, top = (emus(anchor.findtext(f"{{*}}position{axis}/{{*}}posOffset")) for axis in "HV")
    across, down = (found_in(anchor, f"position{axis}").get("relativeFrom", "") for axis in "HV")
    layer = anchor.get("relativeHeight", "")
    for member in anchor.iterfind("{*}graphic/{*}graphicData/*"):
        for shape in _member(member, _box(left, top, emus(extent.get("cx")), emus(extent.get("cy")))):
            shape.origin, shape.layer = (across, down), int(layer) if layer.isdecimal() and len(layer) < 11 else 0
            yield shape


def _transformed(element: Element, offset: str, extent: str) -> Box:
    settings = "grpSpPr" if element.find("{*}grpSpPr") is not None else "spPr"
    corner, size = (found_in(element, f"{settings}/xfrm/{name}") for name in (offset, extent))
    return _box(emus(corner.get("x")), emus(corner.get("y")), emus(size.get("cx")), emus(size.get("cy")))


def _member(element: Element, box: Box) -> Iterator[Shape]:
    name = name_of(element)
    if name in ("wgp", "grpSp", "wpc"):
        space = (
            _transformed(element, "chOff", "chExt") if name != "wpc" else _box(0, 0, box[2] - box[0], box[3] - box[1])
        )
        for child in element:
            yield from _member(child, _within(_transformed(child, "off", "ext"), space, box))
    elif name == "pic":
        yield Shape(box, picture=found_in(element, "blipFill/blip").get("embed", ""))
    elif name == "wsp":
        body, fill, stroke = (found_in(element, path) for path in ("bodyPr", "spPr/solidFill/*", "spPr/ln/solidFill/*"))
        sides = zip(("lIns", "tIns", "rIns", "bIns"), _DEFAULT_INSETS, strict=True)
        turn = points(found_in(element, "spPr/xfrm").get("rot"), 60_000)
        yield Shape(
            box,
            content=element.find("{*}txbx/{*}txbxContent"),
            insets=tuple(emus(body[side]) if side in body else default for side, default in sides),
            turn=turn + {"vert": 90, "eaVert": 90, "vert270": 270}.get(body.get("vert", ""), 0),
            picture=found_in(element, "spPr/blipFill/blip").get("embed", ""),
            fill=colour_of(fill.get("val", "")) if fill else None,
            stroke=colour_of(stroke.get("val", "")) if stroke else None,
            outline=drawingml_outline(element),
        )


def _vml(element: Element, group: tuple[Box, Box] | None) -> Iterator[Shape]:
    """`group` is the space and the box of the group that the element is in."""
    about, name = attributes_of(element), name_of(element)
    style = {
        key.strip(): setting.strip()
        for key, _, setting in (each.partition(":") for each in about.get("style", "").split(";"))
    }
    unit = 100.0 if group else 4 / 3  # Bare numbers are pixels, or in a group any unit, which is scaled to fit points.
    left, top = (points(style.get(side) or style.get(f"margin-{side}"), unit) for side in ("left", "top"))
    box = _box(left, top, points(style.get("width"), unit), points(style.get("height"), unit))
    if name == "line":
        (x, y), (other_x, other_y) = (_pair(about.get(end, ""), unit) for end in ("from", "to"))
        box = _box(min(x, other_x), min(y, other_y), abs(other_x - x), abs(other_y - y))
    box = _within(box, *group) if group else box
    shapes: list[Shape] = []
    if name == "group":
        space = _box(*_pair(about.get("coordorigin", ""), 100), *_pair(about.get("coordsize", "1000,1000"), 100))
        shapes = [shape for child in element for shape in _vml(child, (space, box))]
    elif name in _VML_SHAPES or name == "line":
        shapes = [_vml_shape(element, box, style)]
    across, down = (style.get(f"mso-position-{axis}-relative", "") for axis in ("horizontal", "vertical"))
    for shape in shapes:
        shape.origin = _VML_ORIGINS.get(across, "text"), _VML_ORIGINS.get(down, "text")
        yield shape


def _pair(numbers: str, unit: float) -> tuple[float, float]:
    first, _, second = numbers.partition(",")
    return points(first.strip(), unit), points(second.strip(), unit)


def _vml_shape(element: Element, box: Box, style: dict[str, str]) -> Shape:
    about, text_box = attributes_of(element), found_in(element, "textbox")
    insets = [*text_box.get("inset", "").split(","), "", "", ""]
    flow = text_box.get("style", "")
    is_filled = about.get("filled", "t")[:1] == "t" and found_in(element, "fill").get("on", "t")[:1] == "t"
    return Shape(
        box,
        content=element.find("{*}textbox/{*}txbxContent"),
        insets=tuple(
            points(own.strip(), 4 / 3) if own.strip() else default
            for own, default in zip(insets, _DEFAULT_INSETS, strict=False)
        ),
        turn=points(style.get("rotation"), 1) + (270 if "bottom-to-top" in flow else 90 if "vertical" in flow else 0),
        picture=found_in(element, "imagedata").get("id", ""),
        fill=colour_of(about.get("fillcolor", "white")) if is_filled else None,
        stroke=colour_of(about.get("strokecolor", "black")) if about.get("stroked", "t")[:1] == "t" else None,
        outline=vml_outline(about.get("path", ""), about.get("coordsize", "1000,1000")),
    )

"""The outlines of free-form shapes, as straight lines."""

import re

from linemend.formats.docx.reflow.attributes import Element, found_in, name_of
from linemend.formats.docx.styles import points

Point = tuple[float, float]  # In fractions of the shape's width and height.
Outline = list[list[Point]]  # The points of each stroke that is drawn without lifting the pen.

_VML_STEP = re.compile(r"([a-z])([^a-z]*)")
_CURVE_STEPS = 6
_UNIT = 1000.0  # Paths have units of their own, with numbers far beyond those of any real length.


def _curve(start: Point, first: Point, second: Point, end: Point) -> list[Point]:
    """Points along a cubic Bézier curve."""
    found = []
    for step in range(1, _CURVE_STEPS + 1):
        done, left = step / _CURVE_STEPS, 1 - step / _CURVE_STEPS
        weights = (left**3, 3 * left**2 * done, 3 * left * done**2, done**3)
        x, y = (
            sum(w * each for w, each in zip(weights, axis, strict=True))
            for axis in zip(start, first, second, end, strict=True)
        )
        found.append((x, y))
    return found


def _draw(outline: Outline, step: str, places: list[Point]) -> None:
    if step == "move" or not outline:
        outline += [places] if places else []
    elif step == "close":
        outline[-1].append(outline[-1][0])
    elif step == "curve":
        for at in range(0, len(places) - 2, 3):
            outline[-1] += _curve(outline[-1][-1], *places[at : at + 3])
    else:
        outline[-1] += places


def drawingml_outline(shape: Element) -> Outline:
    if found_in(shape, "spPr/prstGeom").get("prst") in ("line", "straightConnector1"):
        flips = found_in(shape, "spPr/xfrm")
        return [[(0, 0), (1, 1)] if flips.get("flipH", "0") == flips.get("flipV", "0") else [(0, 1), (1, 0)]]
    outline: Outline = []
    for path in shape.iterfind("{*}spPr/{*}custGeom/{*}pathLst/{*}path"):
        width, height = (points(path.get(side), _UNIT) or 1 for side in "wh")
        for step in path:
            places = [(points(each.get("x"), _UNIT) / width, points(each.get("y"), _UNIT) / height) for each in step]
            _draw(outline, {"moveTo": "move", "cubicBezTo": "curve"}.get(name_of(step), name_of(step)), places)
    return outline


def vml_outline(path: str, size: str) -> Outline:
    width, height = (points(side.strip(), _UNIT) or 1 for side in size.partition(",")[::2])
    outline: Outline = []
    for step, arguments in _VML_STEP.findall(path):
        numbers = [points(number.strip(), _UNIT) for number in arguments.split(",")]
        places = [(x / width, y / height) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if step == "r" and outline:
            for across, down in places:
                outline[-1].append((outline[-1][-1][0] + across, outline[-1][-1][1] + down))
        else:
            _draw(outline, {"m": "move", "c": "curve", "x": "close"}.get(step, "line"), places)
    return outline

"""Finds the paragraphs that were centred in their column, or set against its right side."""

from itertools import groupby, pairwise

from linemend.document.blocks import Alignment
from linemend.formats.export.content import Text

# In ems.
_TOLERANCE, _DEEPEST_INDENT = 0.5, 3.0
_MOST_LINES = 5
_ROLES = ("body", "heading", "caption")


def align(texts: list[Text]) -> None:
    for _, column in groupby(texts, lambda text: (text.lines[0].page, text.lines[0].available_width)):
        own = list(column)
        margins = {text: _margins(text) for text in own if text.role in _ROLES and len(text.lines) <= _MOST_LINES}
        for text, sides in margins.items():
            text.alignment = _alignment(sides)
        # The longest line of a title page sets its column's width, and so has no margins to be judged by.
        for text, following in pairwise(own):
            if text.role == "heading" and following.alignment == "centre" and _are_even(margins.get(text, [])):
                text.alignment = "centre"


def _margins(text: Text) -> list[tuple[float, float]]:
    """The space to the left and to the right of each line, in ems."""
    em = max(text.size, 1)
    return [
        (line.layout.left / em, (line.available_width - line.layout.left - (line.box.right - line.box.left)) / em)
        for line in text.lines
        if line.box
    ]


def _are_even(margins: list[tuple[float, float]]) -> bool:
    return bool(margins) and all(abs(left - right) < 2 * _TOLERANCE for left, right in margins)


def _alignment(margins: list[tuple[float, float]]) -> Alignment:
    lefts = [left for left, _ in margins]
    is_quotation = len(lefts) > 2 and max(lefts) - min(lefts) < _TOLERANCE
    if max(lefts, default=0) < _DEEPEST_INDENT or is_quotation:
        return "left"
    if _are_even(margins):
        return "centre"
    return (
        "right"
        if all(abs(right) < 3 * _TOLERANCE and left > 4 * _DEEPEST_INDENT for left, right in margins)
        else "left"
    )

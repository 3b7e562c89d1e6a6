"""Joins the short strokes that a file draws into the whole rules that a reader sees."""

from collections.abc import Iterable

from linemend.document.blocks import Box

NEAR = 3.0  # Points. Strokes this close are one rule, as the two of a double rule are.
_SHORTEST = 5.0


def whole_rules(strokes: list[Box]) -> list[Box]:
    """Each has no thickness: its top is its bottom, or its left is its right."""
    level = [((top + bottom) / 2, left, right) for left, top, right, bottom in strokes if right - left >= bottom - top]
    upright = [
        ((left + right) / 2, top, bottom) for left, top, right, bottom in strokes if right - left <= bottom - top
    ]
    return [Box(start, at, end, at) for at, start, end in _joined(level)] + [
        Box(at, start, at, end) for at, start, end in _joined(upright)
    ]


def is_level(rule: Box) -> bool:
    return rule.top == rule.bottom


def places(positions: Iterable[float], within: float = NEAR) -> list[float]:
    """The distinct ones, in order."""
    found: list[float] = []
    for position in sorted(positions):
        if not found or position - found[-1] > within:
            found.append(position)
    return found


def _joined(strokes: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    lines: list[list[tuple[float, float, float]]] = []
    for stroke in sorted(strokes):
        if not lines or stroke[0] - lines[-1][0][0] > NEAR:
            lines.append([])
        lines[-1].append(stroke)
    rules: list[tuple[float, float, float]] = []
    for line in lines:
        first = len(rules)
        for at, start, end in sorted(line, key=lambda stroke: stroke[1]):
            if len(rules) > first and start - rules[-1][2] <= NEAR:
                rules[-1] = (*rules[-1][:2], max(end, rules[-1][2]))
            else:
                rules.append((at, start, end))
    return [rule for rule in rules if rule[2] - rule[1] >= _SHORTEST]

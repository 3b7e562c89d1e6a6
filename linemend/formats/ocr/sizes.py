"""Gives one size to all the text whose measured sizes are close, since a change of size would end a paragraph."""

from collections import Counter

from linemend.formats.pages.page import Page

_SAME_SIZE = 1.09  # Measured sizes differ by this much in one type.


def unify_sizes(pages: list[Page]) -> None:
    pieces = [piece for page in pages for piece in page.pieces]
    weights = Counter[float]()
    for piece in pieces:
        weights[round(piece.size, 1)] += len(piece.text)
    unified: dict[float, float] = {}
    while weights:
        centre = max(weights, key=lambda size: sum(weights[each] for each in _close(size, weights, _SAME_SIZE**0.5)))
        for size in _close(centre, weights, _SAME_SIZE):
            unified[size] = max(round(2 * centre) / 2, 1.0)
            del weights[size]
    for piece in pieces:
        piece.size = unified[round(piece.size, 1)]
        piece.spans = [(text, run_format._replace(size=piece.size)) for text, run_format in piece.spans]


def _close(size: float, sizes: Counter[float], ratio: float) -> list[float]:
    return [each for each in sizes if size / ratio <= each <= size * ratio]

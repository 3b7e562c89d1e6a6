"""The type of a document's running text, against which headings, notes and labels are judged."""

from collections import Counter
from typing import NamedTuple

from linemend.formats.pages.lines import main_format
from linemend.formats.pages.page import Page
from linemend.formats.pages.regions import Table
from linemend.text.widths import Face, face_of

_LONG_LINE = 12  # Ems.


class BodyType(NamedTuple):
    size: float = 10.0
    looks: frozenset[tuple[str, str, bool]] = frozenset()  # Each font, colour and slant that much of it has.
    is_monospace: bool = False

    @property
    def small_print(self) -> float:
        """The size below which type is clearly smaller."""
        return 0.94 * self.size


def body_type(pages: list[Page], grids: list[list[Table]]) -> BodyType:
    """Small print, in tables and references, can outweigh the body. So long lines count most, and larger type wins."""
    sizes, looks = Counter[float](), Counter[tuple[str, str, bool]]()
    for page, own in zip(pages, grids, strict=True):
        in_tables = {piece for grid in own for piece in grid.pieces}
        for piece in page.pieces:
            length = round(max(piece.width, piece.bottom - piece.top) / piece.size)
            weight = 1 if piece in in_tables else length * 10 if length > _LONG_LINE else length
            look = main_format(piece)
            sizes[piece.size] += weight
            looks[look.font, look.colour, look.italic] += weight
    if not sizes:
        return BodyType()
    commonest, most = sizes.most_common(1)[0]
    total = looks.total()
    return BodyType(
        max(size for size, weight in sizes.items() if weight >= 0.4 * most and size < 1.35 * commonest),
        frozenset(look for look, weight in looks.items() if weight > 0.15 * total),
        sum(weight for look, weight in looks.items() if face_of(look[0]) == Face.MONOSPACE) > 0.8 * total,
    )

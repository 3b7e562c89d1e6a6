"""The habits of the passage around a break: how much of it is wrapped, and how it shows a paragraph's end."""

import numpy as np

from linemend.characters import Array, Kind, among
from linemend.evidence.sheet import Columns, Sheet, following

_NEAR, _FAR = 12, 80  # Lines on each side.


def _sum_around(column: Array, reach: int) -> Array:
    """Leaves out the line itself."""
    totals, rows = np.concatenate([[0], np.cumsum(column)]), np.arange(len(column))
    return np.asarray(totals[np.minimum(rows + reach + 1, len(column))] - totals[np.maximum(rows - reach, 0)] - column)


def context(sheet: Sheet, known: Columns) -> Columns:
    short = known["text_share_of_usual"] < -0.2
    wrapped = known["looks_wrapped"] & (np.abs(known["text_share_of_usual"]) < 0.14) & (known["text_support"] > 0.4)
    ended = sheet.ends_sentence & short & ~sheet.edge
    every = np.ones(len(sheet), bool)
    signs = {
        "indent": known["next_indent_over_body"] > 0.3,
        "gap": known["gap_over_usual"] > 0.5,
        "empty_line": known["empty_line"],
        "manual": sheet.manual,
        "trailing_space": sheet.trailing,
        "marker": following(sheet.markers.classes) > 0,
    }

    def share(sign: Array, of: Array, reach: int) -> Array:
        return np.asarray(2 * _sum_around(sign & of, reach) / (_sum_around(of, reach) + 1))

    def sentences_per_paragraph(reach: int) -> Array:
        return np.asarray(np.log((_sum_around(known["inner_stops"], reach) + 1) / (_sum_around(ended, reach) + 1)) / 2)

    columns = {
        "sentences_per_paragraph_near": sentences_per_paragraph(_NEAR),
        "sentences_per_paragraph_far": sentences_per_paragraph(_FAR),
        "starts_with_closer": share(among(sheet.first_kind, Kind.STOP, Kind.COMMA, Kind.LIST_COMMA), every, _FAR)
        ** 0.5,
        "short_with_comma": share(among(sheet.last_kind, Kind.COMMA, Kind.LIST_COMMA), short, _FAR),
        "wrapped_near": share(wrapped, every, _NEAR),
        "wrapped_far": share(wrapped, every, _FAR),
        "stops_near": share(sheet.ends_sentence, every, _NEAR),
        "stops_at_full_lines": share(sheet.ends_sentence, ~short, _FAR),
        "overlong_far": share(sheet.width > 70 * sheet.em, every, _FAR),
        "wrapped_count": np.log1p(_sum_around(wrapped, _FAR)) / 3,
        "ended_count": np.log1p(_sum_around(ended, _FAR)) / 3,
        "size_varies": share(known["size_differs"], wrapped, _FAR),
        "font_varies": share(known["font_differs"], wrapped, _FAR),
    }
    for name, sign in signs.items():
        columns[f"{name}_at_wraps"] = share(sign, wrapped, _FAR)
        columns[f"{name}_at_ends"] = share(sign, ended, _FAR)
    return columns

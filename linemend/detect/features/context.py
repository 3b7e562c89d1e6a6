"""The habits of the passage around a break: how much of it is wrapped, and how it shows a paragraph's end."""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import Columns, LineTable, following
from linemend.text.characters import CharClass, among

_NEAR, _FAR = 12, 80  # Lines on each side.


def _sum_around(column: Array, reach: int) -> Array:
    """Leaves out the line itself."""
    totals, rows = np.concatenate([[0], np.cumsum(column)]), np.arange(len(column))
    return np.asarray(totals[np.minimum(rows + reach + 1, len(column))] - totals[np.maximum(rows - reach, 0)] - column)


def context(table: LineTable, known: Columns) -> Columns:
    short = known["text_share_of_usual"] < -0.2
    wrapped = known["looks_wrapped"] & (np.abs(known["text_share_of_usual"]) < 0.14) & (known["text_support"] > 0.4)
    ended = table.ends_sentence & short & ~table.at_boundary
    every = np.ones(len(table), bool)
    conditions = {
        "indent": known["next_indent_over_body"] > 0.3,
        "gap": known["gap_over_usual"] > 0.5,
        "empty_line": known["empty_line"],
        "manual": table.manual,
        "trailing_space": table.trailing,
        "marker": following(table.markers.classes) > 0,
    }

    def share(condition: Array, of: Array, reach: int) -> Array:
        return np.asarray(2 * _sum_around(condition & of, reach) / (_sum_around(of, reach) + 1))

    def sentences_per_paragraph(reach: int) -> Array:
        return np.asarray(np.log((_sum_around(known["inner_stops"], reach) + 1) / (_sum_around(ended, reach) + 1)) / 2)

    columns = {
        "sentences_per_paragraph_near": sentences_per_paragraph(_NEAR),
        "sentences_per_paragraph_far": sentences_per_paragraph(_FAR),
        "starts_with_closer": share(
            among(table.first_class, CharClass.STOP, CharClass.COMMA, CharClass.LIST_COMMA), every, _FAR
        )
        ** 0.5,
        "short_with_comma": share(among(table.last_class, CharClass.COMMA, CharClass.LIST_COMMA), short, _FAR),
        "wrapped_near": share(wrapped, every, _NEAR),
        "wrapped_far": share(wrapped, every, _FAR),
        "stops_near": share(table.ends_sentence, every, _NEAR),
        "stops_at_full_lines": share(table.ends_sentence, ~short, _FAR),
        "overlong_far": share(table.width > 70 * table.em, every, _FAR),
        "sections_far": share(table.section, every, _FAR) ** 0.5,
        "cited_far": share(table.cited, every, _FAR) ** 0.5,
        "wrapped_count": np.log1p(_sum_around(wrapped, _FAR)) / 3,
        "ended_count": np.log1p(_sum_around(ended, _FAR)) / 3,
        "size_varies": share(known["size_differs"], wrapped, _FAR),
        "font_varies": share(known["font_differs"], wrapped, _FAR),
    }
    for name, condition in conditions.items():
        columns[f"{name}_at_wraps"] = share(condition, wrapped, _FAR)
        columns[f"{name}_at_ends"] = share(condition, ended, _FAR)
    return columns

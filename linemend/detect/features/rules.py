"""The nine rules of the published method, as named features."""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.geometry import Passages
from linemend.detect.features.line_table import Columns, LineTable, following
from linemend.text import markers
from linemend.text.characters import CharClass, among

SAYS_JOIN = "open_punctuation"  # The other eight say keep.
_SHORT = 0.6  # Of the passage's usual line.


def rules(table: LineTable, passages: Passages) -> Columns:
    """Whether each rule applies, in the published order."""

    def differs(attribute: str) -> Array:
        last, first = (
            run_formats.column(lambda run_format: getattr(run_format, attribute))
            for run_formats in (table.last, table.first)
        )
        return np.asarray(last != following(first))

    # A Latin word beside a Chinese one is expected to be in another font, so only like scripts are compared.
    same_script = table.last_wide == following(table.first_wide)
    centred = table.layouts.column(lambda layout: layout.alignment == "centre")
    next_marker = following(table.markers.classes)
    return {
        "colour_differs": differs("colour"),
        "size_differs": differs("size"),
        "font_differs": same_script & np.where(table.last_wide, differs("east_asian_font"), differs("font")),
        SAYS_JOIN: among(table.last_class, CharClass.LIST_COMMA, CharClass.COLON),
        "sentence_end": table.ends_sentence,
        "bullet": next_marker == markers.BULLET,
        "ordered_marker": np.isin(next_marker, markers.ORDERED)
        | following(table.layouts.column(lambda layout: layout.numbered)),
        "centred": centred | following(centred),
        "short_line": table.width < np.maximum(_SHORT * passages.typical(table.width), 7 * table.em),
    }

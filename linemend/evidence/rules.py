"""The nine rules of the published method, as named evidence."""

import numpy as np

from linemend.characters import Array, Kind, among
from linemend.evidence import markers
from linemend.evidence.geometry import Passages
from linemend.evidence.sheet import Columns, Sheet, following

SAYS_JOIN = "open_punctuation"  # The other eight say keep.
_SHORT = 0.6  # Of the passage's usual line.


def rules(sheet: Sheet, passages: Passages) -> Columns:
    """Whether each rule applies, in the published order."""

    def differs(attribute: str) -> Array:
        last, first = (looks.column(lambda look: getattr(look, attribute)) for looks in (sheet.last, sheet.first))
        return np.asarray(last != following(first))

    # A Latin word beside a Chinese one is expected to be in another font, so only like scripts are compared.
    same_script = sheet.last_wide == following(sheet.first_wide)
    centred = sheet.layouts.column(lambda layout: layout.alignment == "centre")
    next_marker = following(sheet.markers.classes)
    return {
        "colour_differs": differs("colour"),
        "size_differs": differs("size"),
        "font_differs": same_script & np.where(sheet.last_wide, differs("east_asian_font"), differs("font")),
        SAYS_JOIN: among(sheet.last_kind, Kind.LIST_COMMA, Kind.COLON),
        "sentence_end": sheet.ends_sentence,
        "bullet": next_marker == markers.BULLET,
        "ordered_marker": np.isin(next_marker, markers.ORDERED)
        | following(sheet.layouts.column(lambda layout: layout.numbered)),
        "centred": centred | following(centred),
        "short_line": sheet.width < np.maximum(_SHORT * passages.typical(sheet.width), 7 * sheet.em),
    }

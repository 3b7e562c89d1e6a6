"""How the caption of a figure or table begins."""

import re

from linemend.formats.pages.page import Piece
from linemend.text.scripts import HAN, KATAKANA

_LABEL = re.compile(
    r"(?i:(?:supplementary |extended data )?"
    r"(?:fig(?:ure|ura)?|tab(?:le|elle|la|leau)?|scheme|chart|exhibit|plate|abb(?:ildung)?))"
    rf"[.-]?\s*[A-Z]?[\dIVX]+(?:[.\-–]\d+)*[A-Za-z]?(?:\s*[.:|–—-](?!\d)|\s*$|\s+(?=[A-Z\d({HAN}{KATAKANA}]))"
    r"|[【(（]?(?:图|圖|図表?|表|그림|표)\s*[\d一二三四五六七八九十]+(?:[.．\-－–]\d+)*(?:[\s:：.．、】)）]|$)"
    rf"|図\s*\d+(?:[.．\-－–]\d+)*(?=[{HAN}{KATAKANA}])(?!参照|及|又|等|中)"  # A sentence would go on with a particle.
)


_TABLE = re.compile(r"(?i)(?:supplementary |extended data |[【(（])?(?:tab|表|표)")


def opens_figure_caption(line: Piece) -> bool:
    return opens_caption(line) and not _TABLE.match(line.text)


def opens_caption(line: Piece) -> bool:
    return bool(_LABEL.match(line.text))

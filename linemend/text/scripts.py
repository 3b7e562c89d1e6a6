"""The scripts that linemend tells apart. Each range goes between the brackets of a regular expression."""

import unicodedata
from functools import cache

HAN = "\u3400-\u9fff"
RARE_HAN = "\uf900-\ufaff\U00020000-\U0003134f"
RADICALS = "\u2e80-\u2fdf"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a0-\u30ff"
KANA = HIRAGANA + KATAKANA
BOPOMOFO = "\u3105-\u312f"
HANGUL = "\uac00-\ud7a3"
CJK_PUNCTUATION = "\u3001-\u303f\uff01-\uff60"  # With the full-width letters and digits.
UNSPACED = HAN + RARE_HAN + RADICALS + KANA + CJK_PUNCTUATION  # Written without spaces between words.
LETTER = r"[^\W\d_\u2e80-\ufaff\ufb07-\uffff]"  # Of an alphabet, so not CJK. Latin ligatures count.


@cache
def is_wide(character: str) -> bool:
    """Whether it fills a whole em, as ideographs, kana and their punctuation do."""
    return unicodedata.east_asian_width(character) in "WF"


@cache
def is_cjk(character: str) -> bool:
    """Whether it is wide, and not an emoji, which may stand in any language."""
    return is_wide(character) and unicodedata.category(character) not in ("So", "Sk")

"""The characters that symbol fonts stand for, and the ideographs that fonts name by a radical."""

import re
import unicodedata

# A symbol font gives its characters by their place in the font, from F020 up.
_SYMBOL = dict(
    zip(
        [*range(0x20, 0x7F), *range(0xA1, 0xE2), 0xE5, 0xF1, 0xF2],
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈∑〉∫",
        strict=True,
    )
)
_WINGDINGS = dict(zip(b"\x6c\x6d\x6e\x6f\x70\x71\x72\x73\x74\x75\x76\x77"
                      b"\x9f\xa1\xa7\xa8\xb2\xd8\xe0\xe8\xf0\xfb\xfc\xfd\xfe",
                      "●○■□□□□◆◆◆❖◆•○▪□◇➢→→⇒✗✓☒☑", strict=True))  # fmt: skip
_WINGDINGS_2 = dict(zip(b"\x4f\x50\x51\x52\x53\x54\x97\x98\x99\xa2\xa3", "✗✓☒☑☒☒•●○■□", strict=True))
_SYMBOL_FONTS = (
    (re.compile(r"(?i)wingdings ?2"), _WINGDINGS_2),
    (re.compile(r"(?i)wingdings(?! ?3)"), _WINGDINGS),
    (re.compile(r"(?i)^symbol"), _SYMBOL),
    (re.compile(r"(?i)rupee"), {ord("`"): "₹"}),
)
_HAS_NO_LETTERS = re.compile(r"(?i)wingdings|rupee")
_USUAL_BULLETS = {0xB7: "•"} | {place: _WINGDINGS[place] for place in b"\x6c\x6e\x76\xa7\xd8\xfc"}


def readable(text: str, font: str) -> str:
    """One character for each of the text's. Those that need no naming, or have no known name, stay."""
    names = next((names for pattern, names in _SYMBOL_FONTS if pattern.search(font)), _USUAL_BULLETS)
    has_no_letters = is_dingbats(font)
    return "".join([_readable(character, names, has_no_letters) for character in text])


def is_dingbats(font: str) -> bool:
    return bool(_HAS_NO_LETTERS.search(font))


def _readable(character: str, names: dict[int, str], has_no_letters: bool) -> str:
    code = ord(character)
    if code >> 8 == 0xF0 or (has_no_letters and code < 0x100):
        return names.get(code & 0xFF, character)
    # No search or translation would match a radical, although it looks just like its ideograph.
    return unicodedata.normalize("NFKC", character) if code >> 8 == 0x2F else character

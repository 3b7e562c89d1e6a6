"""Seams beside numbers, where a space too few makes two numbers one, and a space too many loses a sign."""

import re

from linemend.text.scripts import LETTER, UNSPACED

SIGNS = "\u2013\u2212+±"  # Besides hyphens.
_DIGITS_AT_END, _DIGITS_AT_START = re.compile(r"[\d,.]*$"), re.compile(r"[\d,.]*")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?[,.]?")
_YEAR = re.compile(r"(?:19|20)\d\d年")
_LABEL = re.compile(r"[表图圖図式注]\s?$")  # As before a caption that starts with a year.
_IN_SENTENCE = re.compile(f"[{UNSPACED}%]")
_LONGEST_PLAIN_NUMBER = 4
_TWO_WORDS = re.compile(f"{LETTER}{{2}} - {LETTER}")
_LEADS_TO_VALUE = frozenset("to of at from is was are were by and or than about near below above between".split())


def cuts_number(left: str, right: str) -> bool:
    """Whether a break in Chinese or Japanese text, which some programs wrap anywhere, stands inside one number."""
    head, tail = _digits(_DIGITS_AT_END.search(left[-30:])), _digits(_DIGITS_AT_START.match(right))
    before, after = left[: len(left) - len(head)], right[len(tail) :]
    if not any(map(str.isdigit, head)) or not any(map(str.isdigit, tail)):
        return False
    if re.search(r"\d $", before) or re.match(r" \d", after) or _LABEL.search(before[-2:]):
        return False  # One of a row of numbers, or a label's.
    number = head + tail
    if "," in number:
        return bool(_GROUPED.fullmatch(number))
    if "." in number.rstrip("."):
        return number.rstrip(".").count(".") == 1 and "." in head + tail[0]
    if _YEAR.match(number + after[:1]):
        return True
    is_embedded = _IN_SENTENCE.match(before[-1:]) and _IN_SENTENCE.match(after)
    # Full-width digits are wrapped like any other wide character.
    return bool(is_embedded) and (len(number) <= _LONGEST_PLAIN_NUMBER or tail[0] == "0" or not number.isascii())


def _digits(found: re.Match[str] | None) -> str:
    return found[0] if found else ""


def is_sign(before: str, document: str) -> bool:
    """Whether a lone sign between the text `before` and a number is that number's, and not a dash or an operator."""
    word = before.rstrip().rpartition(" ")[2]
    if word.lower() in _LEADS_TO_VALUE or not word or word[-1] in "=<>≈~:,;":
        return True
    if word[-1].isdigit() or word[-1] in ")]%" or (len(word) == 1 and word.isascii()):
        return False
    return not _TWO_WORDS.search(document[:20_000])  # Its author writes a dash this way.

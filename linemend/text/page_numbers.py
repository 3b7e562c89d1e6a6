"""How page numbers are written."""

import re

_DASH = "[-–—－―一~]"
_CERTAIN_NUMBER = re.compile(
    rf"(?i)page ?\d+( ?(of|/) ?\d+)?|{_DASH} ?\d{{1,4}} ?{_DASH}"
    r"|第 ?\d+ ?[页頁]([ ,，/]*共 ?\d+ ?[页頁])?|\d+ ?(ページ|頁)"
)
_NUMBER_LAST = re.compile(rf"(?<![\d.,:/])(\d{{1,4}})(?: ?(?:/|of) ?\d{{1,4}})?(?: ?(?:{_DASH}|[)）\]·页頁]|ページ))?$")
_COUNTED_CONTENT = re.compile(
    r"(?i)(fig(ure|\.)?|table|chapter|article|section|part|step|example|exercise|question|"
    r"note|no\.|[图圖図表例题題問式注])\s*$"
)


def is_page_number(text: str) -> bool:
    """Whether the wording alone leaves no doubt."""
    return len(text) < 24 and bool(_CERTAIN_NUMBER.fullmatch(text))


def number_at_end(text: str) -> re.Match[str] | None:
    return _NUMBER_LAST.search(text, max(len(text) - 16, 0))


def counts_content(text: str) -> bool:
    """Whether the number at its end is that of a figure, a chapter or the like."""
    found = number_at_end(text)
    return bool(found and _COUNTED_CONTENT.search(text[: found.start()]))

"""How page numbers are written."""

import re

_DASH = "[-–—－―一~]"
_CERTAIN_NUMBER = re.compile(
    rf"(?i)page ?\d+( ?(of|/) ?\d+)?|{_DASH} ?\d{{1,4}} ?{_DASH}"
    r"|第 ?\d+ ?[页頁]([ ,，/]*共 ?\d+ ?[页頁])?|\d+ ?(ページ|頁)"
)
_NEVER_IN_A_SENTENCE = re.compile(
    rf"(?:Page|PAGE) ?\d+ ?(?:of|OF|/) ?\d+|{_DASH} ?\d{{1,4}} ?{_DASH}|第 ?\d+ ?[页頁][ ,，/]*共 ?\d+ ?[页頁]"
)
_NUMBER_LAST = re.compile(rf"(?<![\d.,:/])(\d{{1,4}})(?: ?(?:/|of) ?\d{{1,4}})?(?: ?(?:{_DASH}|[)）\]·页頁]|ページ))?$")
_AFTER_NUMBER = _DASH + ")）·页頁ジ"  # The last character of all that this lets follow the number.
_COUNTED_CONTENT = re.compile(
    r"(?i)(fig(ure|\.)?|table|chapter|article|section|part|step|example|exercise|question|"
    r"note|no\.|appendix|annex|exhibit|invoice|[图圖図表例题題問式注]|別紙|別添|様式|資料|附件|附[录錄])\s*$"
)


def is_page_number(text: str) -> bool:
    """Whether it is worded as a page's number. A reference to a page may be worded the same."""
    return len(text) < 24 and bool(_CERTAIN_NUMBER.fullmatch(text))


def only_numbers_a_page(text: str) -> bool:
    """Whether it is a page's number in a wording that no reference to a page has."""
    return len(text) < 24 and bool(_NEVER_IN_A_SENTENCE.fullmatch(text))


def number_at_end(text: str) -> re.Match[str] | None:
    may_have_one = text[-1:].isdecimal() or text[-1:] in _AFTER_NUMBER  # Most lines are spared the search.
    return _NUMBER_LAST.search(text, max(len(text) - 16, 0)) if may_have_one else None


def counts_content(text: str) -> bool:
    """Whether the number at its end is that of a figure, a chapter or the like."""
    found = number_at_end(text)
    return bool(found and _COUNTED_CONTENT.search(text[: found.start()]))

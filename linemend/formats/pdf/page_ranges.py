"""Which pages the user asked for, written as "1-3,7,10-"."""

import re

from linemend.errors import UsageError

_RANGE = re.compile(r"\s*(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?\s*)?")


def check_pages(text: str) -> list[tuple[int, int | None]]:
    """The first and last page of each range, with None for an open end. Raises UsageError if it makes no sense."""
    ranges = []
    for each in text.split(","):
        found = _RANGE.fullmatch(each)
        if not found or not (found[1] or found[3]):
            raise UsageError("bad_option", 'The pages must be numbers and ranges, such as "1-3,7,10-".')
        first = int(found[1] or 1)
        last = int(found[3]) if found[3] else None if found[2] else first
        if first < 1 or (last is not None and last < first):
            raise UsageError("bad_option", "Pages count from 1, and a range must give its first page first.")
        ranges.append((first, last))
    return ranges


def chosen_pages(text: str | None, count: int) -> list[int]:
    """In the document's order. A range may run past the last page, but not start there."""
    if text is None:
        return list(range(1, count + 1))
    chosen: set[int] = set()
    for first, last in check_pages(text):
        if first > count:
            raise UsageError("bad_option", f"The PDF has no page {first}; its last is page {count}.")
        chosen.update(range(first, min(last or count, count) + 1))
    return sorted(chosen)

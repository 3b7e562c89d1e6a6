"""What the terminal shows of a repair, and of users' text in general."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator

from linemend import LinemendError, Notice, Place, Repair, Suggestion

_NAMES = {
    "join": ("break", "breaks"),
    "furniture": ("page number or header", "page numbers and headers"),
    "space": ("stray space", "stray spaces"),
}
_NOTICES_SHOWN = 5
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffb\ufffc]")


def harmless(text: str) -> str:
    """A document's text or name must not be able to steer the terminal."""
    return _CONTROL.sub(" ", text)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")


def blaming(source: object, error: LinemendError) -> LinemendError:
    """The same error, naming the file that it is about."""
    return type(error)(error.code, harmless(f"{source}: {error}"))


def summary(repair: Repair, dry_run: bool) -> str:
    counts = Counter(suggestion.kind for suggestion in repair.chosen())
    changes = ", ".join(f"{count:,} {_NAMES[kind][count > 1]}" for kind, count in counts.items())
    doubtful = len(repair.suggestions) - counts.total()
    said = f"{'would remove' if dry_run else 'removed'} {changes}" if counts else "nothing to mend"
    return said + f"; {doubtful:,} doubtful left alone" * bool(doubtful)


def details(repair: Repair, dry_run: bool) -> Iterator[str]:
    if dry_run:
        yield from map(_suggestion, repair.suggestions)
    shown = repair.notices if dry_run else repair.notices[:_NOTICES_SHOWN]
    yield from map(_notice, shown)
    if hidden := len(repair.notices) - len(shown):
        yield f"  {hidden:,} more places could not be mended; linemend fix --dry-run lists them."


def _where(place: Place) -> str:
    return f"paragraph {place.paragraph + 1}" + f" ({place.story})" * (place.story != "body")


def _suggestion(suggestion: Suggestion) -> str:
    removed = {"join": "¶", "space": "␣"}.get(suggestion.kind) or f"[{suggestion.edits[0].delete.strip()}]"
    around = harmless(f"{suggestion.before} {removed} {suggestion.after}")
    verdict = f"{suggestion.confidence:.1%}" + ", doubtful" * (not suggestion.sure)
    return f"  {_where(suggestion.place)}: {around}\n    {verdict}: {suggestion.reason}"


def _notice(notice: Notice) -> str:
    if notice.code == "unread_pages":
        return f"  page {notice.before}: {notice.message}"
    around = harmless(f"{notice.before} ¶ {notice.after}")
    return f"  {_where(notice.place)}: {around}\n    Not mended. {notice.message}"

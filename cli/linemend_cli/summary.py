"""What the command says about a repair."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from linemend import Notice, Repair, Suggestion
from linemend.document.choosing import REMOVING_TEXT
from linemend.document.suggestions import PAGE_NOTICES
from linemend_cli.report import harmless

# For each kind of suggestion: the verb, and the name of one and of several.
_WORDING = {
    "join": ("remove", "break", "breaks"),
    "furniture": ("remove", "page number or header", "page numbers and headers"),
    "prefix": ("remove", "line prefix", "line prefixes"),
    "hyphen": ("remove", "stray hyphen", "stray hyphens"),
    "space": ("mend", "space", "spaces"),
    "move": ("rejoin", "interrupted paragraph", "interrupted paragraphs"),
}
_PAST = {"remove": "removed", "mend": "mended", "rejoin": "rejoined"}
_SYMBOLS = {"join": "¶", "move": "¶ … ¶", "space": "␣", "hyphen": "[-]"}
_NOTICES_SHOWN = 5
_REMOVALS_SHOWN = 20
_NUMBER = re.compile(r"\d+")


def headline(repair: Repair, dry_run: bool = False) -> str:
    """What was changed, then what was left: doubtful suggestions, and notices."""
    chosen = repair.chosen()
    clauses = list(_changes(chosen, dry_run))
    left = []
    if doubtful := len(repair.suggestions) - len(chosen):
        left.append(f"{doubtful:,} doubtful left alone")
    if repair.notices:
        left.append(_counted(len(repair.notices), "notice", "notices") + " to check")
    if not clauses:
        clauses.append("nothing changed" if left else "nothing to mend")
    return "; ".join(clauses + left)


def _changes(chosen: list[Suggestion], dry_run: bool) -> Iterator[str]:
    counts = Counter[str](suggestion.kind for suggestion in chosen)
    by_verb = defaultdict(list)
    for kind, (verb, one, several) in _WORDING.items():
        if counts[kind]:
            by_verb[f"would {verb}" if dry_run else _PAST[verb]].append(_counted(counts[kind], one, several))
    return (f"{verb} {', '.join(things)}" for verb, things in by_verb.items())


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"


def everything(repair: Repair) -> Iterator[str]:
    """Every suggestion and notice, for a dry run."""
    yield from map(_suggestion, repair.suggestions)
    yield from map(_notice, repair.notices)


def details(repair: Repair, tracked: bool = False) -> Iterator[str]:
    """The text that was removed, unless the result tracks that itself, and the notices."""
    if not tracked:
        yield from _first(_removals(repair.chosen()), _REMOVALS_SHOWN, "other texts were removed")
    yield from (_notice(notice) for notice in repair.notices if _is_general(notice))
    places = [_notice(notice) for notice in repair.notices if not _is_general(notice)]
    yield from _first(places, _NOTICES_SHOWN, "more places could not be mended")


def _first(lines: list[str], most: int, others: str) -> Iterator[str]:
    yield from lines[:most]
    if len(lines) > most:
        yield f"  {len(lines) - most:,} {others}; linemend fix --dry-run lists them."


def _removals(chosen: list[Suggestion]) -> list[str]:
    """Texts that differ only in their numbers are one group. The rarest come first, as the likeliest mistakes."""
    groups = defaultdict(list)
    for suggestion in chosen:
        if suggestion.kind in REMOVING_TEXT:
            text = _removed_text(suggestion)
            groups[_NUMBER.sub("0", text)].append(text)
    return [_removal(texts) for texts in sorted(groups.values(), key=len)]


def _removal(texts: list[str]) -> str:
    times = "once" if len(texts) == 1 else f"{len(texts):,} times"
    shown = f'"{texts[0]}"' if texts[0] == texts[-1] else f'"{texts[0]}" to "{texts[-1]}"'
    return harmless(f"  removed {times}: {shown}")


def _removed_text(suggestion: Suggestion) -> str:
    return " ".join(word for edit in suggestion.edits for word in edit.delete.split())


def _where(found: Suggestion | Notice) -> str:
    where = f"page {found.page}" if found.page else f"paragraph {found.place.paragraph + 1}"
    return where if found.place.story == "body" else f"{where} ({found.place.story})"


def _suggestion(suggestion: Suggestion) -> str:
    change = _SYMBOLS.get(suggestion.kind) or f"[{_removed_text(suggestion)}]"
    around = harmless(f"{suggestion.before} {change} {suggestion.after}")
    verdict = f"{suggestion.confidence:.1%}" if suggestion.sure else f"{suggestion.confidence:.1%}, doubtful"
    return f"  {_where(suggestion)}: {around}\n    {verdict}: {suggestion.reason}"


def _is_general(notice: Notice) -> bool:
    """Whether it is about whole pages or the whole document, and not about one break."""
    return notice.code in (*PAGE_NOTICES, "needs_reflow")


def _notice(notice: Notice) -> str:
    if notice.code in PAGE_NOTICES:
        return f"  {'page' if notice.before.isdecimal() else 'pages'} {notice.before}: {notice.message}"
    if notice.code == "needs_reflow":
        return f"  {notice.message} To do so, add --reflow."
    around = harmless(f"{notice.before} ¶ {notice.after}")
    return f"  {_where(notice)}: {around}\n    Not mended. {notice.message}"

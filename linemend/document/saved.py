"""Reads back saved suggestions, which may have been edited or damaged since."""

from typing import Any, get_args

from linemend.document.suggestions import DOUBTS, NOTICES, REASONS, Notice, Suggestion, SuggestionKind
from linemend.errors import UsageError

_KINDS = frozenset(get_args(SuggestionKind))


def read_saved(saved: Any) -> tuple[list[Suggestion], list[Notice]]:
    """Raises UsageError for anything but the shape that `Repair.to_json` gives."""
    try:
        suggestions = [Suggestion.from_json(record) for record in saved["suggestions"]]
        notices = [Notice.from_json(record) for record in saved["notices"]]
        sound = all(map(_is_sound, suggestions)) and all(each.code in NOTICES and _is_placed(each) for each in notices)
    except (AttributeError, LookupError, TypeError) as error:
        raise not_ours() from error
    if not sound or len({each.id for each in suggestions}) < len(suggestions):
        raise not_ours()
    return suggestions, notices


def not_ours() -> UsageError:
    return UsageError("suggestions_mismatch", "These are not linemend's suggestions; make them again.")


def _is_sound(suggestion: Suggestion) -> bool:
    return (
        _is_placed(suggestion)
        and suggestion.kind in _KINDS
        and _are(int, suggestion.id, *suggestion.needs)
        and _are(bool, suggestion.sure)
        and 0 <= suggestion.confidence <= 1
        and bool(suggestion.reasons)
        and REASONS.keys() >= set(suggestion.reasons)
        and DOUBTS.keys() >= set(suggestion.doubts)
        and all(
            _are(int, edit.paragraph, edit.offset, *(edit.move_from or ())) and _are(str, edit.delete, edit.insert)
            for edit in suggestion.edits
        )
    )


def _is_placed(found: Suggestion | Notice) -> bool:
    story, paragraph, offset = found.place
    return _are(str, story, found.before, found.after) and _are(int, paragraph, offset, found.page or 0)


def _are(wanted: type, *values: object) -> bool:
    return {wanted}.issuperset(map(type, values))

"""Which suggestions are applied, and the edits that they come to."""

import re
from collections import defaultdict
from collections.abc import Iterable

from linemend.document.edits import Edit
from linemend.document.suggestions import Suggestion
from linemend.errors import UsageError, VerificationError
from linemend.text.marks import BLANKS, HYPHENS

REMOVING_TEXT = ("furniture", "prefix")  # Every other kind of suggestion leaves the wording as it is.
_NO_WORDING = re.compile(f"[{BLANKS}\n\v\f{re.escape(HYPHENS)}]*")


def choose(suggestions: list[Suggestion], only: Iterable[int] | None) -> list[Suggestion]:
    """Those whose ids are in `only`, or else the sure ones, less any that needs one which is not applied."""
    ids = {each.id for each in suggestions if each.sure} if only is None else set(only)
    wanted = [each for each in suggestions if each.id in ids]
    if len(wanted) < len(ids):
        raise UsageError("unknown_suggestion", "A chosen suggestion does not exist; take the ids from this repair.")
    needed_by = defaultdict(list)
    for each in wanted:
        for needed in each.needs:
            needed_by[needed].append(each.id)
    left_out = list(needed_by.keys() - ids)
    while left_out:
        dependants = needed_by.pop(left_out.pop(), [])
        ids.difference_update(dependants)
        left_out += dependants
    return [each for each in wanted if each.id in ids]


def edits_of(chosen: list[Suggestion]) -> list[Edit]:
    """Raises VerificationError if an edit would change the wording, other than by a named removal."""
    edits = [edit for each in chosen for edit in each.edits]
    deleted = {edit.delete for each in chosen if each.kind not in REMOVING_TEXT for edit in each.edits}
    if not all(map(_NO_WORDING.fullmatch, deleted | {edit.insert for edit in edits})):
        raise VerificationError.broke("only breaks, blanks and hyphens may change")
    return edits

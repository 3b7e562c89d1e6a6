"""Questions about a finished job's document as Word now holds it, for a client that makes the edits itself."""

from collections.abc import Collection

from linemend import Repair
from linemend._support.garbage import gc_paused
from linemend.errors import UsageError
from linemend.formats.docx.document import WordDocument
from linemend.formats.docx.in_word import body, comparing, planning
from linemend.formats.docx.in_word.body import Body


def has_revisions(repair: Repair) -> bool:
    return body.has_revisions(_word(repair).render(only=[]))


@gc_paused()
def plan(repair: Repair, present: bytes, only: list[int], marks: Collection[planning.MarkKind]) -> planning.Plan:
    return planning.plan(_word(repair), Body(present), only, marks)


@gc_paused()
def compare(
    repair: Repair, present: bytes, only: list[int], stretches: list[tuple[int, int]]
) -> list[comparing.Verdict]:
    checked, fixed = (Body(_word(repair).render(only=ids)) for ids in ([], only))
    return comparing.compare(checked, fixed, Body(present), stretches)


@gc_paused()
def difference(repair: Repair, present: bytes, only: list[int]) -> str | None:
    return comparing.first_difference(Body(_word(repair).render(only=only)), Body(present))


def _word(repair: Repair) -> Repair:
    if not isinstance(repair.document, WordDocument):
        raise UsageError(
            "bad_request", "This job is not a Word document that is mended in place; send the .docx again."
        )
    return repair

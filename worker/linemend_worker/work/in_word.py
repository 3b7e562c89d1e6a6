"""Questions about a finished job's document as Word now holds it, for a client that makes the edits itself."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from linemend import Repair
from linemend._support.garbage import gc_paused
from linemend.errors import UsageError
from linemend.formats.docx.in_word.protocol import MarkKind

# The server names these functions and only job processes run them, so the Word reader is loaded on first use.
if TYPE_CHECKING:
    from linemend.formats.docx.in_word.comparing import Verdict
    from linemend.formats.docx.in_word.planning import Plan


def has_revisions(repair: Repair) -> bool:
    from linemend.formats.docx.in_word import body

    return body.has_revisions(_word(repair).render(only=[]))


@gc_paused()
def plan(repair: Repair, present: bytes, only: list[int], marks: Collection[MarkKind]) -> Plan:
    from linemend.formats.docx.in_word import body, planning

    return planning.plan(_word(repair), body.Body(present), only, marks)


@gc_paused()
def compare(repair: Repair, present: bytes, only: list[int], stretches: list[tuple[int, int]]) -> list[Verdict]:
    from linemend.formats.docx.in_word import body, comparing

    checked, fixed = (body.Body(_word(repair).render(only=ids)) for ids in ([], only))
    return comparing.compare(checked, fixed, body.Body(present), stretches)


@gc_paused()
def difference(repair: Repair, present: bytes, only: list[int]) -> str | None:
    from linemend.formats.docx.in_word import body, comparing

    return comparing.first_difference(body.Body(_word(repair).render(only=only)), body.Body(present))


def _word(repair: Repair) -> Repair:
    from linemend.formats.docx.document import WordDocument

    if not isinstance(repair.document, WordDocument):
        raise UsageError(
            "bad_request", "This job is not a Word document that is mended in place; send the .docx again."
        )
    return repair

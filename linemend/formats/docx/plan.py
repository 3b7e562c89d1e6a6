"""What a set of edits means for a document: what the writer carries out, and what the check holds it to."""

from typing import NamedTuple

from linemend.document.applying import Lifted, lift
from linemend.document.blocks import Paragraph
from linemend.document.edits import EditsByParagraph
from linemend.document.merges import Merge, merges_in_place


class Plan(NamedTuple):
    lifted: Lifted
    merges: list[Merge]

    @classmethod
    def of(cls, paragraphs: list[Paragraph], edits: EditsByParagraph) -> Plan:
        lifted = lift(paragraphs, edits)
        return cls(lifted, list(merges_in_place(paragraphs, lifted)))

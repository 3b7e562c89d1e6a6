"""Mends the line breaks that a PDF left in a document."""

from linemend.api import Repair, analyse, fix
from linemend.document.edits import Edit
from linemend.document.merges import Merge
from linemend.document.suggestions import Notice, Place, Suggestion
from linemend.errors import InputError, LimitError, LinemendError, OutputError, UsageError, VerificationError
from linemend.options import Options
from linemend.sentences import Sentence, split_sentences

__all__ = [
    "Edit",
    "InputError",
    "LimitError",
    "LinemendError",
    "Merge",
    "Notice",
    "Options",
    "OutputError",
    "Place",
    "Repair",
    "Sentence",
    "Suggestion",
    "UsageError",
    "VerificationError",
    "analyse",
    "fix",
    "split_sentences",
]

"""The ways in which printed lines come back as a document, and how often training takes each."""

from collections.abc import Callable

from linemend_training.breaking.authored import mixed, sound, typed_with_returns, with_strays
from linemend_training.breaking.converters import converted, from_pdf, line_by_line
from linemend_training.breaking.draft import Draft
from linemend_training.breaking.interruptions import laid_out
from linemend_training.breaking.job import Job
from linemend_training.breaking.pasting import extracted, pasted, rewrapped, scanned

ROUTES: dict[Callable[[Job], Draft], float] = {
    line_by_line: 15,
    from_pdf: 8,
    pasted: 17,
    rewrapped: 1,
    extracted: 14,
    scanned: 5,
    converted: 11,
    mixed: 19,
    with_strays: 6,
    laid_out: 8,
    typed_with_returns: 3,
    sound: 27,
}

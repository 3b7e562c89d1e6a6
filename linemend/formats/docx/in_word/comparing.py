"""Compares the document that Word now holds with the one that was checked, and with what linemend itself writes."""

from typing import NamedTuple

from linemend.formats.docx.in_word.body import Body, Line, find_lines
from linemend.formats.docx.in_word.settings import Settings


class Verdict(NamedTuple):
    """What holds for some lines in Word."""

    tracked: bool  # Rejecting their changes gives them as they were checked.
    text: bool  # Accepting them gives linemend's text.
    settings: bool  # Accepting them gives linemend's paragraph settings, counting paragraphs from the last.
    added: int  # The paragraphs that have been inserted among and after them.


_LOST = Verdict(False, False, False, 0)


def compare(checked: Body, fixed: Body, present: Body, stretches: list[tuple[int, int]]) -> list[Verdict]:
    """A verdict on each stretch, given as its first and last line in `checked`.

    `fixed` is `checked` with the changes that Word should have made, tracked, and with no text moved.
    """
    places = find_lines(checked, present)
    return [
        _verdict(checked.stretch(first, last), fixed.stretch(first, last), present.stretch(places[first], places[last]))
        if first in places and last in places
        else _LOST
        for first, last in stretches
    ]


def first_difference(expected: Body, present: Body) -> str | None:
    """For whole documents, with all tracked changes taken as accepted. None if they read and look alike."""
    ours, theirs = _accepted(expected.lines), _accepted(present.lines)
    for number, (our, their) in enumerate(zip(ours, theirs, strict=False), 1):
        if our != their:
            return f"Paragraph {number} should be {our}, but is {their}."
    return None if len(ours) == len(theirs) else f"There should be {len(ours)} paragraphs, but are {len(theirs)}."


def _verdict(checked: list[Line], fixed: list[Line], present: list[Line]) -> Verdict:
    ours, theirs = _accepted(fixed), _accepted(present)
    return Verdict(
        tracked=_rejects_to(checked, present),
        text=[text for text, _ in ours] == [text for text, _ in theirs],
        settings=all(our[1] == their[1] for our, their in zip(ours[::-1], theirs[::-1], strict=False)),
        added=len(present) - len(checked),
    )


def _accepted(lines: list[Line]) -> list[tuple[str, Settings | None]]:
    """Word gives a joined paragraph the settings of the mark that remains."""
    paragraphs: list[tuple[str, Settings | None]] = []
    texts: list[str] = []
    for line in lines:
        texts.append(line.reading.accepted)
        if line.reading.accepted.endswith("\n"):
            paragraphs.append(("".join(texts), line.settings))
            texts = []
    return [*paragraphs, ("".join(texts), None)] if texts else paragraphs


def _rejects_to(checked: list[Line], present: list[Line]) -> bool:
    """Word spells the former settings in a tracked change its own way, so those are taken on trust."""
    ours, theirs = ([line for line in lines if line.reading.rejected] for lines in (checked, present))
    return len(ours) == len(theirs) and all(
        our.reading.rejected == their.reading.rejected and (their.settings_are_tracked or our.direct == their.direct)
        for our, their in zip(ours, theirs, strict=True)
    )

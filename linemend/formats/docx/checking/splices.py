"""Checks the splices of a part one by one. All that lies between them is copied, so it needs no other check."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NoReturn

from linemend.errors import InputError, VerificationError
from linemend.formats.docx import markup
from linemend.formats.docx.checking.content import accepted, format_at, items, rejected, settings
from linemend.formats.docx.splices import Splice
from linemend.text.marks import BLANKS, HYPHENS

_IN_A_RUN = re.compile(rb"(?!<w:(?:r|p|pPr|hyperlink)[ >/]|</w:(?:p|hyperlink)>)")
_NEW_NOTE = re.compile(rb"<w:(?:foot|end)note ")
_PARAGRAPH_TAGS = re.compile(rb"</?w:p(?: [^>]*)?>|<w:pPr[ >].*</w:pPr>|<w:pPr/>", re.DOTALL)
_RENUMBERED = re.compile(rb'(<wp:docPr (?:[^>]* )?id="|noteReference [^>]*w:id=")[^"]*')
# What edits may delete beside text, and what may be added beside blanks and hyphens: the field that a link becomes.
_MAY_GO = re.compile(rb"</?w:(?:br|cr|tab|ptab|softHyphen|noBreakHyphen|sym|hyperlink)\b")
_MAY_COME = re.compile(rb"<w:fldChar |<w:instrText[^>]*> HYPERLINK|</w:instrText>")

# What stood in a part, what replaces it, and the format of the run that both are inside.
Change = tuple[bytes, bytes, bytes | None]


@contextmanager
def damage_as_own_fault() -> Iterator[None]:
    """Damage that the checks come upon was done by the writer, and is not the input's."""
    try:
        yield
    except InputError as error:
        raise VerificationError.broke("the XML must be well-formed") from error


def check_splices(xml: bytes, splices: list[Splice], is_tracked: bool) -> None:
    changes = Counter(_changes(xml, splices))
    if is_tracked and not all(_restores(*change) for change in changes):
        raise VerificationError.broke("rejecting the changes must restore the original")
    # Unless it moves, all that a tracked change keeps has just been compared.
    copied = {change: count for change, count in changes.items() if not is_tracked or b"<w:move" in change[1]}
    if not _is_conserved(copied):
        raise VerificationError.broke("accepting the changes must keep all formatting and markup")


def _changes(xml: bytes, splices: list[Splice]) -> Iterator[Change]:
    """Splices that touch inside a run make one change."""
    at, reached, since, run_format = 0, 0, 0, None
    while at < len(splices):
        start, end, new = splices[at]
        if start < reached:
            raise VerificationError.broke("changes must not overlap")
        first, at = at, at + 1
        while at < len(splices) and splices[at].start == end < splices[at].end and _IN_A_RUN.match(xml, end):
            end, at = splices[at].end, at + 1
        if at - first > 1:
            new = b"".join([splice.xml for splice in splices[first:at]])
        reached = end
        if end > start and _IN_A_RUN.match(xml, start):
            since, run_format = start, format_at(xml, start, since, run_format)
            yield xml[start:end], new, run_format
        else:
            yield xml[start:end], new, None


def _restores(old: bytes, new: bytes, run_format: bytes | None) -> bool:
    if new.startswith(b"<w:pPr"):
        return settings(new) == settings(old) and markup.element_end(new, b"w:pPr", 0) == len(new)
    if not old and _NEW_NOTE.match(new):  # It goes with its reference.
        return all(inside is None for inside, _ in items(rejected(new), None))
    return items(rejected(new), run_format) == items(old, run_format)


def _is_conserved(changes: dict[Change, int]) -> bool:
    """Each character keeps its format and each element stays, wherever it goes. Their order is checked elsewhere."""
    before: Counter[tuple[bytes | None, str | bytes]] = Counter()
    after = before.copy()
    for (old, new, run_format), count in changes.items():
        for tally, xml in ((before, old), (after, accepted(new))):
            for thing, times in Counter(_things(xml, run_format)).items():
                tally[thing] += count * times
    came, went = ({thing for _, thing in difference} for difference in (after - before, before - after))
    may_come = (each in BLANKS + HYPHENS if isinstance(each, str) else _MAY_COME.match(each) for each in came)
    return all(may_come) and all(isinstance(each, str) or _MAY_GO.match(each) for each in went)


def _things(xml: bytes, run_format: bytes | None) -> Iterator[tuple[bytes | None, str | bytes]]:
    """Of a paragraph's own tags and settings, only a section break counts. The run that is left open counts too."""
    for section in markup.elements(xml, b"w:sectPr"):
        yield None, section
    for inside, thing in items(_RENUMBERED.sub(rb"\1", _PARAGRAPH_TAGS.sub(b"", xml)), run_format):
        if isinstance(thing, str):
            yield from zip([inside] * len(thing), thing, strict=True)
        else:
            yield inside, thing


def check_assembly(xml: bytes, splices: list[Splice], blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Passes on each block of the result once it is seen to be the part with those splices, and numbers for ids."""
    expected, copied = iter((*splices, Splice(len(xml), len(xml), b""))), 0
    fragments = cache(lambda new: new.split(b"\0"))
    for block in blocks:
        at = 0
        while at < len(block):
            start, end, new = next(expected, None) or _not_copied()
            first, *others = fragments(new)
            is_same = block.startswith(xml[copied:start] + first, at)
            copied, at = end, at + start - copied + len(first)
            for fragment in others:
                at = block.find(b'"', at, at + 11)
                is_same = is_same and block.startswith(fragment, at)
                at += len(fragment)
            if not is_same:
                _not_copied()
        yield block
    if next(expected, None):
        _not_copied()


def _not_copied() -> NoReturn:
    raise VerificationError.broke("all but the changes must be copied")

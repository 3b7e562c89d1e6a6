"""Checks a repaired part before anyone sees it. Nothing here shares code with the writer."""

import itertools
import re
from collections.abc import Iterable

from linemend.document.applying import Lifted, accepted_text, slices_of
from linemend.document.blocks import Paragraph
from linemend.document.edits import stretches
from linemend.errors import InputError, VerificationError
from linemend.formats.docx import markup
from linemend.formats.docx.markup import children, unescape
from linemend.formats.docx.splices import Splice

_INSERTION = re.compile(
    rb'<w:(footnote|endnote) .*</w:\1>|<w:(ins|moveTo) w:id="\0"[^>]*>.*?</w:\2>|<w:move\w+Range[^>]*/>', re.DOTALL
)
_DELETION = re.compile(rb'<w:(?:del|moveFrom) w:id="\0"[^>]*>|</w:(?:del|moveFrom)>')
_TEXT = re.compile(rb"<w:(?:t|delText)( [^>]*)?>([^<]*)</w:(?:t|delText)>")
_RUN = re.compile(rb"<w:r(?: [^>]*)?>(<w:rPr/>|<w:rPr[ >].*?</w:rPr>)?|</w:r>", re.DOTALL)
_RAW_LINE_END = re.compile(rb"\n|&#0*1[03];|&#x0*[aAdD];")


def check_well_formed(xml: bytes) -> None:
    try:
        markup.check_well_formed(xml)
    except InputError as error:
        raise VerificationError.broke("the XML must be well-formed") from error


def check_rejecting(xml: bytes, splices: list[Splice]) -> None:
    """Everything between the splices is copied, so the part is restored if each splice is."""
    ordered = all(one.end <= other.start for one, other in itertools.pairwise(splices))
    if not ordered or not all(
        _restores(old, new) for old, new in {(xml[start:end], new) for start, end, new in splices}
    ):
        raise VerificationError.broke("rejecting the changes must restore the original")


def _restores(old: bytes, new: bytes) -> bool:
    rejected = _DELETION.sub(b"", _INSERTION.sub(b"", new))
    if new.startswith(b"<w:pPr"):
        return _paragraph_settings(rejected) == _paragraph_settings(old)
    run_formats = set(_RUN.findall(old + rejected)) - {b""}
    return len(run_formats) <= 1 and _run_content(rejected) == _run_content(old)


def _paragraph_settings(properties: bytes) -> dict[bytes, bytes]:
    found = children(properties)
    if change := found.get(b"w:pPrChange"):
        found = children(children(change)[b"w:pPr"]) | {
            name: found[name] for name in (b"w:rPr", b"w:sectPr") if name in found
        }
    return {name: child for name, child in found.items() if name != b"w:rPr" or children(child)}


def _run_content(runs: bytes) -> str:
    def text(found: re.Match[bytes]) -> bytes:
        return _RAW_LINE_END.sub(b" ", found[2] if b"preserve" in (found[1] or b"") else found[2].strip())

    return unescape(_TEXT.sub(text, _RUN.sub(b"", re.sub(rb"(?<=>)\s+(?=<(?!/w:t>|/w:delText>))", b"", runs))))


def check_accepting(before: list[Paragraph], lifted: Lifted, after: Iterable[Paragraph]) -> None:
    """`after` is the changed stretches read back, which shows their text with every change accepted."""
    changed = (number for first, last in stretches(lifted.edits) for number in range(first, last + 1))
    slices = lifted.put_in([each for number in changed for each in slices_of(before, number, lifted.edits)])
    if "".join([each.text for each in slices]) != "".join(map(accepted_text, after)):
        raise VerificationError.broke("accepting the changes must give the suggested text")

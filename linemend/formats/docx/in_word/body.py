"""A document's main text with its tracked changes: how it reads when they are accepted, and when they are rejected."""

import copy
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from linemend.formats.docx.in_word.settings import Direct, Settings, direct_settings, local_name
from linemend.formats.docx.markup import children, damaged, parse
from linemend.formats.docx.package import FlatPackage, Package, ZipPackage, related
from linemend.formats.docx.styles import Styles
from linemend.formats.docx.theme import Theme

_INSERTIONS = ("ins", "moveTo")
_DELETIONS = ("del", "moveFrom")
_TEXTS = ("t", "delText", "instrText", "delInstrText")
_NOT_CONTENT = ("rPr", "lastRenderedPageBreak", "commentReference")
_REVISION = re.compile(rb"<w:(?:ins|del|moveFrom|moveTo|cellIns|cellDel|\w+Change)\s")
_KEEPS_SPACES = etree.XPath("ancestor-or-self::*[@xml:space][1]/@xml:space = 'preserve'")


class Reading(NamedTuple):
    """Each ends with "\\n" if the paragraph's mark is then there. Elements such as breaks are given as `<br>`."""

    rejected: str
    accepted: str


class Line:
    """One `w:p` of the main text. It is read only when asked, since most lines never are."""

    def __init__(self, element: etree._Element, styles: Styles) -> None:
        self.element = element
        self._styles = styles

    @cached_property
    def reading(self) -> Reading:
        inserted, deleted = (self._runs_within(names) for names in (_INSERTIONS, _DELETIONS))
        runs = [(run, _text_of(run)) for run in self.element.iter("{*}r")]
        mark = {local_name(each.tag) for each in self.element.iterfind("{*}pPr/{*}rPr/*")}
        rejected = "".join([text for run, text in runs if run not in inserted])
        accepted = "".join([text for run, text in runs if run not in deleted])
        return Reading(
            rejected + "\n" if mark.isdisjoint(_INSERTIONS) else rejected,
            accepted + "\n" if mark.isdisjoint(_DELETIONS) else accepted,
        )

    @cached_property
    def direct(self) -> Direct:
        return direct_settings(self.element.find("{*}pPr"))

    @cached_property
    def settings(self) -> Settings:
        properties = self.element.find("{*}pPr")
        table = next(self.element.iterancestors("{*}tbl"), None)
        table_style = "" if table is None else direct_settings(table.find("{*}tblPr")).get("tblStyle", "")
        own = {} if properties is None else children(etree.tostring(properties, encoding="utf-8"))
        layout, context = self._styles.layout(own, table_style)
        return Settings.of(self.direct, context.paragraph, layout)

    @property
    def settings_are_tracked(self) -> bool:
        return self.element.find("{*}pPr/{*}pPrChange") is not None

    def _runs_within(self, names: tuple[str, ...]) -> set[etree._Element]:
        revisions = self.element.iter(*(f"{{*}}{name}" for name in names))
        return {run for revision in revisions for run in revision.iter("{*}r")}


class Body:
    """`lines` are numbered as the paragraphs of the same file are."""

    def __init__(self, data: bytes) -> None:
        self._package, self._main = _opened(data)
        if not (xml := self._package.read(self._main)):
            raise damaged("its main part is missing")
        self._root = parse(xml)
        etree.strip_elements(self._root, "{*}AlternateContent", "{*}txbxContent", "{*}graphic")
        self.namespace = etree.QName(self._root).namespace
        nothing = etree.Element("nothing")
        self.shared = {kind: part for kind in ("styles", "numbering") if (part := self._part(kind)) is not None}
        styles, numbering = (self.shared.get(kind, nothing) for kind in ("styles", "numbering"))
        resolver = Styles(styles, numbering, Theme(nothing, nothing))  # The theme has no say in a paragraph's layout.
        tag = f"{{{self.namespace}}}p"
        self.lines = [
            Line(each, resolver) for each in self._root.iter(tag) if next(each.iterancestors(tag), None) is None
        ]

    def stretch(self, first: int, last: int) -> list[Line]:
        """These lines, with the wholly inserted paragraphs that follow them."""
        while last + 1 < len(self.lines) and not self.lines[last + 1].reading.rejected:
            last += 1
        return self.lines[first : last + 1]

    def starts_paragraph(self, number: int) -> bool:
        """False if a tracked change joins this line onto the one before."""
        return number == 0 or self.lines[number - 1].reading.accepted.endswith("\n")

    def fingerprints(self) -> dict[int, str]:
        """For each line but the wholly inserted, a text that tracked changes leave as it is."""
        tags = [f"{{*}}{name}" for name in _INSERTIONS]
        revised = {paragraph for each in self._root.iter(*tags) for paragraph in each.iterancestors("{*}p")}
        found = {}
        for number, line in enumerate(self.lines):
            element = line.element
            if element in revised:
                if not line.reading.rejected:
                    continue
                etree.strip_elements(element := copy.deepcopy(element), *tags)
            found[number] = "".join(etree.tostring(element, method="text", encoding="unicode").split())
        return found

    def _part(self, kind: str) -> etree._Element | None:
        name = next((name for found, name in related(self._package, self._main) if found == kind), None)
        data = name and self._package.read(name)
        return parse(data) if data else None


def has_revisions(data: bytes) -> bool:
    package, main = _opened(data)
    return bool(_REVISION.search(package.read(main) or b""))


def _opened(data: bytes) -> tuple[Package, str]:
    package = ZipPackage(data) if data.startswith(b"PK") else FlatPackage(data)
    return package, next((name for kind, name in related(package, "") if kind == "officeDocument"), "")


def find_lines(earlier: Body, later: Body) -> dict[int, int]:
    """Where each earlier line now is. Tracked changes do not hide it, but other changes of its wording do."""
    ours, theirs = earlier.fingerprints(), later.fingerprints()
    pairs = _matching(list(ours.values()), list(theirs.values()))
    our_numbers, their_numbers = list(ours), list(theirs)
    return {our_numbers[our]: their_numbers[their] for our, their in pairs}


def _matching(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The common start and end come first: they are usually everything, and difflib skips texts that recur often."""
    start = _common_start(ours, theirs)
    end = _common_start(ours[start:][::-1], theirs[start:][::-1])
    yield from ((at, at) for at in range(start))
    between = SequenceMatcher(None, ours[start : len(ours) - end], theirs[start : len(theirs) - end])
    for our, their, size in between.get_matching_blocks():
        yield from ((start + our + at, start + their + at) for at in range(size))
    yield from ((len(ours) - at, len(theirs) - at) for at in range(end, 0, -1))


def _common_start(ours: list[str], theirs: list[str]) -> int:
    different = (at for at, (our, their) in enumerate(zip(ours, theirs, strict=False)) if our != their)
    return next(different, min(len(ours), len(theirs)))


def _text_of(run: etree._Element) -> str:
    parts = []
    for child in run:
        name = local_name(child.tag)
        if name in _TEXTS:
            text = (child.text or "").replace("\n", " ")
            trimmed = text.strip(" \t\r")
            parts.append(text if text != trimmed and _KEEPS_SPACES(child) else trimmed)
        elif name not in _NOT_CONTENT:
            parts.append(f"<{name}>")
    return "".join(parts)

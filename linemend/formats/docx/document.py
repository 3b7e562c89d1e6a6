"""A Word document: its paragraphs, and the same document with edits made."""

import itertools
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cache, partial
from typing import TYPE_CHECKING

from lxml import etree

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.document.blocks import Story
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice, Place
from linemend.errors import InputError
from linemend.formats.docx.checking.notes import check_notes
from linemend.formats.docx.checking.reading_back import check_accepting
from linemend.formats.docx.checking.splices import check_assembly, check_splices, damage_as_own_fault
from linemend.formats.docx.laid_out import is_laid_out
from linemend.formats.docx.marks import Marks
from linemend.formats.docx.markup import STRICT_WORD, damaged, parse, well_formed
from linemend.formats.docx.notes import in_order_of_reference, pin_references
from linemend.formats.docx.package import Changed, FlatPackage, Package, ZipPackage, part_name, related, targets
from linemend.formats.docx.plan import Plan
from linemend.formats.docx.reader import PartReader
from linemend.formats.docx.revisions import stamp_of
from linemend.formats.docx.sources import Stories
from linemend.formats.docx.spelling import regular, with_end_tags
from linemend.formats.docx.splices import Splice, spliced_in_blocks
from linemend.formats.docx.styles import Styles
from linemend.formats.docx.theme import Theme
from linemend.formats.docx.writer import Writer
from linemend.options import Options
from linemend.text.marks import NOTE_MARK

if TYPE_CHECKING:
    from linemend.formats.pages.document import PagedDocument

_NOTES: dict[str, Story] = {"footnotes": "footnote", "endnotes": "endnote"}
_PARTS_WITH_IDS = {"header", "footer", "comments", "styles", "numbering"}
_SUFFIXES = {"document.macroEnabled": ".docm", "macroEnabledTemplate": ".dotm", "template.main": ".dotx"}
_OTHER_OFFICE_FILES = {"xl/": "an Excel workbook", "ppt/": "a PowerPoint presentation", "visio/": "a Visio drawing"}
_ID = re.compile(rb'id="(\d{1,10})"')
# Each limit, what it counts, and how those things start in the XML.
_COUNTED = (
    (limits.BREAKS, "lines", (b"</w:p>", b"<w:p/>", b"<w:br")),
    (limits.RUNS, "runs of text", (b"<w:r>", b"<w:r ", b"<w:r/", b"<w:t/")),
)


def open_word(data: bytes, options: Options, progress: Progress) -> WordDocument | PagedDocument:
    document = WordDocument(ZipPackage(data) if data.startswith(b"PK") else FlatPackage(data))
    return document.reflowed() if options.reflow else document


class WordDocument:
    def __init__(self, package: Package) -> None:
        self._package = package
        main = _main_part(package)
        self._related = related(package, main)
        self._marks = Marks(self._read_styles())
        stories, as_saved = self._read_stories(main)
        pin_references(stories)
        self.paragraphs = stories.paragraphs
        self._as_saved = as_saved
        self._without_xml = stories._replace(parts=stories.parts | dict.fromkeys(as_saved, b""))
        kind = package.content_type(main)
        zipped = next((suffix for sign, suffix in _SUFFIXES.items() if sign in kind), ".docx")
        self.suffixes: tuple[str, ...] = (".xml", zipped) if isinstance(package, FlatPackage) else (zipped,)
        self.notices: list[Notice] = []
        if is_laid_out(stories):
            self.notices.append(Notice("needs_reflow", Place("body", 0, 0), "", ""))

    def reflowed(self) -> PagedDocument:
        """The document as it would be read from a PDF of it."""
        # These need NumPy and Pillow, which take time to load.
        from linemend.formats.docx.reflow.reading import read_pages
        from linemend.formats.pages.document import PagedDocument

        return PagedDocument(read_pages(self._stories(), self._marks.styles, self._picture))

    def _stories(self) -> Stories:
        """XML is many times the size of its text, and quick to unzip, so it is not kept unless it was respelt."""
        unzipped = {name: with_end_tags(self._package.read(name) or b"") for name in self._as_saved}
        return self._without_xml._replace(parts=self._without_xml.parts | unzipped)

    def _picture(self, relationship: str) -> bytes | None:
        target = self._without_xml.address(relationship)
        return self._package.read(part_name(self._without_xml.main, target)) if target else None

    def _related_tree(self, kind: str) -> etree._Element:
        data = next((self._package.read(name) for found, name in self._related if found == kind), None)
        return parse(data) if data else etree.Element("missing")

    def _read_styles(self) -> Styles:
        theme = Theme(self._related_tree("theme"), self._related_tree("settings"))
        return Styles(self._related_tree("styles"), self._related_tree("numbering"), theme)

    def _read_stories(self, main: str) -> tuple[Stories, list[str]]:
        """Also names the parts that were saved in the regular spelling."""
        stories: dict[str, Story] = {main: "body"}
        stories |= {name: _NOTES[kind] for kind, name in self._related if kind in _NOTES and name != main}
        saved = {name: data for name in stories if (data := self._package.read(name))}
        _check_limits(list(saved.values()))  # At once, and again in case the XML was spelt so that this missed some.
        parts = {name: regular(data) for name, data in saved.items()}
        as_saved = [name for name, xml in parts.items() if xml is saved[name]]
        saved.clear()
        _check_limits([xml for name, xml in parts.items() if name not in as_saved])
        parts = {name: with_end_tags(xml) for name, xml in parts.items()}
        if b"<w:document" not in parts.get(main, b"")[:200]:
            raise damaged("its main part is missing")
        found = [each for name, xml in parts.items() for each in PartReader(name, xml, self._marks).read(stories[name])]
        addresses = cache(partial(targets, self._package, main))
        return Stories(
            parts=parts,
            main=main,
            paragraphs=[paragraph for paragraph, _ in found],
            sources=[source for _, source in found],
            notes={stories[name].encode(): name for name in parts if name != main},
            strict=f'xmlns:w="{STRICT_WORD}"'.encode() in parts[main][:20_000],
            address=lambda relationship: addresses().get(relationship, ""),
        ), as_saved

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Tracks the edits under `author`, or just makes them if that is None. The result is checked."""
        as_docx = suffix != ".xml"
        if not edits:
            return self._package.write({}, as_docx)
        stamp = stamp_of(author, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}") if author else None
        stories, plan = self._stories(), Plan.of(self.paragraphs, edits)
        ids = self._free_ids(stories)
        splices = Writer(stories, plan, stamp, ids).splices()
        # libxml2 and zlib let go of the interpreter, so they work while Python checks the splices.
        with damage_as_own_fault(), ThreadPoolExecutor(1) as background:
            changed = {name: _assembled(stories.parts[name], own, ids) for name, own in splices.items()}
            if any(NOTE_MARK in edit.delete for edit in plan.lifted.departures):
                changed = _with_notes_in_order(stories, changed)
            packed = background.submit(self._package.write, changed, as_docx)
            for name, own in splices.items():
                check_splices(stories.parts[name], own, is_tracked=bool(stamp))
            result = packed.result()  # The reader relies on the XML being well-formed.
            check_accepting(stories, plan, splices, self._marks)
        return result

    def _free_ids(self, stories: Stories) -> Iterator[int]:
        """Counts up from the largest id of a revision, bookmark or picture, unless that would overflow 32 bits."""
        others = (self._package.read(name) or b"" for kind, name in self._related if kind in _PARTS_WITH_IDS)
        used = {int(found) for xml in itertools.chain(stories.parts.values(), others) for found in _ID.findall(xml)}
        start = max((taken for taken in used if taken < 2**30), default=0) + 1
        return itertools.filterfalse(used.__contains__, itertools.count(start))


def _assembled(xml: bytes, splices: list[Splice], ids: Iterator[int]) -> Iterator[bytes]:
    """The changed part in blocks, which are made and checked as they are asked for."""
    return well_formed(check_assembly(xml, splices, spliced_in_blocks(xml, splices, ids)))


def _with_notes_in_order(stories: Stories, changed: Changed) -> dict[str, Iterator[bytes]]:
    parts, main = stories.parts, stories.main
    whole = {name: b"".join(blocks) for name, blocks in changed.items()}
    for kind, name in stories.notes.items():
        before = whole[main], whole.get(name, parts[name])
        after = in_order_of_reference(*before, kind)
        check_notes(kind, parts[main], before, after)
        if after != before:
            whole[main], whole[name] = after
    return {name: well_formed([xml]) for name, xml in whole.items()}


def _check_limits(parts: list[bytes]) -> None:
    tags = sum(xml.count(b"<") for xml in parts)
    limits.check(tags, limits.XML_TAGS, "XML tags")
    for limit, what, starts in _COUNTED:
        if tags > limit:
            limits.check(sum(xml.count(start) for xml in parts for start in starts), limit, what)


def _main_part(package: Package) -> str:
    main = next((name for kind, name in related(package, "") if kind == "officeDocument"), None)
    if main is None and b"opendocument" in (package.read("mimetype") or b""):
        raise InputError("opendocument", "This is an OpenDocument file, not a Word document; save it as .docx first.")
    if main is None:
        raise InputError(
            "not_word", "This is an archive with no Word document in it; give linemend the .docx file itself."
        )
    for folder, what in _OTHER_OFFICE_FILES.items():
        if main.startswith(folder):
            raise InputError(
                "not_word", f"This is {what}, not a Word document; copy its text into a .docx or .txt file."
            )
    return main

"""A Word document: its paragraphs, and the same document with edits made."""

import itertools
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cache

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.document.applying import lift
from linemend.document.blocks import Paragraph, Story
from linemend.document.edits import EditsByParagraph, stretches
from linemend.document.suggestions import Notice
from linemend.errors import InputError
from linemend.formats.docx import verify
from linemend.formats.docx.markup import STRICT_WORD, attributes, damaged, elements, regular
from linemend.formats.docx.notes import pin_references
from linemend.formats.docx.package import FlatPackage, Package, ZipPackage, related, targets
from linemend.formats.docx.reader import PartReader
from linemend.formats.docx.revisions import stamp_of
from linemend.formats.docx.sources import Stories
from linemend.formats.docx.splices import Spliced
from linemend.formats.docx.styles import Styles
from linemend.formats.docx.theme import Theme
from linemend.formats.docx.writer import Writer
from linemend.options import Options

_NOTES: dict[str, Story] = {"footnotes": "footnote", "endnotes": "endnote"}
_PARTS_WITH_IDS = {"header", "footer", "comments", "styles", "numbering"}
_SUFFIXES = {"document.macroEnabled": ".docm", "macroEnabledTemplate": ".dotm", "template.main": ".dotx"}
_OTHER_OFFICE_FILES = {"xl/": "an Excel workbook", "ppt/": "a PowerPoint presentation", "visio/": "a Visio drawing"}
_READ_BACK_AT_ONCE = 2500  # Stretches. All at once would be a second copy of the document in memory.
_ID = re.compile(rb'(?: w:|<wp:docPr )id="(\d{1,10})"')


def open_word(data: bytes, options: Options, progress: Progress) -> "WordDocument":
    return WordDocument(ZipPackage(data) if data.startswith(b"PK") else FlatPackage(data))


class WordDocument:
    def __init__(self, package: Package) -> None:
        self._package = package
        main = _main_part(package)
        self._related = related(package, main)
        self._stories: dict[str, Story] = {main: "body"}
        self._stories |= {name: _NOTES[kind] for kind, name in self._related if kind in _NOTES and name != main}
        saved = {name: data for name in self._stories if (data := package.read(name))}
        _check_lines(saved)  # At once, and again below in case the XML was spelt so that this missed some.
        self._parts = {name: regular(data) for name, data in saved.items()}
        _check_lines({name: xml for name, xml in self._parts.items() if xml is not saved[name]})
        if b"<w:document" not in self._parts.get(main, b"")[:200]:
            raise damaged("its main part is missing")
        self._strict = f'xmlns:w="{STRICT_WORD}"'.encode() in self._parts[main][:20_000]
        self._styles = self._read_styles()
        found = [
            each
            for name, xml in self._parts.items()
            for each in PartReader(name, xml, self._styles).read(self._stories[name])
        ]
        self.paragraphs = [paragraph for paragraph, _ in found]
        self._sources = [source for _, source in found]
        notes = {story.encode(): name for name, story in self._stories.items() if story != "body"}
        addresses = cache(lambda: targets(package, main))
        self._text = Stories(
            self._parts, self.paragraphs, self._sources, notes, self._strict, lambda link: addresses().get(link, "")
        )
        pin_references(self._text)
        kind = package.content_type(main)
        zipped = next((suffix for sign, suffix in _SUFFIXES.items() if sign in kind), ".docx")
        self.suffixes: tuple[str, ...] = (".xml", zipped) if isinstance(package, FlatPackage) else (zipped,)
        self.notices: list[Notice] = []

    def _related_part(self, kind: str) -> bytes | None:
        return next((self._package.read(name) for found, name in self._related if found == kind), None)

    def _read_styles(self) -> Styles:
        styles, numbering, settings = (
            regular(data) if (data := self._related_part(kind)) else b"" for kind in ("styles", "numbering", "settings")
        )
        language = attributes(next(elements(settings, b"w:themeFontLang"), b"")).get("eastAsia", "")
        return Styles(styles, numbering, Theme(self._related_part("theme"), language))

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Tracks the edits under `author`, or just makes them if that is None."""
        as_docx = suffix != ".xml"
        if not edits:
            return self._package.write({}, as_docx)
        changed = self._changed_parts(edits, author)
        # libxml2 and zlib let go of the interpreter, so they work while Python reads the result back.
        with ThreadPoolExecutor(1) as background:
            packed = background.submit(self._pack, changed, as_docx)
            lifted = lift(self.paragraphs, edits)
            verify.check_accepting(self.paragraphs, lifted, self._read_back(changed, lifted.edits))
            return packed.result()

    def _changed_parts(self, edits: EditsByParagraph, author: str | None) -> dict[str, Spliced]:
        stamp = stamp_of(author, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}") if author else None
        ids = self._free_ids()
        splices = Writer(self._text, edits, stamp, ids).splices()
        if stamp:
            for name, own in splices.items():
                verify.check_rejecting(self._parts[name], own)
        return {name: Spliced(self._parts[name], own, ids) for name, own in splices.items()}

    def _read_back(self, changed: dict[str, Spliced], edits: EditsByParagraph) -> Iterator[Paragraph]:
        """Reads each changed stretch as if it were a note of its own. Text boxes within them have their own turn."""
        ends = ((self._sources[first], self._sources[last]) for first, last in stretches(edits))
        while batch := list(itertools.islice(ends, _READ_BACK_AT_ONCE)):
            xml = b"<w:footnote/>".join(changed[first.part].became(first, last) for first, last in batch)
            yield from (
                each for each, _ in PartReader("", xml, self._styles).read("footnote") if each.story == "footnote"
            )

    def _pack(self, changed: dict[str, Spliced], as_docx: bool) -> bytes:
        for part in changed.values():
            verify.check_well_formed(part.xml)
        return self._package.write({name: part.xml for name, part in changed.items()}, as_docx)

    def _free_ids(self) -> Iterator[int]:
        """Counts up from the largest id in use, unless that would soon overflow Word's 32 bits."""
        others = (self._package.read(name) or b"" for kind, name in self._related if kind in _PARTS_WITH_IDS)
        used = {int(found) for xml in itertools.chain(self._parts.values(), others) for found in _ID.findall(xml)}
        start = max((taken for taken in used if taken < 2**30), default=0) + 1
        return itertools.filterfalse(used.__contains__, itertools.count(start))


def _check_lines(parts: dict[str, bytes]) -> None:
    large = (xml for xml in parts.values() if len(xml) > limits.BREAKS)
    limits.check(
        sum(xml.count(b"</w:p>") + xml.count(b"<w:p/>") + xml.count(b"<w:br") for xml in large), limits.BREAKS, "lines"
    )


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

"""The container of a Word document: a ZIP file, or the single XML file (Flat OPC) that Word hands to add-ins."""

import base64
import copy
import io
import posixpath
import shutil
import struct
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from typing import Protocol
from urllib.parse import unquote

from lxml import etree

from linemend._support import limits
from linemend.formats.docx.markup import damaged, parse

FLAT = "http://schemas.microsoft.com/office/2006/xmlPackage"
_CONTENT_TYPES = "http://schemas.openxmlformats.org/package/2006/content-types"
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
    struct.error,
    OverflowError,
)
_COMPRESSION = 2  # Three times as quick as the default level, for a slightly larger file.
_DEFLATE_VERSION = 20  # Of the ZIP format.

Changed = Mapping[str, Iterable[bytes]]  # The new content of parts, in blocks, by name.


class Package(Protocol):
    def read(self, name: str) -> bytes | None:
        """A part's content, or None if there is no such part."""

    def content_type(self, name: str) -> str: ...

    def write(self, changed: Changed, as_zip: bool) -> bytes:
        """The package with these parts replaced."""


def _key(name: str) -> str:
    """Part names ignore case and percent-encoding, and some Windows programs write them with backslashes."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def _relationships(package: Package, source: str) -> list[etree._Element]:
    folder, name = posixpath.split(source)
    data = package.read(posixpath.join(folder, "_rels", name + ".rels"))
    return list(parse(data)) if data else []


def related(package: Package, source: str) -> list[tuple[str, str]]:
    """The kind and name of each part that `source` refers to. Links to other files and URLs are never followed."""
    return [
        (link.get("Type", "").rpartition("/")[2], part_name(source, link.get("Target", "")))
        for link in _relationships(package, source)
        if link.get("TargetMode") != "External"
    ]


def targets(package: Package, source: str) -> dict[str, str]:
    """What each of a part's relationships points to, by id, as it is written."""
    return {link.get("Id", ""): link.get("Target", "") for link in _relationships(package, source)}


def part_name(source: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target))[1:]


class ZipPackage:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._unzipped = 0
        # Listing the members takes seconds when there are millions, so they are counted by their signatures first.
        limits.check(data.count(b"PK\x01\x02"), limits.MEMBERS, "files inside it")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            self._stored = {member: self._compressed(member) for member in self._zip.infolist()}
        except _ZIP_ERRORS as error:
            raise damaged("its ZIP directory cannot be read") from error
        self._members = {_key(member.filename): member for member in self._stored}
        if sum(map(len, self._stored.values())) > len(data):
            raise damaged("its parts overlap")
        self._counted: set[str] = set()

    def _compressed(self, member: zipfile.ZipInfo) -> memoryview:
        signature, name, extra = struct.unpack_from("<4s22xHH", self._data, member.header_offset)
        if signature != b"PK\x03\x04" or member.header_offset < 0:
            raise zipfile.BadZipFile
        start = member.header_offset + 30 + name + extra
        return memoryview(self._data)[start : start + member.compress_size]

    def read(self, name: str) -> bytes | None:
        member = self._members.get(_key(name))
        if member is None:
            return None
        if member.filename not in self._counted:
            self._counted.add(member.filename)
            self._unzipped += member.file_size
        limits.check(self._unzipped, limits.XML_BYTES, "of XML when unzipped")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged("it is compressed in a way that Word cannot read")
        try:
            with self._zip.open(member) as part:
                # Read in blocks, zipfile inflates no more than was declared, and makes no second copy.
                shutil.copyfileobj(part, content := io.BytesIO())
        except _ZIP_ERRORS as error:
            raise damaged("a part cannot be unzipped") from error
        return content.getvalue()

    def content_type(self, name: str) -> str:
        if not (listing := self.read("[Content_Types].xml")):
            return ""
        named = (entry for entry in parse(listing) if _key(entry.get("PartName", "")) == _key(name))
        return next((entry.get("ContentType", "") for entry in named), "")

    def write(self, changed: Changed, as_zip: bool) -> bytes:
        if not changed:
            return self._data
        replaced = {self._members[_key(name)]: data for name, data in changed.items()}
        with zipfile.ZipFile(output := io.BytesIO(), "w") as target:
            for member, compressed in self._stored.items():
                entry = copy.copy(member)
                entry.extra = b""
                data = _deflate(replaced[member], entry) if member in replaced else compressed
                _add_compressed(target, output, entry, data)
        return output.getvalue()


def _deflate(blocks: Iterable[bytes], entry: zipfile.ZipInfo) -> memoryview:
    """Compresses a member's new content, and describes that in its entry."""
    deflater, compressed = zlib.compressobj(_COMPRESSION, wbits=-zlib.MAX_WBITS), bytearray()
    entry.CRC = entry.file_size = 0
    for block in blocks:
        compressed += deflater.compress(block)
        entry.CRC, entry.file_size = zlib.crc32(block, entry.CRC), entry.file_size + len(block)
    compressed += deflater.flush()
    entry.compress_type, entry.compress_size = zipfile.ZIP_DEFLATED, len(compressed)
    entry.extract_version = max(entry.extract_version, _DEFLATE_VERSION)
    return memoryview(compressed)


def _add_compressed(target: zipfile.ZipFile, output: io.BytesIO, entry: zipfile.ZipInfo, data: memoryview) -> None:
    """zipfile cannot copy a member without recompressing it, which would be most of the work on a file of pictures."""
    entry.flag_bits &= ~0x08  # The sizes go in the header, not after the data.
    entry.header_offset = output.tell()
    output.write(entry.FileHeader())
    output.write(data)
    target.filelist.append(entry)
    target.start_dir = output.tell()


class FlatPackage:
    def __init__(self, data: bytes) -> None:
        limits.check(len(data), limits.XML_BYTES, "of XML")
        self._data = data
        self._root = parse(data, long_texts=True)
        self._parts = {
            _key(part.get(f"{{{FLAT}}}name", "")): part for part in self._root.iterchildren(f"{{{FLAT}}}part")
        }
        limits.check(len(self._parts), limits.MEMBERS, "files inside it")

    def read(self, name: str) -> bytes | None:
        part = self._parts.get(_key(name))
        if part is None:
            return None
        if (xml := part.find(f"{{{FLAT}}}xmlData/*")) is not None:
            return etree.tostring(xml, encoding="UTF-8", xml_declaration=True, standalone=True, with_tail=False)
        try:
            return base64.b64decode(part.findtext(f"{{{FLAT}}}binaryData", ""))
        except ValueError as error:
            raise damaged("a part cannot be decoded") from error

    def content_type(self, name: str) -> str:
        part = self._parts.get(_key(name))
        return "" if part is None else part.get(f"{{{FLAT}}}contentType", "")

    def write(self, changed: Changed, as_zip: bool) -> bytes:
        whole = {_key(name): b"".join(blocks) for name, blocks in changed.items()}
        if as_zip:
            return self._zipped(whole)
        if not changed:
            return self._data
        tree = copy.deepcopy(self._root.getroottree())
        for part in tree.getroot():
            if data := whole.get(_key(part.get(f"{{{FLAT}}}name", ""))):
                del part[:]
                etree.SubElement(part, f"{{{FLAT}}}xmlData").append(parse(data))
        return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)

    def _zipped(self, changed: dict[str, bytes]) -> bytes:
        types = etree.Element(f"{{{_CONTENT_TYPES}}}Types", nsmap={None: _CONTENT_TYPES})  # type: ignore[dict-item]
        with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION) as target:
            for key, part in self._parts.items():
                name = part.get(f"{{{FLAT}}}name", "")
                etree.SubElement(
                    types, f"{{{_CONTENT_TYPES}}}Override", PartName=name, ContentType=self.content_type(name)
                )
                target.writestr(name.lstrip("/"), changed.get(key) or self.read(name) or b"")
            target.writestr("[Content_Types].xml", etree.tostring(types, encoding="UTF-8", xml_declaration=True))
        return output.getvalue()

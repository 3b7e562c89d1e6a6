"""Cuts a Word document's links to other files, before it is handed to a program that would follow them."""

import io
import zipfile
import zlib

from lxml import etree

from linemend._support import limits
from linemend.formats.docx.markup import damaged, parse


def without_outside_content(package: bytes) -> bytes:
    """A linked picture or template would make that program read this machine's files or network into its output."""
    output = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(package)) as source, zipfile.ZipFile(output, "w") as target:
            members = {member.filename: member for member in source.infolist()}
            limits.check(sum(member.file_size for member in members.values()), limits.FILE_BYTES, "when unzipped")
            for name, member in members.items():
                with source.open(member) as part:
                    data = part.read(member.file_size)
                target.writestr(name, _unlinked(data) if name.lower().endswith(".rels") else data)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError) as error:
        raise damaged("a part cannot be unzipped") from error
    return output.getvalue()


def _unlinked(relationships: bytes) -> bytes:
    root = parse(relationships)
    for link in root.iterchildren(etree.Element):
        outside = link.get("TargetMode", "Internal") != "Internal" or ":" in link.get("Target", "")
        if outside and not link.get("Type", "").endswith("/hyperlink"):
            link.set("Target", "about:blank")
    return etree.tostring(root)

"""A PDF of the repaired document, made by Word where there is one, or else by LibreOffice."""

import io
import shutil
import tempfile
import threading
import time
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

from lxml import etree

from linemend._support import limits
from linemend._support.decoding import codec_of
from linemend.errors import LinemendError
from linemend.formats.docx.markup import damaged, parse
from linemend_server.jobs.results import File, Results, Selection
from linemend_server.jobs.turns import taking_turns
from linemend_server.preview import converters
from linemend_worker.job import Job
from linemend_worker.settings import Settings

_ABANDONED_SECONDS = 3 * converters.TIME_LIMIT_SECONDS


class Previews:
    def __init__(self, results: Results, settings: Settings) -> None:
        self._results = results
        self._settings = settings
        self._scratch = settings.data_dir / "previews"
        self._places = threading.Semaphore(1)

    def pdf(self, job: Job, selection: Selection) -> File:
        suffix = job.summary["suffix"] if job.summary else ""
        file = self._results.document(job, replace(selection, as_docx=suffix == ".xml"))
        with file.content, taking_turns(self._places):
            data = file.content.read()
            data = _as_utf8(data, job.choices.encoding) if suffix == ".txt" else _without_outside_content(data)
            return File.of(self._convert(data, file.suffix), ".pdf")

    def erase_abandoned(self) -> None:
        """A server that was killed during a conversion has left a copy of the document behind."""
        for folder in self._scratch.glob("*"):
            if folder.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)

    def _convert(self, data: bytes, suffix: str) -> bytes:
        if not (available := converters.available(suffix)):
            raise LinemendError(
                "preview_unavailable", "A preview needs Word or LibreOffice on the server; download the file instead."
            )
        self._settings.make_data_dir()
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            source = Path(folder, f"document{suffix}")
            source.write_bytes(data)
            for convert in available:
                if pdf := convert(source):
                    return pdf
        raise LinemendError("preview_failed", "The document could not be turned into a PDF; download it instead.")


def _as_utf8(text: bytes, encoding: str | None) -> bytes:
    return text.decode(codec_of(text, encoding)).encode(errors="replace")


def _without_outside_content(package: bytes) -> bytes:
    """A linked picture or template would make the converter read the server's files or network into the PDF."""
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

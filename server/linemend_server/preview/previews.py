"""A PDF of the repaired document, made by Word or LibreOffice."""

import shutil
import tempfile
import threading
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from linemend.errors import LinemendError
from linemend_server.jobs.results import File, Results, Selection
from linemend_server.jobs.turns import taking_turns
from linemend_server.preview import converters
from linemend_worker.job import Job
from linemend_worker.settings import Settings
from linemend_worker.work.preparing import for_preview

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
            preparing = partial(for_preview, file.content.read(), file.suffix, job.choices.encoding)
            return File.of(self._convert(*self._results.run_apart(preparing, job.id)), ".pdf")

    def erase_abandoned(self) -> None:
        """A server that was killed during a conversion has left a copy of the document behind."""
        for folder in self._scratch.glob("*"):
            if folder.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)

    def _convert(self, data: bytes, suffix: str) -> bytes:
        if not (available := converters.available(suffix)):
            raise LinemendError(
                "preview_unavailable",
                "A preview needs LibreOffice on the server, or Word on Windows; download the file instead.",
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

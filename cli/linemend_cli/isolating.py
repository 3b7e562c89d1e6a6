"""Decides whether the command works on a file itself, or hands it to a job process."""

from contextlib import ExitStack
from pathlib import Path

from linemend._support.garbage import gc_paused
from linemend._support.progress import Progress
from linemend.formats.registry import PDF, format_of
from linemend_worker.isolation import memory
from linemend_worker.isolation.calls import Work, guarded
from linemend_worker.isolation.pool import ProcessPool


class Isolation(ExitStack):
    """PDFs go to a job process, since PDFium can crash or fill the memory before any limit can be checked.

    Other files go there only with `always`, which lets several threads use several cores.
    """

    def __init__(self, always: bool = False) -> None:
        super().__init__()
        memory.release_large_blocks_at_once()
        self._always = always
        self._processes = ProcessPool()
        self.callback(self._processes.close)

    def run[Result](self, work: Work[Result], data: bytes, source: Path, progress: Progress) -> Result:
        """Does `work`, which is about `data`, read from `source`. Raises only LinemendError."""
        if self._always or format_of(data, source.name) is PDF:
            return self._processes.run(work, watch=progress)
        with gc_paused():
            return guarded(work, progress)

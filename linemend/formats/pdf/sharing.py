"""Shares the reading of a long PDF among processes, since PDFium cannot use threads.

The processes run this module. Unlike those of `multiprocessing`, they do not import the caller's script again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from linemend._support import limits
from linemend.errors import LinemendError
from linemend.formats.pages.page import Page
from linemend.formats.pdf import file
from linemend.formats.pdf.reading import read_pages

_SMALLEST_SHARE = 60  # Pages. Starting a process costs as much as reading about twenty.
_MOST_COPIED = 256 * limits.MEGABYTE  # Each process holds the whole file.


def shares_of(numbers: list[int], file_size: int, threads: int) -> list[list[int]]:
    """The pages for each process, the caller's own first. `threads` is 0 to use every core."""
    cores = threads or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
    count = max(1, min(cores, len(numbers) // _SMALLEST_SHARE, 1 + _MOST_COPIED // file_size))
    return [numbers[len(numbers) * at // count : len(numbers) * (at + 1) // count] for at in range(count)]


@contextmanager
def read_elsewhere(data: bytes, password: str | None, shares: list[list[int]]) -> Iterator[Iterator[list[Page] | None]]:
    """Starts a process for each share, and gives its pages, or None if it failed. Leaving the block ends them."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OMP_NUM_THREADS": "1"}
    with ExitStack() as stack:
        processes = []
        for _ in shares:
            command = [sys.executable, "-P", "-m", __name__]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(process)
        for process, share in zip(processes, shares, strict=True):
            assert process.stdin
            with suppress(BrokenPipeError), process.stdin:
                pickle.dump((data, password, share), process.stdin)
        yield map(_pages_from, processes)


def _pages_from(process: "subprocess.Popen[bytes]") -> list[Page] | None:
    assert process.stdout
    try:
        answer: list[Page] | LinemendError = pickle.load(process.stdout)
    except (EOFError, pickle.UnpicklingError):
        return None
    if isinstance(answer, LinemendError):
        raise answer
    return answer


def _serve() -> None:
    data, password, numbers = pickle.load(sys.stdin.buffer)
    answer: list[Page] | LinemendError
    try:
        with file.opened(data, password) as document:
            answer = list(read_pages(document, numbers))
    except LinemendError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()

"""Shares the work on a long PDF's pages among processes, since PDFium cannot use threads.

The processes run this module. Unlike those of `multiprocessing`, they do not import the caller's script again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from typing import Any

from linemend._support import limits
from linemend.errors import LinemendError
from linemend.formats.pdf.file import File

# Gives a result for each of those pages. It must be something that pickle can send.
type Work[Result] = Callable[[File, list[int]], Generator[Result]]

_SMALLEST_SHARE = 60  # Pages. Starting a process costs as much as reading about twenty.
_TURN = 10  # Pages. The processes take turns, so that none has to hold more results than this.
_MOST_COPIED = 256 * limits.MEGABYTE  # Each process holds the whole file.


def process_count(pages: int, file_size: int, threads: int) -> int:
    """With the caller's own. `threads` is 0 to use every core."""
    cores = threads or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
    return max(1, min(cores, pages // _SMALLEST_SHARE, 1 + _MOST_COPIED // file_size))


def shared[Result](work: Work[Result], file: File, numbers: list[int], threads: int) -> Generator[Result]:
    """The results in order. The caller takes over from a process that fails, and closing this ends them all."""
    count = process_count(len(numbers), len(file.data), threads)
    turns = [numbers[at : at + _TURN] for at in range(0, len(numbers), _TURN)]
    own, *others = ([number for turn in turns[at::count] for number in turn] for at in range(count))
    with ExitStack() as stack:
        processes = [_started(stack) for _ in others]
        sources = [work(file, own)]
        for process, share in zip(processes, others, strict=True):
            assert process.stdin
            with suppress(BrokenPipeError), process.stdin:
                pickle.dump((work, file, share), process.stdin, pickle.HIGHEST_PROTOCOL)
            sources.append(_results_from(process, work, file, share))
        for source in sources:
            stack.enter_context(closing(source))
        for at, turn in enumerate(turns):
            yield from islice(sources[at % count], len(turn))


def _started(stack: ExitStack) -> subprocess.Popen[bytes]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", __name__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def _results_from[Result](
    process: subprocess.Popen[bytes], work: Work[Result], file: File, share: list[int]
) -> Generator[Result]:
    assert process.stdout
    done = 0
    with suppress(EOFError, pickle.UnpicklingError):
        while done < len(share):
            answer: list[Result] | LinemendError = pickle.load(process.stdout)
            if isinstance(answer, LinemendError):
                raise answer
            yield from answer
            done += len(answer)
    yield from work(file, share[done:])


def _answers(work: Work[Any], file: File, share: list[int]) -> Iterator[list[Any] | LinemendError]:
    results = work(file, share)
    try:
        while turn := list(islice(results, _TURN)):
            yield turn
    except LinemendError as error:
        yield error


if __name__ == "__main__":
    for each in _answers(*pickle.load(sys.stdin.buffer)):
        pickle.dump(each, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()

"""Progress bars, for a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from linemend._support.progress import Progress
from linemend_cli.report import harmless

_LAYOUT = "{l_bar}{bar}| {elapsed}<{remaining}"


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(
        desc=harmless(title), total=1000, bar_format=_LAYOUT, leave=False, disable=not sys.stderr.isatty()
    ) as bar:

        def show(done: float) -> None:
            bar.update(int(1000 * done) - bar.n)

        yield show


class BatchProgress:
    """Counts the files that are done, shows a bar once a second has passed, and says so if the batch is cut short."""

    def __init__(self, files: int) -> None:
        self._files, self._done = files, 0
        self._bar: Any = None
        if sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=files, bar_format=_LAYOUT, leave=False, delay=1)

    def show(self, share_of_file: float) -> None:
        if self._bar is not None:
            self._bar.update(self._done + share_of_file - self._bar.n)

    @contextmanager
    def finishing_file(self) -> Iterator[None]:
        """Takes the bar out of the way while the block prints a file's report."""
        if self._bar is not None:
            self._bar.clear()
        yield
        self._done += 1
        self.show(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._files > 1 and self._done < self._files:
            print(f"linemend: Stopped after {self._done:,} of {self._files:,} files.", file=sys.stderr)

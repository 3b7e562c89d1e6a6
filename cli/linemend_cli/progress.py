"""A progress bar, for a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from linemend._support.progress import Progress
from linemend_cli.report import harmless


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc=harmless(title), total=1000, bar_format=layout, leave=False, disable=not sys.stderr.isatty()) as bar:

        def show(done: float) -> None:
            bar.update(int(1000 * done) - bar.n)

        yield show

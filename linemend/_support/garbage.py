"""Pauses Python's garbage collector, in a process that is linemend's alone.

The switch is global, so the library never touches it: that is left to the command and to job processes.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """A long document is a million small objects with no cycles, and searching them takes a third of the time."""
    paused_here = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if paused_here:
            gc.enable()

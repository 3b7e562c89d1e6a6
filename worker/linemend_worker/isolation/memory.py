"""Gives freed memory back to the system.

glibc keeps what each thread has freed for that thread, so a process with many threads would otherwise creep upwards,
and stay as large as its largest document made it.
"""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release() -> None:
    if _trim:
        _trim(0)

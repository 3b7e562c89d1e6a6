"""Gives freed memory back to the system, in a process that is linemend's alone.

glibc keeps what each thread has freed for that thread, so a process with many threads would otherwise creep upwards,
and stay as large as its largest document made it.
"""

import ctypes
import sys

from linemend._support.limits import MEGABYTE

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From malloc.h.


def release() -> None:
    if trim := getattr(_libc, "malloc_trim", None):
        trim(0)


def release_large_blocks_at_once() -> None:
    """Once it has freed one large block, glibc would keep up to 64 MB of later ones, which Python cannot reuse."""
    if set_option := getattr(_libc, "mallopt", None):
        set_option(_M_MMAP_THRESHOLD, 2 * MEGABYTE)
        set_option(_M_TRIM_THRESHOLD, 8 * MEGABYTE)

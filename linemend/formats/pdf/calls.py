"""Calls one PDFium function for many things at once.

A page has thousands of characters, and pypdfium2's own bindings spend most of a call on checking its arguments. Here
every handle is a plain integer, and results are written straight into arrays.
"""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from linemend._support.arrays import Array


@cache
def plain(name: str) -> Callable[..., Any]:
    """The function of that name, taking and giving an integer wherever it would a pointer."""
    bound = getattr(pdfium, name)
    result, *arguments = (
        ctypes.c_size_t if issubclass(kind, ctypes._Pointer) else kind for kind in (bound.restype, *bound.argtypes)
    )
    return ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(bound, ctypes.c_void_p).value or 0)


def handle(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def each(name: str, *arguments: int | Iterable[int]) -> list[Any]:
    """What the function returns for each item of the iterables. An integer is passed to every call."""
    return list(map(plain(name), *(repeat(one) if isinstance(one, int) else one for one in arguments)))


def filled(name: str, count: int, width: int, *arguments: int | Iterable[int], kind: str = "f4") -> Array:
    """A row for each call of a function whose last arguments point to `width` numbers, in a structure or one by one."""
    rows = np.zeros((count, width), kind)
    start, pointers = rows.ctypes.data, len(getattr(pdfium, name).argtypes) - len(arguments)
    if count:
        places = (range(start + rows.itemsize * at, start + rows.nbytes, rows.strides[0]) for at in range(pointers))
        each(name, *arguments, *places)
    rows[~np.isfinite(rows)] = 0
    return rows

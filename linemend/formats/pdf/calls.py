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

_LARGEST = 1e9


@cache
def plain(name: str) -> Callable[..., Any]:
    """The function of that name, taking and giving an integer wherever it would a pointer."""
    bound = getattr(pdfium, name)
    return ctypes.PYFUNCTYPE(*map(_as_integer, (bound.restype, *bound.argtypes)))(handle(bound))


def _as_integer(kind: Any) -> Any:
    return ctypes.c_size_t if issubclass(kind, ctypes._Pointer) else kind


def handle(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def each(name: str, *arguments: int | Iterable[int]) -> list[Any]:
    """What the function returns for each item of the iterables. An integer is passed to every call."""
    return list(map(plain(name), *(repeat(one) if isinstance(one, int) else one for one in arguments), strict=False))


def per_character(name: str, text_page: int, indexes: Iterable[int], *others: Iterable[Any]) -> list[Any]:
    """Like `each` for a function of a page's text and an index, and twice as fast, since nothing is converted."""
    start = ctypes.byref(ctypes.c_char.from_address(text_page))
    return list(map(_unchecked(name), repeat(start), indexes, *others))


@cache
def _unchecked(name: str) -> Callable[..., Any]:
    function = ctypes.PYFUNCTYPE(_as_integer(getattr(pdfium, name).restype))(handle(getattr(pdfium, name)))
    function.argtypes = None  # type: ignore[assignment]
    return function


def character_boxes(text_page: int, indexes: list[int]) -> Array:
    """Left, top, right and bottom in the page's own space."""
    boxes = (ctypes.c_float * (4 * len(indexes)))()
    places = map(ctypes.byref, repeat(boxes), range(0, ctypes.sizeof(boxes), 16))
    per_character("FPDFText_GetLooseCharBox", text_page, indexes, places)
    return _finite(np.asarray(boxes).reshape(-1, 4))


def _finite(rows: Array) -> Array:
    """A damaged file can give any number at all."""
    if rows.dtype.kind == "f":
        rows[~(np.abs(rows) < _LARGEST)] = 0
    return rows


def filled(name: str, count: int, width: int, *arguments: int | Iterable[int], kind: str = "f4") -> Array:
    """A row for each call of a function whose last arguments point to `width` numbers, in a structure or one by one."""
    rows = np.zeros((count, width), kind)
    start, pointers = rows.ctypes.data, len(getattr(pdfium, name).argtypes) - len(arguments)
    if count:
        places = (range(start + rows.itemsize * at, start + rows.nbytes, rows.strides[0]) for at in range(pointers))
        each(name, *arguments, *places)
    return _finite(rows)

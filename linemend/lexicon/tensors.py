"""Reads named arrays in the safetensors format, without copying them.

The safetensors library reads each array whole. A search needs only a few rows of the largest ones, in a model and in an
index alike, and a file that is mapped into memory loads only those.
"""

import json
from mmap import ACCESS_READ, mmap
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array

_TYPES = {"F16": "<f2", "F32": "<f4", "F64": "<f8", "I32": "<i4", "I64": "<i8", "U8": "u1", "BOOL": "?"}
_LENGTH_BYTES = 8  # The data starts with the length of its JSON header.


def map_file(path: Path) -> mmap:
    with path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def read_tensors(data: mmap | bytearray) -> dict[str, Array]:
    """Views of `data`. Raises `ValueError` or `KeyError` if it is cut short, or has a type that NumPy lacks."""
    start = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    header = json.loads(data[_LENGTH_BYTES:start])
    header.pop("__metadata__", None)
    body = np.frombuffer(data, np.uint8, offset=start)
    return {
        name: body[slice(*about["data_offsets"])].view(_TYPES[about["dtype"]]).reshape(about["shape"])
        for name, about in header.items()
    }

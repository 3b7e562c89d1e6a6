"""The type of a NumPy array whose element type is not worth spelling out."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

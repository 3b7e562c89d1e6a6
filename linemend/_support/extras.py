"""The parts of linemend that a plain install leaves out."""

from importlib.util import find_spec

from linemend.errors import UsageError


def has_ocr() -> bool:
    return _has("rapidocr", "cv2")


def _has(*modules: str) -> bool:
    """Looks for an extra's modules without importing them."""
    return all(map(find_spec, modules))


def require(extra: str, *modules: str) -> None:
    if not _has(*modules):
        raise UsageError(
            "missing_extra",
            f"This needs linemend's {extra} extra; in linemend's folder, run: pip install \".[{extra}]\"",
        )

"""The parts of linemend that a plain install leaves out."""

from importlib.util import find_spec

from linemend.errors import UsageError


def require(extra: str, *modules: str) -> None:
    """Looks for the extra's modules without importing them."""
    if not all(map(find_spec, modules)):
        raise UsageError(
            "missing_extra",
            f"This needs linemend's {extra} extra; in linemend's folder, run: pip install \".[{extra}]\"",
        )

"""Marks the raised and lowered parts of a line."""

from linemend.document.blocks import Span
from linemend.text.raised import as_lowered, as_raised


def placed(spans: list[Span], rises: list[float], size: float) -> list[Span]:
    """The spans, told how far each one's baseline is above that of their line, whose type has that size."""
    return [_placed(span, rise / size, size) for span, rise in zip(spans, rises, strict=True)]


def _placed(span: Span, rise: float, size: float) -> Span:
    text, run_format = span
    is_small = run_format.size < 0.88 * size
    if run_format.position != "baseline" or not (is_small or any(map(str.isalnum, text))):
        return span
    if rise > (0.18 if is_small else 0.3):
        return as_raised(text), run_format._replace(position="raised")
    if is_small and rise < -0.08:
        return as_lowered(text), run_format._replace(position="lowered")
    return span

"""Unicode's raised and lowered digits and signs, with which 10⁶ reads as 10⁶ even where there are no formats."""

_PLAIN, _DASHES = "0123456789+−=()", "-–"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
_RAISING = str.maketrans(_PLAIN + _DASHES, _RAISED + "⁻⁻")
_LOWERING = str.maketrans(_PLAIN + _DASHES, _LOWERED + "₋₋")
_LEVELLING = str.maketrans(_RAISED + _LOWERED, _PLAIN * 2)


def as_raised(text: str) -> str:
    return text.translate(_RAISING)


def as_lowered(text: str) -> str:
    return text.translate(_LOWERING)


def as_plain(text: str) -> str:
    return text.translate(_LEVELLING)

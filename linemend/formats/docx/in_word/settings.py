"""A paragraph's settings (`w:pPr`), divided into those that Word's add-in API can set and those that it cannot."""

from typing import NamedTuple

from lxml import etree

from linemend.document.blocks import Layout

# As {"ind.left": "720", "keepNext": ""}.
Direct = dict[str, str]

NOT_SETTINGS = ("rPr", "sectPr", "pPrChange")
INDENTS = ("left", "first_line", "right")
SPACES = ("before", "after")
SETTABLE = (*INDENTS, *SPACES, "alignment")  # Not the line height: setting it turns an exact one into a multiple.

_PART_OF_LAYOUT = {
    *(f"ind.{name}" for name in ("left", "start", "right", "end", "firstLine", "hanging")),
    *("spacing.before", "spacing.after"),
}
_PLAIN_ALIGNMENTS = ("left", "start", "center", "right", "end", "both")
_OFF = ("0", "false", "off")


class Settings(NamedTuple):
    """Two paragraphs look alike if their `Settings` are equal, however each is spelt."""

    settable: dict[str, float | str]  # The effective values, by the names in SETTABLE.
    others: Direct
    numbered: bool

    @classmethod
    def of(cls, direct: Direct, inherited: Direct, layout: Layout) -> Settings:
        values = {name: getattr(layout, name) for name in SETTABLE}
        settable = {name: value if isinstance(value, str) else round(value * 20) / 20 for name, value in values.items()}
        stated = {key: value for key, value in inherited.items() if _overridden_by(key)} | direct
        others = {key: value for key, value in stated.items() if not _is_implied(key, value)}
        return cls(settable, others, layout.numbered)

    @property
    def beyond_reach(self) -> set[str]:
        """The settable values that setting would not change as meant."""
        swapped = {*INDENTS, "alignment"} if "bidi" in self.others else set()  # Left and right change places.
        return swapped.union(*map(_overridden_by, self.others))


def local_name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def direct_settings(properties: etree._Element | None) -> Direct:
    found: Direct = {}
    for child in () if properties is None else properties:
        name = local_name(child.tag)
        if name in ("ind", "spacing"):
            found |= {f"{name}.{local_name(key)}": str(value) for key, value in child.items()}
        elif name not in NOT_SETTINGS:
            found[name] = _content(child)
    return found


def _overridden_by(key: str) -> tuple[str, ...]:
    """A length in characters or lines beats one in points, even if it is only inherited."""
    if key.startswith("ind.") and key.endswith("Chars"):
        return INDENTS
    return SPACES if key.startswith("spacing.") and key.endswith(("Lines", "Autospacing")) else ()


def _content(element: etree._Element) -> str:
    """The value alone for an element like `<w:jc w:val="both"/>`."""
    values = {local_name(key): str(value) for key, value in element.items()}
    parts = [values.pop("val", ""), *(f"{key}={value}" for key, value in sorted(values.items()))]
    return " ".join(parts + [f"{local_name(child.tag)}({_content(child)})" for child in element])


def _is_implied(key: str, value: str) -> bool:
    """Whether the effective layout already tells all that this setting does."""
    if key == "jc":
        return value in _PLAIN_ALIGNMENTS
    if key == "spacing.lineRule":
        return value == "auto"
    return key in _PART_OF_LAYOUT or (bool(_overridden_by(key)) and value in _OFF)

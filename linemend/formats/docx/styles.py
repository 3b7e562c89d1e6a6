"""Effective formatting: defaults, then table style, paragraph style, numbering, character style and direct settings.

The order is that of ECMA-376 §17.7.2, except that Word lets numbering override the paragraph's style.
Each distinct `w:pPr` and `w:rPr` is resolved once.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Literal

from lxml import etree

from linemend.document.blocks import Alignment, Layout, Role, RunFormat
from linemend.formats.docx.markup import attributes, children, value
from linemend.formats.docx.theme import Theme

# Formatting as {"ind.left": "720", "b.val": "1"}: flat, so that levels merge attribute by attribute.
Settings = dict[str, str]

_READ = set("rFonts sz color b i vanish vertAlign position ind spacing jc outlineLvl numId ilvl".split())
_TOGGLES = ("b.val", "i.val", "vanish.val")
_SYNONYMS = {
    "ind.start": "ind.left",
    "ind.end": "ind.right",
    "ind.startChars": "ind.leftChars",
    "ind.endChars": "ind.rightChars",
}
# Setting one of these at a later level cancels the other.
_RIVALS = {
    "rFonts.ascii": ("rFonts.asciiTheme",),
    "rFonts.eastAsia": ("rFonts.eastAsiaTheme",),
    "color.val": ("color.themeColor", "color.themeTint", "color.themeShade"),
    "ind.firstLine": ("ind.hanging", "ind.hangingChars"),
    "ind.firstLineChars": ("ind.hanging", "ind.hangingChars"),
}
_ALIGNMENTS: dict[str, Alignment] = {
    "center": "centre",
    "right": "right",
    "end": "right",
    "both": "justified",
    "distribute": "justified",
}
_POINTS = {"pt": 1.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12.0, "pi": 12.0}
# By the names of Word's built-in styles, which are the same in every language.
_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(r"(?i)heading \d|title|subtitle"),
    "caption": re.compile(r"(?i)(?:image |table )?caption"),
    "note": re.compile(r"(?i)(?:foot|end)note text"),
    "code": re.compile(r"(?i)html preformatted|preformatted text|source code|macro"),
}
_LEAST_SHIFT = 0.2  # Of the font size. Converters shift whole runs by less than this, just to line them up.


def points(measure: str | None, per_point: float = 20.0) -> float:
    """Strict documents may write a measure with its unit, such as `12pt`. Nonsense counts as 0."""
    if not measure:
        return 0.0
    try:
        length = float(measure[:-2]) * _POINTS[measure[-2:]] if measure[-2:] in _POINTS else float(measure) / per_point
    except ValueError:
        return 0.0
    return length if math.isfinite(length) and abs(length) < 10_000 else 0.0


def _setting(name: str, attributes: dict[str, str]) -> Settings:
    """What one element says. One without attributes switches something on."""
    if name not in _READ:
        return {}
    keyed = ((f"{name}.{attribute}", setting) for attribute, setting in (attributes or {"val": "1"}).items())
    return {_SYNONYMS.get(key, key): setting for key, setting in keyed}


def _local(name: str | bytes) -> str:
    return etree.QName(name).localname


def attributes_of(element: etree._Element | None) -> dict[str, str]:
    return {} if element is None else {_local(name): str(setting) for name, setting in element.items()}


def value_in(parent: etree._Element | None, path: str) -> str:
    return "" if parent is None else attributes_of(parent.find(path)).get("val", "")


def _defined(parent: etree._Element | None, path: str) -> Settings:
    """The settings in a `w:pPr` or `w:rPr` of the styles or the numbering."""
    found: Settings = {}
    if parent is not None:
        for element in (*parent.iterfind(f"{path}/*"), *parent.iterfind(f"{path}/{{*}}numPr/*")):
            found |= _setting(_local(element.tag), attributes_of(element))
    return found


def _over(base: Settings, later: Settings) -> Settings:
    merged = base.copy()
    for key in later.keys() & _RIVALS.keys():
        for rival in _RIVALS[key]:
            merged.pop(rival, None)
    return merged | later


def _is_on(setting: str | None) -> bool:
    return setting in ("1", "true", "on")


def _position(settings: Settings, size: float) -> Literal["baseline", "raised", "lowered"]:
    script, shift = settings.get("vertAlign.val"), points(settings.get("position.val"), 2) / size
    if script == "superscript" or (script != "subscript" and shift >= _LEAST_SHIFT):
        return "raised"
    return "lowered" if script == "subscript" or shift <= -_LEAST_SHIFT else "baseline"


@dataclass(slots=True)
class Context:
    """What a paragraph's style and table give to the paragraph and to its runs."""

    paragraph: Settings
    run: Settings
    role: Role | None
    run_formats: dict[bytes | None, RunFormat | None] = field(default_factory=dict)  # By `w:rPr`.
    plain_runs: dict[bytes, tuple[RunFormat, bytes, bool]] = field(default_factory=dict)  # Filled by the run reader.


class Styles:
    """Resolves the formatting that a part sets directly, given as bytes, against the styles, numbering and theme."""

    def __init__(self, styles: etree._Element, numbering: etree._Element, theme: Theme) -> None:
        self._theme = theme
        self._styles: dict[str, etree._Element] = {}
        self._default_style = ""
        for style in styles.iterchildren("{*}style"):
            about = attributes_of(style)
            self._styles[about.get("styleId", "")] = style
            if about.get("type") == "paragraph" and _is_on(about.get("default")):
                self._default_style = about.get("styleId", "")
        self._defaults = {
            kind: _defined(styles, f"{{*}}docDefaults/{{*}}{kind}Default/{{*}}{kind}") for kind in ("pPr", "rPr")
        }
        self._lists = {
            attributes_of(each).get("numId"): value_in(each, "{*}abstractNumId")
            for each in numbering.iterfind("{*}num")
        }
        self._levels = {
            (attributes_of(definition).get("abstractNumId"), attributes_of(level).get("ilvl")): level
            for definition in numbering.iterfind("{*}abstractNum")
            for level in definition.iterfind("{*}lvl")
        }
        self._contexts: dict[tuple[str, str], Context] = {}
        self._inherited: dict[tuple[str, str], Settings] = {}
        self._scanned: dict[bytes, Settings] = {}

    def layout(self, properties: dict[bytes, bytes], table_style: str) -> tuple[Layout, Context]:
        """Given the children of a `w:pPr`, its effect on the paragraph and what its runs start from."""
        style = value(properties.get(b"w:pStyle")) or self._default_style
        context = self._context(style, table_style)
        direct = self._direct(properties | children(properties.get(b"w:numPr", b"")))
        found = _over(context.paragraph, direct)
        numbered = found.get("numId.val", "0") != "0"
        if numbered:
            level = self.list_level(found["numId.val"], found.get("ilvl.val", "0"))
            found = _over(_over(found, _defined(level, "{*}pPr")), direct)
        size = points(context.run.get("sz.val"), 2) or 10.0

        def indent(side: str) -> float:
            return points(found.get(f"ind.{side}Chars"), 100) * size or points(found.get(f"ind.{side}"))

        layout = Layout(
            left=indent("left"),
            first_line=-indent("hanging") or indent("firstLine"),
            right=indent("right"),
            before=points(found.get("spacing.before")),
            after=points(found.get("spacing.after")),
            alignment=_ALIGNMENTS.get(found.get("jc.val", ""), "left"),
            style=style,
            heading=context.role == "heading" or found.get("outlineLvl.val", "9") != "9",
            numbered=numbered,
            line_height=points(found.get("spacing.line")) if found.get("spacing.lineRule") == "exact" else 0.0,
        )
        return layout, context

    def list_of(self, style: str, number: str | None, depth: str | None) -> tuple[str, int]:
        """The list and level of a paragraph in that style, which may set either of them itself."""
        inherited = self._context(style or self._default_style, "").paragraph
        return number or inherited.get("numId.val", "0"), int(points(depth or inherited.get("ilvl.val"), 1))

    def list_level(self, number: str, depth: str) -> etree._Element | None:
        return self._levels.get((self._lists.get(number), depth))

    def run_format(self, properties: bytes | None, context: Context) -> RunFormat | None:
        """None for hidden text."""
        if properties not in context.run_formats:
            context.run_formats[properties] = self._run_format(children(properties or b""), context)
        return context.run_formats[properties]

    def _direct(self, properties: dict[bytes, bytes]) -> Settings:
        found: Settings = {}
        for name, element in properties.items():
            if element not in self._scanned:
                self._scanned[element] = _setting(name.decode().removeprefix("w:"), attributes(element))
            found |= self._scanned[element]
        return found

    def _run_format(self, properties: dict[bytes, bytes], context: Context) -> RunFormat | None:
        styled = self._style(value(properties.get(b"w:rStyle")), "rPr")
        # §17.7.3: bold in a character style switches the paragraph style's bold off.
        toggled = {
            key: str(int(_is_on(context.run.get(key)) != _is_on(styled[key]))) for key in _TOGGLES if key in styled
        }
        found = _over(_over(context.run, styled | toggled), self._direct(properties))
        if _is_on(found.get("vanish.val")):
            return None
        shaded = "color.themeTint" in found or "color.themeShade" in found
        colour = (not shaded and self._theme.colour(found.get("color.themeColor"))) or found.get("color.val", "auto")
        size = max(points(found.get("sz.val"), 2) or 10.0, 1.0)
        return RunFormat(
            font=self._theme.font(found.get("rFonts.asciiTheme")) or found.get("rFonts.ascii", ""),
            east_asian_font=self._theme.font(found.get("rFonts.eastAsiaTheme")) or found.get("rFonts.eastAsia", ""),
            size=size,
            colour="000000" if colour == "auto" else colour.upper(),
            bold=_is_on(found.get("b.val")),
            italic=_is_on(found.get("i.val")),
            position=_position(found, size),
        )

    def _context(self, style: str, table_style: str) -> Context:
        if (style, table_style) not in self._contexts:
            paragraph, run = (
                _over(_over(self._defaults[kind], self._style(table_style, kind)), self._style(style, kind))
                for kind in ("pPr", "rPr")
            )
            name = value_in(self._styles.get(style), "{*}name")
            role = next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
            self._contexts[style, table_style] = Context(paragraph, run, role)
        return self._contexts[style, table_style]

    def _style(self, name: str, kind: str) -> Settings:
        """A style's own settings over those of the styles it is based on, which may be missing or form a loop."""
        if (name, kind) not in self._inherited:
            ancestors: dict[str, Settings] = {}
            ancestor = name
            while ancestor and ancestor in self._styles and ancestor not in ancestors:
                ancestors[ancestor] = _defined(self._styles[ancestor], f"{{*}}{kind}")
                ancestor = value_in(self._styles[ancestor], "{*}basedOn")
            found: Settings = {}
            for settings in reversed(ancestors.values()):
                found = _over(found, settings)
            self._inherited[name, kind] = found
        return self._inherited[name, kind]

"""What a paragraph's `w:pPr` means: its layout and role, and whether its mark must stay."""

import re
from typing import NamedTuple

from linemend.document.blocks import Barrier, Layout, Role
from linemend.formats.docx.markup import children
from linemend.formats.docx.styles import Context, Styles

_REVISION_ID = re.compile(rb' w:id="\d+"')
_DELETED = re.compile(rb"<w:(?:del|moveFrom) ")
_REVISED = re.compile(rb"<w:(?:ins|moveTo|rPrChange|numberingChange) ")
_HIDDEN = re.compile(rb"<w:(?:vanish|specVanish)(?:/| w:val=\"(?:1|true|on))?[>\"]|w:dropCap=\"(?:drop|margin)")


class Mark(NamedTuple):
    layout: Layout
    context: Context
    role: Role | None
    barrier: Barrier | None
    bars_join: bool  # Nothing may be joined onto the paragraph.
    has_changed_settings: bool  # Someone has tracked a change of them, and there is no room for a second.
    frame: bytes | None
    section: bytes | None


class Marks(dict[tuple[bytes, str], Mark]):
    """The meaning of each `w:pPr` in a table of each style, worked out when it is first looked up."""

    def __init__(self, styles: Styles) -> None:
        self.styles = styles

    def __missing__(self, key: tuple[bytes, str]) -> Mark:
        properties, table_style = key
        without_ids, count = _REVISION_ID.subn(b"", properties)
        if count:  # Without their ids, most revised marks are alike.
            return self[without_ids, table_style]
        return self.setdefault(key, _read(properties, self.styles, table_style))


def _read(properties: bytes, styles: Styles, table_style: str) -> Mark:
    settings = children(properties)
    layout, context = styles.layout(settings, table_style)
    hides_text = styles.run_format(None, context) is None  # A join would then hide or reveal some.
    barrier: Barrier | None = None
    if hides_text or _HIDDEN.search(properties):
        barrier = "boundary"
    elif b"w:sectPr" in settings:
        barrier = "section"
    elif _DELETED.search(properties):
        barrier = "joined"
    elif _REVISED.search(properties):
        barrier = "revision"
    role = context.role
    if layout.heading:
        role = "heading"
    elif layout.numbered:
        role = "item"
    bars_join = hides_text or b"<w:numberingChange " in properties
    frame, section = settings.get(b"w:framePr"), settings.get(b"w:sectPr")
    return Mark(layout, context, role, barrier, bars_join, b"w:pPrChange" in settings, frame, section)

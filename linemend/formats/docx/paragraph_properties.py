"""Rewrites a paragraph's `w:pPr`."""

import re

from linemend.document.blocks import Layout
from linemend.formats.docx.markup import child_spans, children

# The schema's order for w:pPr (ECMA-376, wml.xsd).
_ORDER = [
    b"w:" + name
    for name in b"""pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd
    tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange""".split()
]
_RANK = {name: rank for rank, name in enumerate(_ORDER)}
_NOT_SETTINGS = (b"w:rPr", b"w:sectPr", b"w:pPrChange")  # A change of settings does not record these.


def settings_of(properties: bytes) -> bytes:
    spans = child_spans(properties, 0, len(properties))
    return b"".join(properties[start:end] for name, start, end in spans if name not in _NOT_SETTINGS)


def with_layout(properties: bytes, old: Layout, new: Layout, strict: bool) -> bytes:
    """The settings of `properties`, whose effect is `old`, changed as little as will give `new`."""
    if old == new:
        return settings_of(properties)
    found = {name: child for name, child in children(properties).items() if name not in _NOT_SETTINGS}
    left, right = (b"start", b"end") if strict else (b"left", b"right")
    if (old.left, old.first_line) != (new.left, new.first_line):
        first = b"hanging" if new.first_line < 0 else b"firstLine"
        # An indent in characters beats one in twips, even from the style, unless a zero cancels it.
        lengths = {left: new.left, left + b"Chars": 0.0, first: abs(new.first_line), b"firstLineChars": 0.0}
        _set(found, b"w:ind", b"left|start|firstLine|hanging", lengths)
    if old.right != new.right:
        _set(found, b"w:ind", b"right|end", {right: new.right, right + b"Chars": 0.0})
    if old.after != new.after:
        _set(found, b"w:spacing", b"after", {b"after": new.after, b"afterLines": 0.0, b"afterAutospacing": 0.0})
    if old.line_height != new.line_height:
        _set(found, b"w:spacing", b"line(?!Rule)", {b"line": new.line_height})
    return b"".join(found[name] for name in sorted(found, key=lambda name: _RANK.get(name, _RANK[b"w:rPr"])))


def _set(found: dict[bytes, bytes], name: bytes, replaced: bytes, lengths: dict[bytes, float]) -> None:
    tag = found.get(name, b"<" + name).partition(b">")[0].rstrip(b"/")
    kept = re.sub(rb' w:(?:%b)\w*="[^"]*"' % replaced, b"", tag)
    found[name] = kept + b"".join(b' w:%b="%d"' % (key, round(length * 20)) for key, length in lengths.items()) + b"/>"


def rewritten(properties: bytes, settings: bytes | None, mark_revision: bytes, stamp: bytes | None) -> bytes:
    """A `w:pPr` with new settings, a mark that is tracked as `ins` or `del`, or both. Only a `stamp` tracks them."""
    found, former = children(properties), settings_of(properties)
    mark = found.get(b"w:rPr", b"")
    if mark_revision and stamp:
        tag, _, rest = mark.partition(b">")
        mark = b"%b><w:%b%b/>%b" % (tag.rstrip(b"/") or b"<w:rPr", mark_revision, stamp, rest or b"</w:rPr>")
    change = found.get(b"w:pPrChange", b"")
    if settings is None or change:  # There is no room to track a second change of settings.
        settings = former
    if stamp and settings != former:
        change = b"<w:pPrChange%b><w:pPr>%b</w:pPr></w:pPrChange>" % (stamp, former)
    start = properties.partition(b">")[0].rstrip(b"/") or b"<w:pPr"
    return b"%b>%b%b%b%b</w:pPr>" % (start, settings, mark, found.get(b"w:sectPr", b""), change)

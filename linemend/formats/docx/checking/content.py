"""What a stretch of XML holds once linemend's changes are rejected or accepted, however it is divided into runs."""

import re

from linemend.formats.docx.markup import children, unescape

# Until a part is put together, the revisions that linemend is adding have a zero byte for their id.
_ADDED = re.compile(rb'<w:(ins|moveTo) w:id="\0"[^>]*(?<!/)>(.*?)</w:\1>', re.DOTALL)
_REMOVED = re.compile(rb'<w:(del|moveFrom) w:id="\0"[^>]*(?<!/)>(.*?)</w:\1>', re.DOTALL)
_MOVE_RANGE = re.compile(rb"<w:move(?:From|To)Range(?:Start|End) [^>]*/>")
_DELETED_MARK = re.compile(rb'<w:del w:id="\0"[^>]*/>')
_CHANGE_OF_SETTINGS = re.compile(rb'<w:pPrChange w:id="\0".*</w:pPrChange>', re.DOTALL)
_TOKEN = re.compile(
    rb"<w:r(?: [^>]*)?(?<!/)>\s*(<w:rPr/>|<w:rPr[ >].*?</w:rPr>)?|<w:t( [^>]*)?(?<!/)>([^<]*)</w:t>|(<[^>]*>[^<]*)",
    re.DOTALL,
)

# The format of the run that something is in (None outside runs), and the thing: a text, or the bytes of a tag.
Item = tuple[bytes | None, str | bytes]


def accepted(xml: bytes) -> bytes:
    """A deleted paragraph mark stays marked so, which the reader understands."""
    return _CHANGE_OF_SETTINGS.sub(b"", _MOVE_RANGE.sub(b"", _ADDED.sub(rb"\2", _REMOVED.sub(b"", xml))))


def rejected(xml: bytes) -> bytes:
    return _MOVE_RANGE.sub(b"", _REMOVED.sub(_restored, _ADDED.sub(b"", xml)))


def _restored(removal: re.Match[bytes]) -> bytes:
    """A deletion must hold `w:delText` and a move `w:t`. Swapping the two makes a mistake in that show."""
    if removal[1] == b"moveFrom":
        return removal[2]
    return re.sub(rb"(</?w:)(t|delText)\b", lambda tag: tag[1] + (b"delText" if tag[2] == b"t" else b"t"), removal[2])


def settings(properties: bytes) -> dict[bytes, bytes]:
    """The children of a `w:pPr`, once linemend's changes to it are rejected."""
    found = children(_DELETED_MARK.sub(b"", properties))
    if _CHANGE_OF_SETTINGS.match(change := found.get(b"w:pPrChange", b"")):
        former = children(children(change).get(b"w:pPr", b""))
        found = former | {name: found[name] for name in (b"w:rPr", b"w:sectPr") if name in found}
    return {name: child for name, child in found.items() if name != b"w:rPr" or children(child)}


def items(xml: bytes, run_format: bytes | None) -> list[Item]:
    """`run_format` is that of the run in which the stretch starts. The last item gives the one in which it ends."""
    found: list[Item] = []
    for token in _TOKEN.finditer(xml):
        properties, spacing, text, tag = token.groups()
        if text is not None:
            shown = unescape(text if spacing and b"preserve" in spacing else text.strip(b" \t\r\n"))
            shown = shown.replace("\n", " ").replace("\r", " ")
            if found and found[-1][0] == run_format and isinstance(before := found[-1][1], str):
                found[-1] = run_format, before + shown
            elif shown:
                found.append((run_format, shown))
        elif tag is None:
            run_format = properties or b""
        elif tag.startswith(b"</w:r>"):
            run_format = None
        else:
            found.append((run_format, tag.rstrip()))
    return [*found, (run_format, b"")]


def format_at(xml: bytes, position: int, since: int, known: bytes | None) -> bytes | None:
    """The format of the run that is open at `position`, given the one that was open at `since`."""
    opened = max(xml.rfind(b"<w:r>", since, position), xml.rfind(b"<w:r ", since, position))
    if xml.find(b"</w:r>", max(opened, since), position) >= 0:
        return None
    if opened < 0:
        return known
    start = _TOKEN.match(xml, opened)
    return (start[1] or b"") if start else None

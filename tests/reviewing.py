"""Accepts or rejects linemend's changes on an XML tree, sharing no code with the product."""

import copy

from documents import unzipped
from lxml import etree

MAIN = "word/document.xml"


def name(element):
    return etree.QName(element).localname


def attribute(element, wanted):
    return next((value for key, value in element.attrib.items() if etree.QName(key).localname == wanted), None)


def tree(data, part=MAIN):
    return etree.fromstring(unzipped(data)[part])


def ours(root, *names):
    return [each for each in root.iter(*(f"{{*}}{n}" for n in names)) if attribute(each, "author") == "linemend"]


def _unwrap(element):
    for child in list(element):
        element.addprevious(child)
    element.getparent().remove(element)


def _remove(elements):
    for element in elements:
        element.getparent().remove(element)


def _remove_move_ranges(root):
    starts = ours(root, "moveFromRangeStart", "moveToRangeStart")
    ids = {attribute(start, "id") for start in starts}
    ends = [end for end in root.iter("{*}moveFromRangeEnd", "{*}moveToRangeEnd") if attribute(end, "id") in ids]
    assert len(ends) == len(starts) == len(ids)
    _remove(starts + ends)


def reject(root):
    """A note that linemend inserted goes with its reference, as it does in Word."""
    _remove_move_ranges(root)
    inserted_marks = [each for each in ours(root, "ins") if name(each.getparent()) == "rPr"]
    _remove({next(mark.iterancestors("{*}footnote", "{*}endnote")) for mark in inserted_marks})
    _remove(ours(root, "ins", "moveTo"))
    for departure in ours(root, "moveFrom"):
        _unwrap(departure)
    for deletion in ours(root, "del"):
        for text in deletion.iter("{*}delText"):
            text.tag = text.tag.replace("delText", "t")
        _unwrap(deletion)
    for change in ours(root, "pPrChange"):
        settings = change.getparent()
        settings[:] = [*change[0], *(child for child in settings if name(child) in ("rPr", "sectPr"))]
    return root


def accept(root, survivor=-1):
    """Word is thought to keep the settings of the last of the merged paragraphs, and LibreOffice keeps the first's."""
    _remove_move_ranges(root)
    _remove(ours(root, "pPrChange", "moveFrom"))
    for insertion in ours(root, "ins", "moveTo"):
        _unwrap(insertion)
    for deletion in ours(root, "del"):
        parent = deletion.getparent()
        parent.remove(deletion)
        if name(parent) == "rPr":
            _merge_with_next(parent.getparent().getparent(), survivor)
    return root


def _merge_with_next(first, survivor):
    between = []
    while name(second := (between[-1] if between else first).getnext()) != "p":
        assert name(second) in ("bookmarkStart", "bookmarkEnd"), "a mark was deleted before a table or an edge"
        between.append(second)
    earlier, later = (each.find("{*}pPr") for each in (first, second))
    settings = [] if later is None else [later]
    if survivor == 0:
        marks = [] if later is None else later.findall("{*}rPr") + later.findall("{*}sectPr")
        earlier[:] = [*(child for child in earlier if name(child) != "rPr"), *marks]
        settings = [earlier]
    second[:] = [*settings, *(child for child in (*first, *between, *second) if name(child) != "pPr")]
    first.getparent().remove(first)


def _shape(element):
    kept = [_shape(child) for child in element]
    kept = [shape for shape in kept if shape not in (("rPr", [], []), ("pPr", [], []))]
    return name(element), sorted(element.attrib.items()), kept


def essence(element, look=None):
    """Every character with its formatting and every other element, however the text is divided into runs."""
    if name(element) in ("pPr", "rPr"):
        shape = _shape(element)
        return [shape] * bool(shape[2] and name(element) == "pPr")
    if name(element) == "t":
        kept = attribute(element, "space") == "preserve"
        return [(character, look) for character in (element.text or "" if kept else (element.text or "").strip())]
    if name(element) == "r":
        looks = [_shape(each)[2] for each in element.findall("{*}rPr")]
        return [item for child in element for item in essence(child, looks or [[]])]
    inside = [item for child in element for item in essence(child, look)]
    return [(name(element), sorted(element.attrib.items()), (element.text or "").strip()), *inside, "end"]


def text(root):
    """The paragraphs' text as Word shows it, each text box once."""
    root = copy.deepcopy(root)
    etree.strip_elements(root, "{*}Fallback", "{*}del", "{*}moveFrom", "{*}pPr")
    shown = {"br": "\v", "cr": "\v", "tab": "\t", "softHyphen": "\u00ad", "noBreakHyphen": "\u2011"}
    return [
        "".join(
            each.text or "" if name(each) == "t" else shown.get(name(each), "")
            for each in paragraph.iter()
            if next(each.iterancestors("{*}p"), None) is paragraph
        )
        for paragraph in root.iter("{*}p")
    ]


def accepted_text(data, part=MAIN):
    return text(accept(tree(data, part)))


def _with_notes_by_rank(roots):
    """A tracked move of a reference renumbers the notes, as saving in Word does."""
    for kind in ("footnote", "endnote"):
        notes = [note for root in roots.values() for note in root.iter(f"{{*}}{kind}")]
        ranks = {attribute(note, "id"): str(rank) for rank, note in enumerate(notes)}
        for each in (*notes, *(each for root in roots.values() for each in root.iter(f"{{*}}{kind}Reference"))):
            each.set(f"{{{etree.QName(each).namespace}}}id", ranks.get(number := attribute(each, "id"), number))
    return {part: essence(root) for part, root in roots.items()}


def restores(original, repaired):
    before, after = unzipped(original), unzipped(repaired)
    changed = [part for part in before if before[part] != after.get(part)]
    return list(before) == list(after) and _with_notes_by_rank(
        {part: tree(original, part) for part in changed}
    ) == _with_notes_by_rank({part: reject(tree(repaired, part)) for part in changed})

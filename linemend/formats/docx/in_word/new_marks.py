"""An empty paragraph for an add-in to insert after joined lines, so that its mark becomes theirs.

A paragraph's settings live in its mark, and Word keeps the last mark of those that are joined. This is how a joined
paragraph gets the settings that the add-in API cannot set, such as an exact line height, tab stops or a list's number.
"""

import copy

from lxml import etree

from linemend.formats.docx.in_word.body import Body, Line
from linemend.formats.docx.in_word.protocol import PLACEHOLDER
from linemend.formats.docx.in_word.settings import local_name
from linemend.formats.docx.package import FLAT

_SLOT = "<!--paragraph-->"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def paragraph_like(line: Line) -> str:
    """With the line's settings and the format of its mark, and none of its revisions."""
    namespace = etree.QName(line.element).namespace
    paragraph = etree.Element(f"{{{namespace}}}p", nsmap={"w": namespace or ""})
    if (properties := line.element.find("{*}pPr")) is not None:
        paragraph.append(copy.deepcopy(properties))
    for each in list(paragraph.iter()):
        if (
            local_name(each.tag) in ("ins", "del", "pPrChange", "rPrChange")
            and (parent := each.getparent()) is not None
        ):
            parent.remove(each)
    etree.SubElement(etree.SubElement(paragraph, f"{{{namespace}}}r"), f"{{{namespace}}}t").text = PLACEHOLDER
    etree.cleanup_namespaces(paragraph)
    return etree.tostring(paragraph, encoding="unicode")


def package_for(body: Body) -> list[str]:
    """The Flat OPC that goes before and after such a paragraph. Word drops a style or list that it does not define."""
    # Word does not insert the last paragraph's mark, so an empty paragraph comes after ours.
    document = f'<w:document xmlns:w="{body.namespace}"><w:body>{_SLOT}<w:p/></w:body></w:document>'
    parts = [
        _relations("/_rels/.rels", {"officeDocument": "word/document.xml"}),
        _relations("/word/_rels/document.xml.rels", {kind: f"{kind}.xml" for kind in body.shared}),
        _part("/word/document.xml", f"{_WORD_TYPE}.document.main+xml", document),
        *(
            _part(f"/word/{kind}.xml", f"{_WORD_TYPE}.{kind}+xml", etree.tostring(part, encoding="unicode"))
            for kind, part in body.shared.items()
        ),
    ]
    return f'<pkg:package xmlns:pkg="{FLAT}">{"".join(parts)}</pkg:package>'.split(_SLOT)


def _relations(name: str, targets: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>' for kind, target in targets.items()
    )
    xml = f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    return _part(name, "application/vnd.openxmlformats-package.relationships+xml", xml)


def _part(name: str, content_type: str, xml: str) -> str:
    return f'<pkg:part pkg:name="{name}" pkg:contentType="{content_type}"><pkg:xmlData>{xml}</pkg:xmlData></pkg:part>'

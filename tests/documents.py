"""Builds small Word documents from XML, and holds text for them."""

import io
import zipfile
from functools import cache
from xml.sax.saxutils import escape

from docx import Document

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)
PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
SECTION = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:left="1440" w:right="1440"/></w:sectPr>'
SIZE = '<w:sz w:val="20"/>'
DRAWING = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
THEIRS = 'w:author="Reviewer" w:date="2026-01-01T00:00:00Z"'

ENGLISH = [
    "The village pump stood idle for most of the summer because nobody could",
    "find a washer of the right size, and the parish council was reluctant to",
    "pay for a new mechanism while the old one might still be repaired by a",
    "patient volunteer.",
]
CHINESE = [
    "图书馆的新阅览室设在三楼东侧，靠窗的座位可以望见整",
    "条河道。开放的第一个月里，每天清晨都有读者在门口排",
    "队，管理员只好把开门时间提前了半个小时。",
]
JAPANESE = [
    "商店街の古い時計台は、長いあいだ止まったままになっ",
    "ていたが、近くの工業高校の生徒たちが半年をかけて修",
    "理し、この春から再び時を告げている。",
]


def run(text, look=""):
    return f'<w:r>{look and f"<w:rPr>{look}</w:rPr>"}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content="", settings=""):
    """`content` is XML if it starts with a bracket, and otherwise text."""
    runs = content if content.startswith("<") or not content else run(content)
    return f"<w:p>{settings and f'<w:pPr>{settings}</w:pPr>'}{runs}</w:p>"


def paragraphs(lines, settings=""):
    return "".join(paragraph(line, settings) for line in lines)


def table_of(rows, width=8000):
    cell = f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{{}}</w:tc>'
    grid = f'<w:gridCol w:w="{width}"/>' * len(rows[0])
    body = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def table(*cells):
    return table_of([cells])


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def text_box(content, fallback=None):
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>'
        f"<w:txbxContent>{content}</w:txbxContent></wps:txbx></w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape>"
        f"<v:textbox><w:txbxContent>{fallback or content}</w:txbxContent></v:textbox></v:shape></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r>"
    )


def anchored(graphic, left, top, width, height, layer=0):
    x, y, cx, cy = (round(12_700 * length) for length in (left, top, width, height))
    return (
        f'<w:r><w:drawing><wp:anchor relativeHeight="{layer}">'
        f'<wp:positionH relativeFrom="page"><wp:posOffset>{x}</wp:posOffset></wp:positionH>'
        f'<wp:positionV relativeFrom="page"><wp:posOffset>{y}</wp:posOffset></wp:positionV>'
        f'<wp:extent cx="{cx}" cy="{cy}"/><a:graphic {DRAWING}><a:graphicData>{graphic}</a:graphicData></a:graphic>'
        "</wp:anchor></w:drawing></w:r>"
    )


def box(line, left, top, width=400, height=12, layer=0, size=SIZE):
    content = f"<wps:txbx><w:txbxContent>{paragraph(run(line, size))}</w:txbxContent></wps:txbx>"
    shape = f'<wps:wsp>{content}<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0"/></wps:wsp>'
    return anchored(shape, left, top, width, height, layer)


def old_box(line, left, top):
    place = f"margin-left:{left}pt;margin-top:{top}pt;width:400pt;height:12pt"
    content = f'<v:textbox inset="0,0,0,0"><w:txbxContent>{paragraph(run(line, SIZE))}</w:txbxContent></v:textbox>'
    return f'<w:r><w:pict><v:shape filled="f" stroked="f" style="{place}">{content}</v:shape></w:pict></w:r>'


def frame(line, left, top):
    place = f'w:x="{20 * left}" w:y="{20 * top}" w:w="8000" w:hAnchor="page" w:vAnchor="page"'
    return paragraph(run(line, SIZE), f"<w:framePr {place}/>")


def stacked(make, lines, left=72, top=200):
    return [make(line, left, top + 13 * number) for number, line in enumerate(lines)]


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def _relations(targets):
    links = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/{kind}" Target="{name}"/>'
        for n, (kind, name) in enumerate(targets.items())
    )
    return f'{PROLOG}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'


def parts(body, main_type=MAIN_TYPE, **others):
    """`others` are the contents of more parts, such as `styles` or `footnotes`. A theme is given whole."""
    types = {"document": main_type} | {kind: MAIN_TYPE.replace("document.main", kind) for kind in others}
    overrides = "".join(f'<Override PartName="/word/{name}.xml" ContentType="{kind}"/>' for name, kind in types.items())
    return {
        "[Content_Types].xml": f'{PROLOG}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>",
        "_rels/.rels": _relations({"officeDocument": "word/document.xml"}),
        "word/document.xml": f"{PROLOG}<w:document {NAMESPACES}><w:body>{body}{SECTION}</w:body></w:document>",
        "word/_rels/document.xml.rels": _relations({kind: f"{kind}.xml" for kind in others}),
    } | {
        f"word/{kind}.xml": xml if kind == "theme" else f"{PROLOG}<w:{kind} {NAMESPACES}>{xml}</w:{kind}>"
        for kind, xml in others.items()
    }


def zipped(contents):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in contents.items():
            package.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def docx(body, **others):
    return zipped(parts(body, **others))


def with_link(data, address):
    """The document with a relationship, called `link`, to this address."""
    contents, name = unzipped(data), "word/_rels/document.xml.rels"
    link = f'<Relationship Id="link" Type="{RELATIONS}/hyperlink" Target="{address}" TargetMode="External"/>'
    return zipped(contents | {name: contents[name].replace(b"</Relationships>", link.encode() + b"</Relationships>")})


@cache
def _template():
    Document().save(empty := io.BytesIO())
    return unzipped(empty.getvalue())


def styled_parts(body):
    """Like `parts`, but with the styles, theme and settings that a document saved by Word has."""
    main = _template()["word/document.xml"].replace(b"<w:body>", b"<w:body>" + body.encode())
    return _template() | {"word/document.xml": main}


def flat_opc(body):
    return flattened({name: xml for name, xml in parts(body).items() if name != "[Content_Types].xml"})


def flattened(contents):
    """A main part and its relationships, in the single XML file that Word gives to add-ins."""
    kinds = {"rels": "application/vnd.openxmlformats-package.relationships+xml", "xml": MAIN_TYPE}
    inside = "".join(
        f'<pkg:part pkg:name="/{name}" pkg:contentType="{kinds[name.rpartition(".")[2]]}">'
        f"<pkg:xmlData>{xml.partition('?>')[2].lstrip()}</pkg:xmlData></pkg:part>"
        for name, xml in contents.items()
    )
    start = f'{PROLOG}<?mso-application progid="Word.Document"?>'
    return f'{start}<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{inside}</pkg:package>'.encode()


def pdf_text(lines, place="1 0 0 1 60 700"):
    return f"BT /F 10 Tf 13 TL {place} Tm " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"


def pdf(*pages):
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{''.join(f'{3 + 2 * n} 0 R ' for n in range(len(pages)))}]>>",
    ]
    for content in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    return (
        "%PDF-1.4\n"
        + "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
        + "trailer<</Root 1 0 R>>"
    ).encode()

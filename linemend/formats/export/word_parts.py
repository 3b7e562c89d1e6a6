"""The fixed markup of a new Word document: its package, settings, page, lists and pictures."""

from html import escape

from linemend.formats.export import word_styles
from linemend.formats.export.content import Text

PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
PARTS = ("styles", "settings", "numbering", "footnotes")
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIP = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONSHIP}" '
    f'xmlns:wp="{_SCHEMAS}/drawingml/2006/wordprocessingDrawing"'
)
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
CONTENT_TYPES = (
    f'{PROLOG}<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    '<Default Extension="png" ContentType="image/png"/><Default Extension="jpeg" ContentType="image/jpeg"/>'
    f'<Override PartName="/word/document.xml" ContentType="{_WORD_TYPE}.document.main+xml"/>'
    + "".join(f'<Override PartName="/word/{part}.xml" ContentType="{_WORD_TYPE}.{part}+xml"/>' for part in PARTS)
    + "</Types>"
)
_SEPARATORS = (
    '<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>'
    '<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>'
)
# Without mode 15, Word opens a document in compatibility mode.
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat>'
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
    "</w:compat>"
)
_INDENT_STEP = 18  # Points.


class Relationships:
    """What one part refers to."""

    def __init__(self, *parts: str) -> None:
        self._ids: dict[tuple[str, str], str] = {}
        for part in parts:
            self.add(part, f"{part}.xml")

    def add(self, kind: str, target: str) -> str:
        return self._ids.setdefault((kind, target), f"rId{len(self._ids) + 1}")

    def written(self) -> str:
        modes = {"hyperlink": ' TargetMode="External"'}
        entries = (
            f'<Relationship Id="{name}" Type="{_RELATIONSHIP}/{kind}" Target="{escape(target)}"{modes.get(kind, "")}/>'
            for (kind, target), name in self._ids.items()
        )
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(entries)}</Relationships>'


def parts(body: str, notes: list[str], texts: list[Text], body_size: float) -> dict[str, str]:
    contents = {
        "document": f"<w:body>{body}</w:body>",
        "styles": word_styles.styles(texts, body_size),
        "settings": _SETTINGS,
        "numbering": _bullets(),
        "footnotes": _SEPARATORS + "".join(notes),
    }
    root = Relationships()
    root.add("officeDocument", "word/document.xml")
    written = {f"word/{name}.xml": f"<w:{name} {_NAMESPACES}>{xml}</w:{name}>" for name, xml in contents.items()}
    return {"_rels/.rels": root.written()} | written


def twips(points: float) -> int:
    return round(points * 20)


def section(width: float, height: float, margin: float, first_note: int) -> str:
    orientation = "landscape" if width > height else "portrait"
    margins = " ".join(f'w:{side}="{twips(margin)}"' for side in ("top", "right", "bottom", "left"))
    return (
        f'<w:sectPr><w:footnotePr><w:numStart w:val="{first_note}"/></w:footnotePr>'
        f'<w:pgSz w:w="{twips(width)}" w:h="{twips(height)}" w:orient="{orientation}"/>'
        f'<w:pgMar {margins} w:header="{twips(margin / 2)}" w:footer="{twips(margin / 2)}" w:gutter="0"/></w:sectPr>'
    )


def list_indent(level: int) -> str:
    return f'<w:ind w:left="{twips(level * _INDENT_STEP)}" w:hanging="{twips(_INDENT_STEP)}"/>'


def bullet(level: int) -> str:
    return f'<w:numPr><w:ilvl w:val="{level - 1}"/><w:numId w:val="1"/></w:numPr>'


def _bullets() -> str:
    levels = (
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="bullet"/><w:lvlText w:val="{sign}"/>'
        f"<w:pPr>{list_indent(at + 1)}</w:pPr></w:lvl>"
        for at, sign in enumerate("•–▪•–▪")
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )


def drawing(number: int, relationship: str, size: tuple[int, int], description: str) -> str:
    extent, namespace = f'cx="{size[0]}" cy="{size[1]}"', f"{_SCHEMAS}/drawingml/2006"
    return (
        f'<w:drawing><wp:inline><wp:extent {extent}/><wp:docPr id="{number}" name="Picture {number}" '
        f'descr="{description}"/><a:graphic xmlns:a="{namespace}/main"><a:graphicData uri="{namespace}/picture">'
        f'<pic:pic xmlns:pic="{namespace}/picture"><pic:nvPicPr><pic:cNvPr id="{number}" name="Picture {number}"/>'
        f'<pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/>'
        f'</a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>'
        "</wp:inline></w:drawing>"
    )

"""The styles of a new Word document, in the language and kind of type of its text."""

import re
from collections import Counter

from linemend.formats.export.content import Text
from linemend.text.languages import alphabetic_language_of, language_of
from linemend.text.scripts import HAN
from linemend.text.widths import Face, face_of

_EAST_ASIAN_FONTS = {"zh-CN": "SimSun", "zh-TW": "PMingLiU", "ja-JP": "MS Mincho", "ko-KR": "Malgun Gothic"}
_REGIONS = {"en": "en-US", "ja": "ja-JP", "ko": "ko-KR", "de": "de-DE", "fr": "fr-FR", "es": "es-ES", "ru": "ru-RU"}
_NOT_HAN = re.compile(f"[^{HAN}]+")
_HEADING_SIZES = (1.6, 1.35, 1.2, 1.1, 1.0, 1.0)  # Times the body's.
_SAMPLE = 400  # Paragraphs.
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="808080"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_FIXED = (
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>'
    '<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/>'
    '<w:rPr><w:color w:val="0563C1"/><w:u w:val="single"/></w:rPr></w:style>'
    '<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/>'
    '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/>'
    f'<w:tblPr><w:tblBorders>{_BORDERS}</w:tblBorders><w:tblCellMar><w:left w:w="70" w:type="dxa"/>'
    '<w:right w:w="70" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>'
)


def styles(texts: list[Text], body_size: float) -> str:
    size = min(max(body_size, 10), 12)
    sample = texts[:: len(texts) // _SAMPLE + 1]
    single = '<w:spacing w:before="{}" w:after="{}" w:line="240" w:lineRule="auto"/>'.format
    paragraph_styles = [
        *(
            (
                f"Heading{level}",
                f"heading {level}",
                f'<w:keepNext/>{single(240, 100)}<w:outlineLvl w:val="{level - 1}"/>',
                "<w:b/>" + _size(size * scale),
            )
            for level, scale in enumerate(_HEADING_SIZES, 1)
        ),
        ("List", "List", '<w:spacing w:after="80"/>', ""),
        ("ListBullet", "List Bullet", '<w:numPr><w:numId w:val="1"/></w:numPr><w:spacing w:after="80"/>', ""),
        ("SmallPrint", "Small Print", single(0, 100), _size(size - 1.5)),
        ("Caption", "caption", single(60, 140), _size(size - 1)),
        ("FootnoteText", "footnote text", single(0, 40), _size(size - 1.5)),
        (
            "Code",
            "Code",
            single(0, 0),
            '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:noProof/>' + _size(9),
        ),
        ("TableText", "Table Text", single(30, 30), _size(size - 1.5)),
        ("AfterTable", "After Table", single(0, 0), _size(8)),
        ("Picture", "Picture", single(120, 60) + '<w:jc w:val="center"/>', ""),
        ("FigureText", "Figure Text", single(0, 40) + '<w:jc w:val="center"/>', '<w:color w:val="595959"/>' + _size(8)),
    ]
    return _defaults(sample, size) + _FIXED + "".join(_paragraph_style(*style) for style in paragraph_styles)


def _size(points: float) -> str:
    return f'<w:sz w:val="{round(2 * points)}"/>'


def _paragraph_style(identifier: str, name: str, paragraph: str, run: str) -> str:
    return (
        f'<w:style w:type="paragraph" w:styleId="{identifier}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/>'
        f"<w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
    )


def _defaults(sample: list[Text], size: float) -> str:
    faces = Counter[Face]()
    for run in (run for text in sample for run in text.runs):
        faces[face_of(run.run_format.font)] += len(run.text)
    font = "Arial" if 2 * (faces[Face.SANS] + faces[Face.HUMANIST]) > faces.total() else "Times New Roman"
    words = " ".join(text.text[:200] for text in sample)
    alphabetic, east_asian = alphabetic_language_of(words).code or "und", _east_asian_language(words)
    return (
        f'<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="{font}" w:hAnsi="{font}" w:cs="{font}" '
        f'w:eastAsia="{_EAST_ASIAN_FONTS[east_asian]}"/>{_size(size)}'
        f'<w:lang w:val="{_REGIONS.get(alphabetic, alphabetic)}" w:eastAsia="{east_asian}"/></w:rPr></w:rPrDefault>'
        '<w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault>'
        "</w:docDefaults>"
    )


def _east_asian_language(words: str) -> str:
    code = language_of(words).code
    if code in ("ja", "ko"):
        return _REGIONS[code]
    ideographs = _NOT_HAN.sub("", words)
    is_traditional = len(ideographs.encode("big5", "ignore")) > len(ideographs.encode("gb2312", "ignore"))
    return "zh-TW" if is_traditional else "zh-CN"

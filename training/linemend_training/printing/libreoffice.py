"""Typesets an article with LibreOffice, from a flat OpenDocument file."""

from html import escape
from pathlib import Path
from random import Random

from linemend_training.printing.article import Article, Inline, Part
from linemend_training.printing.programs import GUTTER, MARGIN, font_for, page_size, run

_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "style", "text", "table")},
        **{"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"},
    }.items()
)


def typeset(article: Article, folder: Path, random: Random) -> Path:
    footer = escape(article.footer).replace("{page}", "<text:page-number/>")
    (folder / "article.fodt").write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {_NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>{_styles(article, random)}</office:styles>
<office:automatic-styles>{_page_and_table_styles(article, random)}</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
<style:header>{_paragraph("margin", escape(article.header))}</style:header>
<style:footer>{_paragraph("margin", footer)}</style:footer></style:master-page></office:master-styles>
<office:body><office:text>{"".join(_element(part, article, random) for part in article.parts)}</office:text>
</office:body></office:document>""",
        "utf-8",
    )
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(["soffice", profile, "--headless", "--convert-to", "pdf", "article.fodt"], folder)
    return folder / "article.pdf"


def _styles(article: Article, random: Random) -> str:
    house, font = article.house, font_for(article, random)
    line_height, hyphenates = random.choice([100, 100, 115, 150, 200]), "true" if house.hyphenates else "false"
    small, plain = house.style("footnote")[0], house.style("cell")[1]
    styles = ['<style:style style:name="raised" style:family="text">']
    styles.append('<style:text-properties style:text-position="super 58%"/></style:style>')
    kinds = house.styles | {"margin": (small, plain._replace(alignment="centre")), "caption": (small, plain)}
    for kind, (run_format, layout) in kinds.items():
        alignment = {"centre": "center", "justified": "justify"}.get(layout.alignment, "start")
        weight = "bold" if run_format.bold else "normal"
        styles.append(
            f'<style:style style:name="{kind}" style:family="paragraph"><style:paragraph-properties'
            f' fo:margin-left="{layout.left:.1f}pt" fo:text-indent="{layout.first_line:.1f}pt"'
            f' fo:margin-top="{layout.before:.1f}pt" fo:margin-bottom="{layout.after:.1f}pt"'
            f' fo:text-align="{alignment}" fo:line-height="{line_height}%"/><style:text-properties'
            f' fo:font-family="{font}" style:font-family-asian="{font}" fo:font-size="{run_format.size}pt"'
            f' style:font-size-asian="{run_format.size}pt" fo:font-weight="{weight}" style:font-weight-asian="{weight}"'
            f' fo:language="en" fo:country="US" fo:hyphenate="{hyphenates}"/></style:style>'
        )
    return "".join(styles)


def _page_and_table_styles(article: Article, random: Random) -> str:
    width, height = page_size(article)
    return f"""<style:page-layout style:name="page"><style:page-layout-properties fo:page-width="{width}pt"
fo:page-height="{height}pt" fo:margin-left="{MARGIN}pt" fo:margin-right="{MARGIN}pt" fo:margin-top="30pt"
fo:margin-bottom="30pt"><style:columns fo:column-count="{article.columns}" fo:column-gap="{GUTTER}pt"/>
</style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="18pt"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="18pt"/></style:footer-style></style:page-layout>
<style:style style:name="ruled" style:family="table-cell"><style:table-cell-properties fo:padding="3pt"
fo:border="{random.choice(["none", "0.5pt solid #000000", "0.5pt solid #000000"])}"/></style:style>
<style:style style:name="float" style:family="graphic"><style:graphic-properties style:wrap="none"
style:vertical-pos="{random.choice(["top", "bottom"])}" style:vertical-rel="page-content" fo:border="none"
style:horizontal-pos="center" style:horizontal-rel="paragraph" fo:margin-top="9pt" fo:margin-bottom="9pt"/>
</style:style>"""


def _paragraph(style: str, content: str) -> str:
    return f'<text:p text:style-name="{style}">{content}</text:p>'


def _inline(inline: Inline) -> str:
    if inline.kind == "raised":
        return f'<text:span text:style-name="raised">{inline.text}</text:span>'
    if inline.kind == "note":
        body = f"<text:note-body>{_paragraph('footnote', escape(inline.note))}</text:note-body>"
        return f'<text:note text:note-class="footnote"><text:note-citation/>{body}</text:note>'
    return escape(inline.text).replace("\t", "<text:tab/>")


def _cell(text: str) -> str:
    return f'<table:table-cell table:style-name="ruled">{_paragraph("cell", escape(text))}</table:table-cell>'


def _element(part: Part, article: Article, random: Random) -> str:
    text = "".join(map(_inline, part.inlines))
    if part.kind == "table":
        rows = "".join(f"<table:table-row>{''.join(map(_cell, row))}</table:table-row>" for row in part.rows)
        columns = f'<table:table-column table:number-columns-repeated="{len(part.rows[0])}"/>'
        return f"{_paragraph('caption', text)}<table:table>{columns}{rows}</table:table>"
    if part.kind == "figure":
        box = (
            f'<draw:text-box fo:min-height="{random.randint(60, 160)}pt">{_paragraph("caption", text)}</draw:text-box>'
        )
        place = f'draw:style-name="float" text:anchor-type="paragraph" svg:width="{article.house.measure:.0f}pt"'
        return _paragraph("caption", f"<draw:frame {place}>{box}</draw:frame>")
    return _paragraph(part.kind, text)

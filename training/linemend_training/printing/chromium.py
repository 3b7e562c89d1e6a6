"""Typesets an article with Chromium."""

import os
from html import escape
from pathlib import Path
from random import Random

from linemend_training.printing.article import Article, Part
from linemend_training.printing.programs import GUTTER, MARGIN, font_for, page_size, run


def typeset(article: Article, folder: Path, random: Random) -> Path:
    source, pdf = folder / "article.html", folder / "article.pdf"
    body = "\n".join(_element(part, random) for part in article.parts)
    source.write_text(f"<meta charset=utf-8><style>{_styles(article, random)}</style>{body}", "utf-8")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    printing = ["--headless", "--disable-gpu", "--no-pdf-header-footer", f"--print-to-pdf={pdf}"]
    run(["chromium", *offline, *as_root, *printing, f"--user-data-dir={folder / 'profile'}", source.as_uri()], folder)
    return pdf


def _styles(article: Article, random: Random) -> str:
    house, (width, height) = article.house, page_size(article)
    footer = " counter(page) ".join(map(_string, article.footer.split("{page}")))
    rules = [
        f"@page {{ size: {width}pt {height}pt; margin: {MARGIN}pt; font-size: 8pt;"
        f" @top-center {{ content: {_string(article.header)} }} @bottom-center {{ content: {footer} }} }}",
        f"body {{ margin: 0; font: {house.em}pt/{random.uniform(1.15, 1.8):.2f} '{font_for(article, random)}';"
        f" columns: {article.columns if article.columns > 1 else 'auto'}; column-gap: {GUTTER}pt;"
        f" width: {width - 2 * MARGIN}pt; overflow-wrap: anywhere }}",
        "p { margin: 0 } sup { line-height: 0 } table { border-collapse: collapse; width: 100% }",
        f"figure {{ margin: 1em 0; font-size: {random.choice([80, 90, 100])}%; break-inside: avoid }}",
        f"td {{ border: {random.choice([0, 0.5])}pt solid; padding: 3pt; vertical-align: top }}",
    ]
    for kind, (run_format, layout) in house.styles.items():
        alignment = {"centre": "center", "justified": "justify"}.get(layout.alignment, "left")
        rules.append(
            f".{kind} {{ margin: {layout.before}pt 0 {layout.after}pt {layout.left}pt; text-align: {alignment};"
            f" text-indent: {layout.first_line}pt; font-size: {run_format.size}pt;"
            f" font-weight: {'bold' if run_format.bold else 'normal'} }}"
        )
    return "\n".join(rules)


def _string(text: str) -> str:
    return '"' + "".join(f"\\{ord(character):06x}" for character in text.replace(" ", "\u00a0")) + '"'


def _element(part: Part, random: Random) -> str:
    text = "".join(escape(each.text) if each.kind == "text" else f"<sup>{each.text}</sup>" for each in part.inlines)
    if part.kind == "figure":
        return f'<figure><div style="height: {random.randint(60, 200)}pt; background: silver"></div>{text}</figure>'
    if part.kind == "table":
        rows = ("<tr>" + "".join(f"<td>{escape(cell)}" for cell in row) for row in part.rows)
        return f"<figure>{text}<table>{''.join(rows)}</table></figure>"
    return f'<p class="{part.kind}">{text}</p>'

"""Typesets an English article with pdfLaTeX, in a journal's class."""

import re
from pathlib import Path
from random import Random

from linemend_training.printing.article import Article, Inline, Part
from linemend_training.printing.programs import run

_CLASSES = [
    "[10pt,twocolumn]{article}",
    "[11pt]{article}",
    "[journal]{IEEEtran}",
    "[conference]{IEEEtran}",
    "[5p,twocolumn]{elsarticle}",
    "[3p]{elsarticle}",
    "[aps,twocolumn]{revtex4-2}",
    "{amsart}",
    "{llncs}",
]
_FONTS = ["lmodern", "mathptmx", "mathptmx", "mathpazo", "charter"]
_SPECIAL = re.compile(r"[^\w .,;:!?()/'+=*@‘’“”–—•-]|_|[^\x00-\xff‘’“”–—•]")


def typeset(article: Article, folder: Path, random: Random) -> Path:
    footer = r"\thepage{}".join(map(_escape, article.footer.split("{page}")))
    lines = [
        rf"\documentclass{random.choice(_CLASSES)}\usepackage[T1]{{fontenc}}\usepackage{{{random.choice(_FONTS)}}}",
        random.choice(["", r"\usepackage{microtype}", r"\sloppy"]),
        rf"\usepackage{{fancyhdr}}\fancyhf{{}}\chead{{\small {_escape(article.header)}}}\cfoot{{\small {footer}}}",
        r"\begin{document}\pagestyle{fancy}",
        *(_element(part, random) for part in article.parts),
        r"\end{document}",
    ]
    (folder / "article.tex").write_text("\n\n".join(lines), "utf-8")
    run(["pdflatex", "-interaction=batchmode", "-no-shell-escape", "article.tex"], folder)
    return folder / "article.pdf"


def _escape(text: str) -> str:
    """Characters that these fonts lack are left out."""
    return _SPECIAL.sub(lambda found: rf"\symbol{{{ord(found[0])}}}" if "!" <= found[0] <= "~" else " ", text)


def _inline(inline: Inline) -> str:
    if inline.kind == "note":
        return rf"\footnote{{{_escape(inline.note)}}}"
    return rf"\textsuperscript{{{inline.text}}}" if inline.kind == "raised" else _escape(inline.text)


def _element(part: Part, random: Random) -> str:
    text = "".join(map(_inline, part.inlines))
    if part.kind in ("figure", "table"):
        environment = part.kind + random.choice(["", "", "*"])
        content = _table(part.rows) if part.rows else rf"\rule{{\linewidth}}{{{random.randint(60, 180)}pt}}"
        return rf"\begin{{{environment}}}[tb]\footnotesize {content}\par\medskip {text}\end{{{environment}}}"
    if part.kind == "heading":
        return rf"\{random.choice(['section', 'subsection'])}*{{{text}}}"
    if part.kind in ("item", "reference"):
        return rf"\noindent\hangindent=1.5em {text}"
    return text if part.kind == "body" else rf"\noindent {text}"


def _table(rows: list[list[str]]) -> str:
    column = rf"p{{{0.8 / len(rows[0]):.2f}\linewidth}}"
    body = r"\\{}".join(" & ".join(map(_escape, row)) for row in rows)
    return rf"\begin{{tabular}}{{{column * len(rows[0])}}}\hline {body}\\\hline\end{{tabular}}"

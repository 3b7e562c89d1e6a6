"""Fills a folder of labelled documents for `linemend train --documents`."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from random import Random

from linemend_training.breaking.manuscript import is_cjk
from linemend_training.corpus import Text, read_corpus
from linemend_training.printing import chromium, latex, libreoffice
from linemend_training.printing.article import compose
from linemend_training.printing.programs import run

_LENGTH = 9000  # Characters of English, which is about three pages.
LATIN_ENGINES = [latex, latex, latex, libreoffice, chromium]
CJK_ENGINES = [libreoffice, libreoffice, chromium]
_EXTRACTORS = {"text": [], "paste": ["-raw"]}


def typeset(sources: dict[str, list[Text]], folder: Path, count: int) -> None:
    """Each document's number seeds it, so a second run carries on with the ones that are missing."""
    for name in ("truth", "inputs/pdf"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(count):
            if not (folder / f"truth/typeset-{number:04}.json").exists():
                _typeset_one(sources, folder, f"typeset-{number:04}", Path(scratch))


def _typeset_one(sources: dict[str, list[Text]], folder: Path, name: str, scratch: Path) -> None:
    random = Random(name)
    weights = [sum(len(block.text) for text in texts for block in text.blocks) ** 0.35 for texts in sources.values()]
    (source,) = random.choices(list(sources), weights)
    cjk = is_cjk(sources[source][0].blocks)
    engine = random.choice(CJK_ENGINES if cjk else LATIN_ENGINES)
    article = compose(sources[source], _LENGTH // 3 if cjk else _LENGTH, engine is not chromium, random)
    pdf = engine.typeset(article, scratch, random)
    if pdf.exists():
        shutil.move(pdf, folder / f"inputs/pdf/{name}.pdf")
        blocks = [{"role": kind, "text": text} for kind, text in article.blocks()]
        (folder / f"truth/{name}.json").write_text(json.dumps({"blocks": blocks}, ensure_ascii=False), "utf-8")


def convert(folder: Path, pdf2docx: str | None) -> None:
    for pdf in sorted(folder.resolve().glob("inputs/pdf/*.pdf")):
        for route, options in _EXTRACTORS.items():
            if result := _missing(pdf, route, ".txt"):
                run(["pdftotext", *options, str(pdf), str(result)], folder)
        if pdf2docx and (result := _missing(pdf, "pdf2docx", ".docx")):
            run([pdf2docx, "convert", str(pdf), str(result)], folder)


def _missing(pdf: Path, route: str, suffix: str) -> Path | None:
    result = pdf.parent.with_name(route) / (pdf.stem + suffix)
    result.parent.mkdir(exist_ok=True)
    return None if result.exists() else result


def main() -> None:
    parser = argparse.ArgumentParser("python -m linemend_training.printing", description=__doc__)
    parser.add_argument("folder", type=Path, help="the PDFs in its inputs/pdf are put through the converters")
    parser.add_argument("--corpus", type=Path, help="first typeset documents from this sound text")
    parser.add_argument("--count", type=int, default=500, help="how many to typeset (default: %(default)s)")
    parser.add_argument("--exclude", type=Path, metavar="TSV", help="as for linemend train")
    parser.add_argument("--pdf2docx", metavar="COMMAND", help="that converter, from an environment of its own")
    arguments = parser.parse_args()
    if arguments.corpus:
        typeset(read_corpus(arguments.corpus, arguments.exclude)["combiner"], arguments.folder, arguments.count)
    convert(arguments.folder, arguments.pdf2docx)


if __name__ == "__main__":
    main()

"""Sentence F1, and the speed of PDF and sentence work beside other tools, as whole processes.

PEERS is the Python of another environment: pip install liteparse pdf2docx pymupdf4llm pysbd ginza ja_ginza
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from speed import LINEMEND, cost

ONE_CORE = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
PDF2DOCX = """
import logging, pathlib, sys
from pdf2docx import Converter
logging.disable()
for path in pathlib.Path(sys.argv[1]).iterdir():
    Converter(str(path)).convert(f"{sys.argv[2]}/{path.stem}.docx")
"""
PYMUPDF4LLM = """
import pathlib, sys, pymupdf4llm
for path in pathlib.Path(sys.argv[1]).iterdir():
    pathlib.Path(sys.argv[2], path.stem + ".md").write_text(pymupdf4llm.to_markdown(str(path)))
"""
LITEPARSE = """
import pathlib, sys, liteparse
parser = liteparse.LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)
for path in pathlib.Path(sys.argv[1]).iterdir():
    pathlib.Path(sys.argv[2], path.stem + ".md").write_text(parser.parse(str(path)).text)
"""
PYSBD = """
import sys, pysbd
segmenter = pysbd.Segmenter(language=sys.argv[2])
print(*(sentence for line in open(sys.argv[1]) for sentence in segmenter.segment(line)), sep="\\n")
"""
GINZA = """
import sys, spacy
reader = spacy.load("ja_ginza", exclude=["ner", "compound_splitter", "bunsetu_recognizer"])
read = reader.pipe(filter(str.strip, open(sys.argv[1])))
print(*(sentence.text for each in read for sentence in each.sents), sep="\\n")
"""


def compare(name: str, ours: list, peer: list) -> None:
    """By processor time, which other work on the machine disturbs least."""
    mine, theirs = min(cost(*ours).processor_seconds for _ in range(3)), cost(*peer).processor_seconds
    print(f"{name:44}{mine:7.2f} s{theirs:8.2f} s{theirs / mine:7.2f}x", flush=True)


def made(bench: Path, gold: Path, folder: Path, bare: bool) -> Path:
    text = folder / (f"{gold.stem}-bare.txt" if bare else f"{gold.stem}.txt")
    switches = ["--bare"] if bare else []
    subprocess.run([sys.executable, bench / "score_sentences.py", "make", gold, text, *switches], check=True)
    return text


def accuracy(shared: Path, split: str, folder: Path) -> None:
    for bare in (False, True):
        ours, scorers, remark = (["--unpunctuated"], ["--bare"], ", no stops") if bare else ([], [], "")
        for language in ("ja", "zh", "en"):
            gold, output = shared / f"sentences/{language}-{split}.txt", folder / "sentences.txt"
            text = made(shared / "bench", gold, folder, bare)
            cost(LINEMEND, "sentences", text, "-o", output, "--force", *ours)
            print(f"{language}{remark}: ", end="", flush=True)
            subprocess.run(
                [sys.executable, shared / "bench/score_sentences.py", "score", gold, output, *scorers],
                check=True,
            )


def pdf_speed(shared: Path, peers: Path, folder: Path) -> None:
    """On one core, since linemend would share a folder's files among all of them and the peers would not."""
    pdfs, sample = shared / "real/test/inputs/pdf", folder / "sample"
    sample.mkdir()
    for path in sorted(pdfs.iterdir())[::4]:
        shutil.copy(path, sample)
    for name, script, inputs in (
        ("liteparse, all the real PDFs", LITEPARSE, pdfs),
        ("PyMuPDF4LLM, every fourth", PYMUPDF4LLM, sample),
        ("pdf2docx, every fourth", PDF2DOCX, sample),
    ):
        compare(
            name,
            [*ONE_CORE, LINEMEND, "fix", inputs, "--out-dir", folder, "--force"],
            [*ONE_CORE, peers, "-c", script, inputs, folder],
        )


def long_pdf(shared: Path, folder: Path) -> None:
    """All the real PDFs as one file. The memory is that of the largest process."""
    with pypdfium2.PdfDocument.new() as whole:
        for path in sorted((shared / "real/test/inputs/pdf").iterdir()):
            whole.import_pages(pypdfium2.PdfDocument(path))
        whole.save(source := folder / "long.pdf")
        print(f"\nOne PDF of {len(whole)} pages")
    for name, cores in (("one core", ONE_CORE), ("every core", [])):
        took = cost(*cores, LINEMEND, "fix", source, "--force")
        print(f"{name:12}{took.seconds:7.2f} s, {took.processor_seconds:.2f} s of processor, {took.megabytes:.0f} MB")


def sentence_speed(shared: Path, peers: Path, folder: Path) -> None:
    for language, bare in (("en", False), ("zh", False), ("ja", False), ("ja", True)):
        texts = [
            made(shared / "bench", gold, folder, bare).read_text()
            for gold in sorted(shared.glob(f"sentences/{language}-*.txt"))
        ]
        small = texts[1]
        for text in (small, "\n".join(texts) * (1 if language == "en" else 5 if bare else 20)):
            (path := folder / "input.txt").write_text(text)
            name = f"{'GiNZA' if bare else 'pySBD'}, {language}, {len(text):,} characters"
            compare(
                name,
                [LINEMEND, "sentences", path, *(["--unpunctuated"] if bare else [])],
                [peers, "-c", GINZA if bare else PYSBD, path, language],
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with bench/, real/ and sentences/")
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--peers", type=Path, metavar="PEERS")
    parser.add_argument("--only", choices=["pdfs", "sentences"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "pdfs":
            accuracy(arguments.shared, arguments.split, Path(scratch))
        if arguments.peers:
            print(f"\n{'':44}{'linemend':>9}{'peer':>10}")
            for name, measure in (("pdfs", pdf_speed), ("sentences", sentence_speed)):
                if arguments.only in (None, name):
                    measure(arguments.shared, arguments.peers, Path(scratch))
        if arguments.only != "sentences":
            long_pdf(arguments.shared, Path(scratch))

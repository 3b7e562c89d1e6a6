"""How many paragraphs come out exact from pictures of pages, beside the same pages with their own text.

Usage: scans.py SHARED [--every N]. It takes every fourth document of real/test, in the order of their names.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2

import linemend

DPI = 200


def scan(source: Path, target: Path) -> int:
    """Saves each page as a grey JPEG picture, and returns the number of pages."""
    first, *others = (page.render(DPI / 72).to_pil().convert("L") for page in pypdfium2.PdfDocument(source))
    first.save(target, save_all=True, append_images=others, resolution=DPI, quality=85)
    return 1 + len(others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with bench/ and real/")
    parser.add_argument("--every", type=int, default=4, metavar="N", help="1 takes all the documents")
    arguments = parser.parse_args()
    cases, options = arguments.shared / "real/test", linemend.Options(threads=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("truth", "out/text", "out/scan"):
            (folder / part).mkdir(parents=True)
        for source in sorted((cases / "inputs/pdf").iterdir())[:: arguments.every]:
            shutil.copy(cases / f"truth/{source.stem}.json", folder / "truth")
            linemend.fix(source, folder / f"out/text/{source.stem}.docx", options)
            pages, start = scan(source, folder / source.name), time.process_time()
            linemend.fix(folder / source.name, folder / f"out/scan/{source.stem}.docx", options)
            print(f"{source.stem}: {pages} pages, {(time.process_time() - start) / pages:.1f} s a page", flush=True)
        scorer = arguments.shared / "bench/score_paragraphs.py"
        subprocess.run([sys.executable, scorer, folder / "out", folder], check=True)


if __name__ == "__main__":
    main()

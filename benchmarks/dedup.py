"""Times `linemend dedup` beside the usual recipe, as whole processes, and compares the rows that they keep."""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

from speed import LINEMEND, cost

ROWS = 30_000


def ours(corpus: Path, repeats: int):
    output = corpus.with_suffix(".ours.csv")
    return min(cost(LINEMEND, "dedup", corpus, "-o", output, "--force") for _ in range(repeats)), output


def texts(path: Path) -> set[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["text"] for row in csv.DictReader(file)}


def measure(reference: list, language: str, seed: str, folder: Path) -> tuple[str, Path, Path]:
    small, large, theirs = (folder / f"{language}{name}" for name in (".parquet", "-large.parquet", ".csv"))
    for rows, corpus in ((ROWS, small), (10 * ROWS, large)):
        cost(*reference, "make", language, str(rows), corpus, seed)
    usual = cost(*reference, "run", small, theirs, str(ROWS))
    (mine, output), (tenfold, _) = ours(small, 3), ours(large, 2)
    line = (
        f"{language}: {mine.seconds:.2f} s and {mine.megabytes:.0f} MB against {usual.seconds:.1f} s and "
        f"{usual.megabytes:.0f} MB: {usual.seconds / mine.seconds:.1f} times as fast, in "
        f"{mine.megabytes / usual.megabytes:.0%} of the memory. Ten times the rows: {tenfold.seconds:.1f} s and "
        f"{tenfold.megabytes:.0f} MB, {tenfold.seconds / mine.seconds:.1f} times as long."
    )
    return line, output, theirs


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the folder with dedup_reference.py")
    parser.add_argument("--python", default=sys.executable, help="one with pandas, pyarrow, jieba and scikit-learn")
    parser.add_argument("--seed", default="0")
    arguments = parser.parse_args()
    script = [arguments.python, arguments.bench / "dedup_reference.py"]
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so nothing is read until all is timed.
        for line, *outputs in [measure(script, language, arguments.seed, Path(scratch)) for language in ("zh", "en")]:
            mine, theirs = map(texts, outputs)
            print(line, f"Of the {len(mine | theirs):,} texts that either keeps, both keep {len(mine & theirs):,}.")

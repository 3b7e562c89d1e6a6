"""`linemend dedup`"""

import argparse
import os
from pathlib import Path

from linemend_cli.options import add_encoding, add_outputs, count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="a .parquet, .csv or .jsonl file, or a folder of them"
    )
    add_outputs(parser, "one result for all inputs together (default: NAME.dedup.EXT beside each)")
    parser.add_argument("--format", choices=("parquet", "csv", "jsonl"), help="without -o (default: as the input)")
    parser.add_argument("--report", type=Path, metavar="FILE", help="list each dropped row here, and what won over it")
    parser.add_argument("--text-column", default="text", metavar="NAME", help="default: %(default)s")
    parser.add_argument("--score-column", metavar="NAME", help="higher is better (default: quality_score, if there)")
    parser.add_argument("--top", type=count, metavar="N", help="compare only the N best rows, and drop the others")
    parser.add_argument("--keep", type=count, metavar="N", help="write only the N best rows that remain")
    parser.add_argument(
        "--similarity", type=float, default=0.95, metavar="COSINE", help="of duplicates (default: %(default)s)"
    )
    parser.add_argument(
        "--style", metavar="LABEL", help="add a column `style` with this label, in which {name} is the input's name"
    )
    parser.add_argument(
        "--verbatim", action="store_true", help="in CSV, put no ' before text that a spreadsheet would run as a formula"
    )
    add_encoding(parser)


def run(arguments: argparse.Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its products are too small to share.
    from linemend_cli.corpora import deduplicate_files

    return deduplicate_files(arguments)

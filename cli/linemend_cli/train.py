"""`linemend train`"""

import argparse
import logging
from pathlib import Path

from linemend._support.extras import require
from linemend.errors import InputError, OutputError
from linemend_cli.options import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", type=Path, help="a folder of sound text: .txt with a paragraph on each line, .docx or .jsonl"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="for the model; run the same command again to resume",
    )
    parser.add_argument(
        "--documents",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="converted documents with their true paragraphs, to learn from as well; may be repeated",
    )
    parser.add_argument(
        "--exclude", type=Path, metavar="TSV", help="a table whose `id` column lists documents to leave out"
    )
    parser.add_argument(
        "--samples", type=count, default=0, metavar="N", help="for the BiLSTM (default: by the corpus's size)"
    )
    parser.add_argument(
        "--lines",
        type=count,
        default=0,
        metavar="N",
        help="of broken documents, for the combiner (default: by the corpus's size)",
    )
    parser.add_argument("--passes", type=count, default=4, metavar="N", help="over those lines (default: %(default)s)")
    parser.add_argument("--threads", type=count, default=0, metavar="N", help="default: all cores")
    parser.add_argument("--force", action="store_true", help="discard the model or unfinished run in DIR")


def run(arguments: argparse.Namespace) -> int:
    require("train", "torch", "onnx", "pyarrow", "scipy")
    if not arguments.corpus.is_dir():
        raise InputError("missing", f"{arguments.corpus} is not a folder; name the folder that holds your text.")
    from linemend_training import pipeline

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    try:
        if arguments.force:
            pipeline.discard(arguments.output)
        plan = pipeline.Plan(arguments.samples, arguments.lines, arguments.passes)
        pipeline.train(
            arguments.corpus, arguments.output, plan, arguments.exclude, arguments.threads, arguments.documents
        )
    except OSError as error:
        raise OutputError(
            "output_failed", f"Training stopped ({error}); put that right and run it again to resume."
        ) from error
    print(f"Trained. Use it with: linemend fix INPUT --model {arguments.output}")
    return 0

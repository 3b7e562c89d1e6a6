"""`linemend lexicon`"""

import argparse
import os

from linemend._support.garbage import gc_paused
from linemend.errors import InputError, UsageError
from linemend_cli import report
from linemend_cli.options import add_encoding, count
from linemend_cli.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    build = actions.add_parser("build", help="make or update an index", description="Make or update an index.")
    build.add_argument("terms", metavar="TERMS", help="a .jsonl or .csv file, or a MongoDB URL")
    build.add_argument("--collection", metavar="NAME", help="the one that holds the terms, in a MongoDB database")
    build.add_argument("--term-column", default="term", metavar="NAME", help="default: %(default)s")
    build.add_argument("--definition-column", default="definition", metavar="NAME", help="default: %(default)s")
    build.add_argument(
        "--model",
        metavar="NAME",
        help="a sentence-transformers model or its folder (default: the index's own, or a multilingual one)",
    )
    add_encoding(build)
    build.set_defaults(action=_build)
    search = actions.add_parser(
        "search", help="find terms by their meaning", description="Find terms by their meaning."
    )
    search.add_argument("text", metavar="TEXT", help="a meaning, or a term to find others for")
    search.add_argument("--limit", type=count, default=10, metavar="N", help="default: %(default)s")
    search.add_argument("--json", action="store_true", help="print a list of objects, best first")
    search.set_defaults(action=_search)
    for action in (build, search):
        action.add_argument(
            "--index",
            default=os.environ.get("LINEMEND_LEXICON", "").strip(),
            metavar="INDEX",
            help="a folder, or a MongoDB URL (default: LINEMEND_LEXICON)",
        )


def run(arguments: argparse.Namespace) -> int:
    if arguments.action is _search:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # One query is too small to share. NumPy reads it on import.
    from linemend.lexicon.extra import require_extra

    require_extra()
    if not arguments.index:
        raise UsageError("bad_option", "No index is named; give a folder or a MongoDB URL with --index.")
    arguments.action(arguments)
    return 0


def _build(arguments: argparse.Namespace) -> None:
    from linemend.lexicon import build, read_terms

    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # On a busy machine, threads that spin slow each other down.
    try:
        terms = read_terms(
            arguments.terms,
            collection=arguments.collection,
            term_column=arguments.term_column,
            definition_column=arguments.definition_column,
            encoding=arguments.encoding,
        )
    except InputError as error:
        raise report.blaming(arguments.collection or arguments.terms.rpartition("@")[2], error) from error
    with progress_bar("Embedding") as progress:
        built = build(terms, arguments.index, arguments.model, progress)
    print(
        f"Indexed {built.entries:,} entries with {built.model}: "
        f"embedded {built.embedded:,} of {built.definitions:,} distinct definitions."
    )
    if built.skipped:
        print(f"Rows left out for an empty term or definition: {built.skipped:,}")


def _search(arguments: argparse.Namespace) -> None:
    from linemend.lexicon import Lexicon

    with gc_paused():
        matches = Lexicon(arguments.index).search(arguments.text, arguments.limit)
    if arguments.json:
        print(report.as_json([match.to_json() for match in matches]))
    else:
        for match in matches:
            print(report.harmless(match.term), report.harmless(match.definition), sep="\t")

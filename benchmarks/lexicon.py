"""Builds an index, and measures how fast it is built and searched, and how often a reworded meaning finds its term."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from speed import LINEMEND, cost

from linemend.lexicon import Lexicon, build, read_terms
from linemend_training.lexicon.examples import read_meanings

SAMPLE = 500


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def measure_building(dictionary: str, index: str) -> None:
    from sentence_transformers import SentenceTransformer

    terms = read_terms(dictionary)
    built, seconds = timed(build, terms, index)
    print(f"{built.entries:,} entries; embedded {built.embedded:,} of {built.definitions:,} in {seconds:.0f} s")
    if built.embedded == built.definitions:
        model, sample = (
            SentenceTransformer(built.model, local_files_only=True),
            random.Random(0).choices(terms, k=SAMPLE),
        )
        singly = len(terms) * statistics.mean(timed(model.encode, definition)[1] for _, definition in sample)
        print(f"Entry by entry, judging by {SAMPLE}: {singly:.0f} s, {singly / seconds:.1f} times as long")


def measure_command(index: str, meanings: Path) -> None:
    runs = [cost(LINEMEND, "lexicon", "search", text, "--index", index) for _, text in read_meanings(meanings)[:3]]
    seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
    print(f"A whole search command takes {seconds:.2f} s and {megabytes:.0f} MB")


def measure_searching(lexicon: Lexicon, meanings: Path) -> None:
    found, times = [], []
    for term, meaning in read_meanings(meanings):
        matches, seconds = timed(lexicon.search, meaning)
        found.append([match.term == term for match in matches])
        times.append(seconds)
    print(
        f"{meanings.stem}: of {len(found)}, {statistics.mean(map(any, found)):.1%} in the top ten and "
        f"{statistics.mean(hits[0] for hits in found):.1%} first. "
        f"A search takes {1000 * statistics.median(times):.1f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("terms", help="a dictionary")
    parser.add_argument("index", help="where to build it; building is timed against the baseline only if this is new")
    parser.add_argument("meanings", nargs="+", type=Path, help="files of TERM<tab>MEANING, as in benchmarks/meanings")
    arguments = parser.parse_args()
    # A child's peak memory starts from its parent's, so this process stays small until the command has been measured.
    with ProcessPoolExecutor(1) as builder:
        builder.submit(measure_building, arguments.terms, arguments.index).result()
    measure_command(arguments.index, arguments.meanings[0])
    opened = Lexicon(arguments.index)
    for path in arguments.meanings:
        measure_searching(opened, path)

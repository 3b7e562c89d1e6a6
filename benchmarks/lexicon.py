"""Builds an index, and measures how fast it is built and searched, and how often a reworded meaning finds its term."""

import argparse
import random
import statistics
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

from linemend.lexicon import Lexicon, build, read_terms
from linemend_training.lexicon.examples import read_meanings

SAMPLE = 500


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def measure_building(terms: list, index: str) -> SentenceTransformer:
    built, seconds = timed(build, terms, index)
    print(f"{built.entries:,} entries; embedded {built.embedded:,} of {built.definitions:,} in {seconds:.0f} s")
    model = SentenceTransformer(built.model)
    if built.embedded == built.definitions:
        sample = random.Random(0).choices(terms, k=SAMPLE)
        singly = len(terms) * statistics.mean(timed(model.encode, definition)[1] for _, definition in sample)
        print(f"Entry by entry, judging by {SAMPLE}: {singly:.0f} s, {singly / seconds:.1f} times as long")
    return model


def measure_searching(lexicon: Lexicon, model: SentenceTransformer, meanings: Path) -> None:
    found, searching, embedding = [], [], []
    for term, meaning in read_meanings(meanings):
        matches, seconds = timed(lexicon.search, meaning)
        found.append([match.term == term for match in matches])
        searching.append(seconds)
        embedding.append(timed(model.encode, meaning)[1])
    search, embed = statistics.median(searching), statistics.median(embedding)
    print(
        f"{meanings.stem}: of {len(found)}, {statistics.mean(map(any, found)):.1%} in the top ten and "
        f"{statistics.mean(hits[0] for hits in found):.1%} first. "
        f"A search takes {1000 * search:.1f} ms, {search / embed:.2f} times its embedding"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("terms", help="a dictionary")
    parser.add_argument("index", help="where to build it; building is timed against the baseline only if this is new")
    parser.add_argument("meanings", nargs="*", type=Path, help="files of TERM<tab>MEANING, as in benchmarks/meanings")
    arguments = parser.parse_args()
    bare_model = measure_building(read_terms(arguments.terms), arguments.index)
    opened, loading = timed(Lexicon, arguments.index)
    print(f"Opened in {loading:.1f} s")
    for path in arguments.meanings:
        measure_searching(opened, bare_model, path)

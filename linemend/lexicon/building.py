"""Turns terms and definitions into an index."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.errors import InputError
from linemend.lexicon.index import About, Entry, Index, packed
from linemend.lexicon.keywords import keywords_of
from linemend.lexicon.model import DEFAULT_MODEL, PROBE, Model, full_name, key
from linemend.lexicon.stores import open_index, require_extra

_SAVED_TOGETHER = 1024  # Definitions. A kill loses no more, and the model has enough to batch by length.


class Built(NamedTuple):
    model: str
    entries: int
    skipped: int  # Rows that lack a term or a definition.
    definitions: int  # Distinct ones.
    embedded: int  # Those that the index did not have yet.


def build(
    terms: Iterable[tuple[str, str]],
    index: str | os.PathLike[str],
    model: str | None = None,
    progress: Progress = lambda _: None,
) -> Built:
    """Makes the index hold just these terms and definitions. By default it keeps the model that it has."""
    rows = [(one_line(term), one_line(definition)) for term, definition in terms]
    senses = list(dict.fromkeys(filter(all, rows)))
    _check(senses)
    require_extra()
    embedder = Model(full_name(model) if model else _model_of(index))  # Before anything is written, since it may fail.
    with open_index(index, writing=True) as opened:
        definitions = {key(embedder.name, definition): definition for _, definition in senses}
        probe = _start(opened, embedder)
        embedded = _embed(opened, embedder, definitions, progress)
        tagged = {definition: keywords_of(definition) for definition in definitions.values()}
        entries = [Entry(term, text, list(tagged[text]), list(tagged[text].values())) for term, text in senses]
        opened.publish(About(embedder.name, embedder.dimensions, len(entries)), entries)
        opened.remove_vectors(opened.keys() - {probe, *definitions})
    return Built(embedder.name, len(senses), len(rows) - sum(map(all, rows)), len(definitions), embedded)


def one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())  # JSON can hold half a character, and no index can.


def _check(senses: list[tuple[str, str]]) -> None:
    if not senses:
        raise InputError("empty", "No row has both a term and a definition; check the columns.")
    limits.check(len(senses), limits.ENTRIES, "entries")
    limits.check(max(len(term) + len(text) for term, text in senses), limits.ENTRY_CHARACTERS, "characters in an entry")


def _model_of(index: str | os.PathLike[str]) -> str:
    with suppress(InputError), open_index(index) as opened:  # If it is more than missing, writing will say so.
        if about := opened.about():
            return about.model
    return DEFAULT_MODEL


def _start(index: Index, model: Model) -> int:
    """Vectors from an earlier model of the same name are of no use. Returns the key of the probe."""
    probe = key(model.name, PROBE)
    stored = index.vectors(probe)
    if stored and not model.made(stored):
        index.remove_vectors(index.keys() - {probe})
    index.add_vectors({probe: packed(model.probe)})
    return probe


def _embed(index: Index, model: Model, definitions: dict[int, str], progress: Progress) -> int:
    stored = index.keys()
    # Texts of one length waste least of a batch.
    missing = sorted((each for each in definitions if each not in stored), key=lambda each: len(definitions[each]))
    work, done = sum(len(definitions[each]) for each in missing), 0
    for start in range(0, len(missing), _SAVED_TOGETHER):
        keys = missing[start : start + _SAVED_TOGETHER]
        texts = [definitions[each] for each in keys]
        index.add_vectors(dict(zip(keys, map(packed, model.embed_definitions(texts)), strict=True)))
        done += sum(map(len, texts))
        progress(done / work)
    return len(missing)

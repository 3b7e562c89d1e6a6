"""Turns terms and definitions into an index."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.errors import InputError
from linemend.lexicon.encoders.encoder import matches_probe
from linemend.lexicon.encoders.hub import DEFAULT_MODEL, full_name
from linemend.lexicon.encoders.sentence_model import SentenceModel, load_model
from linemend.lexicon.extra import require_extra
from linemend.lexicon.keywords import keywords_of
from linemend.lexicon.sources import FileTerms
from linemend.lexicon.storage import Location, open_index, start_build
from linemend.lexicon.storage.index import PROBE, About, Entry, IndexWriter, group_definitions, pack, vector_key

_SAVED_TOGETHER = 1024  # Definitions. A killed build loses no more, and the model has enough to batch by length.


class Built(NamedTuple):
    model: str
    entries: int
    skipped: int  # Rows that lack a term or a definition.
    definitions: int  # Distinct ones.
    embedded: int  # Those that the index did not have yet.


def build(
    terms: Iterable[tuple[str, str]], index: Location, model: str | None = None, progress: Progress = lambda _: None
) -> Built:
    """Makes the index hold just these terms and definitions. By default it keeps the model that it has.

    Searches find the former entries until the build is complete, and a build that was stopped resumes. If a later build
    of the same index starts meanwhile, this one raises `OutputError`.
    """
    rows = [(one_line(term), one_line(definition)) for term, definition in terms]
    complete = [(term, definition) for term, definition in rows if term and definition]
    senses = list(dict.fromkeys(complete))
    _check(senses)
    require_extra()
    embedder = load_model(full_name(model) if model else _model_of(index))  # It may fail, so nothing is written before.
    definitions = {vector_key(embedder.name, definition): definition for _, definition in senses}
    probe = embedder.encode(PROBE).embedding
    with start_build(index, [terms.path] if isinstance(terms, FileTerms) else []) as writer:
        missing = _reserve(writer, embedder, definitions, pack(probe))
        _embed(writer, embedder, missing, progress)
        _publish(writer, About(embedder.name, len(probe), len(senses)), senses)
    return Built(embedder.name, len(senses), len(rows) - len(complete), len(definitions), len(missing))


def one_line(text: str) -> str:
    """The text with single spaces, and without the lone surrogates that JSON allows and UTF-8 does not."""
    return " ".join(text.encode(errors="replace").decode().split())


def _check(senses: list[tuple[str, str]]) -> None:
    if not senses:
        raise InputError("empty", "No row has both a term and a definition; check the columns.")
    limits.check(len(senses), limits.ENTRIES, "entries")
    limits.check(max(len(term) + len(text) for term, text in senses), limits.ENTRY_CHARACTERS, "characters in an entry")


def _model_of(index: Location) -> str:
    with suppress(InputError), open_index(index) as opened:  # Any fault in the index is reported when writing starts.
        if about := opened.about():
            return about.model
    return DEFAULT_MODEL


def _reserve(writer: IndexWriter, model: SentenceModel, definitions: dict[int, str], probe: bytes) -> dict[int, str]:
    """Returns the definitions that have no vectors yet. Those from an earlier model of the same name are removed."""
    probe_key = vector_key(model.name, PROBE)
    if (stored := writer.vectors(probe_key)) and not matches_probe(model, stored):
        writer.clear_vectors()
    missing = writer.reserve([probe_key, *definitions])
    writer.add_vectors({probe_key: probe})
    return {key: definition for key, definition in definitions.items() if key in missing}


def _embed(writer: IndexWriter, model: SentenceModel, definitions: dict[int, str], progress: Progress) -> None:
    by_length = sorted(definitions, key=lambda key: len(definitions[key]))  # A batch then needs the least padding.
    work, done = sum(map(len, definitions.values())), 0
    for start in range(0, len(by_length), _SAVED_TOGETHER):
        keys = by_length[start : start + _SAVED_TOGETHER]
        texts = [definitions[key] for key in keys]
        writer.add_vectors(dict(zip(keys, map(pack, model.embed_definitions(texts)), strict=True)))
        done += sum(map(len, texts))
        progress(done / work)


def _publish(writer: IndexWriter, about: About, senses: list[tuple[str, str]]) -> None:
    from linemend.lexicon.ranking.tables import SearchTables
    from linemend.lexicon.ranking.weights import load_weights

    tagged = {definition: keywords_of(definition) for definition in {definition for _, definition in senses}}
    entries = [Entry(term, text, list(tagged[text]), list(tagged[text].values())) for term, text in senses]
    try:
        definitions = group_definitions(about, entries, writer.all_vectors())
    finally:
        writer.check_latest()  # If vectors are missing, it is because a later build has removed them.
    tables = SearchTables.of(definitions, load_weights().pos_classifier)
    writer.publish(about, entries, tables.to_bytes())

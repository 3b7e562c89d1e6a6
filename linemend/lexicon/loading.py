"""Opens an index for searching. Importing this needs the `lexicon` extra."""

from contextlib import suppress

from linemend.lexicon.encoders import query_encoder
from linemend.lexicon.encoders.encoder import Encoder
from linemend.lexicon.ranking.ranker import Ranker
from linemend.lexicon.ranking.tables import SearchTables
from linemend.lexicon.ranking.weights import load_weights
from linemend.lexicon.storage import Location, open_index
from linemend.lexicon.storage.index import PROBE, About, DamagedIndex, Index, group_definitions, vector_key


def load(location: Location) -> tuple[Encoder, Ranker]:
    """The index's model, and a ranker for the entries of one finished build."""
    with suppress(DamagedIndex):  # In MongoDB, a build that finishes meanwhile removes what is being read.
        return _load(location)
    return _load(location)


def read_model(index: Index) -> tuple[About, bytes]:
    """What a finished index says of its model, and its probe."""
    about = index.about()
    if not about or not (probe := index.vectors(vector_key(about.model, PROBE))):
        raise DamagedIndex()
    return about, probe


def _load(location: Location) -> tuple[Encoder, Ranker]:
    with open_index(location) as index:
        about, probe = read_model(index)
        tables = _search_tables(index, about)
    return query_encoder(about.model, probe), Ranker(tables, load_weights())


def _search_tables(index: Index, about: About) -> SearchTables:
    """The stored ones, or else new ones: another version of linemend may have built the index."""
    classifier = load_weights().pos_classifier
    if (stored := index.search_tables()) and (tables := SearchTables.from_bytes(stored, classifier)):
        return tables
    return SearchTables.of(group_definitions(about, index.entries(), index.all_vectors()), classifier)

"""The entries that a query may mean, and the signs for and against each. Changing them needs new weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.clues import Clues, Wording
from linemend.lexicon.index import Entry
from linemend.lexicon.keywords import HAN
from linemend.lexicon.kinship import Kinship
from linemend.lexicon.meanings import Meanings, products
from linemend.lexicon.model import Reading
from linemend.lexicon.speech import Speech

SHORTLIST = 300  # Sentences, whose definitions are then looked at in full.
HELPING = 4  # The first signs: nearness of meaning, and shared words. More of one never counts against.
# Beside the meaning's 1, in making the shortlist. The default model is much surer of English.
_SHARED_IN_CHINESE, _SHARED_IN_ENGLISH, _AGREEING = 0.8, 0.4, 0.15


class Query(NamedTuple):
    aim: Array
    tokens: Array
    wording: Wording
    parts: Array  # How likely it is to ask for each part of speech.


class Candidates(NamedTuple):
    entries: list[Entry]
    definitions: Array  # The number of each one's.
    signs: Array  # A row for each.


class Signs:
    def __init__(self, synonyms: list[list[Entry]], meanings: Meanings, speech: Speech) -> None:
        """`synonyms` has the entries of each definition."""
        self.synonyms, self.meanings, self._speech = synonyms, meanings, speech
        self.clues = Clues(synonyms)
        self.parts = np.asfortranarray(speech.parts((first.definition, first.term) for first, *_ in synonyms))
        self._chinese = np.array([bool(HAN.search(first.definition)) for first, *_ in synonyms])
        self._kinship = Kinship(self.clues, meanings.of_all())

    def query(self, text: str, reading: Reading) -> Query:
        aim = self.meanings.aim(reading.whole)
        # Each token carries much of the whole text's meaning, which would hide its own.
        tokens = reading.tokens - 0.8 * reading.tokens.mean(axis=0)
        return Query(aim, tokens, self.clues.of_text(text), self._speech.parts([(text, "")])[0])

    def gather(self, query: Query, count: int, favoured: Sequence[int] = ()) -> Candidates:
        """From the definitions of about `count` sentences, and those that are `favoured`."""
        shared = self.clues.shared(query.wording)
        agreeing = products(self.parts, query.parts)
        bonus = (_SHARED_IN_CHINESE if query.wording.is_chinese else _SHARED_IN_ENGLISH) * shared + _AGREEING * agreeing
        best = np.union1d(self.meanings.shortlist(query.aim, bonus, count), np.array(favoured, int))
        of_definitions = self._of_definitions(query, best, shared[best], agreeing[best])
        entries = [entry for definition in best for entry in self.synonyms[definition]]
        owners = np.repeat(np.arange(len(best)), [len(self.synonyms[definition]) for definition in best])
        said = self.clues.said([entry.term for entry in entries], query.wording)
        signs = np.column_stack([of_definitions[owners], said, said == 1]).astype(np.float32)
        return Candidates(entries, best[owners], signs)

    def _of_definitions(self, query: Query, definitions: Array, shared: Array, agreeing: Array) -> Array:
        nearness = self.meanings.exactly(query.aim, definitions)
        kin = self._kinship.of(query.wording, query.aim, query.tokens, definitions)
        lengths = np.diff(self.clues.profiles.indptr)[definitions]
        foreign = self._chinese[definitions] != query.wording.is_chinese  # It cannot be expected to share words.
        # These are the same for all, but change what the rest are worth.
        sizes = np.log1p([len(self.synonyms), len(query.wording.clues), len(query.tokens)])
        setting = (query.wording.is_chinese, *sizes)
        return np.column_stack(
            np.broadcast_arrays(*nearness, shared, *kin, np.log(agreeing + 0.01), np.log1p(lengths), foreign, *setting)
        )

"""A dictionary that is searched by meaning. Building and searching need the `lexicon` extra."""

from linemend.lexicon.building import Built, build
from linemend.lexicon.encoders.hub import DEFAULT_MODEL
from linemend.lexicon.searching import Lexicon, Match
from linemend.lexicon.sources import read_terms

__all__ = ["DEFAULT_MODEL", "Built", "Lexicon", "Match", "build", "read_terms"]

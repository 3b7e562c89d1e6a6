"""Checks for the packages that a lexicon needs."""

from linemend._support.extras import require


def require_extra() -> None:
    require("lexicon", "sentence_transformers", "pymongo", "scipy", "Stemmer", "textblob")

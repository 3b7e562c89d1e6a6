"""Splits repaired text into sentences."""

from linemend.sentences.splitting import Sentence, as_json_lines, as_lines, split_sentences

__all__ = ["Sentence", "as_json_lines", "as_lines", "split_sentences"]

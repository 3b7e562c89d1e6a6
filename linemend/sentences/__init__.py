"""Splits repaired text into sentences."""

from linemend.sentences.splitting import Sentence, as_json_lines, as_lines, sentences_with_pages, split_sentences

__all__ = ["Sentence", "as_json_lines", "as_lines", "sentences_with_pages", "split_sentences"]

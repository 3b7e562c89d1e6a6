"""Corrects the classifier's predictions at a few kinds of line that leave no doubt, but are too rare to learn well."""

import re
from itertools import groupby

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable, following, preceding
from linemend.detect.features.matrix import Features
from linemend.detect.predictions import Predictions
from linemend.text.characters import CharClass, among

_SURE, _UNLIKELY = 0.9, 0.1
_FULL = 0.14  # How far the log of a full line's width may be from that of its passage.
_PROMPT = re.compile(r"\$ [a-z./]")
_CITATIONS = re.compile(r"\d{1,3}(?:[,–]\d{1,3})+|\[[\d,– -]+\]")
_WORD = re.compile(r"[“\"(]?[^\W\d_]+(?:['’-][^\W\d_]+)?[,;”\")]?")
_PUNCTUATION = re.compile(r"\)?[.,;] [A-Za-z]")
_LINKING_WORD = re.compile(r".* (?:an?|at|by|for|from|in|of|than|the|to|with|within)")
_FEWEST_WORDS, _MOST_WORDS = 3, 14


def with_rare_lines(predictions: Predictions, features: Features) -> Predictions:
    table, join = features.table, predictions.join
    is_full = (np.abs(features.columns["page_share_of_usual"]) < _FULL) & (features.columns["page_support"] > 0)
    runs_on = following(table.first_class == CharClass.LOWER)
    joins = (table.abbreviated & is_full & (join > _UNLIKELY)) | _around_citations(table, is_full, runs_on)
    joins |= _in_stretched_lines(table, is_full, runs_on) | _before_punctuation(table)
    joins |= _after_linking_words(table, is_full & (join > _UNLIKELY))
    keeps = _around_commands(table, is_full) | _around_section_numbers(table, is_full)
    join = np.where(keeps, np.minimum(join, _UNLIKELY), np.where(joins, np.maximum(join, _SURE), join))
    return predictions._replace(join=join, cut=np.where(keeps, 0, predictions.cut))


def _matching(table: LineTable, candidates: Array, pattern: re.Pattern[str], whole: bool) -> Array:
    found, rows = np.zeros(len(table), bool), np.flatnonzero(candidates).tolist()
    found[rows] = [bool((pattern.fullmatch if whole else pattern.match)(table.texts[row])) for row in rows]
    return found


def _and_before(rows: Array) -> Array:
    """The breaks on both sides of these lines."""
    return np.asarray(rows | np.append(rows[1:], False))


def _around_citations(table: LineTable, is_full: Array, runs_on: Array) -> Array:
    """Raised numbers that an extractor put on a line of their own, in the middle of a sentence."""
    return _and_before(_matching(table, ~is_full & runs_on & preceding(is_full), _CITATIONS, whole=True))


def _in_stretched_lines(table: LineTable, is_full: Array, runs_on: Array) -> Array:
    """An extractor gives each word of a much stretched line a line of its own. The sentence then carries on below."""
    joins = np.zeros(len(table), bool)
    is_word = _matching(table, (table.lengths < 25) & ~table.is_cjk & ~table.in_cell, _WORD, whole=True)
    for _, group in groupby(enumerate(np.flatnonzero(is_word).tolist()), lambda each: each[1] - each[0]):
        rows = [row for _, row in group]
        first, last = rows[0], rows[-1]
        words = table.texts[first : last + 1]
        if not (_FEWEST_WORDS <= len(words) <= _MOST_WORDS and last + 1 < len(table) and runs_on[last]):
            continue
        is_one_line = 0.4 < len(" ".join(words)) / table.lengths[last + 1] < 1.1
        if is_one_line and is_full[last + 1] and any(word.islower() for word in words):
            joins[first : last + 1] = True
    return joins


def _before_punctuation(table: LineTable) -> Array:
    """An extractor ends a line after raised or lowered text, so the next begins with the stop or comma after it."""
    may_start = among(table.first_class, CharClass.PERIOD, CharClass.COMMA, CharClass.SEMICOLON, CharClass.CLOSE)
    after_word = among(table.last_class, CharClass.DIGIT, CharClass.LOWER, CharClass.UPPER)
    return np.asarray(np.append(_matching(table, may_start, _PUNCTUATION, whole=False)[1:], False) & after_word)


def _after_linking_words(table: LineTable, candidates: Array) -> Array:
    """No paragraph ends with "of" or "the", even if the next line begins with a number, as an item would."""
    before_number = following(table.first_class == CharClass.DIGIT) & (table.last_class == CharClass.LOWER)
    return _matching(table, candidates & before_number & ~table.page, _LINKING_WORD, whole=True)


def _around_commands(table: LineTable, is_full: Array) -> Array:
    """A line with a shell's prompt starts afresh, and ends where it stops unless it fills the line."""
    is_command = _matching(table, table.characters.codes[table.starts] == ord("$"), _PROMPT, whole=False)
    return np.asarray(np.append(is_command[1:], False) | (is_command & ~is_full))


def _around_section_numbers(table: LineTable, is_full: Array) -> Array:
    """A number of a series, alone between a sentence's end and a full line, heads a section and cites nothing."""
    in_series = table.markers.follows | table.markers.leads
    is_number = (table.last_class == CharClass.DIGIT) & (table.lengths <= 3) & in_series
    opens_sentence = following(is_full & (table.first_class == CharClass.UPPER))
    return _and_before(is_number & preceding(table.ends_sentence) & opens_sentence)

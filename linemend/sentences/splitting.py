"""A repaired document's text, a sentence at a time."""

import json
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from linemend.options import Options
from linemend.text.marks import INNER_BREAK
from linemend.text.stops import sentence_starts


class Sentence(NamedTuple):
    """`text` is `paragraphs[paragraph][start:end]`. Only blanks lie between one sentence and the next."""

    paragraph: int
    start: int
    end: int
    text: str


def split_sentences(paragraphs: list[str], unpunctuated: bool = False, options: Options = Options()) -> list[Sentence]:
    """`unpunctuated` also finds the sentence ends that have no stop."""
    starts = [
        {0, len(text), *sentence_starts(text), *(found.end() for found in INNER_BREAK.finditer(text))}
        for text in paragraphs
    ]
    if unpunctuated:
        from linemend.models.loading import load
        from linemend.sentences.missing_stops import starts_without_stops

        for paragraph, offset in starts_without_stops(paragraphs, load(options.model, options.threads)):
            starts[paragraph].add(offset)
    sentences = []
    for number, text in enumerate(paragraphs):
        for start, end in pairwise(sorted(starts[number])):
            if words := text[start:end].strip():
                begins = text.index(words[0], start)
                sentences.append(Sentence(number, begins, begins + len(words), words))
    return sentences


def as_lines(sentences: Iterable[Sentence]) -> str:
    """A sentence on each line, and an empty line between paragraphs."""
    paragraphs = groupby(sentences, lambda sentence: sentence.paragraph)
    return "\n".join("".join(sentence.text + "\n" for sentence in group) for _, group in paragraphs)


def as_json_lines(sentences: Iterable[Sentence]) -> str:
    return "".join(json.dumps(sentence._asdict(), ensure_ascii=False) + "\n" for sentence in sentences)

"""A repaired document's text, a sentence at a time."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from linemend.document.repaired_text import RepairedText
from linemend.options import Options


class Sentence(NamedTuple):
    """`text` is `paragraphs[paragraph][start:end]`. Only blanks and symbol-font bullets lie between sentences."""

    paragraph: int
    start: int
    end: int
    text: str
    page: int | None = None  # Where it begins, in a format with fixed pages.


def split_sentences(paragraphs: list[str], unpunctuated: bool = False, options: Options = Options()) -> list[Sentence]:
    """`unpunctuated` also finds the sentence ends that have no stop."""
    from linemend.sentences.boundaries import sentence_spans, starts_after_stops  # Its patterns are slow to compile.

    starts = starts_after_stops(paragraphs)
    if unpunctuated:
        from linemend.models.loading import load
        from linemend.sentences.missing_stops import starts_without_stops

        for paragraph, offset in starts_without_stops(paragraphs, load(options.model, options.threads)):
            starts[paragraph].add(offset)
    return [
        Sentence(number, start, end, text[start:end])
        for number, text in enumerate(paragraphs)
        for start, end in sentence_spans(text, starts[number])
    ]


def sentences_with_pages(texts: list[RepairedText], unpunctuated: bool, options: Options) -> list[Sentence]:
    return [
        each._replace(page=texts[each.paragraph].page_at(each.start)) if texts[each.paragraph].pages else each
        for each in split_sentences([each.text for each in texts], unpunctuated, options)
    ]


def as_lines(sentences: Iterable[Sentence]) -> str:
    """A sentence on each line, and an empty line between paragraphs."""
    paragraphs = groupby(sentences, lambda sentence: sentence.paragraph)
    return "\n".join("".join(sentence.text + "\n" for sentence in group) for _, group in paragraphs)


def as_json_lines(sentences: Iterable[Sentence]) -> str:
    """An object on each line, which has a `page` only where that is known."""
    records = ({name: value for name, value in each._asdict().items() if value is not None} for each in sentences)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)

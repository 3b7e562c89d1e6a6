"""Takes up suggestions that version 0.1 saved. Their format, the first, does not say how the file was read."""

from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from linemend.document.suggestions import Suggestion
from linemend.errors import InputError
from linemend.formats.registry import TEXT, Document, format_of, open_document
from linemend.options import Options

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp932", "euc_jis_2004", "big5hkscs", "cp1252")
_COMPARED = 12  # Characters on each side of a suggestion.


def open_as_before(data: bytes, name: str, options: Options, saved: list[Suggestion]) -> tuple[Document, Options]:
    """Opens a Word document or text. Text was never Markdown then, and its encoding was one of a few."""
    if not PurePath(name).suffix:
        name = "unnamed.txt"
    if format_of(data, name) is TEXT and not options.encoding:
        for encoding in (None, *_ENCODINGS):
            with suppress(InputError):
                document = open_document(data, name, tried := replace(options, encoding=encoding))
                if all(_stands_in(document, each) for each in saved if each.kind == "join"):
                    return document, tried
    return open_document(data, name, options), options


def _stands_in(document: Document, join: Suggestion) -> bool:
    number = join.place.paragraph
    return 0 <= number < len(document.paragraphs) and join.before in document.paragraphs[number].text


def carry_over(saved: list[Suggestion], fresh: list[Suggestion]) -> tuple[list[Suggestion], frozenset[int]]:
    """For a PDF, whose lines are now read in another way, so that the saved edits no longer fit.

    Each fresh suggestion takes the id and verdict of the saved one at the same words, so a choice made among the saved
    ones still holds. Returns all the suggestions, and the ids of the sure ones that the chooser never saw.
    """
    unmatched = defaultdict[tuple[str, ...], deque[Suggestion]](deque)
    for each in saved:
        unmatched[_words_at(each)].append(each)
    new_ids = count(max((each.id for each in saved), default=-1) + 1)
    renamed, ids, unseen = [], {}, set()
    for each in fresh:
        if same := unmatched[_words_at(each)]:
            old = same.popleft()
            renamed.append(each._replace(id=old.id, sure=old.sure))
        else:
            renamed.append(each._replace(id=next(new_ids)))
            if each.sure:
                unseen.add(renamed[-1].id)
        ids[each.id] = renamed[-1].id
    linked = [each._replace(needs=tuple(ids[needed] for needed in each.needs)) for each in renamed]
    obsolete = [each._replace(edits=(), needs=()) for left in unmatched.values() for each in left]
    return linked + obsolete, frozenset(unseen)


def _words_at(suggestion: Suggestion) -> tuple[str, ...]:
    if suggestion.kind == "furniture":
        return suggestion.kind, _unspaced("".join(edit.delete for edit in suggestion.edits))
    return suggestion.kind, _unspaced(suggestion.before)[-_COMPARED:], _unspaced(suggestion.after)[:_COMPARED]


def _unspaced(text: str) -> str:
    return "".join(text.split())

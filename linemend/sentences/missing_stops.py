"""Finds where sentences start in text that has lost its stops."""

from collections.abc import Iterator

import numpy as np

from linemend.models.loading import Model
from linemend.models.tokens import PADDING, Tokens
from linemend.text.characters import CLOSERS, Characters, CharClass, among
from linemend.text.scripts import is_wide

_THRESHOLD = -0.6  # Log-odds. A little under even gives the best balance of missed and false ends.
_WINDOW, _OVERLAP, _BATCH = 400, 50, 32
_GAP = 8  # Padding between paragraphs.


def starts_without_stops(paragraphs: list[str], model: Model) -> Iterator[tuple[int, int]]:
    """The paragraph and offset of each sentence start that the tagger finds."""
    characters = Characters("\n".join(paragraphs) + "\n")
    tokens = Tokens(characters)
    if not len(tokens):
        return
    offsets = np.cumsum([0, *(len(text) + 1 for text in paragraphs)])
    owners = np.searchsorted(offsets, tokens.starts, "right") - 1
    opens = np.diff(owners, prepend=-1) > 0
    places = np.arange(len(tokens)) + _GAP * np.cumsum(opens) + _OVERLAP
    step = _WINDOW - 2 * _OVERLAP
    stream = np.full((2, places[-1] + _WINDOW), PADDING, np.int32)
    stream[:, places] = model.language.encode(tokens, np.arange(len(tokens)))
    windows = np.lib.stride_tricks.sliding_window_view(stream, _WINDOW, 1)[:, ::step]
    odds = np.concatenate(
        [model.tag(*windows[:, at : at + _BATCH])[:, _OVERLAP:-_OVERLAP] for at in range(0, windows.shape[1], _BATCH)]
    )

    # A sentence never starts inside a Latin word or address, after a comma, or with closing punctuation.
    starts, classes = tokens.starts, characters.classes
    wide = characters.map(is_wide, bool)
    apart = (classes[starts - 1] == CharClass.SPACE) | wide[starts - 1] | wide[starts]
    # Where there is a stop, the rules that know abbreviations and quotations have the last word.
    settled = among(
        classes[np.roll(tokens.ends, 1) - 1],
        CharClass.STOP,
        CharClass.PERIOD,
        CharClass.COMMA,
        CharClass.LIST_COMMA,
        CharClass.OPEN,
        CharClass.OPEN_QUOTE,
    )
    found = (
        (odds.ravel()[places - _OVERLAP] > _THRESHOLD) & apart & ~opens & ~settled & ~among(classes[starts], *CLOSERS)
    )
    yield from zip(owners[found].tolist(), (starts[found] - offsets[owners[found]]).tolist(), strict=True)

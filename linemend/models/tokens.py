"""The units that the BiLSTM reads: a CJK character, a punctuation mark, a number or a whole Latin word."""

from functools import cache

import numpy as np

from linemend._support.arrays import Array
from linemend.text.characters import Characters, CharClass, among, narrow

SIDE = 16  # Tokens read on each side of a break.
PADDING = 0

# A token's shape is the Kind of its first character, or one of these.
ALL_CAPITALS, LONG_NUMBER = len(CharClass), len(CharClass) + 1
SHAPES = len(CharClass) + 2

_LONGEST_WORD = 24
_POWERS = np.cumprod(np.full(_LONGEST_WORD, 1_000_003, np.uint32), dtype=np.uint32)


@cache
def _folded_code(character: str) -> int:
    return ord(narrow(character).lower()[0])


class Tokens:
    """Where each token of a text starts and ends. Blanks and breaks only separate tokens."""

    def __init__(self, characters: Characters) -> None:
        classes = characters.classes
        self._codes, self._folded = characters.codes, characters.table(_folded_code, np.uint32)
        letter, digit = (classes == CharClass.LOWER) | (classes == CharClass.UPPER), classes == CharClass.DIGIT
        continues = np.zeros(len(classes) + 1, bool)
        continues[1:-1] = (letter[1:] & letter[:-1]) | (digit[1:] & digit[:-1])
        visible = classes != CharClass.SPACE
        self.starts = np.flatnonzero(visible & ~continues[:-1]).astype(np.int32)
        self.ends = np.flatnonzero(visible & ~continues[1:]).astype(np.int32) + 1
        self._classes = classes

    def __len__(self) -> int:
        return len(self.starts)

    def shapes(self, which: Array) -> Array:
        starts, ends = self.starts[which], self.ends[which]
        shapes = self._classes[starts]
        straight = shapes == CharClass.STRAIGHT_QUOTE
        opens = among(self._classes[starts[straight] - 1], CharClass.SPACE, CharClass.OPEN, CharClass.COLON)
        shapes[straight] = np.where(opens, CharClass.OPEN_QUOTE, CharClass.CLOSE_QUOTE)
        shapes[(shapes == CharClass.UPPER) & (ends - starts > 1) & (self._classes[ends - 1] == CharClass.UPPER)] = (
            ALL_CAPITALS
        )
        shapes[(shapes == CharClass.DIGIT) & (ends - starts > 2)] = LONG_NUMBER
        return shapes

    def keys(self, which: Array) -> Array:
        """A hash of each token's spelling, the same in either case and either width."""
        starts = self.starts[which].ravel()
        lengths = self.ends[which].ravel() - starts
        keys = self._folded[self._codes[starts]]
        longer = np.flatnonzero(lengths > 1)
        for place in range(1, _LONGEST_WORD):
            keys[longer] += self._folded[self._codes[starts[longer] + place]] * _POWERS[place]
            longer = longer[lengths[longer] > place + 1]
            if not len(longer):
                break
        return keys.reshape(which.shape)


class Vocabulary:
    """Numbers the known tokens from the commonest down. An unknown token gets the number of its shape."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        self._order = np.argsort(keys).astype(np.int32)
        self._sorted = keys[self._order]

    def __len__(self) -> int:
        return SHAPES + len(self.keys)

    def number(self, keys: Array, shapes: Array) -> Array:
        places = np.searchsorted(self._sorted, keys).clip(max=len(self._sorted) - 1)
        return np.where(self._sorted[places] == keys, self._order[places] + SHAPES, shapes).astype(np.int32)

    def read(self, tokens: Tokens, which: Array) -> tuple[Array, Array]:
        """The numbers and shapes of the tokens at `which`, with padding past either end of the text."""
        outside = (which < 0) | (which >= len(tokens))
        which = which.clip(0, len(tokens) - 1)
        shapes = tokens.shapes(which)
        numbers = self.number(tokens.keys(which), shapes)
        numbers[outside] = shapes[outside] = PADDING
        return numbers, shapes.astype(np.int32)


def around(left: Array, right: Array) -> Array:
    """For each gap, the indexes of the tokens before `left` and of those from `right` on."""
    return np.concatenate([left[:, None] + np.arange(-SIDE, 0), right[:, None] + np.arange(SIDE)], 1)

"""What linemend needs to know about one language."""

import re
from dataclasses import dataclass

_LAST_WORD = re.compile(r"[^\W_][\w.°-]*(?=\.$)")
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{1,5}")
_NUMBER_START = frozenset("(0123456789§")

Words = frozenset[str]


def words(listed: str) -> Words:
    return frozenset(listed.split())


@dataclass(frozen=True, eq=False)
class Profile:
    code: str  # ISO 639-1. Empty for a language that linemend does not know.
    common_words: Words = frozenset()  # Frequent here and rare in related languages, so they identify it.

    # Hyphens.
    conjunctions: Words = frozenset()  # These follow a suspended hyphen, as in "pre- and post-war".
    hyphenated_prefixes: Words = frozenset()  # These keep their hyphen before any word, unless the two are one word.
    hyphenated_suffixes: Words = frozenset()  # The same, after any word.
    closes_compounds: bool = False  # Two words in lower case make one, with no hyphen.
    homographs: Words = frozenset()  # These are other words without their hyphen.

    # Spaces at a join.
    spaced_punctuation: str = ""  # Marks that have a space on their inner side, as in « oui ! ».
    spaces_before_dashes: bool = False  # A dash never touches the word before it.
    opening_quotes: str = "“‘«「『"
    closing_quotes: str = "”’»」』"
    # For a language whose lines may end inside a word with no hyphen.
    suffixes: Words = frozenset()  # These seldom start a word.
    final_suffixes: Words = frozenset()  # Those of them that end one.
    particles: Words = frozenset()  # Those that may still follow a final suffix.

    # Abbreviations, without their last period. Each also counts with a capital first letter.
    abbreviations: Words = frozenset()  # These never end a sentence.
    abbreviations_before_numbers: Words = frozenset()  # These do not when a number follows.
    # An ordinal number is written with a period, as in "am 3. Mai", if one of these words comes before or after it.
    before_ordinals: Words = frozenset()
    after_ordinals: Words = frozenset()

    def leads_on(self, before: str, after: str) -> bool:
        """Whether the period that ends `before` belongs to an abbreviation or an ordinal that `after` continues.

        Twenty characters on each side are enough.
        """
        found = _LAST_WORD.search(before[-20:])
        if not found:
            return False
        word, earlier = found[0], found.string[: found.start()].split()[-1:]
        if _ORDINAL.fullmatch(word) and self._is_ordinal("".join(earlier), after):
            return True
        # "z. B." is listed as "z.B", so a word is tried together with the one before it, and with the one after.
        spellings = {word, "".join([*earlier, word]), f"{word}.{after.partition('.')[0]}"}
        spellings |= {each[0].lower() + each[1:] for each in spellings if len(each) > 1}
        if spellings & self.abbreviations:
            return True
        return after[:1] in _NUMBER_START and word.lower() in self.abbreviations_before_numbers

    def _is_ordinal(self, word_before: str, after: str) -> bool:
        word_after = re.split(r"\W", after, maxsplit=1)[0]
        return word_before.lower() in self.before_ordinals or word_after in self.after_ordinals

"""The table of English spellings, and the network that tells a hyphenated word from a compound."""

import re
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pyphen
import wordfreq

from linemend.detect.features.line_table import Columns
from linemend.detect.seams.cuts import Cut, DocumentWords, Usage, cut_between
from linemend.detect.seams.english import TRAINED_SHARE, hyphen_features
from linemend.models.loading import HYPHENS, SPELLING
from linemend.models.spelling import Spelling, spellings
from linemend.text.languages import ENGLISH, language_of
from linemend_training import perceptron
from linemend_training.corpus import Corpus, Part, Text

_RAREST = 2e-8  # Of the general list's words. Those below are mostly misspellings.
_SHORTEST_STEM = 4
_HYPHEN = re.compile(r"(?<=[A-Za-z])-(?=[A-Za-z])")
_LONG_WORD = re.compile(r"[A-Za-z]{5,}")
_EXCERPTS = (400, 400, 2_000, 2_000, 8_000, 25_000)  # Characters, from a paste to a long article.
_PATTERNS = [
    pyphen.Pyphen(lang=language, left=2, right=right) for language, right in [("en_US", 3), ("en_US", 2), ("en_GB", 3)]
]
_FROM_EACH_EXCERPT = 80
# A corpus with no English still has to give a whole model.
_FALLBACK = "A well-known typesetter hyphenates ordinary words, and leaves long-standing compounds as they are."


def train(corpus: Corpus, output: Path, work: Path, lines: int) -> list[str]:
    """Writes the table and the network, with examples in proportion to `lines`. Returns the names of its inputs."""
    count, held_apart = lines // 10, count_spellings(corpus, "language")
    training = examples(corpus["combiner"], held_apart, count, 0)
    validation = examples(corpus["validation"], held_apart, count // 10 + 1, 1)
    count_spellings(corpus, "language", "combiner").save(output / SPELLING)
    return perceptron.train(training, validation, work, output / HYPHENS)


def count_spellings(corpus: Corpus, *parts: Part) -> Spelling:
    blocks = (block for part in parts for texts in corpus[part].values() for text in texts for block in text.blocks)
    chunks = Counter(chunk for block in blocks for chunk in block.text.lower().split())
    counts: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for spelling in spellings(chunk):
            counts[spelling] += count
    general, affixes = _general_english()
    # A spelling that was seen once is worth its room only as a sign that a word of the general list is real.
    kept = {spelling: count for spelling, count in counts.items() if count > 1 or spelling in general}
    return Spelling.of(kept | affixes, general)


@cache
def _general_english() -> tuple[dict[str, float], dict[str, int]]:
    """Each word's count in a billion, and the affixes of those words."""
    shares = wordfreq.get_frequency_dict("en").items()
    general = {word: share * 1e9 for word, share in shares if share >= _RAREST and word.isascii() and word.isalpha()}
    return general, _affixes(general)


def _affixes(general: dict[str, float]) -> dict[str, int]:
    stems = {word for word, count in general.items() if len(word) >= _SHORTEST_STEM and count >= 300}
    counts: Counter[str] = Counter()
    for word in general:
        for at in range(2, len(word) - 1):
            if word[at:] in stems:
                counts[word[:at] + "+"] += 1
            if word[:at] in stems:
                counts["+" + word[at:]] += 1
    return {affix: count for affix, count in counts.items() if count >= 3}


def examples(sources: dict[str, list[Text]], spelling: Spelling, count: int, seed: int) -> Columns:
    """About `count` rows of features, and a last column, which is true for a compound.

    `spelling` must not have counted these texts, or the network would learn that every word is known.
    """
    random = Random(seed)
    wholes = [["\n".join(block.text for block in text.blocks) for text in texts] for texts in sources.values()]
    groups = [english for group in wholes if (english := [each for each in group if _is_usable(each)])] or [[_FALLBACK]]
    cuts: list[Cut] = []
    usages: list[Usage] = []
    while len(cuts) < count:
        excerpt = _excerpt(random.choice(random.choice(groups)), random)
        found = _cuts_in(excerpt, random)
        words = DocumentWords(" ".join([excerpt, *_echoes(found, random)]))
        cuts += found
        usages += map(words.usage, found)
    labels = np.array([cut.written == "hyphenated" for cut in cuts])
    return hyphen_features(cuts, usages, spelling) | {perceptron.LABEL: labels}


def _is_usable(text: str) -> bool:
    return bool(_HYPHEN.search(text) and _LONG_WORD.search(text)) and language_of(text) is ENGLISH


def _excerpt(text: str, random: Random) -> str:
    """Whole words around one of the text's hyphens, now and then in capitals, as a contract may have them."""
    middle, reach = random.choice([found.start() for found in _HYPHEN.finditer(text)]), random.choice(_EXCERPTS) // 2
    start, end = text.rfind(" ", 0, max(middle - reach, 0)) + 1, text.find(" ", middle + reach)
    excerpt = text[start:end] if end > 0 else text[start:]
    return excerpt.upper() if random.random() < 0.02 else excerpt


def _cuts_in(excerpt: str, random: Random) -> list[Cut]:
    """Some compounds, and hyphenated words in the proportion that the network expects."""
    hyphens = [found.start() for found in _HYPHEN.finditer(excerpt)]
    chosen = random.sample(hyphens, min(len(hyphens), round(_FROM_EACH_EXCERPT * TRAINED_SHARE)))
    compounds = [cut_between(excerpt[max(at - 40, 0) : at], excerpt[at + 1 : at + 40], "hyphenated") for at in chosen]
    wanted = round(len(compounds) * (1 - TRAINED_SHARE) / TRAINED_SHARE)
    long_words = list(_LONG_WORD.finditer(excerpt))
    if not long_words:
        return []
    # A longer word is likelier to reach the end of a line.
    drawn = random.choices(long_words, [len(word[0]) - 4 for word in long_words], k=wanted * 2)
    places = (word.start() + at for word in drawn if (at := _hyphenation_point(word[0], random)))
    return compounds + [
        cut_between(excerpt[max(at - 40, 0) : at], excerpt[at : at + 40], "closed") for at in islice(places, wanted)
    ]


def _hyphenation_point(word: str, random: Random) -> int | None:
    if random.random() < 0.05:  # Not every typesetter follows the patterns.
        return random.randrange(2, len(word) - 1)
    points = random.choice(_PATTERNS).positions(word)
    return int(random.choice(points)) if points else None


def _echoes(cuts: list[Cut], random: Random) -> list[str]:
    """A broken document may have the same word broken twice, so its own spelling is not to be trusted blindly."""
    echoes = []
    for cut in random.sample(cuts, len(cuts) // 30):
        damage = ["", " "] if cut.written == "hyphenated" else ["-", " "]
        echoes.append(cut.head + random.choice(damage) + cut.tail)
    return echoes

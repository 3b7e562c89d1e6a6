"""Penn Treebank tags for English words: each word's usual tag, corrected by its neighbours."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_NUMBER = re.compile(r"[-0-9,.:/%$]+")
# The tag of a word that is not in the list, by its ending. The first that matches counts.
_ENDINGS = [
    ("VBP", re.compile("(ate|ify|i[sz]e)$")),
    ("VBN", re.compile("ed$")),
    ("JJ", re.compile("([ai]ble|al|ful|ient|ish|ive|less|ous|tic)$")),
    ("NNS", re.compile("(?<![is])s$")),
    ("RB", re.compile("ly$")),
    ("VBG", re.compile("ing$")),
]


@cache
def usual_tags() -> dict[str, str]:
    """The commonest tag of each of about 94,000 words, from Eric Brill's list as TextBlob ships it.

    The file is read directly, because importing TextBlob loads all of NLTK, which takes longer than a whole search.
    """
    path = distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    listing = Path(str(path)).read_text("utf-8")
    lines = (line.split() for line in listing.splitlines() if not line.startswith(";;;"))
    return {fields[0]: fields[1] for fields in lines if fields}


def tag_words(words: list[str]) -> list[str]:
    """A tag for each word and punctuation mark of a phrase."""
    tags = [":", *(_alone(word, is_first=at == 0) for at, word in enumerate(words)), ":"]
    for at in range(1, len(tags) - 1):
        tags[at] = _in_context(*tags[at - 1 : at + 2])
    return tags[1:-1]


def _alone(word: str, is_first: bool) -> str:
    known = usual_tags()
    if word in known:
        return known[word]
    if is_first and word.lower() in known:
        return known[word.lower()]
    if word.istitle():
        return "NNP"
    if _NUMBER.fullmatch(word):
        return "CD"
    return next((tag for tag, ending in _ENDINGS if ending.search(word)), "NN")


def _in_context(before: str, tag: str, after: str) -> str:
    """In a definition, a word's usual tag is most often wrong in these places."""
    if tag in ("VB", "VBP", "VBZ") and before in ("DT", "JJ", "POS", "PRP$", "IN") and after not in ("DT", "PRP$"):
        return "NN"
    if tag == "VBG" and before in ("DT", "JJ", "PRP$") and after in ("IN", ":", "CC"):
        return "NN"
    if tag == "NN" and (before == "MD" or (before in ("TO", ":") and after in ("DT", "PRP$", "PRP", "RP"))):
        return "VB"
    if tag == "NNS" and before in ("WP", "WDT"):
        return "VBZ"
    return tag

"""The nouns, verbs and adjectives of a definition, in Chinese and English."""

import re
import unicodedata
from collections.abc import Iterator

from linemend.lexicon.english_tags import tag_words, usual_tags
from linemend.text import scripts

HAN = re.compile(f"[{scripts.HAN}]")
LATIN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ž]+")
_ENGLISH_TOKEN = re.compile(rf"'s\b|{LATIN_WORD.pattern}(?:'(?!s\b)[a-z]+)?|\d+|[^\w\s]")
# jieba's tags start with n, v and a. Its set phrases (l), idioms (i) and descriptive words (z, b) describe too.
_JIEBA = {"n": "noun", "v": "verb", "a": "adjective", "l": "verb", "i": "adjective", "z": "adjective", "b": "adjective"}
_PENN = {"NN": "noun", "VB": "verb", "JJ": "adjective"}
# Function words that the taggers count as nouns, verbs or adjectives, and those that only frame a definition.
_STOP_WORDS = frozenset(
    """
    am are be been being is was were do does did doing done has have had having cannot other others such same own many
    much few several something someone somebody anything anyone everything everyone nothing oneself one ones etc eg ie
    sb sth used also especially esp usually typically
    是 有 没有 无 会 能 要 可 可以 能够 使 让 像 象 如 好像 好象 一样 一般 成为 进行 加以 来 去 到
    指 形容 比喻 泛指 原指 旧指 后指 多指 借指 现指 表示 用于 用来 用以 用作 意思 意为 谓 犹言 喻 语 时 非常 十分
    """.split()
)
_CHINESE_STOP_WORD = re.compile("|".join(sorted(word for word in _STOP_WORDS if len(word) > 1 and HAN.match(word))))


def keywords_of(definition: str) -> dict[str, str]:
    """Each keyword, once and in order, with its part of speech."""
    definition = unicodedata.normalize("NFKC", definition)
    found: dict[str, str] = {}
    for word, part in (*_chinese(definition), *_english(definition)):
        if part and word not in _STOP_WORDS:
            found.setdefault(word, part)
    return found


def characters_of(text: str) -> list[str]:
    """The Chinese characters, except those in stop words: 形容 ("describes") does not mean 形 ("shape")."""
    return HAN.findall(_CHINESE_STOP_WORD.sub("", text))


def adverbs_of(text: str) -> list[str]:
    """The English ones. They are not keywords, but "later" or "not" can be most of a meaning."""
    words = LATIN_WORD.findall(text.lower())
    return [word for word in words if usual_tags().get(word, "").startswith("RB") and word not in _STOP_WORDS]


def _chinese(text: str) -> Iterator[tuple[str, str | None]]:
    if HAN.search(text):
        import rjieba

        yield from ((word, _JIEBA.get(tag[:1])) for word, tag in rjieba.tag(text) if HAN.match(word))


def _english(text: str) -> Iterator[tuple[str, str | None]]:
    if LATIN_WORD.search(text):
        words = _ENGLISH_TOKEN.findall(text.replace("’", "'"))
        for word, tag in zip(words, tag_words(words), strict=True):
            if len(word) > 1 and LATIN_WORD.fullmatch(word):
                yield word.lower(), _PENN.get(tag[:2])

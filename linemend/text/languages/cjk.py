"""Chinese and Japanese. They are known by their scripts, and cite Latin abbreviations as English does."""

from dataclasses import replace

from linemend.text.languages.english import ENGLISH

CHINESE = replace(ENGLISH, code="zh", common_words=frozenset())
JAPANESE = replace(CHINESE, code="ja")

"""Chinese, Japanese and Korean. They are known by their scripts, and cite Latin abbreviations as English does."""

from dataclasses import replace

from linemend.text.languages.english import ENGLISH

CHINESE = replace(ENGLISH, code="zh", common_words=frozenset(), spaces_between_words=False)
JAPANESE = replace(CHINESE, code="ja")
KOREAN = replace(CHINESE, code="ko", spaces_between_words=True)

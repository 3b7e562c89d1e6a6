"""Russian."""

from linemend.text.languages.profile import Profile, words

RUSSIAN = Profile(
    "ru",
    common_words=words(
        """и в что с как это из для по или при если от к он она они был была было были его также может быть только
        чтобы который которые"""
    ),
    conjunctions=words("и или"),
    hyphenated_prefixes=words("кое веб интернет онлайн бизнес вице экс пресс северо юго"),
    hyphenated_suffixes=words("то либо нибудь таки"),
    spaces_before_dashes=True,
    opening_quotes="«„",
    closing_quotes="»“",
    abbreviations=words("т.е т.к т.н т.ч напр см ср им ул пер просп проф акад доц тов св англ лат"),
    abbreviations_before_numbers=words("с стр ст п пп ч гл рис табл т д кв тел ок"),
)

"""Any language without a profile of its own."""

from linemend.text.languages.english import ENGLISH
from linemend.text.languages.profile import Profile, words

# The commonest words of the languages that could be taken for one with a profile.
_ITALIAN = "il di che non della delle dei degli gli sono è nel nella alla anche questo essere può più"
_PORTUGUESE = "não uma um os com do da dos em ao na são pelo pela você também seu sua ser é e"
_CATALAN_AND_ROMANIAN = "amb els dels és això més per și în cu pentru care să"
_DUTCH = "het een van niet voor zijn op te dat wordt worden ook naar bij"
_NORDIC = "och att är som på av inte ett og af ikke til med det för ja että ei"
_CENTRAL_EUROPEAN = "się nie jest że w z oraz przez je jsou nebo pro že az és hogy egy"
_CYRILLIC = "і та що це як від або які є з ще се със това който като са да је од"
_TURKISH_AND_INDONESIAN = "ve bir bu için ile yang dan untuk dengan ini"

OTHER = Profile(
    "",
    common_words=words(
        f"""{_ITALIAN} {_PORTUGUESE} {_CATALAN_AND_ROMANIAN} {_DUTCH} {_NORDIC} {_CENTRAL_EUROPEAN} {_CYRILLIC}
        {_TURKISH_AND_INDONESIAN}"""
    ),
    conjunctions=words("och eller og tai"),
    abbreviations=ENGLISH.abbreviations,
    abbreviations_before_numbers=ENGLISH.abbreviations_before_numbers,
)

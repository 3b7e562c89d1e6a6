"""French."""

from linemend.text.languages.profile import Profile, words

FRENCH = Profile(
    "fr",
    common_words=words(
        """le les des est une du dans pour qui pas sur au aux avec ce cette sont vous par ou être peut à ont été
        nous mais elle"""
    ),
    conjunctions=words("et ou"),
    hyphenated_prefixes=words("sous non ex demi mi semi vice arrière avant après quasi celui celle ceux celles ci"),
    hyphenated_suffixes=words("ci là même mêmes vous nous il ils elle elles on je moi toi lui y t"),
    spaced_punctuation=":;!?«»%",
    spaces_before_dashes=True,
    abbreviations=words("M MM Mme Mmes Mlle Dr Pr St Ste cf p.ex c.-à-d env av apr J.-C resp"),
    abbreviations_before_numbers=words("p pp art chap fig vol t tab tél al n éd"),
)

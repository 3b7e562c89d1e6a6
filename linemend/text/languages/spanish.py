"""Spanish."""

from linemend.text.languages.profile import Profile, words

SPANISH = Profile(
    "es",
    common_words=words(
        """el los las y del una con por para es como más su sus lo puede pero este esta son también hay muy sin
        cuando fue"""
    ),
    conjunctions=words("y o e u"),
    spaces_before_dashes=True,
    abbreviations=words("Sr Sra Srta Sres Dr Dra Dña Prof Lic Ing Sto Sta Excmo Avda p.ej ej aprox cf vid"),
    abbreviations_before_numbers=words("p pp pág págs art cap fig núm n vol tel apdo"),
)

"""English. Its hyphens are judged by a trained network, so it needs no lists of prefixes and suffixes."""

from linemend.text.languages.profile import Profile, words

ENGLISH = Profile(
    "en",
    common_words=words(
        """the of and to that with this from are which have has were been not you it be by at or can its they their
        would when we is"""
    ),
    conjunctions=words("and or to nor"),
    homographs=words(
        """re-sign re-cover re-create re-creation re-sent re-press re-treat re-count re-collect re-dress re-lay re-mark
        re-form re-serve re-sort re-pose re-fuse co-op un-ionize un-ionise"""
    ),
    abbreviations=words("Mr Mrs Ms Dr Drs PS P.S Prof Rev Messrs Mme Capt Lt Sgt Mt v vs e.g i.e cf viz approx"),
    abbreviations_before_numbers=words("fig figs eq eqs no nos p pp vol vols ch chap sec art para ref refs tab ca al"),
)

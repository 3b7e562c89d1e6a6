"""German."""

from linemend.text.languages.profile import Profile, words

GERMAN = Profile(
    "de",
    common_words=words(
        """der die das und ist nicht mit von den dem für auf sich ein eine einer einen werden wird zu zum zur auch sie
        oder im bei nach aus wenn sind dass kann"""
    ),
    conjunctions=words("und oder bis sowie bzw beziehungsweise noch als wie u"),
    closes_compounds=True,
    opening_quotes="„‚»›",
    closing_quotes="“‘«‹",
    abbreviations=words(
        """z.B d.h u.a z.T u.U v.a i.d.R o.g s.o s.u bzw bspw ca evtl ggf vgl inkl exkl zzgl sog bzgl gem lt insb Dr
        Prof Hr Fr St Dipl Ing Mio Mrd engl lat"""
    ),
    abbreviations_before_numbers=words("abb abs art bd kap nr s tab tel ziff rn aufl anl max min"),
    before_ordinals=words("am im vom zum zur beim der des dem den das die ins seinem seinen ihrem ihren"),
    after_ordinals=words(
        """Januar Februar März April Mai Juni Juli August September Oktober November Dezember Jahrhundert
        Jahrhunderts Jh Auflage Klasse Quartal Lebensjahr"""
    ),
)

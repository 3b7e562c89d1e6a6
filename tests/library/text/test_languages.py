import pytest

from linemend.text.languages import ENGLISH, FRENCH, GERMAN, RUSSIAN, SPANISH, language_of


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The ferry leaves at noon, and it is never late."),
        ("en", "Smith et al. 2019; de Vries et al. 2021; Rossi et al. 2022"),
        ("de", "Die Fähre legt um zwölf ab und ist nie zu spät."),
        ("fr", "Le bac part à midi, et il est rarement en retard sur les horaires."),
        ("es", "El barco sale a las doce y nunca llega tarde al puerto."),
        ("ru", "Паром отходит в полдень, и он никогда не опаздывает."),
        ("ko", "나룻배는 정오에 떠나며 늦는 일이 없다."),
        ("zh", "渡船中午开出，从不晚点。"),
        ("ja", "渡し船は正午に出て、遅れることがない。"),
        ("", "Il traghetto parte a mezzogiorno e non è mai in ritardo."),
        ("", "A balsa sai ao meio-dia e não se atrasa com a maré."),
        ("", "Το πλοίο φεύγει το μεσημέρι."),
        ("", "Пором відходить опівдні, і це ніколи не змінюється, що б не сталося."),
    ],
)
def test_a_sentence_is_enough_to_tell_the_language(code, text):
    assert language_of(text).code == code


def test_a_text_that_is_too_short_to_tell_gets_the_default():
    assert language_of("Tabelle 3", GERMAN) is GERMAN


@pytest.mark.parametrize(
    ("language", "before", "after", "leads_on"),
    [
        (ENGLISH, "she wrote to Dr.", "Moss", True),
        (ENGLISH, "as shown in Fig.", "3", True),
        (ENGLISH, "he ate a fig.", "Then", False),
        (ENGLISH, "a supply of 5 V.", "The", False),
        (ENGLISH, "there were 3.", "May", False),
        (GERMAN, "viele Tiere, z.", "B. Hunde", True),
        (GERMAN, "viele Tiere, z. B.", "Hunde", True),
        (GERMAN, "sie kam am 3.", "Tag", True),
        (GERMAN, "bis Freitag, 3.", "Mai", True),
        (GERMAN, "es waren nur 3.", "Dann", False),
        (FRENCH, "une lettre de M.", "Dupont", True),
        (SPANISH, "véase la pág.", "12", True),
        (RUSSIAN, "весь день, т. е.", "Восемь", True),
        (RUSSIAN, "весь день.", "Потом", False),
    ],
)
def test_abbreviations_and_ordinals_lead_on(language, before, after, leads_on):
    assert language.leads_on(before, after) == leads_on

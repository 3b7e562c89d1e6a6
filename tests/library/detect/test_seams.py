"""What goes between two joined lines. In each case, | is the break, and what is in braces before it is dropped."""

import re

import pytest

import linemend
from linemend.detect.features.line_table import LineTable
from linemend.detect.seams import Seams
from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.document.lines import split_lines
from linemend.models.loading import load


def seams_of(text):
    lines = split_lines([Paragraph(line, [(line, RunFormat())], Layout()) for line in text.split("|")])
    seams = Seams(LineTable(lines), load(None, 1))
    return [line.text for line in lines], [seams.between(row, row + 1) for row in range(len(lines) - 1)]


def joined(text):
    lines, seams = seams_of(text)
    return (
        "".join(line[: len(line) - seam.dropped] + seam.space for line, seam in zip(lines, seams, strict=False))
        + lines[-1]
    )


def check(marked):
    """␣ is a space that the join must add."""
    broken = re.sub("[{}␣]", "", marked)
    assert joined(broken) == re.sub(r"\{.*?\}|\|", "", marked).replace("␣", " ")


@pytest.mark.parametrize(
    "marked",
    [
        "各季度的销量分别为 120 135␣|150 170 台，都有增长",
        "各季度的销量分别为120␣|135和150台，都有增长",
        "这两年是指2019␣|2020两个财政年度",
        "主要数据见表1␣|2020年收入一览",
        "本条适用于第1,␣|2,3款所列情形",
        "売上の数量は順に １２０ １３５␣|１５０ となった",
        "这项工程已经于20|21年全部完工",
        "今年的增长率达到了3.|14个百分点",
        "今年的增长率达到了3|.14个百分点",
        "全年的收入一共是1,2|34,000元",
        "全年的增长率达到了12|%以上",
        "the counts were 120␣|135 and 150",
        "see https://example.org/page3␣|4.5 million people did",
    ],
)
def test_two_numbers_stay_two_and_one_stays_one(marked):
    check(marked)


def test_a_space_left_at_the_end_of_a_line_parts_two_numbers():
    assert joined("参加人数分别为12 |34人不等") == "参加人数分别为12 34人不等"


@pytest.mark.parametrize(
    "marked",
    [
        "the temperature there fell to -|5 degrees",
        "the temperature there fell to −|5 degrees",
        "the temperature there fell to␣|–5 degrees",
        "the temperature there fell to␣|-5 degrees",
        "with an error of ±|0.2 at most",
        "气温最低降到了 -|5 摄氏度",
        "as told on pages 3 -␣|5 of the book",
        "the value of x −␣|5 is small",
        "one thing was plain - nobody came, and the reason was simple -␣|5 roads were shut",
        "it cost about $|20 a head",
        "in the years 1990-|1995",
    ],
)
def test_a_sign_stays_with_its_number_and_a_dash_does_not(marked):
    check(marked)


@pytest.mark.parametrize("code", ["AB-|CD", "ATR-|FTIR", "NF-|κB", "anti-|Nazi", "X12ab-|cd", "RNA-|se", "HEK-|293"])
def test_a_code_keeps_its_hyphen_even_where_words_are_hyphenated(code):
    check(f"the pro{{-}}|posed mecha{{-}}|nism was consid{{-}}|ered for the {code} unit")


def test_a_word_in_capitals_is_mended():
    check("THE SOFTWARE IS PROVIDED WITHOUT WAR{-}|RANTY OF ANY KIND")


@pytest.mark.parametrize("word", ["re-|sign", "re-|covered", "co-|op"])
def test_a_hyphen_that_may_change_the_meaning_is_kept_and_left_to_the_user(word):
    text = f"the tenant said that the {word} of it was agreed"
    check(text)
    assert seams_of(text)[1][0].unsettled


def test_such_a_hyphen_is_settled_by_the_rest_of_the_document():
    for marked in (
        "she will resign today, and he will re{-}|sign tomorrow",
        "she will re-sign today, and he will re-|sign tomorrow",
        "the pa{-}|tients of the hos{-}|pital were ex{-}|pected to re{-}|cover",
    ):
        check(marked)
        assert not any(seam.unsettled for seam in seams_of(re.sub("[{}]", "", marked))[1])


def test_a_document_that_never_hyphenates_keeps_a_hyphen_that_could_go():
    compounds = "well-|known, long-|term, low-|cost, self-|taught, full-|time, high-|speed, small-|scale, hand-|drawn"
    check(f"a {compounds} way to build a state-|owned data-|set")
    check("the pro{-}|posed mecha{-}|nism was consid{-}|ered for the data{-}|set")


def test_a_soft_hyphen_that_stands_for_a_real_one_becomes_visible():
    assert joined("in the years 1990\u00ad|1995") == "in the years 1990-1995"
    assert joined("on pages 10 \u00ad|15") == "on pages 10 - 15"
    assert joined("the mecha\u00ad|nism") == "the mechanism"


def test_a_soft_hyphen_that_only_guides_the_layout_adds_no_hyphen():
    assert joined("a well-\u00ad|known pump") == "a well-known pump"
    assert joined("over the last few \u00ad|decades") == "over the last few decades"
    assert joined("the well\u00adknown pump \u00ad|the old one") == "the well\u00adknown pump - the old one"


@pytest.mark.parametrize(
    "marked",
    [
        "the pump is mended ✅␣|and the well is clean␣|🎉 at last",
        "as told in the supple|mentary tables and in␣|formation flying",
        "자세한 것은 제3절.␣|“우물”을 보고 확장자가␣|.txt 파일을 여십시오",
        "both 2-␣|and 3-year-olds took part",
        "is it at www.example.org?␣|Yes, it is",
        "it is at https://example.org/␣|and nowhere else",
        "it is at https://example.org/find?|q=pump",
        "the primer 5′-ACATTCAC|TGGTGCAAC-3′ was used",
        "die Verfol{-}|gung der Spur an den Ein-␣|und Ausgängen ist nicht leicht",
        "das ist für die Kfz-|Werkstatt und die IT-|gestützte Prüfung so{-}|wie für den Ver{-}|kauf",
        "sie sagte „das ist nicht wahr“␣|und ging mit dem Hund",
        "il est peut-|être dans le sous-|répertoire que vous avez ins{-}|tallé vous-|même",
        "elle a dit aux enfants «␣|bonjour␣|» et les a salués␣|!",
        "el acuerdo teórico{-}|-práctico es una solu{-}|ción para los dos",
        "он ушёл из-|за дождя и какой-|то ошибки в рас{-}|писании␣|— так было",
        "마을 회의에서는 오래된␣|우물을 고치는 문제를␣|두고 여러 시간␣|동안 토론을 벌였다",
        "마을 회의에|서는 오래된 우물|을 고치는 문제를␣|두고 여러 시간 동안 토론|을 벌였습|니다",
    ],
)
def test_each_language_gets_its_own_hyphens_and_spaces(marked):
    check(marked)


def test_korean_that_kept_its_trailing_spaces_needs_no_guess():
    assert joined("자동 |고침 기능과 자동|고침 목록") == "자동 고침 기능과 자동고침 목록"


def test_a_passage_is_judged_in_its_own_language():
    english = "The manual explains how the pump is to be cleaned, and what to do if it stops. " * 6
    german = "Die Pumpe ist mit dem Tuch zu reinigen, und das Gerät wird nicht geöffnet. " * 3
    check(f"{english}{english}{german}Die Ein-␣|und Ausgänge sind frei. {german}".strip())


def test_a_hyphen_that_nothing_settles_in_another_language_is_doubtful():
    text = (
        "Il traghetto parte a mezzogiorno dal molo vecchio e non è mai in ritardo, nem-\n"
        "meno quando il vento soffia dal mare e le onde superano la diga del tra-\n"
        "ghetto, che fu costruita alla fine del secolo scorso."
    )
    first, second = linemend.analyse(text.encode()).suggestions
    assert (first.sure, "unsettled_hyphen" in first.doubts) == (False, True)
    assert (second.sure, "unsettled_hyphen" in second.doubts) == (True, False)


def test_the_two_lines_need_not_be_neighbours():
    texts = ["they agreed on a new mecha-", "Figure 1. The pump", "nism for the pump"]
    table = LineTable(split_lines([Paragraph(text, [(text, RunFormat())], Layout()) for text in texts]))
    assert Seams(table, load(None, 1)).between(0, 2) == ("", 1, False)

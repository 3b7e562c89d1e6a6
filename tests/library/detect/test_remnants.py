"""What converters leave inside paragraphs. What is in braces must go, and ␣ is a space that must come."""

import re
import textwrap

import pytest
from documents import docx, paragraph, run
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import accepted_text, restores

import linemend


def broken(marked):
    return re.sub("[{}␣]", "", marked)


def sound(marked):
    return re.sub(r"\{.*?\}|\|", "", marked, flags=re.S).replace("␣", " ")


def in_text(text):
    return linemend.analyse(text.encode(), "a.txt")


def word_file(*texts):
    """A run ends at each |, and one in asterisks is italic."""

    def as_run(text):
        if "\t" in text:
            return "<w:r><w:tab/></w:r>".join(run(each) if each else "" for each in text.split("\t"))
        return run(text.strip("*"), "<w:i/>") if text.startswith("*") else run(text)

    return docx("".join(paragraph("".join(map(as_run, text.split("|")))) for text in texts))


def in_word(*texts):
    return linemend.analyse(word_file(*texts), "a.docx")


IN_TEXT = {
    "hyphens": (
        "The older pump gave unsatis{-}factory results when the reser{-}voir was nearly empty, although it was a "
        "well-known and much-loved mecha{-}nism in its day."
    ),
    "a hyphen and a space": (
        "We describe a cheap way of mea{- }suring the depth of a well, with a self-{ }contained probe that is "
        "cali{- }brated for both short- and long-term use."
    ),
    "a soft hyphen": "The old pump was a wonderfully simple mecha{\u00ad }nism, and it never failed.",
    "German hyphens": (
        "Die Besucher werden gebeten, sich an die Anwei{- }sungen des Personals zu halten und an den Ein- und "
        "Ausgängen nicht stehen zu blei{- }ben."
    ),
    "lost spaces": (
        "The␣council␣agreed␣that␣the␣pump␣should␣be␣repaired,␣and␣that␣the␣cost␣of␣the␣work would be met by␣the␣"
        "parish␣within␣12␣months␣of␣the␣first␣meeting.␣Nobody objected."
    ),
    "lost spaces and a hyphen": (
        "The␣council␣agreed␣that␣the␣mecha{-}nism␣should␣be␣repaired␣in␣the␣spring, and that the volun{-}teers␣of␣"
        "the␣parish␣would␣do␣the␣work␣with␣their␣own␣tools."
    ),
    "a few lost spaces": (
        "The history of␣the pump is told in the records of␣villages nearby, and␣the cost of␣repairs is given with␣"
        "the dates."
    ),
    "Japanese words": (
        "商店{ }街{ }の{ }古い{ }時計{ }台{ }は{ }、{ }長い{ }あいだ{ }止まっ{ }た{ }まま{ }に{ }なっ{ }て{ }い{ }"
        "た{ }が{ }、{ }この{ }春{ }に{ }直さ{ }れ{ }た{ }。"
    ),
    "Chinese characters": "第三条 " + "{ }".join("图书馆的新阅览室设在三楼东侧，靠窗的座位可以望见整条河道。"),
}


@pytest.mark.parametrize("marked", IN_TEXT.values(), ids=IN_TEXT)
def test_remnants_in_text_are_mended(marked):
    assert in_text(broken(marked)).texts() == [sound(marked)]
    assert not in_text(sound(marked)).chosen()


IN_WORD = {
    "tabs in English": (
        "The village pump stood idle for most of the summer because nobody could find a washer of {\t}the right "
        "size, and the parish council was reluctant to pay for a whole new mecha{-\t\t}nism that year."
    ),
    "tabs in Japanese": (
        "一\t商店街の古い時計台は、長いあいだ止まったままになっていたが、"
        "近くの工業高校の生{\t}徒たちが半年をかけて修理し、"
        "この春から再び時を告げるようになったと町の人々が喜{\t\t}んでいる。"
    ),
    "a justified line": (
        "The {\t}pump {\t}stood {\t}idle {\t}for most of the summer because nobody could find a washer of the "
        "right size, and the parish council was reluctant to pay for a whole new mechanism that year."
    ),
    "a run for each printed line": (
        "The old pump gave unsatis{-}|factory results when the reser{-}|voir was low, so the house{-}|holds of the "
        "village formed a co-operative to buy a well-|known make."
    ),
    "a run for each word": (
        "The␣|wardens␣|of␣|the␣|parish␣|of␣|Quernmore␣|found␣|*Ranunculus*␣|growing␣|in␣|the␣|well,␣|and␣|a␣"
        "|signi|*fi*|cant␣|part␣|of␣|the␣|money␣|was␣|spent␣|on␣|12␣|new␣|buckets␣|(all␣|zinc)."
    ),
    "a run for each German word": (
        "Die␣|Pumpe␣|steht␣|seit␣|dem␣|Sommer␣|still,␣|weil␣|niemand␣|eine␣|passende␣|Dichtung␣|für␣|das␣|alte␣"
        "|Gerät␣|finden␣|konnte."
    ),
}


@pytest.mark.parametrize("marked", IN_WORD.values(), ids=IN_WORD)
def test_remnants_in_a_word_document_are_tracked_changes(marked):
    original = word_file(broken(marked))
    repaired = linemend.analyse(original, "a.docx").render()
    assert accepted_text(repaired) == [sound(marked).replace("*", "")]
    assert restores(original, repaired)
    assert not in_word(sound(marked).replace("*", "")).chosen()


def test_a_compound_gets_back_the_hyphen_that_an_extractor_dropped():
    whole = (
        "The seedlings were raised in a shaded greenhouse for six weeks and then moved to open plots beside the river, "
        "where they were watered twice a week until the first rains arrived and the soil was soft. The effect on their "
        "growth was strongly dose-dependent and lasted for the whole of the season, although the plants nearest to the "
        "hedge were eaten by deer before anyone had been able to measure them or to put up a fence around the plots."
    )
    text = "\n".join(textwrap.wrap(whole, 62))
    assert "dose-\n" in text
    repair = in_text(text.replace("dose-\n", "dose"))
    assert repair.texts() == [whole]
    assert [each.reasons for each in repair.chosen() if each.kind == "hyphen"] == [("lost_hyphen",)]


def test_the_spaces_of_one_line_are_one_suggestion():
    (suggestion,) = in_text(broken(IN_TEXT["Japanese words"])).suggestions
    assert (suggestion.kind, suggestion.reasons) == ("space", ("spaced_words",))


def test_a_lone_hyphen_is_offered_but_not_applied():
    (suggestion,) = in_text("The old pump was a wonderfully simple mecha-nism, and it never failed.").suggestions
    assert (suggestion.kind, suggestion.sure) == ("hyphen", False)


@pytest.mark.parametrize(
    "text",
    [
        "We shall co-operate to-morrow, re-enter the data by e-mail and re-sign the long-term lease.",
        "The study covered pre- and post-war housing, and short- rather than long-term lets.",
        "The horse would not stand, so the boy said, “Stea-dy!” and then, “That is a splen-did fellow!”",
        "Call getdefaultencoding or isinstance, set allowThirdPartyCookiesInTheFrame, and tag it #thebestdayoftheyear.",
        "It is described at www.thehistoryofthevillagepump.org and in /srv/thehistoryofthevillagepump/notes.",
        "The theory thereof is that methylenedioxymethamphetamine and counterrevolutionaries are long words.",
        "Die Donaudampfschifffahrtsgesellschaft und die Rindfleischetikettierungsüberwachung sind nicht kurz.",
        "中 华 人 民 共 和 国 国 家 标 准",
        "出席人员：王 明  李 华  张 伟  刘 洋  陈 静  杨 帆",
        "姓 名：王明，性 别：男，籍 贯：江苏南京，现住在学校的宿舍里。",
        "むかし むかし、ある ところに おじいさんと おばあさんが すんで いました。",
        "フォルダーを選び、ファイル名を入力して 保存 をクリックし、次に ファイル システム を開いて 閉じる を押します。",
        "the pump stood idle for most of the summer because nobody came\tla pompe est restée inactive\nwell\tpuits",
    ],
)
def test_what_an_author_meant_stays(text):
    assert not in_text(text).chosen()


@pytest.mark.parametrize(
    "text",
    [
        "Name\tDepartment\tExtension",
        "washer\ta flat ring of rubber or leather that seals the joint between the two halves of the pump's barrel",
        "A history of the village pump and of the people who have kept it working since 1850 ........ \t12",
        "Explain why the pump stood idle for most of the summer, and who was to blame for it. \t(5 marks)",
        "figures for the north of the county \tand for the south of it",
        "The Do|nau|dampf|schiff|fahrts|gesell|schaft was f|ounded with|out the Rind|fleisch|eti|kettie|rungs|amt.",
    ],
)
def test_tabs_that_align_and_runs_inside_words_stay(text):
    assert not in_word(text).chosen()


PIECES = [
    "mecha-nism",
    "mea- suring",
    "ofthe",
    "thecostofthewholepump",
    "の ",
    "図 ",
    "書 ",
    "、 ",
    "\t",
    " \t",
    "-",
    "|",
    "ﬁ",
]
WORDS = ["the ", "pump ", "and", "well-", "12", ",", "(", "é", "\u00ad", "\u200b", "한 "]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES + WORDS), min_size=1, max_size=60).map("".join), min_size=1, max_size=3)
)
def test_any_mixture_gives_edits_that_fit_and_change_no_wording(texts):
    repair = in_word(*(text.strip("|") or "x" for text in texts))
    everything = [each.id for each in repair.suggestions if each.kind in ("space", "hyphen")]
    before, after = "".join(each.text for each in repair.paragraphs), "".join(repair.texts(everything))
    assert re.sub(r"[\s\u200b-]", "", after) == re.sub(r"[\s\u200b-]", "", before)
    repair.render(only=everything)

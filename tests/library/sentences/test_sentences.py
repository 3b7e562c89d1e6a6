import json
import re

import pytest
from documents import CHINESE, ENGLISH, docx, paragraph, paragraphs, pdf, pdf_text, run
from hypothesis import given, settings
from hypothesis import strategies as st

import linemend
from linemend.sentences import as_json_lines


def split(text, **how):
    return [sentence.text for sentence in linemend.split_sentences([text], **how)]


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.| Nobody came!| Why not?| Ask them.",
        "Dr. Lee met Mrs. J. R. Smith at 3.30 p.m. on Friday.| See Fig. 2 and e.g. Brown et al. (2001).",
        "She moved to the U.S.| The climate suited her.",
        'He said, "Stop."| "Why?" she asked.| (Nobody knew. Nobody cared.)| It ended.[3]| Good.',
        "Read https://example.org/a.html?x=1 first.| It costs $3.50.",
        "We grant You a licence.| The staff were kind :)| Read about it in The Times.",
        "Sent 03/14/2026 09:30 AM| See https://example.org/a| https://example.org/b| Write soon.| Thanks,| Kim",
        "とても良いお店です☆|また行きます。",
        "1. Open the valve.| Then wait... and wait.",
        "今年增长了7.3%。|他问：“真的吗？我不信。”|没有人回答！|详见www.example.org的说明。",
        "他读过《谁在那里？》这本书。|（当然。只读了一半。）",
        "「行きますか？」と彼は聞いた。|「行こう。すぐに。」|二人は出発した。|本当に？|はい。",
        "これは横書きの論文である．|値は３．５であった．",
        "一个没有关上的“引号。|不影响后面的句子。",
        "The mill burnt down.7| It was rebuilt.3,4| Nobody knows when.[2-5]| Or why.¹²| It stands (still).9| Go there.",
        "See Fig.2 Above and vol.3 Part One.| It needs version 2.5 Or later.",
        "用量逐年增加[3-5]．|常用的方法是LSTM．|其误差见Fig．3和J．Smith的表1．2．",
        "用量逐年增加[1].|成本也随之上升.|增幅为3.5倍.",
        '"船已经开走了。"看门人摇着头说。|我们只好往回走。|"还有下一班吗？"她问。|他答道："没有了！"|天色暗了下来。',
        '他停下了。|"走吧。别等了。"|大家都站了起来。|“好。”|他说：“明天见。”',
        "「危ない！」|その声で全員が振り向いた。|「誰だ？」と父が言った。|「やった！」の一言だった。|彼は『来い！』第二巻を読んだ。",
        "Das Amt öffnet am 3. Mai wieder.| Es gibt z. B. Pässe, Ausweise usw. und vgl. auch S. 12.| Das ist alles.",
        "„Wir kommen nicht. Es regnet.“| Sie blieben bis zum 4. 10. 1990 in der Stadt.",
        "M. Petit est venu avec le Dr. Roux.| « Vous partez ? » dit-il.| « Oui ! »| Elle est partie.",
        "La Sra. Ruiz llegó con el Dr. Gil.| ¿Por qué?| Es por la pág. 4 del informe.",
        "А. С. Петров жил на ул. Мира, т. е. в центре, с 1990 г. и до конца.| — Это так? — спросил он.| Это было так.",
        '회의는 2024. 3. 5. 열렸다.| "정말입니까?"라고 그가 물었다.| 아무도 대답하지 않았다.',
    ],
)
def test_sentences_end_at_stops_but_not_in_abbreviations_numbers_addresses_or_quotations(marked):
    assert split(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


def test_a_symbol_fonts_bullet_starts_no_sentence_but_its_letters_may():
    assert split("\uf0b7 Open it. \uf0d8 Shut it. \uf06c is the wavelength.") == [
        "Open it.",
        "Shut it.",
        "\uf06c is the wavelength.",
    ]
    assert split("\uf06e\t打开阀门。") == split("\uf0b7打开阀门。", unpunctuated=True) == ["打开阀门。"]


def test_a_long_speech_is_split_into_its_sentences():
    assert len(split("“" + "".join(CHINESE) * 3 + "”")) == 6


@pytest.mark.parametrize(
    "marked",
    [
        "昨日は雨が降りました|今日はとても良い天気です¦明日は友達と山に登る予定です",
        "The meeting has been moved to Friday| Please bring the report with you| We will start at nine",
        "这座桥建于明代，是当地最古老的建筑之一|2006年，它被列为全国重点文物保护单位",
    ],
)
def test_missing_stops_are_found_only_when_asked_for(marked):
    """The exception is ¦: です before a noun can only be a sentence's end, so it counts as a stop."""
    text = re.sub("[|¦]", "", marked)
    assert split(text) == marked.replace("|", "").split("¦")
    assert split(text, unpunctuated=True) == [sentence.strip() for sentence in re.split("[|¦]", marked)]


pieces = st.sampled_from([*ENGLISH, *CHINESE, ". ", "。", "”", "(", ")", "?", " ", "\v", "Dr.", "です", "…", '"'])


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.lists(st.one_of(pieces, st.characters(codec="utf-8", exclude_categories=["Co"]))).map("".join), max_size=4
    ),
    st.booleans(),
)
def test_splitting_changes_no_character_and_its_offsets_are_right(texts, unpunctuated):
    sentences = linemend.split_sentences(texts, unpunctuated)
    assert all(texts[each.paragraph][each.start : each.end] == each.text for each in sentences)
    assert re.sub(r"\s", "", "".join(each.text for each in sentences)) == re.sub(r"\s", "", "".join(texts))


def test_a_documents_texts_are_its_repaired_paragraphs_without_marks():
    noted = paragraph(run("A note.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    assert linemend.analyse(docx(paragraphs([*ENGLISH, ""]) + noted)).texts() == [" ".join(ENGLISH), "A note."]


def test_a_pdfs_sentences_know_the_page_on_which_they_begin():
    first = pdf_text(["The meeting began at nine.", *ENGLISH[:-1]], "1 0 0 1 60 120")
    sentences = linemend.analyse(pdf(first, pdf_text([ENGLISH[-1], "It ended at noon."]))).sentences()
    pages = {each.text: each.page for each in sentences}
    assert pages == {"The meeting began at nine.": 1, " ".join(ENGLISH): 1, "It ended at noon.": 2}
    assert json.loads(as_json_lines(sentences).splitlines()[-1])["page"] == 2
    assert "page" not in json.loads(as_json_lines(linemend.analyse(b"No pages here.").sentences()))

import re

import pytest
from documents import CHINESE, ENGLISH, docx, paragraph, paragraphs, run
from hypothesis import given, settings
from hypothesis import strategies as st

import linemend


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
        "Great little cafe| The staff were kind :)| Read about it in The Times.",
        "Sent 03/14/2026 09:30 AM| See https://example.org/a| https://example.org/b| Write soon.| Thanks,| Kim",
        "とても良いお店です☆|また行きます。",
        "1. Open the valve.| Then wait... and wait.",
        "今年增长了7.3%。|他问：“真的吗？我不信。”|没有人回答！|详见www.example.org的说明。",
        "他读过《谁在那里？》这本书。|（当然。只读了一半。）",
        "「行きますか？」と彼は聞いた。|「行こう。すぐに。」|二人は出発した。|本当に？|はい。",
        "これは横書きの論文である．|値は３．５であった．",
        "一个没有关上的“引号。|不影响后面的句子。",
    ],
)
def test_sentences_end_at_stops_but_not_in_abbreviations_numbers_addresses_or_quotations(marked):
    assert split(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


def test_a_long_speech_is_split_into_its_sentences():
    assert len(split("“" + "".join(CHINESE) * 3 + "”")) == 6


@pytest.mark.parametrize(
    "marked",
    [
        "昨日は雨が降りました|今日はとても良い天気です|明日は友達と山に登る予定です",
        "The meeting has been moved to Friday| Please bring the report with you| We will start at nine",
        "这座桥建于明代，是当地最古老的建筑之一|2006年，它被列为全国重点文物保护单位",
    ],
)
def test_missing_stops_are_all_found_when_asked_for(marked):
    text = marked.replace("|", "")
    assert len(split(text)) <= marked.count("|")
    assert split(text, unpunctuated=True) == [sentence.strip() for sentence in marked.split("|")]


pieces = st.sampled_from([*ENGLISH, *CHINESE, ". ", "。", "”", "(", ")", "?", " ", "\v", "Dr.", "です", "…"])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.one_of(pieces, st.characters(codec="utf-8"))).map("".join), max_size=4), st.booleans())
def test_splitting_changes_no_character_and_its_offsets_are_right(texts, unpunctuated):
    sentences = linemend.split_sentences(texts, unpunctuated)
    assert all(texts[each.paragraph][each.start : each.end] == each.text for each in sentences)
    assert re.sub(r"\s", "", "".join(each.text for each in sentences)) == re.sub(r"\s", "", "".join(texts))


def test_a_documents_texts_are_its_repaired_paragraphs_without_marks():
    noted = paragraph(run("A note.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    assert linemend.analyse(docx(paragraphs([*ENGLISH, ""]) + noted)).texts() == [" ".join(ENGLISH), "A note."]

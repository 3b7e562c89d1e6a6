import gc
import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from lexicons import TERMS, small_index

from linemend import LimitError, UsageError
from linemend.lexicon import Lexicon, build
from linemend.lexicon.keywords import keywords_of
from linemend.lexicon.ranking import ranker, semantic
from linemend_cli.main import run


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(small_index())


def terms(matches):
    return [match.term for match in matches]


@pytest.mark.parametrize(
    ("meaning", "term"),
    [
        ("put a meeting off until next week", "postpone"),
        ("honest about your opinions", "candid"),
        ("the shore of a stream", "bank"),
        ("别人有难处时伸出援手", "雪中送炭"),
        ("工作特别仔细，不放过细节", "一丝不苟"),
        ("干到一半就不干了", "半途而废"),
        ("very crowded", "人山人海"),
    ],
)
def test_a_reworded_meaning_finds_its_term(lexicon, meaning, term):
    assert lexicon.search(meaning)[0].term == term


def test_a_term_comes_first_then_its_synonyms(lexicon):
    assert terms(lexicon.search(" Thrifty\n", 2)) == ["thrifty", "frugal"]
    first, *others = terms(lexicon.search("兴高采烈", 3))
    assert (first, set(others)) == ("兴高采烈", {"happy", "joyful"})
    first, *others = terms(lexicon.search("多此一举", 3))
    assert (first, "画蛇添足" in others) == ("多此一举", True)


def test_each_term_is_given_once_with_the_sense_that_fits_and_best_first(lexicon):
    matches = lexicon.search("where you get a loan", 100)
    assert sorted(terms(matches)) == sorted({term for term, _ in TERMS})
    assert matches[0].definition == "a business that keeps and lends money"
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)


def test_a_keyword_finds_what_the_model_does_not_know(tmp_path):
    names = ["zorblat", "zorblit", "zorblut", "zorblet"]
    build([(str(number), f"a tool for cutting {name}") for number, name in enumerate(names)], tmp_path)
    found = Lexicon(tmp_path)
    assert [found.search(f"Ｚ{name[1:]}s knife")[0].term for name in names] == ["0", "1", "2", "3"]


def test_one_sentence_of_a_long_definition_is_enough(tmp_path):
    story = "古时候有个人住在山下，每天赶着牛车到河边取水，路上要经过一片竹林和一座石桥。" * 8
    build([*TERMS, ("寓言", f"{story}形容天气寒冷。{story}")], tmp_path)
    assert Lexicon(tmp_path).search("freezing weather")[0].term == "寓言"


@pytest.mark.parametrize(
    ("meaning", "term"),
    [
        ("to talk about someone with contempt", "deride"),
        ("talk about someone with contempt", "deride"),
        ("the contempt in how someone talks", "derision"),
        ("full of contempt in how you talk", "derisive"),
        ("in a way that shows contempt", "derisively"),
    ],
)
def test_the_part_of_speech_that_was_asked_for_comes_first(tmp_path, meaning, term):
    family = [
        ("deride", "speak of with contempt"),
        ("derision", "the act of speaking with contempt"),
        ("derisive", "speaking with contempt"),
        ("derisively", "in a manner of speaking with contempt"),
    ]
    build([*TERMS, *family], tmp_path)
    assert Lexicon(tmp_path).search(meaning)[0].term == term


def test_an_adverb_can_be_the_whole_meaning(tmp_path):
    build([*TERMS[:6], ("advance", "hold an event earlier"), ("defer", "hold an event later")], tmp_path)
    found = Lexicon(tmp_path)
    assert [found.search(f"have it {when}")[0].term for when in ("earlier", "later")] == ["advance", "defer"]


def test_a_word_that_was_said_follows_its_synonym_but_is_still_found(lexicon):
    assert terms(lexicon.search("frugal with money", 2)) == ["thrifty", "frugal"]
    assert terms(lexicon.search("thrifty with money", 2)) == ["frugal", "thrifty"]


def test_memory_does_not_square_with_the_terms_that_share_a_definition(tmp_path):
    names = ["".join(letters) + "ov" for letters in product("bcdfghklmnprstvz", repeat=3)]
    small_index()  # The model is loaded before memory is measured.
    tracemalloc.start()
    try:
        build([*TERMS, *((name, "a surname") for name in names)], tmp_path)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(names) ** 2
    finally:
        tracemalloc.stop()
    found = Lexicon(tmp_path)
    assert found.search(names[-1])[0].term == names[-1]
    assert set(terms(found.search("a family name"))) < set(names)


def test_the_shortlist_holds_the_best(lexicon, tmp_path, monkeypatch):
    of_all = lexicon.search("dash", 1)
    monkeypatch.setattr(semantic, "_REDUCED_DIMENSIONS", 12)
    monkeypatch.setattr(ranker, "SHORTLIST", 4)
    build(TERMS, tmp_path)
    of_few = Lexicon(tmp_path)
    assert of_few.search("dash", 1) == of_all
    assert terms(of_few.search("race at top speed", 1)) == ["sprint"]


def test_the_garbage_collector_is_left_alone(monkeypatch):
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("The process may be shared."))
    assert terms(Lexicon(small_index()).search("do it later", 1)) == ["postpone"]


def test_threads_get_the_same_answers(lexicon):
    queries = [definition for _, definition in TERMS]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lexicon.search, queries)) == list(map(lexicon.search, queries))


def test_a_dictionary_of_one_entry_without_keywords_can_be_searched(tmp_path):
    build([("&", "and")], tmp_path)
    found = Lexicon(tmp_path)
    assert [terms(found.search(text)) for text in ("plus", "&", "\ud800")] == [["&"]] * 3


def test_a_blank_or_endless_query_is_refused(lexicon):
    with pytest.raises(UsageError):
        lexicon.search(" \n")
    with pytest.raises(LimitError):
        lexicon.search("word " * 201)


def test_the_command_prints_lines_or_json(capsys, monkeypatch):
    assert run(["lexicon", "search", "do it later", "--index", str(small_index()), "--json"]) == 0
    matches = json.loads(capsys.readouterr().out)
    assert len(matches) == 10
    assert matches[0] | {"score": 0} == {
        "term": "postpone",
        "definition": "to move an event to a later time",
        "keywords": ["move", "event", "time"],
        "pos": ["verb", "noun", "noun"],
        "score": 0,
    }
    monkeypatch.setenv("LINEMEND_LEXICON", str(small_index()))
    assert run(["lexicon", "search", "人很多", "--limit", "1"]) == 0
    assert capsys.readouterr().out == "人山人海\t形容聚集的人非常多。\n"


@pytest.mark.parametrize(
    ("definition", "keywords"),
    [
        ("Something that is a small boat, or other boat", {"small": "adjective", "boat": "noun"}),
        ("form a circle; a child's play", {"form": "verb", "circle": "noun", "child": "noun", "play": "noun"}),
        ("形容心情非常愉快。比喻我们喜欢的心情。", {"心情": "noun", "愉快": "adjective", "喜欢": "verb"}),
        ("网络上的 new friend", {"网络": "noun", "new": "adjective", "friend": "noun"}),
    ],
)
def test_keywords_are_nouns_verbs_and_adjectives_without_stop_words_or_repeats(definition, keywords):
    assert list(keywords_of(definition).items()) == list(keywords.items())

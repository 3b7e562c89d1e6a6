import math
import random
import re

import numpy as np
import pytest
import rjieba
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import DBSCAN
from sklearn.feature_extraction.text import TfidfVectorizer

from linemend import UsageError
from linemend.dedup import Drop, clusters, deduplicate, vectors, words

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
LATIN = [a + b + c for a in SYLLABLES[:30] for b in SYLLABLES[30:60] for c in SYLLABLES[40:]]
CHINESE = re.findall(
    "..",
    "经济发展社会科学技术教育历史文化政府企业市场环境资源问题研究方法系统数据网络城市农村学生老师医院银行交通能源安全法律"
    "制度管理服务生产生活工作学习时间空间世界国家地区语言文字音乐电影体育运动健康食品天气河流森林动物植物工程设计材料质量",
)


def article(pick, vocabulary=LATIN, length=120):
    """Common words are far commoner than rare ones, as in real text."""
    return [vocabulary[int(len(vocabulary) ** pick.random()) - 1] for _ in range(length)]


def with_near_copies(count, vocabulary, between):
    pick = random.Random(count)
    articles = [article(pick, vocabulary) for _ in range(count)]
    for _ in range(count // 2):
        copy, changed = pick.choice(articles)[:], pick.randrange(25)
        copy[:changed] = article(pick, vocabulary, changed)
        articles.append(copy)
    return [between.join(each) for each in articles], [pick.random() for _ in articles]


def usual_recipe(texts, scores, similarity):
    order = np.argsort(scores)[::-1]
    weights = TfidfVectorizer(max_features=10_000).fit_transform(" ".join(rjieba.cut(texts[row])) for row in order)
    labels = DBSCAN(eps=1 - similarity, min_samples=1, metric="cosine").fit_predict(weights)
    return order[np.sort(np.unique(labels, return_index=True)[1])].tolist()


@pytest.mark.parametrize("similarity", [0.95, 0.85, 0.6])
@pytest.mark.parametrize(("count", "vocabulary", "between"), [(700, LATIN[:9000], " "), (200, CHINESE, "的")])
def test_the_rows_kept_are_those_of_the_usual_recipe(count, vocabulary, between, similarity):
    texts, scores = with_near_copies(count, vocabulary, between)
    choice = deduplicate(texts, scores, similarity=similarity)
    assert choice.kept == usual_recipe(texts, scores, similarity)
    assert len(choice.dropped) > count // 10


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 2**32), st.integers(2, 700), st.integers(2, 300), st.floats(0.1, 1))
def test_the_filters_lose_no_link(seed, rows, columns, similarity):
    pick = np.random.default_rng(seed)
    originals = pick.random((rows // 3 + 1, columns)) ** 4 * (pick.random((rows // 3 + 1, columns)) < 6 / columns)
    dense = originals[pick.integers(len(originals), size=rows)] * pick.uniform(0.3, 1, (rows, columns))
    dense = (dense / np.linalg.norm(dense, axis=1, keepdims=True).clip(1e-9)).astype(np.float32)
    labels = clusters.cluster(csr_array(dense), similarity, lambda _: None)
    surely, maybe = (connected_components(dense @ dense.T >= similarity - slack)[1] for slack in (0, 1e-4))
    assert len(set(zip(labels, surely, strict=True))) == len(set(surely))
    assert len(set(zip(labels, maybe, strict=True))) == len(set(labels))


def test_words_are_cut_as_jieba_cuts_them_and_other_scripts_have_words_too():
    counts = words.count_words(
        ["The THE the, a x2_b 中华人民共和国成立了。研究生命起源", "", "Привет мир café ことば 한국어\ud800"]
    )
    found = [word.decode("utf-32-le") for word in counts.words.to_pylist()]
    rows = [{found[at]: uses for at, uses in enumerate(row) if uses} for row in counts.matrix.toarray()]
    assert rows == [
        {"the": 3, "a": 1, "x2": 1, "b": 1, "中华人民共和国": 1, "成立": 1, "了": 1, "研究": 1, "生命": 1, "起源": 1},
        {},
        {"привет": 1, "мир": 1, "café": 1, "ことば": 1, "한국어": 1},
    ]


def test_batches_and_threads_change_nothing(monkeypatch):
    texts, scores = with_near_copies(200, LATIN[:5000], " ")
    whole = deduplicate(texts, scores, threads=1)
    monkeypatch.setattr(words, "_BATCH_CHARACTERS", 2000)
    assert deduplicate(texts, scores, threads=3) == whole


def test_a_chain_of_copies_keeps_only_its_best_and_says_how_alike_they_are():
    texts = [" ".join(LATIN[start : start + 100]) for start in (0, 2, 4)]
    choice = deduplicate(texts, [1, 2, 3], similarity=0.945)
    assert choice.kept == [2]
    assert [(drop.row, drop.instead, drop.similarity > 0.945) for drop in choice.dropped] == [
        (1, 2, True),
        (0, 2, False),
    ]


def test_each_dropped_row_has_its_reason():
    texts = ["red apples", "green pears", "Red apples!", "blue plums", "ripe figs", "green pears"]
    choice = deduplicate(texts, [5, 4, 6, 3, math.nan, 2], top=4, keep=2)
    assert choice.kept == [2, 1]
    assert choice.dropped == [Drop(0, "duplicate", 2, 1.0), Drop(3, "keep"), Drop(5, "top"), Drop(4, "top")]


def test_without_scores_the_first_copy_stays_and_the_order_is_kept():
    assert deduplicate(["one text", "another", "one text", "a third"], similarity=1).kept == [0, 1, 3]


@pytest.mark.parametrize("texts", [[], [""], ["", "", " ", "!!!", "!!!", "的", "的", "😀"]])
def test_rows_with_no_words_are_all_kept(texts):
    assert deduplicate(texts) == (list(range(len(texts))), [], len(texts))


@pytest.mark.parametrize(
    "texts",
    [
        ("我喜欢这部电影", "我不喜欢这部电影"),
        ("The dose is 5 mg", "The dose is 9 mg"),
        ("猫が好きです", "犬が好きです"),
    ],
)
def test_one_character_tells_short_texts_apart(texts):
    assert deduplicate([*texts, texts[0] + "!"]).kept == [0, 1]


SENTENCE = "Over the last three years the board has seen that the margin of its largest northern division changed by "


@pytest.mark.parametrize(
    "texts",
    [
        ("written in F#", "written in F*"),
        ("it costs $20", "it costs €20"),
        ("when a <= b holds", "when a >= b holds"),
        ("when a != b holds", "when a = b holds"),
        ("take 2.5 grams", "take 5.2 grams"),
        ("take .5 grams", "take 5 grams"),
        ("the answer is 5!", "the answer is 5"),
        ("(a + b) * c is it", "a + b * c is it"),
        ("great film 👍", "great film 👎"),
        ("he has left", "he has left?"),
        ("dog bites man", "man bites dog"),
        (SENTENCE + "+3 points", SENTENCE + "-3 points"),
        ("यह मेरा काम है", "यह मेरा कम है"),
        ("เขา กิน ข้าว", "เขา กิน ขาว"),
        ("هو كَتَبَ", "هو كُتُب"),
        ("气温是-5度", "气温是5度"),
    ],
)
def test_a_sign_a_vowel_or_the_order_of_words_tells_short_texts_apart(texts):
    assert deduplicate([*texts, f" {texts[0].upper()}.\n"]).kept == [0, 1]


@pytest.mark.parametrize(
    "texts",
    [
        ("Well, it's late", "“Well it’s late!”"),
        ("a + b is two", "a+b is two..."),
        ("今天下雨，很冷。", "今天下雨 很冷"),
    ],
)
def test_short_texts_that_differ_in_case_spacing_or_sentence_punctuation_are_copies(texts):
    assert deduplicate(texts).dropped == [Drop(1, "duplicate", 0, 1.0)]


def test_vowel_signs_are_part_of_a_word_in_long_texts_too():
    first, second = (" ".join(f"क{vowel}ल{number}" for number in range(100)) for vowel in "ाि")
    assert deduplicate([first, second, first + " और"]).kept == [0, 1]


def test_texts_are_taken_in_their_order_whatever_their_labels_and_may_be_missing():
    by_label = {2: "red apples", 0: "green pears", 1: "Red apples", 3: None, 4: math.nan}
    assert deduplicate(by_label.values()).dropped == [Drop(2, "duplicate", 0, 1.0)]


def test_rows_that_differ_only_in_unknown_words_are_kept(monkeypatch):
    monkeypatch.setattr(vectors, "KNOWN_WORDS", 2)
    texts = ["in 2019 zygotes divide", "in 2019 quasars shine", "in 2019 quasars shine", "in 2019", "ferns", "moss"]
    assert deduplicate(texts) == ([0, 1, 3, 4, 5], [Drop(2, "duplicate", 1, 1.0)], 2)


@pytest.mark.parametrize("length", [8000, 200_000])
def test_long_texts_are_not_copies_just_for_sharing_a_language(length):
    pick = random.Random(0)
    first, second = (article(pick, length=length) for _ in range(2))
    edited = article(pick, length=50) + first[50:]
    assert deduplicate([" ".join(each) for each in (first, second, edited)]).kept == [0, 1]


@pytest.fixture
def compared(monkeypatch):
    counts, cosines = [], clusters.cosines
    monkeypatch.setattr(clusters, "cosines", lambda *pairs: counts.append(len(pairs[1])) or cosines(*pairs))
    return counts


def test_thousands_of_near_copies_are_not_all_compared_with_each_other(compared):
    notices = [LATIN[start : start + 200] for start in (0, 200)]
    pick = random.Random(0)
    choice = deduplicate([" ".join(pick.sample(notices[row % 2], 198)) for row in range(10_000)])
    assert choice.kept == [0, 1]
    assert sum(compared) < 30 * 10_000


def test_a_notice_with_serial_numbers_is_not_compared_with_all_its_likes(compared, monkeypatch):
    monkeypatch.setattr(vectors, "KNOWN_WORDS", 1000)
    choice = deduplicate([" ".join(LATIN[:200]) + f" id{row}" for row in range(5000)])
    assert len(choice.kept) == 800 + 1  # Each known number outweighs the threshold, and the other rows are equal.
    assert sum(compared) < 2 * 5000


@pytest.mark.parametrize(
    "options", [{"similarity": 95}, {"similarity": math.nan}, {"keep": 0}, {"top": -1}, {"scores": [1, 2]}]
)
def test_senseless_options_are_refused(options):
    with pytest.raises(UsageError):
        deduplicate(["a text"], **options)

"""What runs without the heavy libraries gives what they would."""

import numpy as np
import pytest
import textblob.en
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lexicons import TERMS

from lexicon.models import tiny_bert
from linemend.lexicon import DEFAULT_MODEL, english_tags
from linemend.lexicon.encoders import query_encoder
from linemend.lexicon.encoders.bert import Bert
from linemend.lexicon.encoders.sentence_model import SentenceModel, load_model
from linemend.lexicon.storage.index import PROBE, pack

PIECES = [
    "<s>",
    "<mask>",
    "<unk>",
    " ",
    "▁",
    "un",
    "believ",
    "able",
    "形容",
    "悲伤",
    "Ｚ",
    "ﬁ",
    "e\u0301",
    "𪚥",
    "\x00",
    "한",
]


def encoder_for(model):
    return query_encoder(model.name, pack(model.encode(PROBE).embedding))


@pytest.fixture(scope="module", params=["default", "tiny"])
def both(request, tmp_path_factory):
    model = load_model(DEFAULT_MODEL if request.param == "default" else tiny_bert(tmp_path_factory.mktemp("model")))
    return encoder_for(model), model


@pytest.mark.parametrize("text", ["Put It OFF", TERMS[12][1], "far too long " * 70])
def test_bert_in_numpy_gives_the_embeddings_of_sentence_transformers(both, text):
    bert, model = both
    assert isinstance(bert, Bert)
    for ours, theirs in zip(bert.encode(text), model.encode(text), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(text=st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
@example(text="a <mask>believable<s>形容𪚥𪚥")
@example(text=" ".join(f"zq{first}{second}" for first in "bdevt" for second in "aeiouv"))
def test_the_tokens_are_those_of_the_whole_tokenizer(both, text):
    bert, model = both
    assert (
        bert._tokenize(text)
        == model._network.tokenizer(text, truncation=True, max_length=model._network.max_seq_length).input_ids
    )


def test_a_model_that_pools_in_another_way_is_left_to_sentence_transformers(tmp_path):
    assert isinstance(encoder_for(load_model(tiny_bert(tmp_path, pooling="cls"))), SentenceModel)


def test_words_alone_get_the_tags_that_textblob_gives():
    endings = ["", "ing", "ly", "s", "is", "ss", "ous", "able", "al", "less", "tic", "ed", "ate", "ify", "ize", "ient"]
    words = ["Quickly", "Zorblat", "417203", "%", "¿", "the", "Later", *(f"zorb{ending}" for ending in endings)]
    ours = [english_tags._alone(word, is_first=at == 0) for at, word in enumerate(words)]
    assert ours == [tag for _, tag in textblob.en.parser.find_tags(words)]
    assert english_tags.usual_tags() == dict(textblob.en.lexicon.items())

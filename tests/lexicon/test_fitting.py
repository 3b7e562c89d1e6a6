import json

import numpy as np
import pytest
from lexicons import TERMS, small_index

from linemend import UsageError
from linemend.lexicon import Lexicon
from linemend.lexicon.ranking import weights
from linemend.lexicon.ranking.features import FEATURES
from linemend_training.lexicon import examples
from linemend_training.lexicon.__main__ import main
from linemend_training.lexicon.scorer import fit_scorer

PARTS = {"bank": "noun", "postpone": "verb", "sprint": "verb", "brief": "adverb"}
MEANINGS = {
    "en": {"postpone": "to put off", "bank": "a shore", "candid": "honest", "gloomy": "unhappy", "brief": "not long"},
    "zh": {"人山人海": "到处都是人", "半途而废": "干到一半就不干了"},
}


def test_the_scorer_learns_from_features_of_any_scale():
    random = np.random.default_rng(0)
    searches = [
        (random.normal(size=(8, 4)) * [0.01, 50, 1, 1] + [300, -7, 0, 0]).astype(np.float32) for _ in range(600)
    ]
    scorer = fit_scorer(
        [examples.Example(features, features[:, 0] == features[:, 0].max()) for features in searches[:500]]
    )
    assert sum(scorer.scores(features).argmax() == features[:, 0].argmax() for features in searches[500:]) > 90


def test_newly_fitted_weights_rank_a_search(tmp_path, monkeypatch, request):
    senses = [{"term": term, "definition": text, "part": PARTS.get(term, "adjective")} for term, text in TERMS]
    (tmp_path / "tagged.json").write_text(json.dumps(senses))
    for language, meanings in MEANINGS.items():
        lines = "".join(f"{term}\t{meaning}\n" for term, meaning in meanings.items())
        (tmp_path / f"{language}.tsv").write_text(lines * 3, encoding="utf-8")
    monkeypatch.setattr(examples, "_SUBSETS", [(6, 3, 5)])
    main(list(map(str, [tmp_path / "tagged.json", small_index(), small_index(), tmp_path, tmp_path / "new.npz"])))

    shipped = weights.load_weights().scorer
    monkeypatch.setattr(weights, "FILE", tmp_path / "new.npz")
    weights.load_weights.cache_clear()
    request.addfinalizer(weights.load_weights.cache_clear)
    assert not np.array_equal(weights.load_weights().scorer.linear, shipped.linear)
    assert Lexicon(small_index()).search("run as fast as you can")[0].term == "sprint"


def test_weights_that_were_fitted_to_the_features_in_another_order_are_refused(monkeypatch):
    monkeypatch.setattr(weights, "FEATURES", (FEATURES[1], FEATURES[0], *FEATURES[2:]))
    with pytest.raises(UsageError, match="other features"):
        weights.load_weights.__wrapped__()

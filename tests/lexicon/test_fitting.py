import json

import numpy as np
from lexicons import TERMS, small_index

from linemend.lexicon import Lexicon, fitted
from linemend_training.lexicon import examples
from linemend_training.lexicon.__main__ import main
from linemend_training.lexicon.judge import fit_judge

PARTS = {"bank": "noun", "postpone": "verb", "sprint": "verb", "brief": "adverb"}
MEANINGS = {
    "en": {"postpone": "to put off", "bank": "a shore", "candid": "honest", "gloomy": "unhappy", "brief": "not long"},
    "zh": {"人山人海": "到处都是人", "半途而废": "干到一半就不干了"},
}


def test_the_judge_learns_from_signs_of_any_scale():
    random = np.random.default_rng(0)
    searches = [(random.normal(size=(8, 2)) * [0.01, 50] + [300, -7]).astype(np.float32) for _ in range(600)]
    judge = fit_judge([examples.Example(signs, signs[:, 0] == signs[:, 0].max()) for signs in searches[:500]])
    assert sum(judge.scores(signs).argmax() == signs[:, 0].argmax() for signs in searches[500:]) > 90


def test_newly_fitted_weights_rank_a_search(tmp_path, monkeypatch, request):
    senses = [{"term": term, "definition": text, "part": PARTS.get(term, "adjective")} for term, text in TERMS]
    (tmp_path / "tagged.json").write_text(json.dumps(senses))
    for language, meanings in MEANINGS.items():
        lines = "".join(f"{term}\t{meaning}\n" for term, meaning in meanings.items())
        (tmp_path / f"{language}.tsv").write_text(lines * 3, encoding="utf-8")
    monkeypatch.setattr(examples, "_PARTS", [(6, 3, 5)])
    main(list(map(str, [tmp_path / "tagged.json", small_index(), small_index(), tmp_path, tmp_path / "new.npz"])))

    shipped = fitted.shipped().judge
    monkeypatch.setattr(fitted, "FILE", tmp_path / "new.npz")
    fitted.shipped.cache_clear()
    request.addfinalizer(fitted.shipped.cache_clear)
    assert not np.array_equal(fitted.shipped().judge.direct, shipped.direct)
    assert Lexicon(small_index()).search("run as fast as you can")[0].term == "sprint"

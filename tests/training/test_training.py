import json
import logging
import lzma
import random
import textwrap

import numpy as np
import pytest
import torch
from documents import CHINESE, ENGLISH, docx, paragraphs

import linemend
from linemend.detect import classifier
from linemend.detect.features.matrix import Features
from linemend.document.lines import split_lines
from linemend.formats.registry import open_document
from linemend.models import loading
from linemend_cli.main import run
from linemend_training import bilstm, combiner, corpus, export, fitting, samples, shards
from linemend_training.breaking.draft import rejoined
from linemend_training.breaking.typesetting import Typesetter, house_style

WORDS = " ".join(ENGLISH).lower().replace(",", "").replace(".", "").split()


def prose(seed, count=30):
    pick = random.Random(seed)

    def sentence():
        return " ".join(pick.choices(WORDS, k=pick.randint(6, 25))).capitalize() + "."

    return [" ".join(sentence() for _ in range(pick.randint(1, 5))) for _ in range(count)]


def text_of(*paragraphs):
    return corpus.Text("id", "source", [corpus.Block("body", each) for each in paragraphs])


@pytest.fixture(scope="module")
def own_text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "notes.txt").write_text("\n\n".join(prose(1, 200)), "utf-16")
    (folder / "report.docx").write_bytes(docx(paragraphs(prose(2, 100))))
    return folder


def test_a_model_trained_on_ones_own_text_resumes_and_repairs(own_text, tmp_path, monkeypatch, caplog):
    command = [
        "train",
        str(own_text),
        "-o",
        str(tmp_path / "model"),
        "--samples",
        "6000",
        "--lines",
        "8000",
        "--passes",
        "12",
        "--threads",
        "1",
    ]
    learn, allowed = fitting.Fit._learn, iter(range(3))

    def interrupted(fit, *arguments):
        if fit.name == "Combiner" and next(allowed, None) is None:
            raise KeyboardInterrupt
        return learn(fit, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(fitting.Fit, "_learn", interrupted)
        assert run(command) == 130
    assert run([*command, "--samples", "7000"]) == 5
    with caplog.at_level(logging.INFO):
        assert run(command) == 0
    assert "Combiner: resuming after shard 3 of 12" in caplog.text
    assert sorted(path.name for path in (tmp_path / "model").iterdir()) == sorted(loading.FILES)
    assert run(command) == 5

    lines = [line for paragraph in prose(3) for line in textwrap.wrap(paragraph, 70)]
    repair = linemend.analyse("\n".join(lines).encode(), options=linemend.Options(model=tmp_path / "model"))
    joined = {each.place.paragraph for each in repair.chosen()}
    cut = {number for number, line in enumerate(lines) if not line.endswith(".")}
    assert len(joined & cut) > 0.9 * len(cut)
    assert len(joined - cut) < 0.5 * (len(lines) - len(cut))


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    source = samples.Source([text_of(*prose(1))])
    vocabulary = samples.choose_vocabulary([source])
    samples.write_shards([source], vocabulary, 300, tmp_path / "shards", 0)
    (shard,) = (tmp_path / "shards").iterdir()
    fit = bilstm.fit(len(vocabulary))
    unbroken = fit.run([shard] * 2, [shard], tmp_path / "unbroken.pt")
    with pytest.raises(FileNotFoundError):
        fit.run([shard, tmp_path / "not there yet"], [shard], tmp_path / "resumed.pt")
    resumed = fit.run([shard] * 2, [shard], tmp_path / "resumed.pt")
    assert all(torch.equal(*pair) for pair in zip(unbroken.parameters(), resumed.parameters(), strict=True))


def test_onnx_runtime_answers_as_torch_does(tmp_path):
    torch.manual_seed(0)
    tokens, shapes = torch.randint(3000, (200, 32)).int(), torch.randint(20, (200, 32)).int()
    assert export.export_language(bilstm.BiLSTM(3000).eval(), tokens, shapes, tmp_path / "a") < 1e-3
    inputs = torch.randn(1, 300, 10), torch.randint(15, (1, 300, 9)).int(), torch.randn(1, 300, 6)
    assert export.export_combiner(combiner.Combiner(10).eval(), *inputs, tmp_path / "b") < 1e-4


def test_an_export_that_differs_is_refused(tmp_path):
    class DependsOnRows(torch.nn.Module):
        def forward(self, rows):
            return rows + (5 if len(rows) > 50 else 0)

    with pytest.raises(linemend.VerificationError):
        export.export_perceptron(DependsOnRows(), torch.zeros(100, 1), tmp_path / "a")
    assert not list(tmp_path.iterdir())


def test_a_long_document_is_weighed_in_chunks_with_the_same_result(monkeypatch):
    assert sum(combiner.DILATIONS) <= classifier.SIGHT and max(combiner.DILATIONS) <= shards.GAP
    lines = [line for paragraph in prose(4) for line in textwrap.wrap(paragraph, 60)]
    shipped = loading.load(None, 1)
    features = Features(split_lines(open_document("\n".join(lines).encode()).paragraphs), shipped.language)
    whole = classifier.combined(features, shipped, lambda _: None).join
    monkeypatch.setattr(classifier, "_CHUNK", 25)
    np.testing.assert_allclose(classifier.combined(features, shipped, lambda _: None).join, whole, atol=1e-4)


def test_gaps_are_labelled_by_sentence_and_paragraph():
    source = samples.Source([text_of('Dr. Lee said "Stop." We went', "他走了。“好！”她说")])
    assert {at: label for at, label in enumerate(source.labels.tolist()) if label} == {0: 2, 8: 1, 10: 2, 14: 1}


def test_repeated_and_symbolic_sentences_give_no_cuts():
    source = samples.Source([text_of("One two three.", "One two three.", "= + - * / a")])
    assert source.cuts.tolist() == [1, 2, 3]


def test_excluded_documents_and_their_conversions_are_left_out_and_the_parts_share_none(tmp_path):
    ids = [f"{prefix}doc{n}" for n in range(200) for prefix in ("", "converted-")]
    records = (
        json.dumps({"id": each, "paragraphs": [{"kind": "body", "text": f"w{n}"}]}) for n, each in enumerate(ids)
    )
    (tmp_path / "a.jsonl.xz").write_bytes(lzma.compress("\n".join(records).encode()))
    (tmp_path / "out.tsv").write_text("source\tid\na\tdoc7\n")
    parts = [
        {text.id for texts in part.values() for text in texts}
        for part in corpus.read_corpus(tmp_path, tmp_path / "out.tsv").values()
    ]
    assert sorted(each for part in parts for each in part) == sorted(set(ids) - {"doc7", "converted-doc7"})
    assert all(f"converted-{each}" in part for part in parts for each in part if each.startswith("doc"))


def test_near_copies_are_dropped_and_so_are_the_copies_of_an_excluded_document(tmp_path):
    texts = {f"doc{n}": " ".join(f"w{n}x{word}" for word in range(100)) for n in range(100)}
    texts |= {"longer": texts["doc1"] + " more", "leak": texts["doc7"] + " more"}
    records = (json.dumps({"id": each, "paragraphs": [{"text": text}]}) for each, text in texts.items())
    (tmp_path / "a.jsonl").write_text("\n".join(records))
    (tmp_path / "out.tsv").write_text("id\ndoc7\n")
    parts = corpus.read_corpus(tmp_path, tmp_path / "out.tsv").values()
    kept = {text.id for part in parts for source in part.values() for text in source}
    assert set(texts) - kept == {"doc1", "doc7", "leak"}


@pytest.mark.parametrize(("content", "cause"), [("", "too little text"), ("[1]", "not a corpus file")])
def test_a_useless_corpus_is_refused(tmp_path, capsys, content, cause):
    (tmp_path / "a.jsonl").write_text(content)
    assert run(["train", str(tmp_path), "-o", str(tmp_path / "model")]) == 3
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(10))
def test_typeset_lines_join_back_to_their_paragraph(seed):
    blocks, pick = text_of(*prose(seed, 5), "".join(CHINESE) * 3).blocks, random.Random(seed)
    printed = Typesetter(blocks, house_style(blocks, pick), pick).lines()
    assert [rejoined(lines) for lines in printed] == [block.text for block in blocks]
    assert [line.last for line in printed[-1]] == [False] * (len(printed[-1]) - 1) + [True]


def test_eval_counts_each_kind_of_mistake(tmp_path, capsys):
    for folder in ("inputs/g", "labels/g"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "inputs/g/en-1.txt").write_text("\n".join([*ENGLISH, "The end came quickly."]))
    labels = [
        {"left": "nobodycould", "right": "finda", "want": "join", "seam": " "},
        {"left": "reluctantto", "right": "payfor", "want": "join", "seam": ""},
        {"left": "repairedbya", "right": "patient", "want": "keep"},
        {"left": "volunteer.", "right": "Theend", "want": "join"},
        {"left": "nowhere", "right": "tobefound", "want": "keep"},
    ]
    (tmp_path / "labels/g/en-1.json").write_text(json.dumps(labels))
    assert run(["eval", str(tmp_path), "--json"]) == 0
    expected = {
        "breaks": 4,
        "unplaced": 1,
        "error": 50,
        "wrong_join": 25,
        "missed": 25,
        "lost": 0,
        "bad_seam": 50,
        "across": None,
    }
    assert json.loads(capsys.readouterr().out) == {"g": expected, "g/en": expected}
    assert run(["eval", str(tmp_path / "inputs")]) == 3

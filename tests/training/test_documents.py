"""Labels from documents whose true paragraphs are known."""

import json
import textwrap
from random import Random

import pytest
from documents import ENGLISH

from linemend.document.lines import split_lines
from linemend_cli.main import run
from linemend_training.corpus import Block, Text
from linemend_training.documents.aligning import SLACK, TrueParagraph, align
from linemend_training.documents.reading import read_documents
from linemend_training.documents.varying import vary
from linemend_training.labels import Labels
from linemend_training.printing import __main__ as printing
from linemend_training.printing import latex

STORY, CAPTION = " ".join(ENGLISH), "Figure 1. The pump."


def labels(lines, complete=True):
    truth = [TrueParagraph("paragraph", text, text, 1) for text in (STORY, CAPTION)]
    return Labels(align(lines, truth, complete), SLACK)


def test_a_line_is_continued_past_a_caption_and_a_page_number():
    found = labels([*ENGLISH[:2], CAPTION, "17", *ENGLISH[2:]])
    join, cut, continues = found.by_line()[0].T.tolist()
    assert (join, cut, continues) == ([1, 0, 0, 0, 1, 0], [1, 1, 0, 0, 1, 0], [0, 1, 0, 0, 1, 1])
    assert found.continues(1, 4) == (True, 1)


def test_a_line_that_differs_inside_is_found_by_its_ends():
    garbled = ENGLISH[1].replace("parish", "par1sh")
    assert labels([ENGLISH[0], garbled, *ENGLISH[2:]]).by_line()[0][:, 0].tolist() == [1, 1, 1, 0]


def test_breaks_between_lines_that_a_partial_truth_lacks_have_no_weight():
    lines = [*ENGLISH, "Smith, J. Pumps and their", "upkeep. Fieldgate Press."]
    assert labels(lines, complete=False).by_line()[1][:, 0].tolist() == [1, 1, 1, 1, 0, 0]


def test_an_excerpt_keeps_the_labels_of_its_own_lines(tmp_path):
    paragraphs = [f"On day {n} " + STORY.replace(" the ", f" the{n} ") for n in range(9)]
    (tmp_path / "truth").mkdir()
    (tmp_path / "truth/a.json").write_text(json.dumps({"blocks": [{"text": text} for text in paragraphs]}))
    (tmp_path / "inputs/text").mkdir(parents=True)
    (tmp_path / "inputs/text/a.txt").write_text("\n\n".join(textwrap.fill(text, 60) for text in paragraphs))
    (document,) = read_documents(tmp_path)
    for seed in range(30):
        excerpt = vary(document.routes["text"], Random(seed))
        ends = [line.text.endswith("volunteer.") for line in split_lines(excerpt.paragraphs)]
        assert [each.closes for each in excerpt.extents] == ends


def test_a_folder_without_labelled_documents_is_refused(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("\n".join(f"Paragraph {n} is about w{n} and x{n}." for n in range(400)))
    assert run(["train", str(tmp_path), "-o", str(tmp_path / "model"), "--documents", str(tmp_path)]) == 3
    assert "no labelled documents" in capsys.readouterr().err


@pytest.mark.parametrize("engine", [printing.libreoffice, printing.chromium, latex], ids=lambda each: each.__name__)
def test_what_an_engine_typesets_is_found_in_its_truth(engine, tmp_path, monkeypatch):
    words, random = STORY.lower().replace(".", "").split(), Random(0)
    blocks = [Block("body", " ".join(random.choices(words, k=90)).capitalize() + " & 5% $_#.") for _ in range(30)]
    monkeypatch.setattr(printing, "LATIN_ENGINES", [engine])
    printing.typeset({"a": [Text("a", "a", blocks)]}, tmp_path, 1)
    printing.convert(tmp_path, None)
    (document,) = read_documents(tmp_path)
    assert sorted(document.routes) == ["paste", "pdf", "text"]
    _, extents, slack = document.routes["paste"]
    assert Labels(extents, slack).by_line()[0][:, 0].mean() > 0.6

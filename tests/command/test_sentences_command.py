"""`linemend sentences` on files. Pipes have their own tests."""

import json

from documents import pdf, pdf_text

from linemend_cli.main import run


def test_a_pdfs_sentences_are_written_with_their_pages_but_never_under_a_word_files_name(tmp_path):
    source = tmp_path / "a.pdf"
    source.write_bytes(pdf(pdf_text(["The meeting began at nine."]), pdf_text(["Nobody came until noon."])))
    assert run(["sentences", str(source), "-o", str(tmp_path / "a.docx")]) == 2
    assert not (tmp_path / "a.docx").exists()
    assert run(["sentences", str(source), "-o", str(tmp_path / "a.jsonl")]) == 0
    assert [json.loads(line)["page"] for line in (tmp_path / "a.jsonl").read_text().splitlines()] == [1, 2]

"""The stand-in is worth only as much as it is strict."""

import pytest

from addin import documents as d
from addin.reading import accepted, rejected, texts

ASK = "const all = context.document.body.paragraphs;"


@pytest.fixture
def attempt(pane):
    page = pane(d.three_paragraphs(), apiVersion="1.3").page
    return lambda code: page.evaluate(f"Word.run(async (context) => {{ {ASK} {code} }}).catch((error) => error.code)")


def test_it_enforces_load_sync_and_the_api_version(attempt):
    loaded = "all.load('text'); await context.sync();"
    assert attempt(f"{loaded} return all.items[0].text") == d.wrapped(d.RIVER)[0]
    assert attempt("await context.sync(); return all.items") == "PropertyNotLoaded"
    assert attempt("all.load('text'); return all.items") == "ValueNotLoaded"
    assert attempt(f"{loaded} return all.items[0].leftIndent") == "PropertyNotLoaded"
    assert attempt(f"{loaded} return all.items[0].getOoxml().value") == "ValueNotLoaded"
    assert attempt(f"{loaded} context.document.changeTrackingMode = 'Off'; await context.sync()") == "ApiNotFound"
    assert attempt(f"{loaded} all.items[0].getRange().delete(); return standIn.editor.writes") == 0


def test_it_behaves_as_word_was_measured_to(pane):
    exact = '<w:spacing w:line="240" w:lineRule="exact"/>'
    first = d.paragraph(d.run("a"), '<w:r><w:cr/><w:ptab w:alignment="left"/></w:r>', settings=exact)
    original = d.document(first, d.paragraph(d.run("b"), settings="<w:keepNext/>"), d.paragraph(settings=exact))
    opened = pane(original)
    script = f"""Word.run(async (context) => {{
        {ASK} all.load("text"); await context.sync();
        const marks = all.items[0].getRange("Whole").search("^p", {{matchCase: true}}).load("items/text");
        await context.sync();
        marks.items.at(-1).delete();
        all.items[2].lineSpacing = 12; await context.sync();
        return all.items[0].text;
    }})"""
    assert opened.page.evaluate(script) == "a\r0"
    joined, spaced = accepted(opened.document)
    assert (texts([joined]), joined[2]) == (["a\v\tb"], accepted(original)[1][2])
    assert spaced[2] == [("line", "240")]


def test_it_hands_back_a_formula_as_it_was_given(pane):
    run = '<m:r><m:rPr><m:sty m:val="b"/></m:rPr><w:rPr><w:i/></w:rPr><m:t>x</m:t></m:r>'
    original = d.document(d.paragraph(f"<m:oMath>{run}</m:oMath>"))
    assert rejected(pane(original).document) == rejected(original)

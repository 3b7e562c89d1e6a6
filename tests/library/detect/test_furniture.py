"""Paragraphs that run on across a page's end."""

import itertools
import textwrap

import pytest
from documents import docx, paragraph, paragraphs
from reviewing import accepted_text, restores

import linemend

_PEOPLE = [
    "the harbour master",
    "an elderly fisherman",
    "the owner of the boatyard",
    "a visiting engineer",
    "the lock keeper",
]
_DEEDS = ["inspected", "measured", "photographed", "complained about", "offered to repair", "wrote a letter about"]
_THINGS = [
    "the broken railings on the pier",
    "the silt in the outer basin",
    "the new mooring posts",
    "the steps below the fish market",
]
STORY = "Last year " + ", and ".join(" ".join(each) for each in itertools.product(_PEOPLE, _DEEDS, _THINGS)) + "."
LINES = textwrap.wrap(STORY, 75)
PAGES = [LINES[start : start + 25] for start in range(0, len(LINES), 25)]


def printed(head=lambda _: [], foot=lambda _: []):
    return [line for n, page in enumerate(PAGES, 1) for line in (*head(n), *page, *foot(n))]


def mended(lines, **options):
    return (
        linemend.analyse("\n".join(lines).encode(), options=linemend.Options(**options)).render().decode().split("\n")
    )


@pytest.mark.parametrize("number", ["{}", "- {} -", "Page {}", "{} / 12", "第 {} 页", "Harbour Notes {}"])
def test_page_numbers_inside_a_paragraph_go_and_the_last_one_stays(number):
    assert mended(printed(foot=lambda n: [number.format(n)])) == [STORY, number.format(len(PAGES))]


def test_a_running_header_goes_even_when_ocr_misspells_it():
    lines = printed(
        lambda n: ["Annual Harbour Report" if n != 3 else "Annual Harbonr Report"], lambda n: ["", str(n), ""]
    )
    assert mended(lines) == ["Annual Harbour Report", STORY, "", str(len(PAGES)), ""]


def test_a_running_header_goes_from_pages_without_numbers():
    assert mended(printed(lambda _: ["Annual Harbour Report"])) == ["Annual Harbour Report", STORY]


def test_furniture_can_be_kept():
    lines = mended(printed(foot=lambda n: [str(n)]), keep_furniture=True)
    assert lines == [each for n, page in enumerate(PAGES, 1) for each in (" ".join(page), str(n))]


@pytest.mark.parametrize(
    "note",
    [
        "{} See the minutes of the meeting held that spring.",
        "Figure {}",
        "Table {}",
        "The figures for {}0 are estimates and were not checked by",
    ],
)
def test_footnotes_captions_and_body_text_are_never_removed(note):
    lines = printed(foot=lambda n: [note.format(n), f"- {n} -"])
    assert all(note.format(n) in "\n".join(mended(lines)) for n in range(1, len(PAGES) + 1))


def test_a_stock_phrase_that_falls_at_the_edges_of_pages_is_not_a_header():
    phrase = "subject always to the approval of the harbour board and of its committees and"
    lines = [line for n, page in enumerate(PAGES, 1) for line in (*page[:9], phrase, *page[9:], phrase, f"- {n} -")]
    assert " ".join(mended(lines)).count(phrase) == 2 * len(PAGES)


def test_numbered_sections_are_not_page_numbers():
    sections = [f"On day {n} " + STORY[10 + 900 * n : 1000 + 900 * n].rpartition(",")[0] + "." for n in range(1, 5)]
    lines = [line for n, section in enumerate(sections, 1) for line in (str(n), *textwrap.wrap(section, 75))]
    assert [line for line in mended(lines) if line.isdigit()] == ["1", "2", "3", "4"]


def test_furniture_is_its_own_suggestion_and_the_join_needs_it():
    original = docx(paragraphs(printed(foot=lambda n: [f"Page {n}", ""])))
    repair = linemend.analyse(original)
    join = next(each for each in repair.suggestions if each.needs)
    (number,) = (repair.suggestions[each] for each in join.needs)
    assert (number.kind, number.reasons, number.edits[0].delete) == ("furniture", ("page_number",), "Page 1\n")
    assert repair.render(only=[join.id]) == original
    assert "Page 1" not in accepted_text(repair.render(only=[number.id]))
    assert accepted_text(repair.render()) == [STORY, ""]
    assert restores(original, repair.render())


def test_a_page_break_inside_a_paragraph_goes():
    body = paragraphs(LINES[:-5]) + paragraph('<w:r><w:br w:type="page"/></w:r>') + paragraphs(LINES[-5:])
    assert accepted_text(linemend.analyse(docx(body)).render()) == [STORY]


def test_in_word_a_page_number_between_paragraphs_goes_once_its_series_has_cut_one():
    repair = linemend.analyse(docx(paragraphs(printed(foot=lambda n: [f"Page {n}"]))))
    last = repair.chosen()[-1]
    assert (last.kind, last.reasons, last.edits[0].delete) == ("furniture", ("counts_pages",), f"Page {len(PAGES)}")


def test_numbered_titles_on_pages_of_their_own_stay():
    new_page = paragraph('<w:r><w:br w:type="page"/></w:r>')
    body = "".join(paragraphs([f"Invoice {n}", *["The work is done."] * 7]) + new_page for n in range(1, 5))
    assert linemend.analyse(docx(body)).suggestions == []


@pytest.mark.parametrize(
    ("above", "reference", "below"),
    [
        ("The treasurer referred the members to the summary of the accounts on", "page 12", "of the annual report."),
        ("The treasurer referred the members to the summary of the accounts on", "Page 12", "of the annual report."),
        ("According to the treasurer the number of members who had paid was now", "47", "and likely to rise."),
        ("各位会员如果需要了解去年收入和支出的详细情况，可以查阅年度报告", "第12页", "的附表，也可以直接询问会计。"),
    ],
)
def test_a_number_that_may_belong_to_the_sentence_stays_in_its_place(above, reference, below):
    result = "".join(mended([above, reference, below])).replace(" ", "")
    assert result == (above + reference + below).replace(" ", "")


def test_one_page_number_with_a_journals_name_goes_from_a_short_paste():
    lines = [*LINES[:2], "112", "Coastal Engineering Review 8 (2019) 101–130", *LINES[2:4]]
    assert mended(lines) == [" ".join(LINES[:4])]


def test_a_journals_footer_goes_though_the_page_number_is_in_its_middle():
    lines = printed(foot=lambda n: [f"Coastal Studies | www.example.org {n} May 2020 | Volume 4 | Article 17"])
    assert mended(lines)[0] == STORY


def test_headers_that_differ_on_odd_and_even_pages_go():
    lines = printed(lambda n: ["Annual Harbour Report" if n % 2 else "Marsh et al."], lambda n: [str(n)])
    assert mended(lines)[:2] == ["Annual Harbour Report", STORY]


@pytest.mark.parametrize("line", ["Harbour Dues", "(2) Harbour dues", "dues"])
def test_a_line_that_begins_only_two_of_many_pages_stays(line):
    lines = printed(lambda n: [line] if n in (2, 3) else [], lambda n: [f"- {n} -"])
    assert "\n".join(mended(lines)).count(line) == 2

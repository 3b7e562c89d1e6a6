"""Limits, damage, chosen pages, long files and tags."""

import zlib

import pytest
from pdfs import STORIES, as_lines, as_markdown, mended, notices, pdf, picture, prose, text, wrapped

import linemend
from linemend._support import limits
from linemend.formats.pdf import document, file, sharing

PAGES = [prose(100, [story]) for story in STORIES]


def corrupt(instructions):
    packed = zlib.compress(instructions.encode())
    return packed[:4] + b"\xff" * 8 + packed[12:]


@pytest.mark.parametrize("broken", [corrupt(PAGES[1]), zlib.compress(PAGES[1].encode())[:40]], ids=["corrupt", "cut"])
def test_a_damaged_page_is_named(broken):
    data = pdf(PAGES[0], broken, PAGES[2], PAGES[3])
    assert notices(data) == {"damaged_pages": "2"}
    found = as_lines(data)
    assert found[:2] + found[-2:] == [STORIES[0], "[The text of page 2 could not be read in full.]", *STORIES[2:]]
    assert notices(data, pages="3-4") == {}


def test_a_page_whose_content_is_missing_is_named_and_an_empty_one_is_not():
    data = pdf(PAGES[0], "", PAGES[2]).replace(b"8 0 obj", b"88 0 obj")
    assert notices(data) == {"damaged_pages": "3"}


def test_a_file_with_only_damaged_pages_is_refused():
    with pytest.raises(linemend.InputError) as raised:
        mended(pdf(corrupt(PAGES[0])))
    assert raised.value.code == "damaged"


@pytest.mark.parametrize(
    ("instructions", "named"),
    [(f"BT /F 9 Tf {f'({STORIES[0]}) Tj ' * 5000} ET", "characters on one page"), (" " * 3_000_000, "instructions")],
    ids=["characters", "bytes"],
)
def test_a_page_past_a_limit_is_refused_before_it_is_loaded(monkeypatch, instructions, named):
    monkeypatch.setattr(limits, "PAGE_BYTES", 2 * limits.MEGABYTE)
    monkeypatch.setattr(document, "read_pages", lambda *_: pytest.fail("A page was loaded."))
    with pytest.raises(linemend.LimitError, match=named):
        mended(pdf(PAGES[0], instructions))


@pytest.mark.parametrize(("pages", "numbers"), [("2", [2]), ("3-", [3, 4]), ("-2", [1, 2]), ("4, 1-1,3-9", [1, 3, 4])])
def test_only_the_chosen_pages_are_read_and_keep_their_numbers(pages, numbers):
    assert as_lines(pdf(*PAGES), pages=pages) == [STORIES[number - 1] for number in numbers]
    assert sorted({each.page for each in mended(pdf(*PAGES), pages=pages).suggestions}) == numbers


@pytest.mark.parametrize("pages", ["", "0", "3-2", "two", "1,,2", "5"])
def test_pages_that_make_no_sense_are_refused(pages):
    with pytest.raises(linemend.UsageError):
        mended(pdf(*PAGES), pages=pages)


def test_no_paragraph_runs_on_across_a_page_that_was_left_out():
    first, *_, last = printed = wrapped(STORIES[0])
    assert as_lines(pdf(*(text(60, 100, line) for line in printed)), pages="1,3") == [first, last]


@pytest.mark.parametrize("can_start", [True, False])
def test_a_long_file_reads_the_same_in_several_processes(monkeypatch, can_start):
    monkeypatch.setattr(sharing, "_SMALLEST_SHARE", 2)
    monkeypatch.setattr(sharing, "_TURN", 1)
    if not can_start:
        monkeypatch.setattr(sharing.sys, "executable", "/bin/false")
    assert sharing.process_count(4, 1000, threads=2) == 2
    assert as_lines(pdf(*PAGES), threads=2) == STORIES
    illustrated = pdf(*(page + picture(60, 300, 200 + 20 * at, 400) for at, page in enumerate(PAGES)))
    alone, together = (mended(illustrated, threads=threads).render(suffix=".md") for threads in (1, 2))
    assert together == alone and alone.count(b"data:image") == 4


def test_a_large_file_is_opened_again_and_again_so_that_its_pictures_are_not_kept(monkeypatch):
    monkeypatch.setattr(file, "_MOST_KEPT", 1)
    loaded = [(number, page.pdf) for number, page in file.File(pdf(*PAGES * 6), None).pages(list(range(1, 25)))]
    assert [number for number, _ in loaded] == list(range(1, 25))
    assert len({id(document) for _, document in loaded}) == 3


def tagged(paragraphs, order, untagged=""):
    """`paragraphs` are each a tag and its drawing instructions. The tags list them in `order`."""
    page = "".join(f"/{tag} <</MCID {at}>> BDC {drawn} EMC\n" for at, (tag, drawn) in enumerate(paragraphs))
    elements = [f"<</Type/StructElem/S/{tag}/P 1001 0 R/Pg 3 0 R/K {at}>>" for at, (tag, _) in enumerate(paragraphs)]
    drawn, listed = (" ".join(f"{1002 + at} 0 R" for at in each) for each in (range(len(paragraphs)), order))
    objects = [
        f"<</Type/StructTreeRoot/K 1001 0 R/ParentTree<</Nums[0[{drawn}]]>>>>",
        f"<</Type/StructElem/S/Document/P 1000 0 R/K[{listed}]>>",
        *elements,
    ]
    catalogue = "/MarkInfo<</Marked true>>/StructTreeRoot 1000 0 R"
    return pdf(untagged + page, page="/StructParents 0", catalogue=catalogue, objects=objects)


def test_sound_tags_settle_headings_paragraph_ends_and_headers():
    one = [
        "The pump was mended in the spring by a man from the next village, who",
        "asked for nothing in return but a cup of tea and a slice of plum cake.",
    ]
    other = [
        "He came back in the autumn to look at it again, and found that it was",
        "still working as well as it had done on the day when he first left it.",
    ]
    paragraphs = [
        ("H1", text(60, 100, "The pump")),
        ("P", text(60, 126, one[0]) + text(60, 139, one[1])),
        ("P", text(60, 152, other[0]) + text(60, 165, other[1])),
    ]
    data = tagged(paragraphs, [0, 1, 2], untagged=text(60, 40, "Parish Notes"))
    assert as_markdown(data) == f"# The pump\n\n{' '.join(one)}\n\n{' '.join(other)}\n"


def test_tags_that_make_a_paragraph_of_every_line_are_ignored():
    paragraphs = [("H2", text(60, 100 + 13 * at, line)) for at, line in enumerate(wrapped(STORIES[0]))]
    assert as_markdown(tagged(paragraphs, range(len(paragraphs)))) == STORIES[0] + "\n"

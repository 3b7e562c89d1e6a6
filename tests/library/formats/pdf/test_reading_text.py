"""The words that are read from a page, and those that are not."""

import pytest
from pdfs import STORIES, as_lines, as_markdown, as_word, fill, lines, pdf, picture, prose, text, wrapped

import linemend
from linemend.formats.pages.symbols import readable


def drawn(instructions, font="F"):
    return as_lines(pdf(f"BT /{font} 10 Tf 60 700 Td {instructions} ET"))


@pytest.mark.parametrize("font", ["F", "I"])
def test_narrow_spaces_are_found_beside_letters_that_overhang(font):
    assert drawn("[(One) -150 (of) -150 (the) -150 (first) -150 (jobs)] TJ", font) == ["One of the first jobs"]


def test_kerning_is_no_space():
    assert drawn("[(W) 80 (a) -30 (t) 20 (er) -250 (mill)] TJ") == ["Water mill"]


@pytest.mark.parametrize("spacing", [1.5, 3, 6])
def test_a_letter_spaced_heading_keeps_its_words(spacing):
    assert drawn(f"{spacing} Tc (THE OLD MILL ROAD) Tj") == ["THE OLD MILL ROAD"]


def test_accents_that_are_drawn_apart_land_on_their_letters():
    assert drawn(r"[(Z) -80 (\310) 413 (urich and caf) -55 (\302) 388 (e)] TJ") == ["Zürich and café"]


def test_an_accent_that_is_drawn_after_its_line_lands_on_its_letter():
    assert drawn(r"(Zurich and Basel) Tj /I 10 Tf 6.9 0 Td (\310) Tj") == ["Zürich and Basel"]


def test_overprinted_text_is_read_once():
    page = "".join(text(60 + shift, 100 + shift, "Annual report, 2011", 20) for shift in (0, 0.3, 0.6))
    assert as_lines(pdf(page)) == ["Annual report, 2011"]


def test_letters_that_are_drawn_after_their_line_go_into_their_gaps():
    assert drawn("[(the mi) -278 (l pond)] TJ /I 10 Tf 25.28 0 Td (l) Tj") == ["the mill pond"]


POWERS = pdf(
    "BT /F 10 Tf 60 700 Td (It held 10) Tj /F 7 Tf 4 Ts (6) Tj /F 10 Tf 0 Ts ( cells, 2) Tj /F 7 Tf 4 Ts (n) Tj "
    "/F 10 Tf 0 Ts ( germs and H) Tj /F 7 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts (O.) Tj ET"
)


def test_raised_and_lowered_text_stays_so_in_every_result():
    assert as_lines(POWERS) == ["It held 10⁶ cells, 2^n germs and H₂O."]
    assert as_markdown(POWERS) == "It held 10⁶ cells, 2<sup>n</sup> germs and H₂O.\n"
    runs = as_word(POWERS).paragraphs[0].runs
    assert [run.text for run in runs if run.font.superscript] == ["6", "n"]
    assert [run.text for run in runs if run.font.subscript] == ["2"]


@pytest.mark.parametrize(
    ("code", "font", "character"),
    [
        ("\uf0b7", "Symbol", "•"),
        ("\uf06d", "SymbolMT", "μ"),
        ("\uf0a7", "Wingdings", "▪"),
        ("`", "RupeeForadian", "₹"),
        ("\u00fe", "Wingdings", "☑"),
        ("\uf0a3", "Wingdings 2", "□"),
        ("\u2f08", "SimSun", "人"),
        ("\u00fe", "Times", "þ"),
    ],
)
def test_symbols_get_their_real_characters(code, font, character):
    assert readable(code, font) == character


SECRET = "The salary is secret."


@pytest.mark.parametrize(
    ("instructions", "page"),
    [
        (text(60, 600, SECRET), "/CropBox[0 400 600 800]"),
        (text(60, 900, SECRET), ""),
        (text(60, 300, SECRET, before="3 Tr"), ""),
        (text(60, 300, SECRET, before="1 g"), ""),
        (text(60, 300, SECRET, size=0.3), ""),
        (f"q 0 0 50 50 re W n {text(60, 300, SECRET)} Q", ""),
        (text(60, 300, SECRET) + fill(55, 288, 200, 305), ""),
        (text(60, 300, SECRET) + fill(55, 288, 200, 305, grey=1), ""),
    ],
    ids=["cropped", "off the page", "inkless", "white", "tiny", "clipped", "blacked out", "whited out"],
)
def test_text_that_cannot_be_seen_stays_out(instructions, page):
    assert as_lines(pdf(prose(100, STORIES[:1]) + instructions, page=page)) == STORIES[:1]


def test_text_under_a_badge_stays_out_but_not_that_under_a_seal():
    page = prose(100, STORIES[:1]) + text(60, 300, SECRET)
    assert as_lines(pdf(page + picture(55, 280, 200, 310))) == STORIES[:1]
    seal = "q 145 0 0 30 55 490 cm BI /W 8 /H 1 /BPC 1 /IM true ID U EI Q"
    assert as_lines(pdf(page + seal)) == [STORIES[0], SECRET]


def test_a_page_whose_font_misnames_its_letters_is_not_written_as_it_reads():
    misnamed = STORIES[1].translate({ord("a") + at: "åæçèéêëìíîïðñòóôõöøùúûüýþÿ"[at] for at in range(26)})
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    paper = pdf(prose(100, STORIES[:1]), lines(60, 100, wrapped(misnamed), font="G"))
    paper = paper.replace(b"/Font<<", f"/Font<</G{font}".encode())
    repair = linemend.analyse(paper)
    assert [each.page for each in repair.notices if each.code in ("unread_pages", "recognised_pages")] == [2]


def test_white_text_on_a_dark_ground_is_read():
    page = fill(55, 288, 200, 305) + text(60, 300, "Opening hours", before="1 g")
    assert as_lines(pdf(prose(100, STORIES[:1]) + page)) == [STORIES[0], "Opening hours"]


def test_the_recognised_text_of_a_scan_is_read_and_its_picture_left_out():
    scan = pdf(picture(0, 0, 600, 800) + "3 Tr " + lines(60, 100, wrapped(STORIES[0])))
    assert as_markdown(scan) == STORIES[0] + "\n"


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_page_that_is_shown_turned_reads_the_same(rotation):
    assert as_lines(pdf(prose(100, STORIES), page=f"/Rotate {rotation}")) == STORIES


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://example.org/a_\\(b\\)", "See [the minutes](https://example.org/a_%28b%29) today.\n"),
        ("javascript:alert\\(1\\)", "See the minutes today.\n"),
        ("file:///etc/passwd", "See the minutes today.\n"),
    ],
)
def test_links_to_the_web_are_kept_and_others_are_not(address, expected):
    link = f"/Annots[<</Subtype/Link/Rect[76 695 123 712]/A<</S/URI/URI({address})>>>>]"
    data = pdf(text(60, 100, "See the minutes today."), page=link)
    assert as_markdown(data) == expected
    assert [each.text for each in as_word(data).paragraphs[0].hyperlinks] == (
        ["the minutes"] if "[" in expected else []
    )

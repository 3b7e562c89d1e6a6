"""Whatever Word or the user does, the pane changes only what it can track, and accounts for every suggestion."""

import random
import re

import pytest
from playwright.sync_api import expect

from addin import documents as d
from addin.reading import accepted, assert_untouched, authors, fixed, rejected, texts

THREE = d.three_paragraphs()
RIVER, LIBRARY, HARVEST = map(d.wrapped, (d.RIVER, d.LIBRARY, d.HARVEST))


def assert_copy_is_whole(pane, original):
    assert accepted(pane.open_copy()) == accepted(fixed(original))


def counts(pane):
    return [int(number) for number in re.findall(r"\d+", pane.heading.inner_text())]


@pytest.mark.parametrize("tracked", [False, True])
def test_what_the_user_typed_meanwhile_is_skipped_and_listed(pane, tracked):
    checked = pane(THREE).check()
    checked.word("type", LIBRARY[0][:6], " at all", tracked)
    checked.word("addParagraph", RIVER[0], "A new title")
    checked.apply()
    edited = LIBRARY[0].replace("Nobody", "Nobody at all")
    assert texts(accepted(checked.document)) == ["A new title", d.RIVER, edited, " ".join(LIBRARY[1:]), d.HARVEST]
    expect(checked.rows).to_have_text([re.compile("changed since the check")])


def test_a_line_is_not_joined_to_a_paragraph_that_was_put_after_it(pane):
    checked = pane(THREE).check()
    checked.word("addParagraph", RIVER[1], "An aside")
    assert texts(accepted(checked.apply().document))[:3] == [RIVER[0], "An aside", " ".join(RIVER[1:])]


@pytest.mark.parametrize("deleted", ["wet ", "\r"], ids=["a word", "the mark"])
def test_a_tracked_deletion_made_meanwhile_is_noticed_though_the_text_reads_the_same(pane, deleted):
    checked = pane(THREE, showsDeletions=True).check()
    checked.word("deleteTracked", deleted)
    before = accepted(checked.document)[0]
    checked.apply()
    assert accepted(checked.document)[0] == before
    assert texts(accepted(checked.document))[-2:] == [d.LIBRARY, d.HARVEST]


def test_a_line_that_the_user_has_joined_to_the_one_before_is_left_for_the_copy(pane):
    """The joined paragraph's settings were worked out from another first line."""
    original = d.document(d.paragraph(d.run("Minutes"), settings='<w:jc w:val="center"/>'), d.indented(d.RIVER))
    checked = pane(original).plant(d.joins(dict(enumerate(RIVER[:3], 1)))).check()
    checked.word("deleteTracked", "\r")
    before = accepted(checked.document)[0]
    expect(checked.apply().rows).to_have_text([re.compile("before 0.*changed since the check")])
    assert accepted(checked.document)[0] == before
    assert texts(accepted(checked.document)) == [f"Minutes{RIVER[0]}", " ".join(RIVER[1:])]
    assert texts(accepted(checked.open_copy())) == ["Minutes", d.RIVER]


def test_identical_paragraphs_are_told_apart_after_an_edit(pane):
    checked = pane(d.document(d.table([[d.broken(d.RIVER)]] * 4), d.broken(d.LIBRARY))).check()
    checked.word("addParagraph", RIVER[0], "First")
    checked.word("addParagraph", LIBRARY[0], "Second")
    assert texts(accepted(checked.apply().document)) == ["First", *[d.RIVER] * 4, "Second", d.LIBRARY]


def test_alignment_pairs_only_equal_texts_in_order_and_survives_many_edits(web_page):
    chance = random.Random(1)
    ours = [chance.choice(["", "Total", f"Line {number}"]) for number in range(3000)]
    edits = chance.choices(["keep", "drop", "change", "add"], [94, 2, 2, 2], k=len(ours))
    done = {
        "keep": lambda text: [text],
        "drop": lambda _: [],
        "change": lambda _: ["?"],
        "add": lambda text: [text, ""],
    }
    theirs = [text for original, edit in zip(ours, edits, strict=True) for text in done[edit](original)]
    align = "async (both) => (await import('/pane/word/align.js')).align(...both)"
    pairs = [(our, their) for our, their in enumerate(web_page().page.evaluate(align, [ours, theirs])) if their >= 0]
    assert all(ours[our] == theirs[their] for our, their in pairs)
    assert [their for _, their in pairs] == sorted({their for _, their in pairs})
    assert len(pairs) >= edits.count("keep")


def test_typing_while_the_pane_applies_is_skipped_too(pane):
    lines = d.many_lines(120)
    checked = pane(d.document(d.lines(lines))).check()
    checked.word("holdAfter", 1)
    checked.start_applying()
    checked.until(lambda: checked.word("release !== null"))
    checked.word("type", "In 1000", " or so")
    checked.word("release()")
    result = texts(accepted(checked.finished().document))
    assert result[:4] == [lines[0].replace("1000", "1000 or so"), *lines[1:4]]
    expect(checked.rows.first).to_contain_text("changed since the check")


@pytest.mark.parametrize("fault", ["trackingLocked", "trackingIgnored"])
def test_nothing_is_written_unless_tracking_is_seen_to_be_on(pane, fault):
    applied = pane(THREE, **{fault: True}).check().apply()
    expect(applied.alert).to_contain_text("Track Changes is off")
    assert applied.word("editor.writes") == 0
    assert_untouched(applied, THREE)
    expect(applied.rows).to_have_count(9)
    assert_copy_is_whole(applied, THREE)


def test_the_pane_stops_if_tracking_is_switched_off_meanwhile(pane):
    checked = pane(THREE).check()
    checked.word("holdAfter", 1)
    checked.start_applying()
    checked.until(lambda: checked.word("release !== null"))
    checked.word("editor.tracking = 'Off'")
    checked.word("release()")
    expect(checked.alert).to_contain_text("Track Changes is off")
    assert counts(checked) == [1, 9]
    assert rejected(checked.document) == rejected(THREE)


@pytest.mark.parametrize("build", [d.lines, d.with_manual_breaks])
def test_an_untracked_first_join_stops_the_rest_and_is_pointed_out(pane, build):
    applied = pane(d.document(build(RIVER)), silentlyUntracked=True).check().apply()
    expect(applied.alert).to_contain_text("without tracking it")
    assert applied.word("editor.writes") == 2
    expect(applied.row("Check this")).to_have_text([re.compile(re.escape(RIVER[-1][:20]))])
    assert counts(applied) == [0, 3]


def test_an_untracked_indent_is_put_back(pane):
    original = d.document(d.indented(d.RIVER), d.indented(d.LIBRARY))
    applied = pane(original, formattingUntracked=True).check().apply()
    expect(applied.alert).to_contain_text("does not track indents")
    assert accepted(applied.document) == accepted(original)
    assert counts(applied) == [0, 6]


def test_a_displaced_space_stops_the_rest(pane):
    applied = pane(THREE, displacesSpaces=True).check().apply()
    expect(applied.alert).to_contain_text("not what was planned")
    expect(applied.row("Check this")).to_have_count(1)
    assert applied.word("editor.writes") == 2
    assert rejected(applied.document) == rejected(THREE)


@pytest.mark.parametrize(("write", "done", "doubtful"), [(1, 0, 0), (7, 3, 0), (8, 3, 3)])
def test_a_write_error_stops_the_work_and_the_account_is_true(pane, write, done, doubtful):
    applied = pane(THREE, failsAtWrite=write).check().apply()
    expect(applied.alert).to_contain_text("Word refused a change")
    assert counts(applied) == [done, 9]
    expect(applied.row("Check this")).to_have_count(doubtful)
    assert len(accepted(applied.document)) == 12 - done
    assert applied.word("editor.writes") == write
    assert rejected(applied.document) == rejected(THREE)
    assert applied.word("editor.tracking") == "Off"


def test_the_account_is_true_of_joins_that_add_no_space(pane):
    applied = pane(d.document(d.lines(d.CHINESE), d.lines(d.JAPANESE)), failsAtWrite=3).check().apply()
    assert counts(applied) == [2, 4]
    assert texts(accepted(applied.document)) == [*d.CHINESE, "".join(d.JAPANESE)]


@pytest.mark.parametrize("build", [d.lines, d.with_manual_breaks])
def test_cancelling_keeps_what_was_done_and_lists_the_rest(pane, build):
    original = d.document(build(d.many_lines(400)))
    checked = pane(original).check()
    checked.word("holdAfter", 20)
    checked.start_applying()
    checked.until(lambda: checked.word("release !== null"))
    checked.button("Cancel").click()
    checked.word("release()")
    expect(checked.page.get_by_text("You cancelled")).to_be_visible()
    done, total = counts(checked)
    assert 0 < done < total / 2
    assert len("\v".join(texts(accepted(checked.document))).split("\v")) == 400 - done
    assert rejected(checked.document) == rejected(original)
    assert checked.word("editor.tracking") == "Off"


def test_tracking_that_cannot_be_put_back_is_reported(pane):
    applied = pane(THREE, trackingStaysOn=True).check().apply()
    expect(applied.page.get_by_text("Track Changes could not be set back")).to_be_visible()


@pytest.mark.parametrize(
    ("awkward", "word", "why"),
    [
        (d.text_box(d.broken(d.RIVER)), {}, "cannot reach text boxes"),
        (d.with_manual_breaks(RIVER), {"lineBreakSearchFails": True}, "could not point to this break"),
        (
            d.paragraph(d.run(RIVER[0]), settings='<w:pStyle w:val="ListBullet"/>')
            + d.paragraph(d.run(RIVER[1]), settings='<w:ind w:left="360"/>'),
            {},
            "cannot give the joined paragraph its settings",
        ),
    ],
    ids=["text box", "no search for line breaks", "list item at the end"],
)
def test_what_the_pane_cannot_do_is_listed_and_is_in_the_copy(pane, awkward, word, why):
    original = d.document(d.broken(d.LIBRARY), awkward)
    checked = pane(original, **word).check().tick_all()
    total, promised = checked.rows.count(), int(re.search(r"\d+", checked.button("Apply").inner_text())[0])
    assert counts(checked.apply()) == ([3] if promised == 3 else [3, promised])
    assert total > 3
    expect(checked.row(why)).to_have_count(total - 3)
    assert accepted(checked.document)[1:] == accepted(original)[4:]
    assert accepted(checked.open_copy()) == accepted(fixed(original, only=range(total)))


def test_a_mark_that_word_cannot_point_to_is_not_guessed_at(pane):
    applied = pane(THREE, markSearchFails=True, edgesMisplaced=True).check().apply()
    expect(applied.row("could not point")).to_have_count(9)
    assert_untouched(applied, THREE)


@pytest.mark.parametrize(
    ("word", "said"), [({"apiVersion": "1.3"}, "This version of Word"), ({"readOnly": True}, "read-only")]
)
def test_where_word_cannot_track_only_the_copy_is_offered(pane, word, said):
    checked = pane(THREE, **word).check()
    expect(checked.page.get_by_text(said)).to_be_visible()
    expect(checked.button("Apply")).to_have_count(0)
    assert_copy_is_whole(checked, THREE)
    assert_untouched(checked, THREE)


def test_the_oldest_word_can_still_review_and_download(pane):
    checked = pane(THREE, apiVersion="1.1").check()
    checked.rows.first.get_by_role("button").click()
    assert checked.until(lambda: checked.word("selectedText")) == RIVER[0]
    expect(checked.page.locator("footer button")).to_have_text(["Download a copy"])


def test_a_pdf_opened_directly_is_read_as_xml(pane):
    checked = pane(THREE, pdfOpenedDirectly=True).check()
    expect(checked.page.get_by_text("only the body")).to_be_visible()
    copy = checked.open_copy()
    assert authors(copy) == {"linemend"}
    assert texts(accepted(copy))[:3] == texts(accepted(checked.apply().document)) == [d.RIVER, d.LIBRARY, d.HARVEST]


def test_a_document_that_word_will_not_hand_over_must_be_saved_first(pane):
    expect(pane(THREE, pdfOpenedDirectly=True, bodyOoxmlFails=True).check().alert).to_contain_text("Save As")


def test_a_copy_that_word_cannot_open_can_be_downloaded(pane):
    checked = pane(THREE, createDocumentFails=True).check()
    checked.button("Open as a copy").click()
    expect(checked.alert).to_contain_text("Download it instead")


def test_nothing_is_written_once_the_job_is_gone(pane, server):
    checked = pane(THREE).check()
    server.api(f"jobs/{server.job_ids()[0]}", "DELETE")
    expect(checked.apply().alert).to_contain_text("Check it again")
    assert_untouched(checked, THREE)
    checked.button("Check again").click()
    expect(checked.apply().heading).to_have_text("9 changes tracked")

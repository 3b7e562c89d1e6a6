"""Through the stand-in, the pane's result is that of `linemend fix` when accepted, and the original when rejected."""

import os
import re
import urllib.request

import pytest
from documents import control, field, unzipped, zipped
from playwright.sync_api import expect

from addin import documents as d
from addin.reading import accepted, authors, fixed, rejected, texts

SOFTLY_HYPHENATED = [line.replace("-", "\u00ad") for line in d.HYPHENATED]
UNUSUAL = d.LIBRARY.replace("the town", "the 😀 (old) town").replace("a week", "a\u00a0week")
EVERYTHING = d.document(
    d.indented(d.RIVER),
    d.table([[d.broken(d.LIBRARY)], [d.with_manual_breaks(d.wrapped(d.HARVEST))], [d.lines(["Total"])]]),
    d.with_earlier_revisions(),
    d.with_manual_breaks(SOFTLY_HYPHENATED),
    d.across_pages(d.HARVEST),
    d.lines(d.CHINESE),
    d.lines([" ".join(d.CHINESE)] * 3),
    d.with_markers(),
    d.lines(line + "   " for line in d.wrapped(UNUSUAL)),
    d.lines(part for line in d.wrapped(d.RIVER) for part in (line, "")),
    d.with_manual_breaks(f"{line}  " for line in d.wrapped(UNUSUAL)),
    d.paragraph(d.run(d.wrapped(d.RIVER)[0], "<w:i/>")) + d.lines(d.wrapped(d.RIVER)[1:]),
)


def assert_same_as_fix(pane, original):
    expect(pane.heading).to_contain_text("changes tracked")
    assert accepted(pane.document) == accepted(fixed(original))
    assert rejected(pane.document) == rejected(original)
    assert len(accepted(pane.document)) < len(accepted(original))


def test_the_document_of_these_tests_calls_for_every_kind_of_edit():
    mended = texts(accepted(fixed(EVERYTHING)))
    assert {d.RIVER, d.LIBRARY, d.HARVEST, "".join(d.CHINESE)} <= set(mended)
    assert sum("information" in text and "government" in text for text in mended) == 2
    assert " of 9" not in " ".join(mended)
    assert mended.count("".join(d.CHINESE)) == 4
    assert accepted(fixed(EVERYTHING))[0][1].first_line == 21


@pytest.mark.parametrize(
    "word",
    [
        {},
        {"showsDeletions": True, "noBreakSpaceIsSpace": True, "copiesSettings": True},
        {"platform": "Mac", "cellGivesItsRow": True, "countsJoinedAsOne": True, "edgesMisplaced": True},
        {"platform": "OfficeOnline", "markSearchFails": True, "apiVersion": "1.4", "bodyOoxmlFails": True},
    ],
    ids=lambda word: "+".join(word) or "plain",
)
def test_applying_equals_fix(pane, word):
    applied = pane(EVERYTHING, **word).check().apply()
    assert_same_as_fix(applied, EVERYTHING)
    assert authors(applied.document) == {"Word user", "Earlier editor"}
    assert applied.word("openFiles") == 0


@pytest.mark.parametrize(
    "word", [{"tracking": "Off"}, {"tracking": "TrackMineOnly"}, {"tracking": "TrackAll", "trackingLocked": True}]
)
def test_the_tracking_mode_is_put_back(pane, word):
    applied = pane(d.three_paragraphs(), **word).check().apply()
    assert_same_as_fix(applied, d.three_paragraphs())
    assert applied.word("editor.tracking") == word["tracking"]


def test_page_breaks_leading_blanks_and_page_numbers_between_manual_breaks(pane):
    river, library = d.wrapped(d.RIVER), d.wrapped(d.LIBRARY)
    original = d.document(
        d.with_manual_breaks([*river[:2], "Page 3 of 9", *river[2:]]),
        d.lines([*library[:2], "\f" + library[2], "  " + library[3]]),
    )
    checked = pane(original).check().tick_all()
    assert texts(accepted(checked.apply().document)) == [d.RIVER, d.LIBRARY]
    assert rejected(checked.document) == rejected(original)


def test_spaces_that_a_converter_keeps_for_the_whole_document_are_not_taken_for_changes(pane):
    runs = (f"<w:r><w:t>{word}</w:t></w:r>" for word in re.split("( )", d.wrapped(d.RIVER)[0]))
    parts = unzipped(d.document(d.paragraph(*runs), d.lines(d.wrapped(d.RIVER)[1:])))
    main = parts["word/document.xml"].replace(b"<w:body>", b'<w:body xml:space="preserve">')
    original = zipped(parts | {"word/document.xml": main})
    applied = pane(original).check().apply()
    assert_same_as_fix(applied, original)
    assert texts(accepted(applied.document)) == [d.RIVER]


def test_a_long_document_takes_few_round_trips(pane):
    lines = d.many_lines(400)
    original = d.document(d.lines(lines), d.with_manual_breaks(lines))
    applied = pane(original).check().apply()
    assert_same_as_fix(applied, original)
    assert applied.word("traffic.syncs") < len(lines) / 2
    assert applied.word("traffic.exports") < 10


def test_ranges_are_released_after_each_batch(pane):
    short, long = (pane(d.document(d.lines(d.many_lines(count)))).check().apply() for count in (100, 400))
    assert long.word("traffic.mostRanges") <= 1.1 * short.word("traffic.mostRanges")


def test_a_link_a_field_a_picture_and_a_control_do_not_keep_manual_breaks_from_being_joined(pane):
    first, second, third, last = d.wrapped(d.RIVER)
    runs = [
        d.run(first[:4]) + f'<w:hyperlink w:anchor="top">{d.run(first[4:13])}</w:hyperlink>' + d.run(first[13:] + "\v"),
        d.run(second[:5]) + field("REF wall", d.run(second[5:9])) + d.run(second[9:] + "\v"),
        d.run(third[:10]) + control(d.run(third[10:14])) + "<w:r><w:drawing/></w:r>" + d.run(f"{third[14:]}\v{last}"),
    ]
    original = d.document(d.paragraph(*runs))
    applied = pane(original).check().tick_all().apply()
    assert [text.replace("\ufffc", "") for text in texts(accepted(applied.document))] == [d.RIVER]
    assert rejected(applied.document) == rejected(original)


@pytest.mark.parametrize("word", [{}, {"showsHiddenText": True, "showsDeletions": True}], ids=["plain", "all shown"])
def test_lines_that_word_reads_differently_are_joined_too(pane, word):
    first, second, *rest = d.wrapped(d.HARVEST)
    unseen = d.run("a\vsecret", "<w:vanish/>") + '<w:r><w:ptab w:alignment="left"/></w:r>'
    original = d.document(d.paragraph(d.run(first[:9]), unseen, d.run(f"{first[9:]}\v{second}")), d.lines(rest))
    applied = pane(original, **word).check().tick_all().apply()
    assert [text.replace("\t", "") for text in texts(accepted(applied.document))] == [d.HARVEST]


def test_the_other_kinds_are_applied_and_a_move_reaches_the_copy(pane):
    original = d.document(d.lines(["> a sen-tence ofthe kind", "tail that runs", "Figure 1", "on past it."]))
    planted = [
        d.suggestion(0, "prefix", (0, 0, "> "), reason="line_prefix"),
        d.suggestion(1, "hyphen", (0, 7, "-"), reason="hyphenation"),
        d.suggestion(2, "space", (0, 16, "", " "), reason="missing_space"),
        d.suggestion(3, "space", (1, 0, "", " "), reason="missing_space"),
        d.suggestion(4, "move", (1, 14, "", " ", (3, 0)), reason="continues_later"),
    ]
    checked = pane(original).plant(planted).check()
    expect(checked.rows.locator(".sign")).to_have_text([">·", "-", "·", "·", "↰"])
    expect(checked.row("Moved text, copy only")).to_have_count(1)
    expect(checked.button("Apply 4 tracked changes")).to_be_visible()
    expect(checked.apply().heading).to_have_text("4 changes tracked")
    expect(checked.rows).to_have_text([re.compile("or move text")])
    assert texts(accepted(checked.document))[:2] == ["a sentence of the kind", " tail that runs"]
    assert rejected(checked.document) == rejected(original)
    assert texts(accepted(checked.open_copy()))[:3] == [
        "a sentence of the kind",
        " tail that runs on past it.",
        "Figure 1",
    ]


def test_an_ipad_is_read_in_small_slices(pane):
    original = d.document(d.broken(d.RIVER), extra_parts={"docProps/thumbnail.jpeg": os.urandom(200_000)})
    checked = pane(original, platform="iOS").check()
    expect(checked.page.get_by_text("only the body")).to_have_count(0)
    assert_same_as_fix(checked.apply(), original)


def test_a_note_mark_survives_and_the_note_is_mended_in_the_copy(pane):
    first, *rest = d.wrapped(d.RIVER)
    original = d.with_footnote(d.paragraph(d.run(first), d.NOTE), d.lines(rest), note=d.broken(d.LIBRARY))
    checked = pane(original).check()
    expect(checked.row("Footnote, copy only")).to_have_count(3)
    expect(checked.apply().row("cannot reach text boxes and notes")).to_have_count(3)
    assert texts(accepted(checked.document)) == [d.RIVER.replace(first, first + "\x02")]
    assert unzipped(checked.open_copy())["word/footnotes.xml"].count(b"<w:del ") == 3


def test_an_unticked_suggestion_is_left_alone_in_the_document_and_the_copy(pane):
    checked = pane(d.three_paragraphs()).check()
    checked.rows.first.get_by_role("checkbox").uncheck()
    first, *rest = d.wrapped(d.RIVER)
    expected = [first, " ".join(rest), d.LIBRARY, d.HARVEST]
    assert texts(accepted(checked.open_copy())) == expected
    assert texts(accepted(checked.apply().document)) == expected


def test_checking_again_after_applying_finds_nothing(pane):
    applied = pane(d.three_paragraphs()).check().apply()
    applied.button("Done").click()
    expect(applied.check().heading).to_have_text("Nothing to fix")


@pytest.mark.parametrize("build", [d.lines, d.with_manual_breaks])
def test_only_the_selection_is_fixed(pane, build):
    river, library, harvest = map(d.wrapped, (d.RIVER, d.LIBRARY, d.HARVEST))
    original = d.document(build(river), d.table([[build(library)]]), build(harvest))
    opened = pane(original)
    opened.word("select", library[1][20:], harvest[1])
    opened.button("Check selection").click()
    result = "|".join(texts(accepted(opened.apply().document))).replace("\v", "|")
    assert result.split("|") == [*river, library[0], " ".join(library[1:]), " ".join(harvest[:2]), *harvest[2:]]


def test_checking_a_selection_again_keeps_to_it_though_the_selection_has_moved(pane, server):
    river, library = d.wrapped(d.RIVER), d.wrapped(d.LIBRARY)
    opened = pane(d.three_paragraphs())
    opened.word("select", library[0], library[-1])
    opened.button("Check selection").click()
    opened.rows.first.get_by_role("checkbox").uncheck()
    opened.word("select", river[0], river[-1])
    server.api(f"jobs/{server.job_ids()[0]}", "DELETE")
    opened.apply().button("Check again").click()
    expect(opened.heading).to_have_text("3 suggestions")
    assert opened.ticks == [False, True, True]
    assert texts(accepted(opened.apply().document))[:6] == [*river, library[0], " ".join(library[1:])]


def test_a_selection_that_ends_with_a_paragraph_mark_does_not_reach_the_next_line(pane):
    river = d.wrapped(d.RIVER)
    opened = pane(d.three_paragraphs())
    opened.word("select", river[0], river[1] + "\r")
    opened.button("Check selection").click()
    expect(opened.heading).to_have_text("1 suggestion")


@pytest.mark.parametrize(
    "cursor", ["editor.tracking", "editor.selection = null"], ids=["no selection", "in a text box"]
)
def test_checking_a_selection_needs_one_in_the_main_text(pane, cursor):
    opened = pane(d.three_paragraphs())
    opened.word(cursor)
    opened.button("Check selection").click()
    expect(opened.alert).to_contain_text("Select some lines in the main text")


def test_existing_revisions_are_announced_and_the_copy_is_by_linemend(pane):
    warning = "already has tracked changes"
    expect(pane(d.three_paragraphs()).check().page.get_by_text(warning)).to_have_count(0)
    for word in ({}, {"bodyOoxmlFails": True}):
        checked = pane(d.document(d.with_earlier_revisions()), **word).check()
        expect(checked.page.get_by_text(warning)).to_be_visible()
    assert authors(checked.open_copy()) == {"linemend", "Earlier editor"}


def test_the_download_link_needs_no_token_and_holds_none(pane):
    checked = pane(d.three_paragraphs(), platform="Mac").check()
    checked.button("Download a copy").click()
    link = checked.until(lambda: checked.word("browserWindows.pop()"))
    assert link.startswith(f"{checked.server.url}/api/v1/downloads/")
    assert checked.token not in link
    with urllib.request.urlopen(link) as response:
        assert "Report.fixed.docx" in response.headers["Content-Disposition"]
        assert texts(accepted(response.read())) == [d.RIVER, d.LIBRARY, d.HARVEST]


def test_word_on_the_web_downloads_through_a_new_tab(pane):
    checked = pane(d.three_paragraphs(), platform="OfficeOnline").check()
    with checked.context.expect_event("request", lambda request: "/downloads/" in request.url) as asked:
        checked.button("Download a copy").click()
    expect(checked.page.get_by_role("link", name="If no download started")).to_have_attribute("href", asked.value.url)

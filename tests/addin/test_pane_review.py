"""The list of suggestions, pairing, languages and themes."""

import random
import re

import pytest
from playwright.sync_api import expect

from addin import documents as d
from addin.running import TOKEN
from linemend import Repair
from linemend.options import Options

THREE = d.three_paragraphs()
RIVER, LIBRARY = d.wrapped(d.RIVER), d.wrapped(d.LIBRARY)
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_row_shows_both_sides_the_reason_and_the_confidence(pane, server):
    checked = pane(THREE).check()
    first = server.api(f"jobs/{server.job_ids()[0]}/suggestions")["suggestions"][0]
    for part in (RIVER[0][-25:], RIVER[1][:25], first["reason"], f"{int(first['confidence'] * 100)}%"):
        expect(checked.rows.first).to_contain_text(part)


def test_the_line_between_ticked_and_unticked_moves_but_spares_choices_made_by_hand(pane):
    joins = d.joins(dict(enumerate(RIVER[:3])))
    spread = [
        join | {"confidence": value, "sure": value > 0.5} for join, value in zip(joins, (0.95, 0.6, 0.3), strict=True)
    ]
    checked = pane(d.document(d.broken(d.RIVER))).plant(spread).check()
    assert checked.ticks == [True, True, False]
    expect(checked.page.get_by_role("slider")).to_have_value(str(round(Options.threshold * 100)))
    checked.page.get_by_role("slider").fill("80")
    assert checked.ticks == [True, False, False]
    checked.rows.first.get_by_role("checkbox").uncheck()
    expect(checked.button("Apply")).to_be_disabled()
    checked.page.get_by_role("slider").fill("30")
    assert checked.ticks == [False, True, True]
    expect(checked.button("Apply 2 tracked changes")).to_be_enabled()
    assert checked.tick_all().ticks == [True] * 3
    checked.page.get_by_role("slider").fill("80")
    assert checked.ticks == [True, False, False]
    checked.page.get_by_text("Doubtful").click()
    expect(checked.rows).to_have_text([re.compile("30%")])


def test_a_join_and_the_page_number_in_its_way_are_ticked_together(pane):
    checked = pane(d.document(d.across_pages(d.RIVER))).check()
    checked.row("Page 2 of 9").get_by_role("checkbox").uncheck()
    assert checked.ticks == [True, False, False, True]
    checked.rows.nth(1).get_by_role("checkbox").check()
    assert checked.ticks == [True] * 4


def test_the_ticks_are_what_the_library_would_apply_however_needs_chain(web_page):
    chance = random.Random(2)
    needs = [chance.sample(range(300), chance.choice([0, 0, 1, 2])) for _ in range(300)]
    found = [d.suggestion(at, "space", (0, at, "", " "), needs=own) for at, own in enumerate(needs)]
    found = [each | {"sure": chance.random() < 0.8} for each in found]
    repair = Repair.from_json(b"text", "a.txt", {"suggestions": found, "notices": []})
    clicks = [[chance.randrange(300), chance.random() < 0.5] for _ in range(50)]
    script = """async ([suggestions, clicks]) => {
        const choices = new (await import("/pane/common/choices.js")).Choices({suggestions, threshold: 0.5});
        return [choices.ids, ...clicks.map(([at, ticked]) => (choices.set(suggestions[at], ticked), choices.ids))];
    }"""
    first, *later = web_page().page.evaluate(script, [found, clicks])
    assert first == [each.id for each in repair.chosen()]
    for (clicked, ticked), ids in zip(clicks, later, strict=True):
        assert (clicked in ids, [each.id for each in repair.chosen(ids)]) == (ticked, ids)


def test_clicking_a_suggestion_selects_it_even_after_the_document_has_moved(pane):
    checked = pane(d.document(d.broken(d.RIVER), d.with_manual_breaks(LIBRARY))).check()
    checked.word("addParagraph", RIVER[0], "A new title")
    checked.rows.nth(1).get_by_role("button").click()
    assert checked.until(lambda: checked.word("selectedText")) == f"{RIVER[1]}\r{RIVER[2]}"
    checked.rows.nth(4).get_by_role("button").click()
    checked.until(lambda: checked.word("selectedText") == "\v")
    assert checked.word("editor.selection.to.next.text") == LIBRARY[2][0]
    assert checked.word("editor.writes") == 0


def test_what_must_be_mended_by_hand_is_listed_under_a_heading_that_says_so(pane):
    notices = [d.notice("section", RIVER[0]), d.notice("needs_reflow")]
    checked = pane(THREE).plant(notices=notices).check()
    expect(checked.heading).to_have_text("1 place to fix by hand")
    expect(checked.rows).to_have_text([re.compile("A section break cuts this paragraph")])
    expect(checked.page.locator("footer")).to_contain_text(
        "Reflow it to get whole paragraphs. The web page can do that."
    )


def test_everything_can_be_done_from_the_keyboard(pane):
    opened = pane(d.document(*map(d.with_manual_breaks, [RIVER] * 3)))
    press = opened.page.keyboard.press
    press("Tab")
    press("Enter")
    expect(opened.heading).to_have_text("9 suggestions")
    for key in ["Tab"] * 4 + ["ArrowDown", "Space", "End", "Space", "Home", "Enter"]:
        press(key)
    assert opened.ticks == [True, False, *[True] * 6, False]
    assert opened.until(lambda: opened.word("selectedText")) == "\v"
    press("Tab")
    press("Enter")
    expect(opened.heading).to_have_text("7 changes tracked")
    expect(opened.heading).to_be_focused()


def test_five_thousand_suggestions_keep_few_rows_in_the_page(pane):
    checked = pane(d.document(d.lines(d.many_lines(6700)))).check()
    total = int(checked.rows.first.get_attribute("aria-setsize"))
    assert total >= 5000
    checked.rows.first.get_by_role("checkbox").press("End")
    expect(checked.page.locator(f"[aria-posinset='{total}']")).to_be_in_viewport()
    checked.page.get_by_role("list").evaluate("list => list.scrollTop = list.scrollHeight / 2")
    expect(checked.page.locator(f"[aria-posinset='{total // 2}']")).to_be_attached()
    assert checked.rows.count() <= 200


def test_markup_in_the_document_shows_as_text(pane):
    checked = pane(d.document(d.lines([RIVER[0], f"{RIVER[1][:50]} {MARKUP} and", *RIVER[2:]]))).check()
    expect(checked.row(MARKUP)).to_have_count(1)
    expect(checked.page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("language", "tag", "title"),
    [("zh-CN", "zh-CN", "9 条建议"), ("ja-JP", "ja", "9 件の候補"), ("de-DE", "en", "9 suggestions")],
)
def test_the_pane_speaks_words_language_and_fits_320_pixels(pane, language, tag, title):
    checked = pane(THREE, {"locale": "ja"}, language=language).check()
    expect(checked.heading).to_have_text(title)
    expect(checked.page.locator("html")).to_have_attribute("lang", tag)
    assert checked.page.locator(".caption").first.inner_text().isascii() == (tag == "en")
    assert checked.page.evaluate("document.documentElement.scrollWidth") == 320
    expect(checked.page.locator("footer button").last).to_be_in_viewport(ratio=1)


def test_an_unknown_reason_is_given_in_the_servers_words(pane):
    def invent(route):
        found = route.fetch().json()
        found["suggestions"][0].update(reasons=["constructor"], reason="A newer reason.")
        route.fulfill(json=found)

    opened = pane(THREE, language="ja")
    opened.page.route("**/suggestions", invent)
    expect(opened.check().rows.first).to_contain_text("A newer reason.")


@pytest.mark.parametrize(
    ("system", "word", "dark"), [("light", "#262626", True), ("dark", "#F3F2F1", False), ("dark", None, True)]
)
def test_the_theme_is_words_or_else_the_systems(pane, system, word, dark):
    body = pane(THREE, {"color_scheme": system}, background=word).page.locator("body")
    expect(body).to_have_css("background-color", "rgb(38, 38, 38)" if dark else "rgb(255, 255, 255)")


def test_high_contrast_keeps_the_current_row_and_the_break_visible(pane):
    checked = pane(THREE, {"forced_colors": "active"}).check()
    checked.rows.first.get_by_role("button").click()
    expect(checked.rows.first).to_have_css("outline-style", "solid")
    expect(checked.rows.first.locator(".sign")).to_have_css("border-top-style", "solid")


def test_a_better_word_is_not_offered_by_a_server_without_a_lexicon(pane):
    expect(pane(THREE).page.get_by_role("button")).to_have_text(
        ["Check document", "Check selection", "Unpair", "Test this Word"]
    )


@pytest.mark.parametrize("lines", [12, 20_000], ids=["soon done", "long running"])
def test_cancelling_a_check_erases_the_job(pane, server, lines):
    opened, polls = pane(d.document(d.lines(d.many_lines(lines)))), []
    opened.page.route("**/jobs/*?wait=*", lambda route: polls.append(route.request.url))
    opened.button("Check document").click()
    job = re.search(r"jobs/(\w+)", opened.until(lambda: polls)[0])[1]
    expect(opened.page.get_by_role("progressbar")).to_be_visible()
    assert server.holds(job)
    opened.button("Cancel").click()
    expect(opened.button("Check document")).to_be_visible()
    opened.until(lambda: not server.holds(job))


@pytest.mark.parametrize("form", ["code", "link", "token"])
def test_the_pane_pairs_once_and_remembers_until_unpaired(pane, server, form):
    opened = pane(THREE, {"token": None})
    code = server.new_code()
    opened.pair({"code": f" {code.lower()} ", "link": f"{server.url}/#code={code}", "token": TOKEN}[form])
    expect(opened.button("Check document")).to_be_visible()
    opened.page.reload()
    expect(opened.page.get_by_text("Paired as environment")).to_be_visible()
    own = opened.token
    opened.button("Unpair").click()
    expect(opened.heading).to_have_text("Pair with your server")
    assert (opened.token, server.accepts(own), server.accepts(TOKEN)) == (None, False, True)


def test_a_revoked_token_and_a_wrong_code_lead_back_to_pairing(pane):
    opened = pane(THREE, {"token": "revoked"})
    for wrong in ("AAAA-BBBB-CCCC", "配对"):
        opened.pair(wrong)
        expect(opened.alert).to_contain_text("wrong, used or too old")
    opened.pair(TOKEN)
    expect(opened.button("Check document")).to_be_visible()
    opened.server.api("pairing", "DELETE", opened.token)
    opened.check().button("Pair again").click()
    opened.pair(TOKEN)
    expect(opened.heading).to_have_text("9 suggestions")

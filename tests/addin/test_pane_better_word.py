"""Finding a better word, in a real lexicon, and putting it into the stand-in's document."""

import re

import pytest
from lexicons import small_index
from playwright.sync_api import expect

from addin import documents as d
from addin.reading import accepted, assert_untouched, rejected, texts
from addin.running import serving

TERM, IDIOM = "joyful", "人山人海"
SENTENCE = "It was a big day, and a big crowd came."
PLAIN = d.document(d.lines([SENTENCE, SENTENCE]))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lexicon") / "data", "--http", "--lexicon", str(small_index())) as running:
        yield running


@pytest.fixture
def finder(pane):
    """With the first "big" selected, unless `at` gives another text before the selection, and the selection."""

    def opened(docx=PLAIN, at=("It was a ", "big"), options=None, **word):
        view = pane(docx, options, **word)
        view.word("selectAfter", *at)
        view.find_word()
        return view

    return opened


def current(pane):
    return texts(accepted(pane.document))


def test_the_selection_is_searched_for_and_is_not_offered_as_its_own_replacement(finder, server):
    opened = finder(d.document(d.lines([f"So {TERM.title()} again."])), ("So ", f"{TERM.title()} "))
    expect(opened.page.get_by_label("Word or meaning")).to_have_value(TERM.title())
    own, *others = server.search(TERM.title())
    assert own["term"] == TERM
    expect(opened.rows).to_have_text([match["term"] + match["definition"] for match in others])
    assert opened.word("editor.writes") == 0


@pytest.mark.parametrize("tracking", ["TrackMineOnly", "TrackAll"])
def test_a_choice_is_a_tracked_change_in_the_words_own_formatting(finder, tracking):
    def sentence(word):
        return d.document(d.paragraph(d.run("A big and a "), d.run(word, "<w:b/>"), d.run(" day.")))

    chosen = finder(sentence("big"), ("and a ", "big "), tracking=tracking).choose(TERM)
    expect(chosen.said).to_contain_text("as a tracked change")
    assert accepted(chosen.document) == accepted(sentence(TERM))
    assert rejected(chosen.document) == rejected(sentence("big"))
    assert chosen.word("editor.tracking") == tracking


def test_blanks_marks_and_capitals_are_kept_and_a_cursor_gets_its_spaces(finder):
    cases = [
        # The paragraph, the text before the selection, the selection, the term, and the paragraph afterwards.
        ("Big Day", "came.\r", "Big Day\r", TERM, TERM.capitalize()),
        ("One\u00a0big\tone", "One", "\u00a0big\t", TERM, f"One\u00a0{TERM}\tone"),
        ("😀 (big) ^big", "😀 ", "(big) ^big", TERM, f"😀 {TERM}"),
        ("A very", "A very", "", TERM, f"A very {TERM}"),
        ("Quite day.", "Quite ", "", TERM, f"Quite {TERM} day."),
        ("街上人很多，人很多。", "人很多，", "人很多", IDIOM, f"街上人很多，{IDIOM}。"),
        ("那里。", "那里", "", IDIOM, f"那里{IDIOM}。"),
        ("", f"那里{IDIOM}。\r", "\r", TERM, TERM),
        ("In a cell", "In a ", "cell\r\x07", TERM, f"In a {TERM}"),
    ]
    *outside, cell = (case[0] for case in cases)
    original = d.document(d.lines([SENTENCE, *outside]), d.table([[d.lines([cell])]]), d.lines(["End"]))
    opened = finder(original)
    for _, before, selected, term, _ in cases:
        opened.word("selectAfter", before, selected)
        expect(opened.choose(term).said).to_contain_text("as a tracked change")
    assert current(opened) == [SENTENCE, *(case[-1] for case in cases), "End"]
    assert rejected(opened.document) == rejected(original)


def test_a_second_choice_replaces_the_first_and_a_double_click_counts_once(finder):
    opened = finder().choose(TERM)
    assert opened.word("selectedText") == TERM
    second = opened.rows.nth(1).locator(".term")
    second.dblclick()
    expect(opened.said).to_contain_text(second.inner_text())
    opened.settled()
    assert current(opened)[0] == SENTENCE.replace("big", second.inner_text(), 1)
    assert rejected(opened.document) == rejected(PLAIN)
    opened.button("Back").click()
    opened.until(lambda: opened.word("traffic.tracked.size") == 0)


def test_words_among_tracked_changes_are_replaced_in_any_view(finder):
    original = d.document(d.paragraph(d.run("A "), d.deletion("big bag ", 1), d.insertion("very big old ", 2)))
    chosen = finder(original, ("very ", "big"), showsDeletions=True).choose(TERM)
    expect(chosen.said).to_contain_text("as a tracked change")
    assert current(chosen) == [f"A very {TERM} old "]
    chosen.word("select", "A big", "very")
    chosen.button("Search for the selection").click()
    expect(chosen.settled().page.get_by_label("Word or meaning")).to_have_value("A very")
    assert current(chosen.choose(IDIOM)) == [f"{IDIOM} {TERM} old "]


def test_nothing_is_replaced_if_the_selection_has_moved_or_changed(finder):
    opened = finder().search(TERM)
    for elsewhere in [("and a ", "big"), ("came.\rIt was a ", "big"), ("It was a ", "big day"), ("It was a ", "")]:
        opened.word("selectAfter", *elsewhere)
        expect(opened.pick(TERM).alert).to_contain_text("nothing was replaced")
    opened.word("selectAfter", "It was a ", "big")
    opened.word("type", "It was a b", "r")
    expect(opened.pick(TERM).alert).to_contain_text("nothing was replaced")
    assert opened.word("editor.writes") == 0


def test_typing_elsewhere_does_not_count_as_moving_and_a_new_selection_can_be_searched_for(finder):
    opened = finder().search(TERM)
    opened.word("type", "It was", " not")
    opened.word("selectAfter", "not a ", "big ")
    opened.pick(TERM).word("selectAfter", "and a big ", "crowd")
    opened.button("Search for the selection").click()
    expect(opened.settled().page.get_by_text("Choose a term to replace “crowd”.")).to_be_visible()
    assert current(opened)[0] == f"It was not a {TERM} day, and a big crowd came."


def test_a_meaning_can_be_typed_first_and_the_cursor_placed_afterwards_from_the_keyboard(finder):
    opened = finder(at=("It", ""))
    expect(opened.page.get_by_label("Word or meaning")).to_be_focused()
    opened.page.keyboard.type(f"{TERM}\n")
    expect(opened.rows.first).to_contain_text(TERM)
    opened.word("selectAfter", "It was ", "a big")
    expect(opened.pick(TERM).alert).to_contain_text("nothing was replaced")
    opened.word("selectAfter", "big day,", "")
    opened.page.get_by_label("Word or meaning").focus()
    for key in ("Tab", "Tab", "End", "Home", "ArrowDown", "ArrowUp", "Enter"):
        opened.page.keyboard.press(key)
    expect(opened.said).to_contain_text("as a tracked change")
    assert current(opened)[0] == SENTENCE.replace("day,", f"day, {TERM}")
    opened.page.keyboard.press("Tab")
    expect(opened.button("Search for the selection")).to_be_focused()


def test_only_plain_words_of_one_paragraph_in_the_main_text_are_replaced(finder):
    edge = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    between = {
        "picture": "<w:r><w:drawing/></w:r>",
        "note": d.NOTE,
        "field": edge("begin") + "<w:r><w:instrText>PAGE</w:instrText></w:r>" + edge("end"),
        "link": f'<w:hyperlink w:anchor="here">{d.run("here")}</w:hyperlink>',
        "hidden": d.run("unseen", "<w:vanish/>"),
        "break": d.run("\v"),
    }
    paragraphs = [d.paragraph(d.run(f"{name}-from "), xml, d.run(f" {name}-to")) for name, xml in between.items()]
    cells = d.table([[d.lines(["cell-from"]), d.lines(["cell-to"])]])
    opened = finder(d.document(d.lines([SENTENCE, "mark-from", "mark-to"]), cells, *paragraphs))

    def assert_only_shown(why):
        expect(opened.search(TERM).said).to_contain_text(why)
        expect(opened.rows.first).to_contain_text(TERM)
        expect(opened.rows.get_by_role("button")).to_have_count(0)

    for name in ("mark", "cell", *between):
        opened.word("select", f"{name}-from", f"{name}-to")
        assert_only_shown("only plain words within one paragraph")
    opened.word("editor.selection = null")
    assert_only_shown("only the main text")
    assert opened.word("editor.writes") == 0
    opened.word("select", "picture-from", "picture-from")
    expect(opened.choose(TERM).said).to_contain_text("as a tracked change")


@pytest.mark.parametrize(
    ("word", "why"), [({"apiVersion": "1.1"}, "does not let add-ins track"), ({"readOnly": True}, "is read-only")]
)
def test_where_nothing_can_be_tracked_the_terms_are_only_shown(finder, word, why):
    opened = finder(**word)
    expect(opened.said).to_contain_text(why)
    assert opened.rows.count() > 0 and opened.rows.get_by_role("button").count() == 0


def test_a_word_that_will_not_track_or_write_is_left_as_it_was(finder):
    opened = finder().search(TERM)
    faults = {
        "trackingLocked": "nothing was changed",
        "trackingIgnored": "nothing was changed",
        "silentlyUntracked": "took it back",
        "failsAtWrite": "Word refused the change",
    }
    for fault, said in faults.items():
        opened.word(f"editor.setup.{fault} = 1")
        expect(opened.pick(TERM).alert).to_contain_text(said)
        opened.word(f"editor.setup.{fault} = undefined")
        assert_untouched(opened, PLAIN)


@pytest.mark.parametrize("fault", [{"failsAtWrite": 2}, {"displacesSpaces": True}])
def test_a_change_that_goes_wrong_is_pointed_out_and_can_be_rejected(finder, fault):
    chosen = finder(trackingStaysOn=True, **fault).choose(TERM)
    expect(chosen.alert).to_contain_text("not what was planned")
    expect(chosen.said).to_contain_text("Track Changes could not be set back")
    assert rejected(chosen.document) == rejected(PLAIN)


def test_a_failed_search_says_why_and_leaves_no_stale_terms(finder):
    opened = finder()
    expect(opened.search("long " * 300).alert).to_contain_text("too long to search for")
    expect(opened.rows).to_have_count(0)
    opened.page.route("**/search", lambda route: route.abort(), times=1)
    expect(opened.search(TERM).alert).to_contain_text("The server does not answer")
    opened.page.route("**/search", lambda route: route.continue_(headers={}), times=1)
    opened.search(TERM).button("Pair again").click()
    opened.pair(opened.server.new_code())
    expect(opened.rows.first).to_contain_text(TERM)


def test_a_term_with_its_own_capital_keeps_its_spelling(finder):
    opened = finder(d.document(d.lines(["Phones ring."])), ("Phones", ""))
    opened.page.route(
        "**/search", lambda route: route.fulfill(json={"matches": [{"term": "iPhone", "definition": ""}]})
    )
    opened.word("select", "Phones", "Phones")
    assert current(opened.choose("iPhone")) == ["iPhone ring."]


def test_markup_in_the_lexicon_is_shown_and_inserted_as_text(finder):
    markup = "<img src=x onerror=alert(1)>"

    def with_markup(route):
        found = route.fetch().json()
        found["matches"][0].update(term=markup, definition=markup)
        route.fulfill(json=found)

    opened = finder()
    opened.page.route("**/search", with_markup)
    expect(opened.search(TERM).pick(markup).rows.first).to_have_text(markup * 2)
    expect(opened.page.locator("img")).to_have_count(0)
    assert current(opened)[0] == SENTENCE.replace("big", markup, 1)


@pytest.mark.parametrize(("language", "title"), [("zh-CN", "查找更贴切的词"), ("ja-JP", "言い換えを探す")])
def test_it_speaks_words_language_and_fits_a_narrow_pane(finder, language, title):
    opened = finder(options={"viewport": {"width": 260, "height": 420}}, language=language).choose(IDIOM)
    expect(opened.heading).to_have_text(title)
    expect(opened.said).not_to_contain_text(re.compile("[a-z]"))
    assert opened.page.evaluate("document.documentElement.scrollWidth") == 260
    expect(opened.page.locator("footer button")).to_be_in_viewport(ratio=1)

"""No failure of the server or the pairing costs the pane's user their review."""

import re

import pytest
from playwright.sync_api import expect

from addin import documents as d
from addin.driving import Pane
from addin.reading import accepted, assert_untouched, rejected, texts
from addin.running import serving

THREE = d.three_paragraphs()
RIVER = d.wrapped(d.RIVER)
TICKS = [False] + [True] * 8
MENDED = [RIVER[0], " ".join(RIVER[1:]), d.LIBRARY, d.HARVEST]


@pytest.fixture
def reviewed(pane, server):
    """With a token of its own, and the first suggestion unticked."""
    checked = pane(THREE, {"token": server.new_token()}).check()
    checked.rows.first.get_by_role("checkbox").uncheck()
    return checked


def test_apply_goes_on_after_a_network_cut_in_its_middle(reviewed):
    reviewed.page.route("**/word/comparison", lambda route: route.abort(), times=1)
    reviewed.start_applying()
    expect(reviewed.alert).to_contain_text("The server does not answer")
    reviewed.button("Try again").click()
    expect(reviewed.heading).to_have_text("8 changes tracked")
    assert texts(accepted(reviewed.document)) == MENDED


def test_apply_goes_on_when_a_stopped_server_is_started_again(browser, opened, tmp_path):
    with serving(tmp_path / "data", "--http") as first:
        checked = opened(Pane(browser, first, THREE)).check()
        checked.rows.first.get_by_role("checkbox").uncheck()
    checked.start_applying()
    expect(checked.alert).to_contain_text("The server does not answer")
    with serving(first.data_dir, "--http", "--port", first.url.rpartition(":")[2]):
        checked.button("Try again").click()
        expect(checked.heading).to_have_text("8 changes tracked")
    assert texts(accepted(checked.document)) == MENDED


def test_apply_goes_on_after_pairing_again(reviewed, server):
    server.api("pairing", "DELETE", reviewed.token)
    reviewed.start_applying()
    reviewed.button("Pair again").click()
    reviewed.pair(server.new_code())
    expect(reviewed.heading).to_have_text("8 changes tracked")
    assert texts(accepted(reviewed.document)) == MENDED


@pytest.mark.parametrize("trouble", ["hangs", "is down"])
def test_cancel_leads_back_to_the_ticks_while_the_server(reviewed, trouble):
    held = reviewed.hang("**/word/plan")
    reviewed.start_applying()
    reviewed.until(lambda: held)
    if trouble == "is down":
        held[0].abort()
        expect(reviewed.alert).to_be_visible()
    reviewed.button("Cancel").click()
    expect(reviewed.heading).to_have_text("9 suggestions")
    assert reviewed.ticks == TICKS
    assert_untouched(reviewed, THREE)


def test_cancel_works_while_a_comparison_hangs_and_says_what_is_unchecked(reviewed):
    held = reviewed.hang("**/word/comparison")
    reviewed.start_applying()
    reviewed.until(lambda: held)
    reviewed.button("Cancel").click()
    expect(reviewed.page.get_by_text("could not check the latest changes")).to_be_visible()
    expect(reviewed.row("Check this")).to_have_count(1)
    assert rejected(reviewed.document) == rejected(THREE)
    assert reviewed.word("editor.tracking") == "Off"


def test_a_word_that_refuses_leaves_the_way_back_to_the_list(reviewed):
    reviewed.word("editor.setup.trackingLocked = true")
    reviewed.apply().button("Back to the list").click()
    assert reviewed.ticks == TICKS


def test_a_reloaded_pane_has_its_review_and_a_closed_one_releases_its_job(reviewed, server):
    job = server.job_ids()[0]
    reviewed.page.reload()
    expect(reviewed.heading).to_have_text("9 suggestions")
    assert reviewed.ticks == TICKS
    assert texts(accepted(reviewed.apply().document)) == MENDED
    reviewed.page.goto(f"{server.url}/icons/icon.svg")
    reviewed.until(lambda: server.is_released(job))


def test_a_check_waits_for_a_lost_server(pane):
    opened = pane(THREE)
    opened.page.route("**/api/**", lambda route: route.abort())
    opened.button("Check document").click()
    expect(opened.page.get_by_role("status")).to_have_text(re.compile("linemend serve is running.*keeps trying"))
    opened.page.unroute("**/api/**")
    expect(opened.heading).to_have_text("9 suggestions")

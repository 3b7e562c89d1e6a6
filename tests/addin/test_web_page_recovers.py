"""The web page keeps its reviews through reloads and failures, and erases what it says that it erases."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from service.processes import Redis

from addin import documents as d
from addin.driving import WebPage
from addin.running import LINEMEND, environment, serving

THREE = d.three_paragraphs()
PASTE = "\n".join(d.wrapped(d.RIVER))
LONG = "\n".join(d.many_lines(1200)).encode()
_TOP = """view => {
    const box = (each) => each.getBoundingClientRect();
    const seen = [...view.querySelectorAll("p, .row")].find((each) => box(each).bottom > box(view).top);
    return seen && [seen.getAttribute("aria-posinset") ?? seen.textContent, Math.round(box(seen).top)];
}"""


@pytest.fixture
def reviewed(web_page, server):
    """A file with its first suggestion unticked, under a token of the page's own."""
    page = web_page(token=server.new_token()).choose({"report.docx": THREE})
    page.rows.first.get_by_role("checkbox").uncheck()
    page.job = server.job_ids()[0]
    return page


def assert_review_is_back(page):
    expect(page.heading).to_have_text("9 suggestions")
    expect(page.rows.first.get_by_role("checkbox")).not_to_be_checked()
    assert page.ticks.count(False) == 1


def place(page):
    return [view.evaluate(_TOP) for view in (page.text, page.page.get_by_role("list"))]


def test_files_pastes_ticks_and_the_place_outlast_switching_reloading_and_going_back(web_page, server):
    page = web_page().paste(PASTE)
    page.button("Add more").click()
    page.page.locator("textarea").fill("Not sent yet")
    page.choose({"long.txt": LONG}).ready(2)
    page.rows.first.get_by_role("checkbox").press("End")
    for key in ["PageUp"] * 9 + ["Space", "Enter"]:
        page.page.keyboard.press(key)
    expect(page.text.locator(".current.off")).to_be_in_viewport()
    before, ticked = place(page), page.page.locator(".all").inner_text()

    def switch():
        page.button(re.compile("^Pasted text")).click()
        expect(page.heading).to_have_text("3 suggestions")
        page.button(re.compile("^long.txt")).click()

    def go_back():
        page.page.goto(f"{server.url}/icons/icon.svg")
        page.page.go_back()

    for leave in (switch, page.page.reload, go_back):
        leave()
        expect(page.page.locator(".all")).to_have_text(ticked)
        page.until(lambda: place(page) == before)
    page.ready(2).button("Add more").click()
    expect(page.page.locator("textarea")).to_have_value("Not sent yet")


def test_a_page_that_is_left_releases_its_jobs_and_keeps_them_on_its_return(reviewed, server):
    reviewed.page.goto(f"{server.url}/icons/icon.svg")
    reviewed.until(lambda: server.is_released(reviewed.job))
    reviewed.page.go_back()
    reviewed.until(lambda: not server.is_released(reviewed.job))


@pytest.mark.parametrize("comes_back", ["online", "in a new tab"])
def test_a_file_removed_while_offline_is_erased_later(reviewed, server, comes_back):
    reviewed.context.set_offline(True)
    reviewed.button("Remove").click()
    expect(reviewed.button("Choose files")).to_be_visible()
    assert server.holds(reviewed.job)
    if comes_back == "in a new tab":
        reviewed.page.close()
        reviewed.page = reviewed.context.new_page()
    reviewed.context.set_offline(False)
    if comes_back == "in a new tab":
        reviewed.page.goto(server.url)
    reviewed.until(lambda: not server.holds(reviewed.job))


def test_a_removed_file_is_erased_at_once(reviewed, server):
    reviewed.button("Remove").click()
    reviewed.until(lambda: not server.holds(reviewed.job))


def test_unpairing_revokes_the_token_and_the_review_comes_back_for_the_same_user_alone(reviewed, server):
    def unpair():
        reviewed.button("Add more").click()
        reviewed.button("Unpair").click()
        expect(reviewed.heading).to_have_text("Pair with your server")

    token = reviewed.token
    unpair()
    assert (server.accepts(token), server.is_released(reviewed.job)) == (False, True)
    reviewed.page.reload()
    reviewed.pair(server.new_code())
    reviewed.button(re.compile("^report.docx")).click()
    assert_review_is_back(reviewed)
    unpair()
    command = [*LINEMEND, "token", "create", "colleague", "--data-dir", str(server.data_dir)]
    reviewed.pair(re.search(r"lm_\S+", subprocess.check_output(command, env=environment(), text=True))[0])
    expect(reviewed.page.get_by_text("Paired as colleague")).to_be_visible()
    expect(reviewed.page.locator(".tab")).to_have_count(0)


def test_unpairing_while_offline_says_that_it_did_not_work(reviewed, server):
    reviewed.button("Add more").click()
    reviewed.context.set_offline(True)
    reviewed.button("Unpair").click()
    expect(reviewed.alert).to_contain_text("still paired")
    assert server.accepts(reviewed.token)


def test_an_expired_job_is_checked_again_with_its_ticks(reviewed, server):
    server.api(f"jobs/{reviewed.job}", "DELETE")
    reviewed.button("Download clean").click()
    reviewed.button("Check again").click()
    reviewed.until(lambda: server.job_ids()[:1] != [reviewed.job])
    expect(reviewed.alert).to_have_count(0)
    assert_review_is_back(reviewed)
    server.api(f"jobs/{server.job_ids()[0]}", "DELETE")
    reviewed.page.reload()
    with reviewed.page.expect_file_chooser() as chooser:
        reviewed.button("Choose the file again").click()
    chooser.value.set_files({"name": "report.docx", "mimeType": "application/zip", "buffer": THREE})
    assert_review_is_back(reviewed)


def test_after_a_revocation_pairing_again_finishes_the_download_and_the_next_file(reviewed, server):
    server.api("pairing", "DELETE", reviewed.token)
    reviewed.button("Download clean").click()
    reviewed.button("Pair again").click()
    with reviewed.page.expect_download():
        reviewed.pair(server.new_code())
    assert_review_is_back(reviewed)
    server.api("pairing", "DELETE", reviewed.token)
    reviewed.button("Add more").click()
    reviewed.paste(PASTE).button("Pair again").click()
    reviewed.pair(server.new_code())
    expect(reviewed.heading).to_have_text("3 suggestions")


def test_a_network_cut_only_delays_the_running_files(web_page):
    page = web_page()
    expect(page.button("Choose files")).to_be_visible()
    page.page.route("**/jobs/*?wait=*", lambda route: route.abort())
    page.choose({"one.docx": THREE, "two.docx": THREE})
    expect(page.page.get_by_role("status")).to_contain_text("keeps trying")
    page.page.unroute("**/jobs/*?wait=*")
    expect(page.page.locator(".tab .count")).to_have_text(["9", "9"])


def test_a_job_that_no_worker_takes_says_so_and_cancel_gives_the_paste_back(browser, opened, tmp_path):
    with Redis(tmp_path) as redis, serving(tmp_path / "data", "--http", LINEMEND_BROKER_URL=redis.url) as alone:
        page = opened(WebPage(browser, alone))
        page.page.clock.install()
        expect(page.paste(PASTE).page.get_by_text("Waiting for the server")).to_be_visible()
        page.page.clock.fast_forward(20_000)
        expect(page.page.get_by_role("status")).to_contain_text("has no worker running")
        page.button("Cancel").click()
        expect(page.page.locator("textarea")).to_have_value(PASTE)
        page.until(lambda: alone.api("jobs")["jobs"][0]["state"] == "cancelled")

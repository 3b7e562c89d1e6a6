"""The button "Test this Word" runs its checks on the sample, and never on the user's document."""

import base64

import pytest
from playwright.sync_api import expect
from service.client import Client

from addin import documents as d
from addin.reading import assert_untouched
from addin.running import TOKEN


@pytest.fixture(scope="module")
def sample(server):
    with Client(server.url, TOKEN) as client:
        return client.get("/word/sample").raise_for_status().content


def report(pane):
    return pane.page.locator(".report").inner_text().splitlines()


def test_it_opens_the_sample_runs_there_by_itself_and_gives_a_report_to_copy(pane):
    opened = pane(d.three_paragraphs(), {"permissions": ["clipboard-read", "clipboard-write"]})
    opened.button("Test this Word").click()
    sample = opened.until(lambda: opened.word("openedDocuments.pop()"))
    expect(opened.page.get_by_text("A sample document has opened")).to_be_visible()
    assert_untouched(opened, d.three_paragraphs())
    opened.page.reload()
    expect(opened.button("Check document")).to_be_visible()
    assert opened.word("editor.writes") == 0

    opened.open(base64.b64decode(sample))
    host, *checks = report(opened)
    assert host == "Word stand-in on PC, WordApi 1.9, en-US"
    assert [line for line in checks if not line.startswith("PASS")] == []
    expect(opened.page.get_by_text("8 of 8 checks passed")).to_be_visible()
    opened.button("Copy the report").click()
    expect(opened.page.get_by_text("Copied")).to_be_visible()
    assert opened.page.evaluate("navigator.clipboard.readText()").splitlines() == [host, *checks]


def test_the_report_names_what_this_word_gets_wrong_or_lacks(pane, sample):
    opened = pane(sample, lineBreakSearchFails=True, insertingXml="startsNewList", apiVersion="1.5")
    opened.button("Test this Word").click()
    _, *checks = report(opened)
    assert [line[:4] for line in checks] == ["PASS", "PASS", "PASS", "SKIP", "SKIP", "FAIL", "SKIP", "PASS"]
    assert "not_found" in checks[5] and "unsettable" in checks[5]

"""The page at `/`, against the real server and worker."""

import re

import pytest
from playwright.sync_api import expect

from addin import documents as d
from addin.reading import accepted, authors, fixed, rejected, texts

THREE = d.three_paragraphs()
RIVER = d.wrapped(d.RIVER)
MARKUP = "<img src=x onerror=alert(1)>"


def test_the_link_that_serve_prints_pairs_the_page_once(web_page, server):
    path = re.search(r"/#code=\S+", server.greeting)[0]
    paired = web_page(path=path, token=None)
    expect(paired.button("Choose files")).to_be_visible()
    assert paired.page.url == f"{server.url}/"
    paired.page.reload()
    expect(paired.button("Choose files")).to_be_visible()
    expect(web_page(path=path, token=None).alert).to_contain_text("wrong, used or too old")


def test_a_paired_page_gives_a_code_for_the_pane(web_page, pane):
    page = web_page()
    page.button("Use in Word").click()
    opened = pane(THREE, {"token": None})
    opened.pair(page.page.locator("dialog code").inner_text())
    expect(opened.button("Check document")).to_be_visible()


def test_a_word_file_downloads_tracked_and_clean(web_page):
    page = web_page().choose({"报告 2.docx": THREE})
    expect(page.text.locator(".change")).to_have_count(9)
    name, tracked = page.download("Download with tracked changes")
    assert name == "报告 2.fixed.docx"
    assert (accepted(tracked), rejected(tracked)) == (accepted(fixed(THREE)), rejected(THREE))
    assert authors(tracked) == {"linemend"}
    _, clean = page.download("Download clean")
    assert (authors(clean), texts(accepted(clean))) == (set(), [d.RIVER, d.LIBRARY, d.HARVEST])


def test_a_pdf_comes_back_as_a_word_document(web_page, browser):
    with browser.new_page() as printer:
        printer.set_content(f"<p style='width: 30em'>{d.RIVER}</p>")
        pdf = printer.pdf()
    page = web_page().choose({"minutes.pdf": pdf})
    name, docx = page.download("Download as Word document")
    assert (name, texts(accepted(docx))) == ("minutes.fixed.docx", [d.RIVER])
    expect(page.button("Download clean")).to_have_count(0)


def test_the_text_downloads_one_sentence_a_line(web_page):
    page = web_page().paste("It rained. Nobody came.\n昨日は雨が降りました今日はとても良い天気です")
    name, text = page.download("One sentence a line")
    assert name.endswith(".sentences.txt")
    assert text.decode() == "It rained.\nNobody came.\n\n昨日は雨が降りました今日はとても良い天気です\n"
    page.page.get_by_label("Full stops are missing").check()
    assert page.download("One sentence a line")[1].decode().endswith("降りました\n今日はとても良い天気です\n")


def test_a_join_switched_off_in_the_text_is_off_everywhere(web_page):
    page = web_page(permissions=["clipboard-read", "clipboard-write"]).paste("\n".join(RIVER + d.CHINESE))
    page.text.locator(".change").first.click()
    expect(page.rows.first.get_by_role("checkbox")).not_to_be_checked()
    expected = f"{RIVER[0]}\n{' '.join(RIVER[1:])}\n{''.join(d.CHINESE)}"
    assert page.download("Download text") == ("Pasted text.fixed.txt", expected.encode())
    page.button("Copy text").click()
    expect(page.button("Copied")).to_be_visible()
    assert page.page.evaluate("navigator.clipboard.readText()") == expected
    page.rows.first.get_by_role("checkbox").check()
    expect(page.text.locator(".off")).to_have_count(0)


def test_dropped_files_each_get_a_tab_and_a_bad_one_stops_no_other(web_page):
    page = web_page()
    expect(page.button("Choose files")).to_be_visible()
    files = {"letter.rtf": b"{\\rtf1", "old.txt": "\r\n".join(d.CHINESE).encode("gb18030")}
    files |= {f"{number}.docx": THREE for number in range(3)}
    drop = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.page.evaluate(drop, [[name, list(data)] for name, data in files.items()])
    expect(page.alert).to_contain_text("This is an RTF file")
    expect(page.page.locator(".tab .count")).to_have_text(["!", "2", "9", "9", "9"])
    page.button(re.compile("^old.txt")).click()
    assert page.download("Download text") == ("old.fixed.txt", "".join(d.CHINESE).encode("gb18030"))
    saved = []
    page.page.on("download", lambda download: saved.append(download.suggested_filename))
    page.button("Download all").click()
    page.until(lambda: len(saved) == 4)
    assert sorted(saved) == ["0.fixed.docx", "1.fixed.docx", "2.fixed.docx", "old.fixed.txt"]


@pytest.mark.parametrize("how", ["remove", "leave"])
def test_a_file_is_erased_from_the_server_when_the_user_is_done(web_page, server, how):
    page = web_page().paste("\n".join(RIVER))
    job = server.job_ids()[0]
    assert server.holds(job)
    page.button("Remove").click() if how == "remove" else page.page.reload()
    page.until(lambda: job not in server.job_ids() and not server.holds(job))
    expect(page.button("Choose files")).to_be_visible()


def test_markup_in_a_document_or_its_name_shows_as_text(web_page):
    text = "\n".join([RIVER[0], f"{RIVER[1][:50]} {MARKUP} and", *RIVER[2:]])
    page = web_page().choose({f"{MARKUP}.txt": text.encode()})
    expect(page.text).to_contain_text(MARKUP)
    expect(page.page.locator(".tab")).to_contain_text(MARKUP)
    expect(page.page.locator("img:not(.logo)")).to_have_count(0)


def test_a_sound_text_is_shown_as_it_is(web_page):
    page = web_page().paste(d.RIVER)
    expect(page.heading).to_have_text("Nothing to fix")
    expect(page.text.locator("p")).to_have_text([d.RIVER])


def test_a_far_suggestion_of_a_long_text_is_brought_into_view(web_page):
    page = web_page().choose({"long.txt": "\n".join(d.many_lines(2000)).encode()})
    page.rows.first.get_by_role("checkbox").press("End")
    page.page.keyboard.press("Enter")
    expect(page.text.locator(".current")).to_be_in_viewport()
    expect(page.text.locator("p:has(.current)")).to_contain_text("In 1499")
    assert page.text.locator(".change").count() < 500


def test_on_a_phone_the_text_and_the_list_take_turns(web_page):
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True, "locale": "zh-CN"}
    page = web_page(**phone).choose({"文.txt": "\n".join(d.CHINESE).encode()})
    page.button("建议").tap()
    expect(page.text).to_be_hidden()
    page.rows.first.get_by_role("button").tap()
    expect(page.text.locator(".current")).to_be_in_viewport()
    expect(page.button("下载文本")).to_be_in_viewport(ratio=1)
    assert page.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_token_revoked_meanwhile_is_replaced_and_the_file_goes_through(web_page, server):
    page = web_page()
    expect(page.button("Choose files")).to_be_visible()
    page.page.route("**/limits", lambda route: route.continue_(headers={}), times=1)
    page.choose({"report.docx": THREE}).pair(server.new_code())
    expect(page.heading).to_have_text("9 suggestions")

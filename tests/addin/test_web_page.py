"""The page at `/`, against the real server and worker."""

import io
import re
import zipfile

from documents import ENGLISH, pdf, pdf_text
from playwright.sync_api import expect
from service.documents import encrypted

from addin import documents as d
from addin.reading import accepted, authors, fixed, rejected, texts
from linemend_worker.store import storage

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
RTF = b"{\\rtf1"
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


def test_a_link_in_a_paired_browser_is_offered_and_replaces_the_pairing_only_if_taken(web_page, server):
    page = web_page(token=(former := server.new_token()))
    expect(page.page.get_by_text("Paired as environment")).to_be_visible()
    link = f"{server.url}/#code={server.new_code()}"
    page.page.goto(link)
    expect(page.page.get_by_role("status")).to_contain_text("already paired as environment")
    page.button("Keep the present pairing").click()
    assert page.token == former
    page.page.goto(link)
    page.button(re.compile("^Pair$")).click()
    expect(page.button("Choose files")).to_be_visible()
    assert server.accepts(page.token)
    page.until(lambda: not server.accepts(former))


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
    page = web_page(**CLIPBOARD).paste("\n".join(RIVER + d.CHINESE))
    page.text.locator(".change").first.click()
    expect(page.rows.first.get_by_role("checkbox")).not_to_be_checked()
    expected = f"{RIVER[0]}\n{' '.join(RIVER[1:])}\n{''.join(d.CHINESE)}"
    assert page.download("Download text") == ("Pasted text.fixed.txt", expected.encode())
    assert page.copy_text() == expected
    page.rows.first.get_by_role("checkbox").check()
    expect(page.text.locator(".off")).to_have_count(0)


def test_dropped_files_each_get_a_tab_and_a_bad_one_stops_no_other(web_page):
    page = web_page()
    expect(page.button("Choose files")).to_be_visible()
    files = {"letter.rtf": RTF, "old.txt": "\r\n".join(d.CHINESE).encode("gb18030")}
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


def test_download_all_is_one_zip_that_names_whatever_it_lacks(web_page, server):
    page = web_page().choose({f"{number}.docx": THREE for number in range(12)}).ready(12)
    page.rows.first.get_by_role("checkbox").uncheck()
    page.button("Add more").click()
    page.choose({"1.docx": THREE, "expired.docx": THREE, "letter.rtf": RTF}).ready(15)
    expired = next(job for job in server.api("jobs")["jobs"] if job["name"] == "expired.docx")
    server.api(f"jobs/{expired['id']}", "DELETE")
    page.button("Add more").click()
    page.choose({"endless.txt": b"text"})
    name, data = page.download("Download all")
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert name == "linemend.zip"
    assert archive.namelist() == [*(f"{number}.fixed.docx" for number in range(12)), "1.fixed (2).docx", "Read me.txt"]
    assert [len(accepted(archive.read(f"{number}.fixed.docx"))) for number in (0, 11)] == [4, 3]
    lacking = archive.read("Read me.txt").decode("utf-8-sig").splitlines()
    assert [line.partition(". ")[0] for line in lacking] == [
        f"{name}: Not included" for name in ("expired.docx", "letter.rtf", "endless.txt")
    ]
    expect(page.page.locator(".files .warning")).to_contain_text("13 of 16 files downloaded")
    expect(page.page.locator(".files li")).to_have_text(lacking)
    page.button("Cancel").click()


def test_a_result_whose_ticks_are_as_found_is_not_made_again(web_page, server):
    page = web_page().choose({"report.docx": THREE}).ready()
    (server.data_dir / "jobs" / server.job_ids()[0] / storage.DOCUMENT).write_bytes(b"The stored result")
    page.rows.first.get_by_role("checkbox").uncheck()
    assert len(accepted(page.download("Download with tracked changes")[1])) == 4
    page.rows.first.get_by_role("checkbox").check()
    assert page.download("Download with tracked changes")[1] == b"The stored result"
    page.button("Add more").click()
    archive = zipfile.ZipFile(io.BytesIO(page.paste("More.").ready(2).download("Download all")[1]))
    assert archive.read("report.fixed.docx") == b"The stored result"


def test_with_many_files_the_failures_and_both_buttons_stay_in_view(web_page):
    files = {f"Minutes of the meeting {number}.txt": b"Fine." for number in range(9)} | {"letter.rtf": RTF}
    for options in ({}, PHONE):
        page = web_page(**options).choose(files).ready(10)
        for name in ("1 failed", "Add more", "Download all", "Download text"):
            expect(page.button(name)).to_be_in_viewport(ratio=1)
        page.button("1 failed").click()
        expect(page.alert).to_contain_text("This is an RTF file")
        expect(page.page.locator(".tab .failed")).to_be_in_viewport()


def test_scanned_pages_are_read_and_those_that_cannot_be_are_told_beside_the_button_and_in_the_result(web_page):
    illegible = pdf_text(["." * 90] * 40, "-1 0.3 0.2 1 500 600")
    paper = d.with_scanned_pages(pdf(pdf_text(RIVER), pdf_text(d.wrapped(d.LIBRARY)), illegible), [1, 2])
    page = web_page()
    expect(page.page.get_by_text("scans too")).to_be_visible()
    page.choose({"paper.pdf": paper})
    warnings = [re.compile("^Page 3: .*text is missing"), re.compile("^Page 2: .*recognised from a picture")]
    expect(page.page.locator("footer .warning")).to_have_text(warnings)
    expect(page.rows.locator(".page")).to_have_text(["p. 1"] * 3 + ["p. 2"] * 3)
    page.rows.nth(3).get_by_role("checkbox").uncheck()
    first, *rest = d.wrapped(d.LIBRARY)
    *read, remark = texts(accepted(page.download("Download as Word document")[1]))[:4]
    assert (read, "page 3 could not be read" in remark) == ([d.RIVER, first, " ".join(rest)], True)


def test_a_pdfs_pages_and_password_are_asked_for_and_the_password_is_not_kept(web_page):
    locked = encrypted(pdf(pdf_text(["The first page."]), pdf_text(ENGLISH)), "opens-the-paper")
    page = web_page()
    page.page.get_by_text("Options for the next files").click()
    page.page.get_by_label("Pages of a PDF").fill("7")
    page.choose({"paper.pdf": locked})
    for label, typed in [("Password", "wrong"), ("Password", "opens-the-paper"), ("Pages of a PDF", "2")]:
        page.page.get_by_label(label).fill(typed)
        with page.page.expect_response("**/jobs"):
            page.page.keyboard.press("Enter")
    expect(page.text).to_contain_text(ENGLISH[0])
    expect(page.text).not_to_contain_text("The first page")
    assert texts(accepted(page.download("Download as Word document")[1])) == [" ".join(ENGLISH)]
    assert "opens-the-paper" not in page.page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_document_of_boxes_is_reflowed_at_a_click_or_by_the_option(web_page):
    boxes = {"boxes.docx": d.in_boxes([RIVER])}
    page = web_page().choose(boxes)
    page.button("Reflow").click()
    assert texts(accepted(page.download("Download as Word document")[1])) == [d.RIVER]
    page.button("Add more").click()
    page.page.get_by_text("Options for the next files").click()
    page.page.get_by_label("Reflow Word files").check()
    assert texts(accepted(page.choose(boxes).ready(2).download("Download as Word document")[1])) == [d.RIVER]


def test_reflowing_after_a_reload_asks_for_the_file_and_changes_nothing_until_it_is_chosen(web_page):
    boxes = d.in_boxes([RIVER])
    page = web_page().choose({"boxes.docx": boxes}).ready()
    for _ in range(2):
        page.page.reload()
        expect(page.button("Download with tracked changes")).to_be_visible()
        with page.page.expect_file_chooser() as chooser:
            page.button("Reflow").click()
    chooser.value.set_files({"name": "boxes.docx", "mimeType": "application/zip", "buffer": boxes})
    assert texts(accepted(page.download("Download as Word document")[1])) == [d.RIVER]


def test_pasted_markdown_keeps_its_markup(web_page):
    start, end = "---\ntitle: Minutes\n---\n## The wall\n\n> ", "\n\n```\nstones = 4\nkept = 3\n```"
    page = web_page(**CLIPBOARD).paste(start + "\n> ".join(RIVER) + end)
    assert page.download("Download text") == ("Pasted text.fixed.md", (start + d.RIVER + end).encode())
    assert page.copy_text() == start + d.RIVER + end


def test_markdown_comes_back_as_markdown(web_page):
    page = web_page()
    assert ".md" in page.page.locator("input[type=file]").get_attribute("accept").split(",")
    page.choose({"notes.md": "\n".join(["# Minutes", "", *RIVER, ""]).encode()})
    assert page.download("Download text") == ("notes.fixed.md", f"# Minutes\n\n{d.RIVER}\n".encode())


def test_a_move_and_an_insertion_are_marked_where_they_happen(web_page):
    planted = [d.suggestion(0, "space", (0, 2, "", " ")), d.suggestion(1, "move", (0, 10, "", " ", (2, 0)))]
    page = web_page(**CLIPBOARD).plant(planted).paste("ofthe kind\nFigure 1\nthat runs on.\nEnd")
    expect(page.text.locator("p")).to_have_text(["of·the kind↰", "Figure 1", "↑that runs on.", "End"])
    assert page.copy_text() == "of the kind that runs on.\nFigure 1\nEnd"


def test_all_texts_agree_on_a_break_that_someone_else_deleted(web_page):
    page = web_page(**CLIPBOARD).choose({"revised.docx": d.document(d.with_earlier_revisions())})
    expect(page.text.locator("p").first).to_have_text("Minutes of the day.")
    assert page.copy_text().startswith("Minutes of the day.\n")
    assert page.download("One sentence a line")[1].startswith(b"Minutes of the day.\n")


def test_symbol_font_characters_are_spelt_out(web_page):
    page = web_page().plant([]).paste("\uf0d8 An angle of \uf061 \uf0a3 90\uf0b0.\n\uf0b7 Done.")
    expect(page.text.locator("p")).to_have_text(["➢ An angle of α ≤ 90°.", "• Done."])


def test_each_paste_has_a_name_of_its_own(web_page):
    page = web_page().paste("One.")
    page.button("Add more").click()
    assert page.paste("Two.").download("Download text") == ("Pasted text 2.fixed.txt", b"Two.")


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
    page = web_page(**PHONE, locale="zh-CN").choose({"文.txt": "\n".join(d.CHINESE).encode()})
    page.button("建议").tap()
    expect(page.text).to_be_hidden()
    page.rows.first.get_by_role("button").tap()
    expect(page.text.locator(".current")).to_be_in_viewport()
    expect(page.button("下载文本")).to_be_in_viewport(ratio=1)
    assert page.page.evaluate("document.documentElement.scrollWidth") == 360

"""Pictures of pages are recognised, and then go through the same page analysis."""

import io
import json
import random
import subprocess
import sys
import textwrap

import pypdfium2
import pytest
from documents import CHINESE, ENGLISH, JAPANESE, pdf, pdf_text
from PIL import Image, ImageDraw, ImageFont

import linemend
from linemend.formats.ocr import networks
from linemend.formats.pdf import scans

WHOLE = " ".join(ENGLISH)
SECOND = "A second pump was found in the barn behind the school, and it worked as soon as the children had oiled it."
CJK_FONT = "NotoSerifCJK-Regular.ttc"


def printed(content):
    """The top of a page, at 200 dpi."""
    return pypdfium2.PdfDocument(pdf(content))[0].render(200 / 72, crop=(30, 560, 150, 60)).to_pil().convert("L")


def scanned(*pictures):
    pictures[0].save(saved := io.BytesIO(), "PDF", save_all=True, append_images=pictures[1:], resolution=200)
    return saved.getvalue()


def written(lines, direction="ltr"):
    picture = Image.new("L", (1000, 300) if direction == "ltr" else (300, 1000), 255)
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype(CJK_FONT, 30)
    for row, line in enumerate(lines):
        place = (60, 60 + 48 * row) if direction == "ltr" else (210 - 48 * row, 60)
        draw.text(place, line, font=font, direction=direction)
    return picture


def notices(repair):
    return {notice.code: notice.before for notice in repair.notices}


@pytest.mark.parametrize("degrees", [0, 1.5, 90, 180])
def test_a_scan_is_mended_whichever_way_it_lay(degrees):
    picture = printed(pdf_text(ENGLISH)).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    repair = linemend.analyse(scanned(picture))
    assert repair.texts() == [WHOLE]
    assert notices(repair) == {"recognised_pages": "1"}


def test_columns_are_read_one_after_the_other_across_a_narrow_gutter():
    lines = textwrap.wrap(f"{WHOLE} {SECOND}", 42)
    page = pdf_text(lines[:5]) + " " + pdf_text(lines[5:], "1 0 0 1 250 700")
    assert " ".join(linemend.analyse(scanned(printed(page))).texts()) == f"{WHOLE} {SECOND}"


@pytest.mark.parametrize(("lines", "direction"), [(CHINESE, "ltr"), (JAPANESE, "ltr"), (JAPANESE, "ttb")])
def test_chinese_and_japanese_are_read_across_and_down(lines, direction):
    assert linemend.analyse(scanned(written(lines, direction))).texts() == ["".join(lines)]


def test_a_raised_digit_and_a_bullet_are_kept():
    power = (
        "BT /F 10 Tf 80 700 Td (The well holds 10) Tj /F 7 Tf 4 Ts (6) Tj /F 10 Tf 0 Ts ( litres in 106 days.) Tj ET"
    )
    bullet = "BT /F 10 Tf 62 700 Td (\\267) Tj ET"
    assert linemend.analyse(scanned(printed(f"{bullet} {power}"))).texts() == [
        "• The well holds 10⁶ litres in 106 days."
    ]


def test_a_ruled_table_stays_a_table():
    cells = [["Pump", "Depth"], ["North", "12 m"], ["South", "30 m"]]
    texts = [
        pdf_text([text], f"1 0 0 1 {66 + 100 * x} {706 - 20 * y}") for y in range(3) for x, text in enumerate(cells[y])
    ]
    frames = [f"{60 + 100 * x} {700 - 20 * y} 100 20 re S" for y in range(3) for x in range(2)]
    markdown = linemend.analyse(scanned(printed(" ".join(texts + frames)))).render(suffix=".md").decode()
    assert "| North | 12 m |\n| South | 30 m |" in markdown


@pytest.fixture(scope="module")
def partly_scanned():
    document = pypdfium2.PdfDocument(pdf(pdf_text([SECOND])))
    document.import_pages(pypdfium2.PdfDocument(scanned(printed(""), printed(pdf_text(ENGLISH)))))
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def test_only_unread_pages_are_recognised_with_progress_and_only_once(partly_scanned, monkeypatch):
    shares = []
    repair = linemend.analyse(partly_scanned, progress=shares.append)
    assert [each.text for each in repair.sentences()] == [SECOND, WHOLE]
    assert notices(repair) == {"recognised_pages": "3"}  # The second is blank.
    assert shares == sorted(shares)
    assert len([share for share in shares if 0.4 * 2 / 3 < share < 0.4]) >= len(ENGLISH) - 1

    monkeypatch.delattr(networks.Networks, "text_mask")
    saved = json.loads(json.dumps(repair.to_json()))
    again = linemend.Repair.from_json(partly_scanned, "a.pdf", saved)
    assert again.render(suffix=".md") == repair.render(suffix=".md")
    for damaged in ("{", "[[3]]", '[[3,1,1,[[[],[0,0,1,1],9,"right"]],[],[],false]]'):
        with pytest.raises(linemend.UsageError):
            linemend.Repair.from_json(partly_scanned, "a.pdf", saved | {"reading": {"recognised": damaged}})


def test_without_the_extra_the_message_names_it(partly_scanned, monkeypatch):
    monkeypatch.setattr(scans, "has_ocr", lambda: False)
    assert notices(linemend.analyse(partly_scanned)) == {"unread_pages": "2–3"}
    with pytest.raises(linemend.InputError, match=r"\.\[ocr\]") as raised:
        linemend.analyse(scanned(printed(pdf_text(ENGLISH))))
    assert raised.value.code == "scanned"


@pytest.mark.parametrize(
    "picture",
    [
        lambda: written(["마을 회의에서는 오래된 우물을 고치는 문제를 두고", "여러 시간 동안 토론을 벌였다."]),
        lambda: written(["Комитет собрался холодным утром", "и проверил счета прошлого года."]),
        lambda: Image.frombytes("L", (400, 300), random.Random(1).randbytes(120_000)),
    ],
    ids=["Korean", "Russian", "noise"],
)
def test_what_cannot_be_read_is_refused_rather_than_garbled(picture):
    with pytest.raises(linemend.InputError, match="OCR found no text"):
        linemend.analyse(scanned(picture()))


def test_one_illegible_line_leaves_a_mark():
    text = "".join(linemend.analyse(scanned(written([*CHINESE, "여러 시간 동안 토론을 벌였다."]))).texts())
    assert text == "".join(CHINESE) + "\ufffd"


def test_recognition_opens_no_connection_and_stores_nothing(tmp_path):
    script = """
import os, sys, linemend
sys.addaudithook(lambda event, _: event.startswith("socket.") and os._exit(9))
assert linemend.analyse(sys.stdin.buffer.read()).texts() == ["The pump works."]
assert "rapidocr" not in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    data = scanned(printed(pdf_text(["The pump works."])))
    subprocess.run([sys.executable, "-c", script], input=data, env={"HOME": str(tmp_path)}, cwd=tmp_path, check=True)
    assert not list(tmp_path.iterdir())

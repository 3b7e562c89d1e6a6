"""Text files keep their bytes, and are never read as other words than they hold."""

import pytest
from documents import CHINESE, ENGLISH, JAPANESE

import linemend
from linemend.document.edits import Edit, by_paragraph
from linemend.formats.registry import open_document

WHOLE = " ".join(ENGLISH)
TRADITIONAL = [
    "圖書館的新閱覽室設在三樓東側，靠窗的座位可以望見整",
    "條河道。開放的第一個月裡，每天清晨都有讀者在門口排",
    "隊，管理員只好把開門時間提前了半個小時。",
]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("lines", "encoding", "signature"),
    [
        (CHINESE, "utf-8", ""),
        (CHINESE, "utf-8", "\ufeff"),
        (CHINESE, "utf-16-le", "\ufeff"),
        (JAPANESE, "utf-16-be", "\ufeff"),
        (CHINESE, "gbk", ""),
        (TRADITIONAL, "big5", ""),
        (JAPANESE, "cp932", ""),
        (JAPANESE, "euc-jp", ""),
        (JAPANESE, "iso2022-jp", ""),
    ],
)
def test_text_keeps_its_encoding_and_line_ends(lines, encoding, signature, end):
    original = (signature + end.join([*lines, "", *ENGLISH, ""])).encode(encoding)
    expected = (signature + end.join(["".join(lines), "", WHOLE, ""])).encode(encoding)
    repair = linemend.analyse(original, "a.TXT")
    assert repair.render() == expected
    assert repair.paragraphs[0].text == lines[0]


@pytest.mark.parametrize("joint", [" \n", "  \r\n", "\n\f", "\n\n"])
def test_trailing_spaces_form_feeds_and_double_spacing_change_no_decision(joint):
    assert linemend.analyse(joint.join(ENGLISH).encode(), "a.txt").render() == WHOLE.encode()


def test_a_named_encoding_is_used_and_checked():
    assert (
        linemend.analyse("é\n".encode("mac-roman"), options=linemend.Options(encoding="mac-roman")).paragraphs[0].text
        == "é"
    )
    for encoding, code in (("ascii", "not_text"), ("no-such", "unknown_encoding")):
        with pytest.raises(linemend.LinemendError) as raised:
            linemend.analyse("é".encode(), options=linemend.Options(encoding=encoding))
        assert raised.value.code == code


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("마을 회의에서는 오래된 우물을 고치는 문제를 의논했다.", "euc-kr"),
        ("Комитет собрался холодным утром.", "cp1251"),
        ("Le comité s’est réuni à l’aube près de la forêt.", "cp1252"),
        ("It’s £5.", "cp1252"),
        (f"{WHOLE} The sign read 图书馆 and 欢迎光临 in red. {WHOLE}", "gbk"),
        ("1 +AGEAYgBj- 2", "ascii"),
    ],
)
def test_the_encoding_is_detected(text, encoding):
    assert open_document(text.encode(encoding), "a.txt").paragraphs[0].text == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{WHOLE}\nIt’s a café.\n".encode() + b"caf\xe9\n", "UTF-8 except on line 3"),
        ("\n".join(CHINESE).encode() + b"\xe9 a", "UTF-8 except on line 3"),
        ("這本書的價格是€50，比去年貴了一些，委員會同意再次審查".encode("cp950"), "cannot be told"),
    ],
)
def test_a_file_that_might_come_out_garbled_is_refused_with_the_cause(data, cause):
    with pytest.raises(linemend.InputError, match=cause) as raised:
        linemend.analyse(data, "a.txt")
    assert raised.value.code == "ambiguous_encoding"


@pytest.mark.parametrize(("encoding", "rarer_code"), [("cp932", b"\xfb\xfc"), ("big5", b"\xa2\xcc")])
def test_a_character_with_two_codes_keeps_its_own(encoding, rarer_code):
    lines = JAPANESE if encoding == "cp932" else TRADITIONAL
    assert rarer_code.decode(encoding).encode(encoding) != rarer_code
    untouched = b"\r\n\r\n" + rarer_code + "。\r\n".encode(encoding)
    repair = linemend.analyse("\r\n".join(lines).encode(encoding) + untouched, "a.txt")
    assert repair.render() == "".join(lines).encode(encoding) + untouched


@pytest.mark.parametrize(("lines", "joint", "encoding"), [(ENGLISH, " ", "utf-8"), (CHINESE, "", "gbk")])
def test_text_with_a_stray_nul_is_still_text(lines, joint, encoding):
    lines = [lines[0][:5] + "\0" + lines[0][5:], *lines[1:]]
    assert linemend.analyse("\n".join(lines).encode(encoding), "a.txt").render() == joint.join(lines).encode(encoding)
    assert linemend.analyse(b"a\0b").render() == b"a\0b"


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([Edit(0, 3, "", " ")], b"one two\r\nFigure 1\r\n  three\r\nEnd\n"),
        ([Edit(0, 6, "", " ", (2, 0)), Edit(2, 0, "  ")], b"onetwo three\r\nFigure 1\r\nEnd\n"),
        ([Edit(0, 6, "", " ", (2, 0)), Edit(2, 0, "  "), Edit(2, 7, "\n", " ")], b"onetwo three End\r\nFigure 1\r\n"),
    ],
)
def test_insertions_and_moves_are_written(edits, expected):
    document = open_document(b"onetwo\r\nFigure 1\r\n  three\r\nEnd\n", "a.txt")
    assert document.write(by_paragraph(edits, document.paragraphs), None, ".txt") == expected

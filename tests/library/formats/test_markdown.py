"""Markdown has its running text mended, and shows the same as before."""

import re
import subprocess
import sys

import pytest
from documents import CHINESE, ENGLISH
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import linemend
from linemend.document.edits import Edit, by_paragraph, fits
from linemend.formats.registry import open_document

BROKEN, WHOLE = "\n".join(ENGLISH), " ".join(ENGLISH)
DEFAULTS, JOIN_ALL = linemend.Options(), linemend.Options(threshold=1e-20)


def mended(text, options=DEFAULTS):
    return linemend.analyse(text.encode(), "a.md", options).render().decode()


def shown(text):
    """The page that it makes, apart from blanks, hyphens and where paragraphs end."""
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    pieces = re.split(r"(<code.*?</code>)", html, flags=re.DOTALL)
    pieces[::2] = [re.sub(r"</?p>|[\s-]", "", piece) for piece in pieces[::2]]
    return "".join(pieces)


@pytest.mark.parametrize(
    ("first", "others"),
    [
        ("", ""),
        ("> ", "> "),
        ("> ", ""),
        (">>", ">>"),
        ("- ", "  "),
        ("12. ", "    "),
        ("> - ", ">   "),
        ("[^a]: ", "\t"),
    ],
)
@pytest.mark.parametrize(("lines", "joint"), [(ENGLISH, " "), (CHINESE, "")])
def test_running_text_is_mended_in_quotations_lists_and_notes_too(first, others, lines, joint):
    original = f"# Title\n\n{first}" + f"\n{others}".join(lines) + "\n\n## Next\n"
    assert mended(original) == f"# Title\n\n{first}{joint.join(lines)}\n\n## Next\n"


@pytest.mark.parametrize(
    "kept",
    [
        f"---\nsummary: {BROKEN}\n---",
        f'+++\nsummary = """{BROKEN}"""\n+++',
        f"```\n{BROKEN}\n\n7\n\n{BROKEN}\n```",
        "    " + BROKEN.replace("\n", "\n    "),
        f"| {ENGLISH[0]} |\n| --- |\n| {ENGLISH[1]} |\n{ENGLISH[2]}",
        f"::: tip\n{BROKEN}\n:::",
        "!!! note\n    " + BROKEN.replace("\n", "\n    "),
        f"<div>\n{BROKEN}\n</div>",
        f"$$\n{BROKEN}\n$$",
        f"{BROKEN}\n===",
        "  \n".join(ENGLISH) + "\n***",
        "\\\n".join(ENGLISH) + "\n***",
        "<br>\n".join(ENGLISH) + "\n***",
        "`" + "\n".join(CHINESE) + "`\n***",
        "- " + "\n- ".join(ENGLISH) + "\n***",
        f"# {ENGLISH[0]}\u2028{ENGLISH[1]}\n{ENGLISH[2]}\n***",
        "> [!NOTE]\n> the pump",
        "the pump\n: a machine\n***",
        "{{< note >}}\nthe pump\n{{< /note >}}",
        "[a]: https://example.org/a\n[b]: https://example.org/b",
    ],
)
def test_all_else_keeps_its_bytes_however_eager_the_joining(kept):
    assert mended(f"{kept}\n\n{BROKEN}\n", JOIN_ALL) == f"{kept}\n\n{WHOLE}\n"


@pytest.mark.parametrize(
    "lines",
    [
        "Parish Council\n12 Mill Lane\nOxford",
        "**Subject:** The repair of the village pump and the well beside it\n**Date:** 3 May\n**From:** The clerk",
    ],
)
def test_an_address_or_a_list_of_fields_keeps_its_lines(lines):
    assert mended(f"# Letter\n\n{lines}\n") == f"# Letter\n\n{lines}\n"


def test_a_stray_nul_stops_no_join():
    assert mended(BROKEN.replace("pump", "pu\0mp")) == WHOLE.replace("pump", "pu\0mp")


def test_a_converters_paragraph_for_each_line_is_mended():
    assert mended("# Title\n\n" + "\n\n".join(ENGLISH) + "\n") == f"# Title\n\n{WHOLE}\n"


@pytest.mark.parametrize(("opening", "closing"), [("[", "](pump.md)"), ("`", "`"), ("**", "**")])
def test_words_are_joined_inside_a_link_code_or_emphasis(opening, closing):
    original = BROKEN.replace("village", f"{opening}village").replace("patient", f"patient{closing}")
    assert mended(original) == original.replace("\n", " ")


@pytest.mark.parametrize(
    ("above", "below", "joint"),
    [
        ("**注意：**", "门口", " "),
        ("**阅览**", "**室**", " "),
        ("`甲`", "`乙`", " "),
        ("[1]", "(见上)", " "),
        ("**阅览**", "室", ""),
    ],
)
def test_a_space_stays_where_its_loss_would_change_the_markup(above, below, joint):
    document = open_document(f"{above}\n{below}".encode(), "a.md")
    edits = by_paragraph([Edit(0, len(above), "\n")], document.paragraphs)
    assert document.write(edits, None, ".md").decode() == above + joint + below


def test_code_and_addresses_inside_a_paragraph_cannot_be_edited():
    line = "> 见 `甲 乙` 和 [丙 丁](<戊 己>) 及 $x + y$ 与 **庚：** 辛"
    (paragraph,) = open_document(line.encode(), "a.md").paragraphs
    free = [line[at - 1 : at + 2] for at in range(2, len(line)) if fits(Edit(0, at, " "), paragraph)]
    assert free == ["见 `", "` 和", "和 [", "丙 丁", ") 及", "及 $", "$ 与"]


def test_encoding_and_line_ends_are_kept():
    original = ("> " + "\r\n> ".join(CHINESE) + "\r\n").encode("gbk")
    assert linemend.analyse(original, "a.markdown").render() == ("> " + "".join(CHINESE) + "\r\n").encode("gbk")


def test_markdown_is_recognised_in_a_pipe():
    kept = "---\ntitle: The pump\n---\n## When to start\n"
    command = [sys.executable, "-m", "linemend_cli", "fix", "-"]
    assert subprocess.run(command, input=kept + BROKEN, capture_output=True, text=True).stdout == kept + WHOLE


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("Words\n\n## A heading\nWords", ".md"),
        ("Words\n```\ncode", ".md"),
        ("a | b\n--- | ---", ".md"),
        ("See [this](a.md).", ".md"),
        ("It is **bold**.", ".md"),
        ("Run `make` now.", ".md"),
        ("He said `yes' and ``no''.", ".txt"),
        ("The\n# of rows is 2 ** 8, as in [1](2).", ".txt"),
        ("# A wrapped\n# comment", ".txt"),
        ("# A heading in a manual\n\fthat was a PDF", ".txt"),
    ],
)
def test_text_without_a_name_is_markdown_only_if_it_shows_signs_of_it(text, suffix):
    assert open_document(text.encode()).suffixes[0] == suffix


starts = st.sampled_from(["", "", "", "\n", "> ", ">\n> ", "- ", "  ", "    ", "1. ", "## ", "```\n", "---\n", "| "])
words = st.sampled_from(
    [
        *"*_`[]<>!|\\",
        "**",
        "~~",
        " ",
        " ",
        "](a.md)",
        "(b)",
        "<b>",
        "&amp;",
        "-",
        "。",
        "：",
        "阅览室",
        "pump",
        "the well",
    ]
)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.tuples(starts, st.lists(words, min_size=1, max_size=6).map("".join)).map("".join), min_size=2))
def test_it_renders_the_same_apart_from_the_joins(lines):
    original = "Title\n\n" + "\n".join(lines)
    assert shown(mended(original, JOIN_ALL)) == shown(original)


@pytest.mark.parametrize("marks", ["*", "-", "#", "1.", "1. ", "- ", "\u00ad"])
def test_a_page_break_after_bare_marks_neither_makes_nor_breaks_markup(marks):
    data = f"{marks}\fand so the sentence goes on\n".encode()
    assert linemend.analyse(data, "a.md", linemend.Options(threshold=1e-20)).render() == data

"""Accepting the pane's changes gives each joined paragraph all the settings that `linemend fix` gives it."""

import re

import pytest
from playwright.sync_api import expect

from addin import documents as d
from addin.reading import accepted, fixed, rejected, texts

RIVER = d.wrapped(d.RIVER)
EXACT = '<w:spacing w:before="60" w:after="0" w:line="240" w:lineRule="exact"/>'
LIST = '<w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
# The settings of a paragraph's first line, and of its others.
SETTABLE = [
    ('<w:spacing w:before="240" w:after="0"/><w:ind w:left="420"/><w:jc w:val="both"/>', '<w:ind w:right="300"/>'),
    ('<w:keepNext/><w:ind w:left="420"/>', "<w:keepNext/>"),
]
NOT_SETTABLE = [
    (EXACT, EXACT),
    ('<w:spacing w:line="400" w:lineRule="atLeast"/>', '<w:spacing w:line="200" w:lineRule="exact"/>'),
    ('<w:tabs><w:tab w:val="left" w:pos="900"/></w:tabs>', ""),
    ('<w:ind w:firstLineChars="200" w:firstLine="440"/>', ""),
    ('<w:ind w:leftChars="200"/>', '<w:ind w:leftChars="200" w:right="200"/><w:jc w:val="distribute"/>'),
    ('<w:keepNext/><w:shd w:val="clear" w:color="auto" w:fill="EEEEEE"/>', ""),
    (LIST, '<w:ind w:left="360"/>'),
]


def passage(first, others):
    return "".join(d.paragraph(d.run(line), settings=others if at else first) for at, line in enumerate(RIVER))


def checked(pane, original, passages, **word):
    """With a suggestion for every break inside the first so many passages."""
    breaks = {4 * number + at: line for number in range(passages) for at, line in enumerate(RIVER[:-1])}
    return pane(original, **word).plant(d.joins(breaks)).check()


@pytest.mark.parametrize(
    "word", [{}, {"copiesSettings": True, "showsDeletions": True}], ids=["plain", "copies settings"]
)
def test_every_setting_is_what_the_copy_has(pane, word):
    cases = SETTABLE + NOT_SETTABLE
    original = d.document(*(passage(*case) for case in cases), d.lines(["The end."]))
    opened = checked(pane, original, len(cases), **word)
    copy = opened.open_copy()
    expect(opened.apply().heading).to_have_text(f"{3 * len(cases)} changes tracked")
    assert accepted(opened.document) == accepted(copy)
    assert texts(accepted(copy)) == [d.RIVER] * len(cases) + ["The end."]
    assert accepted(opened.document)[len(SETTABLE)][1].line_height == 15
    assert rejected(opened.document) == rejected(original)


@pytest.mark.parametrize("fault", ["throws", "losesSettings", "addsParagraph"])
def test_without_new_marks_a_list_items_plain_lines_are_joined_and_the_rest_is_listed(pane, fault):
    original = d.document(passage(*SETTABLE[0]), passage(LIST, ""), passage(EXACT, EXACT), d.lines(["The end."]))
    applied = checked(pane, original, 3, insertingXml=fault).apply()
    expect(applied.heading).to_have_text("5 of 9 applied")
    expect(applied.row("cannot give the joined paragraph its settings")).to_have_count(4)
    expect(applied.alert).to_have_count(0)
    result = accepted(applied.document)
    assert texts(result) == [d.RIVER, RIVER[0], " ".join(RIVER[1:]), *RIVER, "The end."]
    assert (result[1], result[3:]) == (accepted(original)[4], accepted(original)[8:])
    assert rejected(applied.document) == rejected(original)


def test_a_word_that_starts_a_new_list_still_gets_other_new_marks(pane):
    original = d.document(passage(EXACT, EXACT), passage(LIST, ""), d.lines(["The end."]))
    applied = checked(pane, original, 2, insertingXml="startsNewList").apply()
    assert texts(accepted(applied.document)) == [d.RIVER, RIVER[0], " ".join(RIVER[1:]), "The end."]
    assert rejected(applied.document) == rejected(original)


def test_a_cells_last_mark_cannot_be_replaced_so_an_exact_last_line_there_is_left_for_the_copy(pane):
    original = d.document(d.table([[passage(EXACT, EXACT)]]), d.lines(["The end."]))
    applied = checked(pane, original, 1).apply()
    expect(applied.row("cannot give the joined paragraph its settings")).to_have_count(1)
    assert texts(accepted(applied.document)) == [" ".join(RIVER[:3]), RIVER[3], "The end."]
    assert accepted(applied.document)[1:] == accepted(original)[3:]
    assert rejected(applied.document) == rejected(original)
    assert texts(accepted(applied.open_copy())) == [d.RIVER, "The end."]


@pytest.mark.parametrize("line", [0, 3], ids=["first line", "last line"])
def test_settings_changed_after_the_check_are_not_overwritten(pane, line):
    original = d.document(d.indented(d.RIVER), d.indented(d.LIBRARY))
    opened = pane(original).check()
    opened.word("format", RIVER[line], "leftIndent", 50)
    edited = next(each for each in accepted(opened.document) if each[0] == RIVER[line])
    expect(opened.apply().rows).to_have_text([re.compile("settings here have changed since the check")])
    assert edited in accepted(opened.document)
    assert accepted(opened.document)[-1] == accepted(fixed(original))[-1]


def test_settings_that_word_does_not_take_are_pointed_out(pane):
    original = d.document(passage(EXACT, EXACT), passage(EXACT, EXACT), d.lines(["The end."]))
    opened = checked(pane, original, 2)
    opened.word("holdAfter", 1)
    opened.start_applying()
    opened.until(lambda: opened.word("release !== null"))
    opened.word("editor.setup.insertingXml = 'losesSettings'")
    opened.word("release()")
    expect(opened.alert).to_contain_text("not what was planned")
    expect(opened.row("Check this")).to_have_count(3)
    assert rejected(opened.document) == rejected(original)

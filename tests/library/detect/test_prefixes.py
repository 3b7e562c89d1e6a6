"""Lines that carry a marker or a number, and columns side by side."""

import textwrap

import pytest
from documents import docx, paragraphs
from reviewing import accepted_text, restores

import linemend

STORY = (
    "The ferry leaves the north quay at seven and calls at both of the islands before it reaches the lighthouse. "
    "Passengers who bring bicycles should arrive early, because the crew must stow them before anyone else may board. "
    "In rough weather the second call is left out, and the notice beside the ticket office says so by six."
)
LINES = textwrap.wrap(STORY, 64)


def mended(lines):
    return linemend.analyse("\n".join(lines).encode()).render().decode().split("\n")


@pytest.mark.parametrize("marker", ["> ", ">> ", "> > ", "// ", "    /// ", "# "])
def test_a_marker_on_every_line_stays_only_on_the_first(marker):
    assert mended([marker + line for line in LINES]) == [marker + STORY]


def test_nothing_is_joined_between_levels_of_quotation_or_over_an_empty_quoted_line():
    lines = [
        *("> " + line for line in LINES[:2]),
        ">",
        *("> " + line for line in LINES[2:4]),
        ">> " + LINES[4],
        LINES[0],
    ]
    assert mended(lines) == ["> " + " ".join(LINES[:2]), ">", "> " + " ".join(LINES[2:4]), *lines[-2:]]


@pytest.mark.parametrize(
    "numbered",
    [
        [f"{n} {line}" for n, line in enumerate(LINES, 98)],
        [f"{line} {n}" for n, line in enumerate(LINES, 98)],
        [each for n, line in enumerate(LINES, 98) for each in (str(n), line)],
    ],
    ids=["before", "after", "apart"],
)
def test_line_numbers_go(numbered):
    assert mended(numbered) == [STORY]


def test_numbers_on_every_fifth_line_go():
    lines = textwrap.wrap(" ".join([STORY] * 4), 64)
    assert mended([line if n % 5 else f"{n} {line}" for n, line in enumerate(lines, 1)]) == [" ".join([STORY] * 4)]


def test_the_numbers_of_a_list_stay():
    items = [f"{n} {item}" for n, item in enumerate(STORY.replace(". ", ".|").split("|"), 1)]
    assert mended(items) == items


def test_in_word_each_number_is_a_tracked_suggestion_that_its_join_needs():
    original = docx(paragraphs([f"{n} {line}" for n, line in enumerate(LINES, 1)]))
    repair = linemend.analyse(original)
    join = next(each for each in repair.suggestions if each.kind == "join")
    assert [repair.suggestions[each].edits[0].delete for each in join.needs] == ["2 "]
    assert accepted_text(repair.render()) == [STORY]
    assert restores(original, repair.render())


def test_columns_side_by_side_are_reported_and_never_joined():
    column = textwrap.wrap(STORY, 34)
    half = (len(column) + 1) // 2
    lines = [f"{left:40}{right}".rstrip() for left, right in zip(column[:half], [*column[half:], ""], strict=False)]
    repair = linemend.analyse(original := "\n".join(lines).encode())
    assert repair.render() == original
    assert [each.code for each in repair.notices] == ["side_by_side"]

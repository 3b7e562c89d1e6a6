from types import SimpleNamespace

import pytest

from linemend import Edit, Notice, Place, Repair, Suggestion
from linemend_cli import summary

START = Place("body", 0, 0)


def repair_of(*changes, notices=(), sure=True):
    suggestions = [
        Suggestion(number, kind, START, "a", "b", (Edit(0, 0, delete),), ("runs_on",), (), 0.9, sure, page=number + 1)
        for number, (kind, delete) in enumerate(changes)
    ]
    return Repair(SimpleNamespace(), suggestions, list(notices))


def test_every_kind_of_suggestion_is_counted_and_shown_with_its_page():
    kinds = ["join", "join", "move", "furniture", "prefix", "space", "hyphen"]
    repair = repair_of(*((kind, "") for kind in kinds))
    assert summary.headline(repair) == (
        "removed 2 breaks, 1 page number or header, 1 line prefix, 1 stray hyphen; "
        "mended 1 space; rejoined 1 interrupted paragraph"
    )
    assert [line.partition(":")[0] for line in summary.everything(repair)] == [f"  page {n}" for n in range(1, 8)]


@pytest.mark.parametrize(
    ("repair", "said"),
    [
        (repair_of(), "nothing to mend"),
        (repair_of(("join", "\n"), sure=False), "nothing changed; 1 doubtful left alone"),
        (repair_of(notices=[Notice("frame", START, "a", "b")]), "nothing changed; 1 notice to check"),
    ],
)
def test_there_is_nothing_to_mend_only_when_nothing_was_found(repair, said):
    assert summary.headline(repair) == said


def test_what_went_untracked_is_listed_in_groups_with_the_rarest_first():
    pages = [("furniture", f"Page {number}\n") for number in range(8, 12)]
    repair = repair_of(*pages, ("prefix", "> "), ("prefix", "> "), ("furniture", "Annual\x1b report\n"), ("join", "\n"))
    assert list(summary.details(repair)) == [
        '  removed once: "Annual  report"',
        '  removed 2 times: ">"',
        '  removed 4 times: "Page 8" to "Page 11"',
    ]
    assert list(summary.details(repair, tracked=True)) == []


def test_notices_about_pages_are_never_among_those_left_out():
    notices = [Notice("frame", START, "a", "b")] * 9 + [Notice("unread_pages", START, "2, 5–7", "")]
    lines = list(summary.details(repair_of(notices=[*notices, Notice("needs_reflow", START, "", "")])))
    assert lines[0].startswith("  pages 2, 5–7: ") and "--reflow" in lines[1]
    assert lines[-1].startswith("  4 more places could not be mended")

import copy
import gc

import pytest
from documents import ENGLISH
from hypothesis import given, settings
from hypothesis import strategies as st

import linemend
from linemend import Edit, LinemendError, Place, Repair, Suggestion

TEXT = "\n".join(ENGLISH).encode()


@pytest.fixture(scope="module")
def repair():
    return linemend.analyse(TEXT, "a.txt")


def suggestion(number, kind="join", edits=(), needs=()):
    return Suggestion(number, kind, Place("body", 0, 0), "", "", edits, ("runs_on",), (), 0.9, True, needs)


@pytest.mark.parametrize(
    ("only", "applied"),
    [
        ([0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]),
        ([0, 1, 3], []),
        ([0, 2, 3], [2, 3]),
        ([2], [2]),
        ([4], []),
        ([4, 5], [4, 5]),
    ],
)
def test_a_suggestion_is_applied_only_with_all_that_it_needs(repair, only, applied):
    needs = [(1,), (2,), (), (2,), (5,), (4,)]  # A chain, a shared need, and two that need each other.
    chained = Repair(repair.document, [suggestion(number, needs=own) for number, own in enumerate(needs)], [])
    assert [each.id for each in chained.chosen(only)] == applied


@pytest.mark.parametrize("kind", ["join", "move", "space", "hyphen", "furniture", "prefix"])
def test_only_furniture_and_prefixes_may_remove_words_and_nothing_may_add_any(repair, kind):
    word = ENGLISH[0].split()[0]
    removing, adding = (
        Repair(repair.document, [suggestion(0, kind, (edit,))], []) for edit in (Edit(0, 0, word), Edit(0, 0, "", "x"))
    )
    with pytest.raises(linemend.VerificationError):
        adding.render()
    if kind in ("furniture", "prefix"):
        assert removing.render() == TEXT.removeprefix(word.encode())
    else:
        with pytest.raises(linemend.VerificationError):
            removing.render()


def test_saved_suggestions_remember_how_the_file_was_read():
    data = "Grüße aus\nKöln".encode("cp850")
    saved = linemend.analyse(data, "a.txt", linemend.Options(encoding="cp850")).to_json()
    assert Repair.from_json(data, "a.txt", saved).paragraphs[0].text == "Grüße aus"


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.data(), JSON)
def test_damaged_saved_suggestions_raise_only_linemends_errors(repair, data, rubbish):
    holder = [copy.deepcopy(repair.to_json())]
    holder[0]["suggestions"][0]["edits"][0]["move_from"] = None
    *parents, last = data.draw(st.sampled_from(list(places_in(holder))[1:]))
    spoilt = holder
    for key in parents:
        spoilt = spoilt[key]
    spoilt[last] = rubbish
    try:
        reopened = Repair.from_json(TEXT, "a.txt", holder[0])
        assert reopened.to_json()["suggestions"] is not None and reopened.render()
    except LinemendError as error:
        assert error.code in ("suggestions_mismatch", "verification_failed", "unknown_encoding", "not_text")


def test_the_library_leaves_the_garbage_collector_running():
    running = []
    linemend.analyse(TEXT, "a.txt", progress=lambda _: running.append(gc.isenabled()))
    assert running and all(running)

"""The recogniser's usual mistakes."""

import numpy as np
import pytest

from linemend.formats.ocr.corrections import corrected
from linemend.formats.ocr.networks import Reading


@pytest.mark.parametrize(
    ("read", "right"),
    [
        ("また、ー定の量をー度に", "また、一定の量を一度に"),
        ("バイ才とデ一タ", "バイオとデータ"),
        ("守るベき町ヘの道", "守るべき町への道"),
        ("ユーザー名とベルとリスト一覧と天才", "ユーザー名とベルとリスト一覧と天才"),
    ],
)
def test_look_alikes_take_the_script_of_their_neighbours(read, right):
    assert corrected(Reading(read, list(range(len(read))), 1.0), np.ones((20, 50), bool)).text == right


def test_a_space_that_the_ink_shows_is_put_back():
    printed, read = "it is on a rainy night", "it is on a rainynight"
    ink = np.tile(np.repeat([character != " " for character in printed], 10), (20, 1))
    places = [10 * at + 5 for at in range(len(printed)) if at != printed.rindex(" ")]
    assert corrected(Reading(read, places, 1.0), ink).text == printed

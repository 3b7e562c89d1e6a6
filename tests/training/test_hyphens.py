from linemend.models.spelling import Spelling
from linemend_training import hyphens, perceptron
from linemend_training.corpus import Block, Text

TEXT = "The well-known microturbine of the village was repaired by a well-known volunteer, and the microturbine runs."
SOURCES = {"notes": [Text("id", "notes", [Block("body", TEXT)])]}


def test_the_table_of_spellings_survives_saving(tmp_path):
    hyphens.count_spellings({"language": SOURCES}, "language").save(tmp_path / "spelling.npz")
    spelling = Spelling.load(tmp_path / "spelling.npz")
    counted = ["microturbine", "well-known", "well-", "-known", "wellknown", "pump"]
    assert [spelling.count(each) for each in counted] == [2, 2, 2, 2, 0, 0]
    assert spelling.counts(counted)[0].tolist() == [2, 2, 2, 2, 0, 0]
    assert spelling.both_counts("pump")[1] > 0
    assert spelling.is_prefix("micro") and not spelling.is_prefix("village")


def test_the_examples_have_the_share_of_compounds_that_repairing_assumes():
    examples = hyphens.examples(SOURCES, hyphens.count_spellings({"language": SOURCES}, "language"), 500, 0)
    assert abs(examples[perceptron.LABEL].mean() - hyphens.TRAINED_SHARE) < 0.02

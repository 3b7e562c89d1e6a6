"""The models that turn a text into an embedding."""

from contextlib import suppress

from linemend.errors import InputError, UsageError
from linemend.lexicon.encoders.encoder import Encoder, matches_probe
from linemend.lexicon.encoders.hub import local_folder
from linemend.lexicon.encoders.sentence_model import SentenceModel

_SAME_COMPUTATION = 0.9999  # Only rounding may tell our own BERT from the model that built the index.


def query_encoder(name: str, probe: bytes) -> Encoder:
    """The model that gave an index its `probe`. The network is used only if no copy on this machine matches that.

    Raises `UsageError` if the model cannot be loaded, and `InputError` if the name now stands for another model.
    """
    from linemend.lexicon.encoders.bert import load_bert  # It needs the extra.

    folder = local_folder(name)
    if folder and (bert := load_bert(folder)) and matches_probe(bert, probe, _SAME_COMPUTATION):
        return bert
    with suppress(UsageError):
        if matches_probe(model := SentenceModel(name, download=False), probe):
            return model
    if matches_probe(model := SentenceModel(name, download=True), probe):
        return model
    raise InputError("bad_index", f"{name} has changed since the index was built; build it again.")

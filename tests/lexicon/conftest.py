import os
from functools import cache

import pytest
from service.processes import Process, free_port

from linemend.lexicon import DEFAULT_MODEL
from linemend.lexicon.encoders import bert, sentence_model
from linemend.lexicon.encoders.hub import local_folder
from linemend.lexicon.encoders.sentence_model import SentenceModel


@pytest.fixture(scope="package", autouse=True)
def _load_the_default_model_once():
    load, remembered = sentence_model._load, cache(sentence_model._load)
    load_bert, remembered_bert = bert.load_bert, cache(bert.load_bert)

    def load_once(name, download):
        return remembered(name, download) if name == DEFAULT_MODEL else load(name, download)

    def load_bert_once(folder):
        return remembered_bert(folder) if folder == local_folder(DEFAULT_MODEL) else load_bert(folder)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sentence_model, "_load", load_once)
        patch.setattr(bert, "load_bert", load_bert_once)
        yield


@pytest.fixture(scope="package")
def mongodb_server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("mongodb"), free_port()
    command = ["mongod", "--dbpath", folder, "--bind_ip", "127.0.0.1", "--port", port, "--nounixsocket"]
    with Process(command, folder / "mongodb.log", "Waiting for connections"):
        yield f"mongodb://127.0.0.1:{port}"


@pytest.fixture
def database(mongodb_server):
    return f"{mongodb_server}/test_{os.urandom(4).hex()}"


@pytest.fixture(params=["folder", "database"])
def index(request, tmp_path):
    return request.getfixturevalue("database") if request.param == "database" else str(tmp_path / "my index")


@pytest.fixture
def embedded(monkeypatch):
    """Each batch of definitions that goes to the model."""
    batches, embed = [], SentenceModel.embed_definitions
    monkeypatch.setattr(
        SentenceModel, "embed_definitions", lambda self, texts: batches.append(texts) or embed(self, texts)
    )
    return batches

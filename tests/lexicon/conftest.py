import os
from functools import cache

import pytest
from service.processes import Process, free_port

from linemend.lexicon import model
from linemend.lexicon.model import DEFAULT_MODEL, Model


@pytest.fixture(scope="package", autouse=True)
def _load_the_default_model_once():
    load, remembered = model._load, cache(model._load)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "_load", lambda name, *how: (remembered if name == DEFAULT_MODEL else load)(name, *how))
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
    batches, embed = [], Model.embed_definitions
    monkeypatch.setattr(Model, "embed_definitions", lambda self, texts: batches.append(texts) or embed(self, texts))
    return batches

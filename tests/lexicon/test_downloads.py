"""A model is downloaded once, with no telemetry, from a stand-in for the Hugging Face Hub."""

import hashlib
import re

import httpx2
import pytest
from huggingface_hub import constants, set_client_factory
from huggingface_hub.utils._http import default_client_factory
from lexicons import TERMS

from lexicon.models import tiny_bert
from linemend.lexicon import Lexicon, build

MODEL, COMMIT = "someone/tiny", "1" * 40


def answer(request, folder):
    if request.url.path.startswith("/api/"):
        return httpx2.Response(200, json=[] if "/tree/" in request.url.path else {"id": MODEL, "sha": COMMIT})
    path = folder / request.url.path.partition("/resolve/")[2].partition("/")[2]
    if not path.is_file():
        return httpx2.Response(404, headers={"X-Repo-Commit": COMMIT, "X-Error-Code": "EntryNotFound"})
    data = path.read_bytes()
    return httpx2.Response(
        200, headers={"X-Repo-Commit": COMMIT, "ETag": hashlib.sha256(data).hexdigest()}, content=data
    )


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Each request that the Hub's client makes, to any address. None leaves the process."""
    made = []
    tiny_bert(tmp_path / "hub")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    transport = httpx2.MockTransport(lambda request: made.append(request) or answer(request, tmp_path / "hub"))
    set_client_factory(lambda: httpx2.Client(transport=transport))
    yield made
    set_client_factory(default_client_factory)


def test_a_download_asks_only_for_the_model_and_after_it_no_connection_is_made(requests, tmp_path):
    build(TERMS, tmp_path / "first", MODEL)
    assert [request.url for request in requests if MODEL not in request.url.path] == []
    assert {request.headers["User-Agent"] for request in requests} == {"linemend"}
    requests.clear()
    build(TERMS, tmp_path / "second", MODEL)
    assert Lexicon(tmp_path / "second").search("money")
    assert requests == []


@pytest.mark.parametrize("lost", ["pooling", "tokenizer|pooling", "safetensors|tokenizer|pooling", "modules|pooling"])
def test_a_download_that_was_cut_short_or_made_by_another_library_is_finished(lost, requests, tmp_path):
    build(TERMS, tmp_path / "first", MODEL)
    expected = Lexicon(tmp_path / "first").search("money")
    (snapshot,) = (tmp_path / "cache").glob("*/snapshots/*")
    files = [path for path in snapshot.rglob("*.*") if re.search(lost, str(path.relative_to(snapshot)).lower())]
    for path in files:
        path.unlink()
    build(TERMS, tmp_path / "second", MODEL)
    assert files and all(path.exists() for path in files)
    assert Lexicon(tmp_path / "second").search("money") == expected

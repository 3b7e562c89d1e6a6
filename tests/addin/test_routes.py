"""The routes that the pane and the web page have beyond the plain API."""

import io
import json
import zipfile

import pytest
from service.client import Client, refusal
from service.processes import eventually

from addin import documents as d
from addin.reading import fixed
from addin.running import TOKEN

THREE = d.three_paragraphs()


@pytest.fixture
def api(server):
    with Client(server.url, TOKEN) as client:
        yield client


def ask(api, job, topic, docx, question):
    body = question if isinstance(question, bytes) else json.dumps(question)
    return api.post(f"{job}/word/{topic}", files={"file": ("a.docx", docx), "question": ("q", body)})


def test_a_comparison_tells_tracked_changes_from_missing_and_untracked_ones(api):
    job = api.done("a.docx", THREE)
    question = {"only": [0, 1, 2], "stretches": [[0, 3], [90, -4]]}
    documents = [fixed(THREE, only=[0, 1, 2]), fixed(THREE, only=[0]), fixed(THREE, only=[0, 1, 2], accept=True)]
    verdicts = [ask(api, job, "comparison", docx, question).json()["verdicts"] for docx in documents]
    assert [(first["tracked"], first["text"]) for first, _ in verdicts] == [(True, True), (True, False), (False, False)]
    assert not any(any(nowhere.values()) for _, nowhere in verdicts)
    differences = [ask(api, job, "difference", docx, {"only": [0, 1, 2]}).json()["difference"] for docx in documents]
    assert [each and each[:21] for each in differences] == [None, "Paragraph 1 should be", None]


def test_unusable_questions_are_refused(api):
    job = api.done("a.docx", THREE)
    assert refusal(ask(api, job, "plan", THREE, b"[" * 100_000)) == (400, "bad_request")
    assert refusal(ask(api, job, "plan", THREE, {"only": "all"})) == (400, "bad_request")
    assert refusal(ask(api, job, "plan", THREE, {"only": [999]})) == (400, "unknown_suggestion")
    assert refusal(ask(api, job, "plan", THREE[:500], {"only": []})) == (422, "damaged")
    assert refusal(ask(api, api.done(), "plan", THREE, {"only": []})) == (400, "bad_request")


def test_a_released_job_is_erased_unless_it_is_kept(api, server):
    kept, left, running = (job.rpartition("/")[2] for job in (api.done(), api.done(), api.submit("endless.txt")))
    api.post("/jobs/release", json={"jobs": [kept], "seconds": 600}).raise_for_status()
    api.post("/jobs/keep", json={"jobs": [kept]}).raise_for_status()
    api.post("/jobs/release", json={"jobs": [left, running], "seconds": 0}).raise_for_status()
    eventually(lambda: not server.holds(left) and not server.holds(running))
    assert server.holds(kept) and not server.is_released(kept)


def test_an_archive_has_plain_and_distinct_names_and_lacks_no_job(api):
    jobs = [{"id": api.done(name).rpartition("/")[2]} for name in ("a:b.txt", "A_B.txt")]
    answer = api.post("/archives", json={"jobs": jobs, "note": {"name": "../..", "text": "Note"}})
    assert zipfile.ZipFile(io.BytesIO(answer.content)).namelist() == ["a_b.fixed.txt", "A_B.fixed (2).txt", "_"]
    assert refusal(api.post("/archives", json={"jobs": [*jobs, {"id": "0" * 32}]})) == (404, "job_not_found")


def test_unpairing_revokes_that_device_alone(server):
    page = server.new_token()
    code = server.api("pairing-codes", "POST", page)["code"]
    pane = server.api("pairings", "POST", body={"code": code})["token"]
    assert server.api("pairing", token=pane) == {"name": "environment"}
    for token in (page, TOKEN):
        server.api("pairing", "DELETE", token)
    assert [server.accepts(token) for token in (page, pane, TOKEN)] == [False, True, True]

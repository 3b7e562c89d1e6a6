"""What version 0.1 stored still opens.

`stored-by-0.1.zip` holds the data folder that its server left after repairing these tests' documents, and what that
server gave (`chosen/`) for a choice of suggestions (`selections.json`).
"""

import json
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from documents import ENGLISH
from lxml import etree
from reviewing import accepted_text, text

from service.client import Client
from service.processes import Server

STORED = zipfile.ZipFile(Path(__file__).with_name("stored-by-0.1.zip"))
SELECTIONS = json.loads(STORED.read("selections.json"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    STORED.extractall(folder := tmp_path_factory.mktemp("upgraded"))
    with closing(sqlite3.connect(folder / "data/linemend.sqlite3")) as database, database:
        database.execute("UPDATE jobs SET expires_at = ?", [time.time() + 3600])
    with Server(folder) as server, Client(server.url) as api:
        yield api


@pytest.fixture(scope="module")
def jobs(upgraded):
    return {job["name"]: f"/jobs/{job['id']}" for job in upgraded.get("/jobs").json()["jobs"]}


@pytest.mark.parametrize("name", SELECTIONS)
def test_a_finished_job_gives_its_stored_files_unchanged(upgraded, jobs, name):
    for route, file in (
        ("document", "document"),
        ("suggestions", "suggestions.json"),
        ("paragraphs", "paragraphs.json"),
    ):
        assert upgraded.get(f"{jobs[name]}/{route}").content == STORED.read(f"data{jobs[name]}/{file}")


@pytest.mark.parametrize("name", SELECTIONS)
def test_a_choice_among_its_suggestions_gives_what_it_gave_then(upgraded, jobs, name):
    now = upgraded.post(f"{jobs[name]}/document", json=SELECTIONS[name]).raise_for_status().content
    then = STORED.read(f"chosen/{name}")
    if name.endswith(".docx"):
        assert accepted_text(now) == accepted_text(then)
    elif name.endswith(".xml"):
        assert text(etree.fromstring(now)) == text(etree.fromstring(then))
    else:
        assert now == then


def test_a_failed_job_keeps_its_reason_and_a_queued_one_is_done(upgraded, jobs):
    assert upgraded.ending(jobs["empty.txt"])["error"]["code"] == "empty"
    assert upgraded.ending(jobs["waiting.txt"])["state"] == "done"
    assert upgraded.document(jobs["waiting.txt"]).decode() == " ".join(ENGLISH)

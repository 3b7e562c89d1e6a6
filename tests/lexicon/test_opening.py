"""An index opens without torch or any rework, and one without usable search tables gives the same results."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from bson import ObjectId
from lexicons import TERMS, small_index
from pymongo import MongoClient
from service.processes import free_port, linemend

from linemend.lexicon import DEFAULT_MODEL, Lexicon, build
from linemend.lexicon.ranking import tables
from linemend.lexicon.storage import open_index

QUERIES = ["do it later", "别人有难处时伸出援手", "bank", "多此一举"]
FIRST_RELEASE_SCHEMA = """
    CREATE TABLE about (model TEXT, dimensions INTEGER, entries INTEGER);
    CREATE TABLE entries (position INTEGER PRIMARY KEY, term TEXT, definition TEXT, keywords TEXT, pos TEXT);
    CREATE TABLE vectors (key INTEGER PRIMARY KEY, data BLOB);
    PRAGMA user_version = 1;
"""


def results(index):
    lexicon = Lexicon(index)
    return [lexicon.search(query) for query in QUERIES]


def write_as_first_release(index, count=None):
    """Publishes the first `count` entries as version 0.1.0 did, which knew no build numbers or search tables."""
    with open_index(small_index()) as source:
        entries, vectors = source.entries()[:count], dict(source.all_vectors())
    (write_to_mongodb if index.startswith("mongodb") else write_to_folder)(index, entries, vectors)


def write_to_folder(folder, entries, vectors):
    Path(folder).mkdir(exist_ok=True)
    with closing(sqlite3.connect(Path(folder, "lexicon.sqlite"))) as file, file:
        if not file.execute("SELECT 1 FROM sqlite_master").fetchone():
            file.executescript(FIRST_RELEASE_SCHEMA)
        file.executescript("DELETE FROM about; DELETE FROM entries;")
        file.execute("INSERT INTO about VALUES (?, 384, ?)", (DEFAULT_MODEL, len(entries)))
        rows = [(term, definition, " ".join(words), " ".join(pos)) for term, definition, words, pos in entries]
        file.executemany("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", rows)
        file.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())


def write_to_mongodb(url, entries, vectors):
    build_id = {"build": ObjectId()}
    about = {"format": 1, "model": DEFAULT_MODEL, "dimensions": 384, "entries": len(entries)} | build_id
    with MongoClient(url) as client:
        stored = client.get_default_database()
        stored.linemend_about.update_one({"_id": "about"}, {"$set": about}, upsert=True)
        rows = (entry._asdict() | build_id | {"position": at} for at, entry in enumerate(entries, 1))
        stored.linemend_entries.insert_many(rows)
        for key, data in vectors.items():
            stored.linemend_vectors.replace_one({"_id": key}, {"data": data}, upsert=True)


def test_a_search_imports_no_heavy_library_and_needs_no_network():
    settings = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "PYTHONPROFILEIMPORTTIME": 1}
    done = linemend("lexicon", "search", "do it later", "--index", small_index(), **settings)
    assert (done.returncode, done.stdout.split()[0]) == (0, "postpone")
    assert all(line.startswith("import time:") for line in done.stderr.splitlines())
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "transformers", "nltk", "sklearn", "pymongo"}


def test_an_index_of_the_first_release_opens_and_a_rebuild_makes_it_quick(index, monkeypatch):
    write_as_first_release(index)
    assert results(index) == results(small_index())
    assert build(TERMS, index).embedded == 0
    monkeypatch.setattr(tables.SearchTables, "of", lambda *_: pytest.fail("The stored tables should do."))
    assert results(index) == results(small_index())


def test_search_tables_do_not_outlive_entries_that_the_first_release_replaced(index):
    build(TERMS, index)
    write_as_first_release(index, 3)
    assert {match.term for match in Lexicon(index).search("money")} == {term for term, _ in TERMS[:3]}


@pytest.mark.parametrize("size", [None, 0, 100, 50_000])
def test_search_tables_that_are_missing_or_cut_short_are_made_again(size, tmp_path):
    shutil.copytree(small_index(), tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.glob("*.safetensors")
    if size is None:
        path.unlink()
    else:
        os.truncate(path, size)
    assert results(tmp_path) == results(small_index())


def test_search_tables_of_another_version_are_not_used(monkeypatch):
    expected, made, make = results(small_index()), [], tables.SearchTables.of
    monkeypatch.setattr(tables, "VERSION", tables.VERSION + 1)
    monkeypatch.setattr(tables.SearchTables, "of", lambda *given: made.append(given) or make(*given))
    assert results(small_index()) == expected
    assert len(made) == 1

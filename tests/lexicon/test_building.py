import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from lexicons import TERMS, small_index, write_terms
from pymongo import MongoClient
from sentence_transformers import SentenceTransformer
from service.processes import free_port

from lexicon.models import word_counter
from linemend import InputError, OutputError, UsageError
from linemend._support import limits
from linemend.lexicon import DEFAULT_MODEL, Lexicon, build, building, read_terms
from linemend.lexicon.storage import open_index
from linemend.lexicon.storage.folder import FolderWriter
from linemend.lexicon.storage.mongodb import DatabaseIndex, DatabaseWriter
from linemend_cli.main import run

DEFINITIONS = sorted({definition for _, definition in TERMS})
KILLED_BUILD = """
import os, signal, sys
from linemend.lexicon import build, building, read_terms
building._SAVED_TOGETHER = 5
build(read_terms(sys.argv[1]), sys.argv[2], sys.argv[3], lambda _: os.kill(os.getpid(), signal.SIGKILL))
"""


def found(index, text):
    return Lexicon(index).search(text)[0].term


def test_each_distinct_definition_is_embedded_once_and_in_a_batch(index, embedded):
    shares = []
    built = build([*TERMS, TERMS[0], ("", "no term"), ("no definition", " ")], index, progress=shares.append)
    assert built == (DEFAULT_MODEL, len(TERMS), 2, len(DEFINITIONS), len(DEFINITIONS))
    assert list(map(sorted, embedded)) == [DEFINITIONS]
    assert shares[-1] == 1
    assert Lexicon(index).search("stingy") == Lexicon(small_index()).search("stingy")


def test_a_rebuild_embeds_only_what_changed_and_forgets_what_went(index, embedded):
    build(TERMS, index)
    changed = [("spare", TERMS[0][1]), ("lavish", "very rich and grand"), *TERMS[4:]]
    assert build(changed, index).embedded == 1
    assert build(changed, index).embedded == 0
    assert embedded[1:] == [["very rich and grand"]]
    assert {match.term for match in Lexicon(index).search("glad", 100)} == {term for term, _ in changed}
    with open_index(index) as opened:
        assert len(dict(opened.all_vectors())) == len(changed) + 1  # And the probe.


def test_a_killed_build_leaves_the_former_index_and_resumes(index, tmp_path):
    model = word_counter(tmp_path / "model")
    build([("old", "of a past time")], index, model)
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, write_terms(tmp_path / "t.jsonl"), index, model])
    assert killed.returncode == -signal.SIGKILL
    assert found(index, "river") == "old"
    assert build(TERMS, index).embedded == len(DEFINITIONS) - 5
    assert found(index, "river") == "bank"


def test_a_first_build_that_was_stopped_resumes_with_its_model_and_is_not_searched_before(index, tmp_path, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(building, "_SAVED_TOGETHER", 5)
    with pytest.raises(KeyboardInterrupt):
        build(TERMS, index, model := word_counter(tmp_path / "model"), stop)
    with pytest.raises(InputError, match="unfinished"):
        Lexicon(index)
    assert build(TERMS, index, model).embedded == len(DEFINITIONS) - 5


@pytest.mark.parametrize("step", ["reserve", "add_vectors", "all_vectors", "publish"])
def test_of_two_builds_at_once_the_later_wins_and_the_earlier_says_so(index, step, monkeypatch):
    writer = DatabaseWriter if index.startswith("mongodb") else FolderWriter
    real_step = getattr(writer, step)

    def overtaken(*arguments):
        monkeypatch.setattr(writer, step, real_step)
        build(TERMS[8:12], index)
        return real_step(*arguments)

    build(TERMS[:3], index)
    monkeypatch.setattr(writer, step, overtaken)
    with pytest.raises(OutputError, match="later build"):
        build(TERMS[:10], index)
    assert {match.term for match in Lexicon(index).search("river")} == {term for term, _ in TERMS[8:12]}
    assert build(TERMS[8:12], index).embedded == 0


def test_a_build_that_is_tidying_up_spares_what_a_later_one_needs(database, monkeypatch):
    tidy = DatabaseWriter._remove

    def overtaken(*arguments):
        monkeypatch.setattr(DatabaseWriter, "_remove", tidy)
        assert build(TERMS, database).embedded == 0
        tidy(*arguments)

    build(TERMS, database)
    monkeypatch.setattr(DatabaseWriter, "_remove", overtaken)
    build(TERMS[:3], database)
    assert found(database, "do it later") == "postpone"
    assert build(TERMS, database).embedded == 0
    with MongoClient(database) as client:
        stored = client.get_default_database()
        assert stored.linemend_entries.count_documents({}) == len(TERMS)
        assert stored.linemend_search.files.count_documents({}) == 1


def test_a_search_that_opens_while_a_build_finishes_gets_the_new_entries(database, monkeypatch):
    read = DatabaseIndex.search_tables

    def overtaken(self):
        monkeypatch.setattr(DatabaseIndex, "search_tables", read)
        build(TERMS, database)
        return read(self)

    build(TERMS[:3], database)
    monkeypatch.setattr(DatabaseIndex, "search_tables", overtaken)
    assert found(database, "do it later") == "postpone"


def test_an_open_lexicon_is_unchanged_by_a_rebuild_which_leaves_no_old_file(tmp_path):
    build(TERMS, tmp_path)
    opened = Lexicon(tmp_path)
    build(TERMS[:3], tmp_path)
    assert opened.search("do it later")[0].term == "postpone"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lexicon-search-2.safetensors", "lexicon.sqlite"]


@pytest.mark.parametrize("earlier_terms", [[], TERMS[:3]])
def test_an_index_is_no_more_readable_than_its_dictionary(earlier_terms, tmp_path):
    if earlier_terms:
        build(earlier_terms, tmp_path / "index")
    write_terms(tmp_path / "private.jsonl").chmod(0o600)
    build(read_terms(tmp_path / "private.jsonl"), tmp_path / "index")
    assert [path.stat().st_mode & 0o777 for path in (tmp_path / "index").iterdir()] == [0o600] * 2


def test_the_index_records_its_model_and_notices_when_that_changes(index, tmp_path, monkeypatch):
    build(TERMS, index)
    monkeypatch.chdir(tmp_path)
    assert build(TERMS, index, word_counter(Path("model"))).model == str(tmp_path / "model")
    monkeypatch.chdir("/")
    assert build(TERMS, index)[::4] == (str(tmp_path / "model"), 0)
    word_counter(tmp_path / "model", "river")
    with pytest.raises(InputError, match="has changed"):
        Lexicon(index)
    assert build(TERMS, index).embedded == len(DEFINITIONS)
    assert found(index, "river") == "bank"
    shutil.rmtree(tmp_path / "model")
    with pytest.raises(UsageError, match="cannot be loaded"):
        Lexicon(index)


def test_the_default_model_has_one_name_with_or_without_its_owner(tmp_path):
    shutil.copytree(small_index(), tmp_path, dirs_exist_ok=True)
    assert build(TERMS, tmp_path, "paraphrase-multilingual-MiniLM-L12-v2")[::4] == (DEFAULT_MODEL, 0)


def test_format_1_is_as_documented(database, tmp_path):
    """Users' indexes hold exactly this, so it may change only with a new format and a migration."""
    for index in (tmp_path, database):
        build([("gloomy", "sad and dark; without hope")], index)
    entry = ("gloomy", "sad and dark; without hope", "sad dark hope", "adjective adjective noun")
    with closing(sqlite3.connect(tmp_path / "lexicon.sqlite")) as file:
        assert file.execute("PRAGMA user_version").fetchall() == [(1,)]
        assert file.execute("SELECT * FROM about").fetchall() == [(DEFAULT_MODEL, 384, 1)]
        assert file.execute("SELECT * FROM entries").fetchall() == [(1, *entry)]
        vectors = dict(file.execute("SELECT * FROM vectors"))
    assert set(vectors) == {-6990709086877533630, 745216399183359383}  # The probe and the definition.
    whole, *sentences = np.frombuffer(vectors[745216399183359383], "<f2").reshape(3, 384).astype(float)
    wanted = SentenceTransformer(DEFAULT_MODEL).encode(["sad and dark", "without hope"], normalize_embeddings=True)
    assert np.allclose(sentences, wanted, atol=1e-3)
    assert np.allclose(whole, wanted.sum(axis=0) / np.linalg.norm(wanted.sum(axis=0)), atol=1e-3)
    with MongoClient(database) as client:
        stored = client.get_default_database()
        (about,), (row,) = stored.linemend_about.find(), stored.linemend_entries.find({}, {"_id": False})
        assert {each["_id"]: each["data"] for each in stored.linemend_vectors.find()} == vectors
    build_id = {"build": about["build"], "number": 1}
    assert about == {"_id": "about", "format": 1, "model": DEFAULT_MODEL, "dimensions": 384, "entries": 1} | build_id
    lists = {"keywords": entry[2].split(), "pos": entry[3].split()}
    assert row == {"position": 1, "term": entry[0], "definition": entry[1]} | lists | build_id


def test_an_index_of_a_later_format_is_neither_read_nor_changed(index, tmp_path, capsys):
    build(TERMS[:1], index)
    if index.startswith("mongodb"):
        with MongoClient(index) as client:
            client.get_default_database().linemend_about.update_one({}, {"$set": {"format": 2}})
    else:
        with closing(sqlite3.connect(Path(index, "lexicon.sqlite"))) as file:
            file.execute("PRAGMA user_version = 2")
    assert run(["lexicon", "build", str(write_terms(tmp_path / "t.jsonl")), "--index", index]) == 3
    assert run(["lexicon", "search", "glad", "--index", index]) == 3
    assert capsys.readouterr().err.count("has format 2") == 2


def test_json_lines_csv_and_mongodb_give_the_same_terms(database, tmp_path, capsys):
    rows = "".join(f'{term};"{definition}"\r\n' for term, definition in TERMS)
    (tmp_path / "t.csv").write_bytes(f"词语;解释\r\n{rows}".encode("gb18030"))
    with MongoClient(database) as client:
        words = client.get_default_database().words
        words.insert_many([{"Term": term, "definition": text, "other": [1]} for term, text in [*TERMS, ("x", None)]])
    assert read_terms(write_terms(tmp_path / "t.jsonl")) == TERMS
    assert read_terms(tmp_path / "t.csv", term_column="词语", definition_column="解释") == TERMS
    assert read_terms(database, collection="words") == [*TERMS, ("x", "")]
    assert run(["lexicon", "build", database, "--collection", "words", "--index", database]) == 0
    said = capsys.readouterr().out
    assert "Indexed 20 entries" in said and "empty term or definition: 1" in said
    assert found(database, "do it later") == "postpone"


@pytest.mark.parametrize(
    ("content", "options", "status", "cause"),
    [
        ('{"word": "a", "definition": "b"}', [], 3, 'no column "term" (there are: word, definition)'),
        ('{"term": "a", "definition": ["b", "c"]}', [], 3, '"definition" is not text in row 1'),
        ('{"term": "a", "definition": ""}', [], 3, "No row has both"),
        (f'{{"term": "a", "definition": "{"b" * limits.ENTRY_CHARACTERS}"}}', [], 4, "characters in an entry"),
        ('{"term": "a", "definition": "b"}', ["--model", "./no/such/folder"], 2, "cannot be loaded"),
        ('{"term": "a", "definition": "b"}', ["--model", "."], 2, "cannot be loaded"),
        ('{"term": "a", "definition": "b"}', ["--collection", "words"], 2, "go together"),
    ],
    ids=range(7),
)
def test_a_refused_build_leaves_the_index_as_it_was(content, options, status, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(small_index(), "index")
    Path("t.jsonl").write_text(content)
    assert run(["lexicon", "build", "t.jsonl", "--index", "index", *options]) == status
    assert cause in capsys.readouterr().err
    assert Path("index/lexicon.sqlite").read_bytes() == (small_index() / "lexicon.sqlite").read_bytes()


def test_a_first_build_that_is_refused_leaves_nothing(tmp_path, capsys):
    terms = str(write_terms(tmp_path / "t.jsonl"))
    assert run(["lexicon", "build", terms, "--index", str(tmp_path / "new"), "--model", "./no/such/folder"]) == 2
    assert run(["lexicon", "build", terms, "--index", terms]) == 5
    assert "is a file" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["t.jsonl"]


def test_a_missing_or_damaged_index_is_named_and_none_is_made(index, tmp_path, capsys):
    assert run(["lexicon", "search", "glad", "--index", index]) == 3
    assert "holds no index" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    (tmp_path / "lexicon.sqlite").write_bytes((small_index() / "lexicon.sqlite").read_bytes()[:20_000])
    assert run(["lexicon", "search", "glad", "--index", str(tmp_path)]) == 3
    assert "is damaged" in capsys.readouterr().err


def test_no_message_repeats_a_password(database, capsys):
    with_password = database.replace("//", "//reader:s3cret@")
    nobody_there = f"mongodb://reader:s3cret@127.0.0.1:{free_port()}/words?serverSelectionTimeoutMS=50"
    causes = {
        with_password: "AuthenticationFailed",
        nobody_there: "cannot be reached",
        with_password.rpartition("/")[0]: "/DATABASE",
        with_password.replace("s3cret", "s3cret@:/"): "/DATABASE",
        with_password.replace("mongodb", "mongo"): "mongodb://",
    }
    for url, cause in causes.items():
        assert run(["lexicon", "search", "glad", "--index", url])
        assert run(["lexicon", "build", url, "--collection", "words", "--index", database])
        said = capsys.readouterr().err
        assert cause in said and "s3cret" not in said

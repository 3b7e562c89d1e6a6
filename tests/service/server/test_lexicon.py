"""The API of a server with a real lexicon, and of one without."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from lexicons import small_index
from openapi_schema_validator import OAS31Validator

from linemend._support import limits
from service.client import Client, refusal
from service.processes import Server, linemend

TERM, MEANING = "postpone", "put a meeting off until later"
IDIOM, CHINESE_MEANING = "人山人海", "到处都挤满了人"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lexicon"), LINEMEND_LEXICON=small_index()) as running:
        yield running


@pytest.fixture
def lexicon(server):
    with Client(server.url) as client:
        yield client


def search(api, text, **options):
    """In ASCII, which is JSON at its longest."""
    body = json.dumps({"text": text, **options})
    return api.post("/lexicon/search", content=body, headers={"Content-Type": "application/json"})


def terms(response):
    return [match["term"] for match in response.raise_for_status().json()["matches"]]


def test_a_meaning_finds_its_term_and_the_answer_is_as_described(lexicon):
    assert lexicon.get("/limits").json()["lexicon"] is True
    assert terms(search(lexicon, CHINESE_MEANING, limit=1)) == [IDIOM]
    answer = search(lexicon, MEANING)
    assert (terms(answer)[0], len(terms(answer))) == (TERM, 10)
    assert answer.json()["matches"][0].keys() == {"term", "definition", "keywords", "pos", "score"}
    spec = lexicon.get("/openapi.json").json()
    assert "#/components/schemas/Matches" in json.dumps(spec["paths"]["/api/v1/lexicon/search"])
    OAS31Validator({"$ref": "#/components/schemas/Matches", **spec}).validate(answer.json())


def test_a_bad_query_is_refused_and_an_odd_one_is_not(lexicon):
    assert refusal(search(lexicon, " \n")) == (400, "bad_option")
    assert refusal(lexicon.post("/lexicon/search")) == refusal(search(lexicon, 7)) == (400, "bad_request")
    assert {refusal(search(lexicon, TERM, limit=limit)) for limit in (0, 101, "3")} == {(400, "bad_request")}
    for length in (limits.QUERY_CHARACTERS + 1, 1_000_000):
        assert refusal(search(lexicon, "a" * length)) == (413, "too_large")
    for odd in ("😀" * limits.QUERY_CHARACTERS, "half \ud83d of a character", "\x00", "?"):
        assert search(lexicon, odd).status_code == 200


def test_a_crowd_of_searches_is_answered_or_turned_away_while_a_job_gets_done(lexicon):
    text = f"{MEANING} " * 10
    with ThreadPoolExecutor(60) as pool:
        crowd = [pool.submit(search, lexicon, text) for _ in range(120)]
        lexicon.done()
    answered = [each.result() for each in crowd if each.result().is_success]
    assert {each.text for each in answered} == {search(lexicon, text).text}
    assert {refusal(each.result()) for each in crowd if each.result().is_error} <= {(503, "busy")}


def test_the_text_is_in_neither_the_log_nor_the_metrics(lexicon, server):
    for text in ("confidential", "confidential " * 100):
        search(lexicon, text)
    metrics = lexicon.root("/metrics").text
    assert "/api/v1/lexicon/search" in metrics
    assert "confidential" not in metrics + server.output


def test_a_server_without_a_lexicon_says_so_and_loads_none_of_it(api, laptop):
    assert api.get("/limits").json()["lexicon"] is False
    assert refusal(search(api, TERM)) == (501, "lexicon_unavailable")
    assert not [mapped.path for mapped in laptop.handle.memory_maps() if "torch" in mapped.path]


def test_a_bad_index_stops_the_start_in_one_line_and_the_option_beats_the_variable(tmp_path):
    options = ["--http", "--port", 0, "--data-dir", tmp_path / "data", "--lexicon", tmp_path / "nowhere"]
    done = linemend("serve", *options, LINEMEND_LEXICON=small_index())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (3, "", 1), done.stderr
    assert "nowhere" in done.stderr

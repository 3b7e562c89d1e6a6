import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from documents import ENGLISH, pdf, pdf_text, unzipped
from openapi_schema_validator import OAS31Validator
from openapi_spec_validator import validate
from prometheus_client.parser import text_string_to_metric_families
from reviewing import accepted_text

import linemend
from service.client import TEXT, Client, refusal
from service.documents import as_flat_opc, broken_docx, broken_text, encrypted, undated
from service.processes import eventually

DOCX = broken_docx(1, "zh")


@pytest.fixture(scope="module")
def repair():
    return linemend.analyse(DOCX, "report.docx")


@pytest.fixture(scope="module")
def job(laptop):
    with Client(laptop.url) as client:
        return client.done("report.docx", DOCX)


def test_an_upload_is_accepted_with_a_place_to_poll(api):
    response = api.upload("notes.txt")
    assert response.status_code == 202
    assert response.headers["Location"] == f"/api/v1/jobs/{response.json()['id']}"
    assert response.json().items() >= {"name": "notes.txt", "state": "queued", "progress": 0, "error": None}.items()


def test_the_results_are_the_librarys(api, job, repair):
    assert len(repair.chosen()) > 10
    assert api.get(f"{job}/suggestions").json() == repair.to_json()
    assert api.get(f"{job}/paragraphs").json()["paragraphs"] == [
        {"story": paragraph.story, "text": paragraph.text} for paragraph in repair.paragraphs
    ]
    assert undated(api.document(job)) == undated(repair.render())
    assert undated(api.document(job, accept=True)) == undated(repair.render(accept=True))
    assert api.get(job).json()["summary"]["sure"] == len(repair.chosen())


@pytest.mark.parametrize("count", [0, 3])
@pytest.mark.parametrize("accept", [False, True])
def test_a_chosen_subset_is_applied(api, job, repair, count, accept):
    only = [suggestion.id for suggestion in repair.suggestions[:count]]
    document = api.post(f"{job}/document", json={"only": only, "accept": accept}).content
    assert undated(document) == undated(repair.render(only=only, accept=accept)) != undated(api.document(job))
    assert api.post(f"{job}/merges", json={"only": only}).json()["merges"] == [
        merge._asdict() | {"layout": merge.layout._asdict()} for merge in repair.merges(only)
    ]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"only": [10**30]}, "unknown_suggestion"),
        ({"only": ["1"]}, "bad_request"),
        ({"onyl": [1]}, "bad_request"),
        ({"accept": "perhaps"}, "bad_request"),
        ([1], "bad_request"),
    ],
)
def test_a_selection_that_makes_no_sense_is_refused(api, job, body, code):
    assert refusal(api.post(f"{job}/document", json=body)) == (400, code)
    assert refusal(api.post(f"{job}/links", json=body)) == (400, code)


@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded"])
def test_a_selection_that_is_not_json_is_never_taken_for_no_selection(api, job, kind):
    response = api.post(f"{job}/document", content='{"only": [', headers={"Content-Type": kind})
    assert refusal(response) == (400, "bad_request")


def test_flat_opc_comes_back_flat_or_zipped(api):
    job = api.done("open.xml", as_flat_opc(DOCX))
    assert b"<w:del " in api.document(job)
    response = api.get(f"{job}/document", params={"as_docx": True})
    assert b"<w:del " in unzipped(response.content)["word/document.xml"]
    assert "open.fixed.docx" in response.headers["Content-Disposition"]


def test_a_pdf_comes_back_as_word_text_or_markdown(api, job):
    paper = api.done("paper.pdf", pdf(pdf_text(ENGLISH)))
    assert accepted_text(api.document(paper)) == [" ".join(ENGLISH)]
    for suffix in (".txt", ".md"):
        response = api.get(f"{paper}/document", params={"suffix": suffix})
        assert response.text == " ".join(ENGLISH) + "\n"
        assert f"paper.fixed{suffix}" in response.headers["Content-Disposition"]
    assert refusal(api.get(f"{job}/document", params={"suffix": ".md"})) == (400, "wrong_output_type")


def test_only_the_chosen_pages_are_read_and_each_suggestion_names_its_page(api):
    job = api.done("paper.pdf", pdf(pdf_text(["The first page."]), pdf_text(ENGLISH)), pages="2")
    assert {each["page"] for each in api.get(f"{job}/suggestions").json()["suggestions"]} == {2}
    assert api.document(job, suffix=".txt").decode() == " ".join(ENGLISH) + "\n"


def test_a_password_opens_a_pdf_and_is_kept_nowhere(api, laptop):
    password = "opens-the-paper"
    locked = encrypted(pdf(pdf_text(ENGLISH)), password)
    assert refusal(api.upload("paper.pdf", locked, password="wrong")) == (422, "encrypted")
    assert api.ending(api.submit("paper.pdf", locked))["error"]["code"] == "encrypted"
    job = api.done("paper.pdf", locked, password=password)
    assert api.document(job, suffix=".txt").decode() == " ".join(ENGLISH) + "\n"
    kept = [
        path.read_bytes() for path in (*laptop.data_dir.glob("linemend.*"), *laptop.stored_files()) if path.exists()
    ]
    assert password.encode() not in b"".join(kept) + (laptop.output + api.get(job).text).encode()


def test_markdown_comes_back_as_markdown(api):
    job = api.done("notes.md", ("# Notes\n\n" + "\n".join(ENGLISH) + "\n").encode())
    response = api.get(f"{job}/document")
    assert (response.text, response.headers["Content-Type"]) == (f"# Notes\n\n{' '.join(ENGLISH)}\n", "text/markdown")
    assert ".md" in api.get("/limits").json()["suffixes"]


def test_sentences_come_as_lines_or_with_offsets(api):
    job = api.done("a.txt", "\n".join([*ENGLISH[:3], ENGLISH[3] + " It works now."]).encode())
    assert api.get(f"{job}/sentences").text == " ".join(ENGLISH) + "\nIt works now.\n"
    last = api.post(f"{job}/sentences", json={"only": [], "as_json": True}).text.splitlines()[-1]
    assert json.loads(last) == {"paragraph": 3, "start": 19, "end": 32, "text": "It works now."}


def test_options_apply_to_their_own_job(api):
    job = api.done("report.docx", DOCX, method="cascade", threshold=0.9, keep_furniture=True, author="王 <&>")
    expected = linemend.analyse(DOCX, "report.docx", linemend.Options("cascade", 0.9, keep_furniture=True))
    assert api.get(f"{job}/suggestions").json() == expected.to_json()
    assert undated(api.document(job)) == undated(expected.render(author="王 <&>"))


def test_text_keeps_its_encoding(api):
    data = broken_text(1, "ja").encode("euc_jp")
    response = api.get(f"{api.done('notes.txt', data, encoding='euc_jp')}/document?accept=true")
    assert response.content == linemend.analyse(data, "notes.txt", linemend.Options(encoding="euc_jp")).render()
    assert response.headers["Content-Type"] == "text/plain"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"method": "magic"}, "bad_option"),
        ({"threshold": 2}, "bad_option"),
        ({"author": "two\nlines"}, "bad_option"),
        ({"encoding": "no-such"}, "bad_option"),
        ({"pages": "3-1"}, "bad_option"),
        ({"threshold": "nan"}, "bad_request"),
        ({"treshold": 0.5}, "bad_request"),
    ],
)
def test_a_bad_option_is_refused_before_a_job_is_made(api, options, code):
    assert refusal(api.upload(**options)) == (400, code)


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [("empty.docx", b"", "empty"), ("cut.docx", DOCX[:5000], "damaged"), ("scan.png", b"\x89PNG", "unsupported")],
    ids=["empty", "cut", "picture"],
)
def test_a_bad_document_fails_with_the_librarys_reason_and_is_erased(api, laptop, name, data, code):
    job = api.submit(name, data)
    record = api.ending(job)
    assert (record["state"], record["error"]["code"]) == ("failed", code)
    assert refusal(api.get(f"{job}/document")) == (409, "job_not_done")
    eventually(lambda: not (laptop.data_dir / "jobs" / record["id"]).exists())


@pytest.mark.parametrize(
    ("sent", "shown", "downloaded"),
    [
        ("年度报告.txt", "年度报告.txt", "年度报告.fixed.txt"),
        ("../../etc/notes.txt", "notes.txt", "notes.fixed.txt"),
        ("a;b='<c>'\u202e.txt", "a;b='<c>'.txt", "a;b='<c>'.fixed.txt"),
        ("x" * 999 + ".txt", "x" * 179 + "…" + "x" * 16 + ".txt", "x" * 179 + "…" + "x" * 16 + ".fixed.txt"),
    ],
    ids=["chinese", "path", "punctuation", "long"],
)
def test_a_file_name_stays_text(api, sent, shown, downloaded):
    job = api.done(sent)
    assert api.get(job).json()["name"] == shown
    assert downloaded in unquote(api.get(f"{job}/document").headers["Content-Disposition"])


def multipart(disposition, data=TEXT):
    return b'--edge\r\nContent-Disposition: form-data; name="file"; %b\r\n\r\n%b\r\n--edge--\r\n' % (disposition, data)


MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}


def test_a_file_name_cannot_add_a_header(api):
    body = multipart(b"filename*=UTF-8''a%22%0D%0ASet-Cookie%3A%20x%00.txt")
    job = f"/jobs/{api.post('/jobs', content=body, headers=MULTIPART).json()['id']}"
    assert api.ending(job)["name"] == 'a"Set-Cookie: x.txt'
    headers = api.get(f"{job}/document").headers
    assert headers["Content-Disposition"] == r'attachment; filename="a\"Set-Cookie: x.fixed.txt"'


def test_an_upload_may_come_in_chunks(api):
    data = broken_text(30).encode()
    body = multipart(b'filename="notes.txt"', data)
    response = api.post("/jobs", content=iter([body[:7], body[7:-3], body[-3:]]), headers=MULTIPART)
    assert api.ending(f"/jobs/{response.json()['id']}")["size"] == len(data)


def test_an_upload_is_exact_wherever_the_servers_reads_fall(api):
    for length in range(64 * 1024 - 2, 64 * 1024 + 6):
        size = length - len(multipart(b'filename="a.png"', b""))
        body = multipart(b'filename="a.png"', bytes(size))
        assert api.post("/jobs", content=body, headers=MULTIPART).json()["size"] == size


@pytest.mark.parametrize("framing", [b"Content-Length: 9999\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n270F\r\n"])
def test_an_upload_that_is_cut_off_makes_no_job(api, laptop, framing):
    head = f"POST /api/v1/jobs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {laptop.TOKEN}\r\n"
    head += f"Content-Type: {MULTIPART['Content-Type']}\r\n"
    with socket.create_connection(("127.0.0.1", laptop.port)) as connection:
        connection.sendall(head.encode() + framing + multipart(b'filename="cut-off.txt"')[:-30])
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) in (b"", b"HTTP/1.1 400")
    assert "cut-off.txt" not in api.get("/jobs").text


def test_a_running_job_shows_progress_and_can_be_cancelled(api, laptop):
    running, queued = api.running(), api.submit()
    eventually(lambda: 0.1 < api.get(running).json()["progress"] < 1)
    assert api.get(queued).json()["state"] == "queued"
    assert refusal(api.get(f"{running}/suggestions")) == (409, "job_not_done")
    for job in (queued, running):
        assert api.delete(job).status_code == 204
        assert api.get(job).json().items() >= {"state": "cancelled", "name": ""}.items()
    api.done()
    assert not [job for job in (queued, running) if (laptop.data_dir / job[1:]).exists()]


def test_a_long_poll_lasts_until_its_time_is_up_or_the_job_ends(api):
    job, started = api.running(), time.monotonic()
    assert api.get(job, params={"wait": 0.4}).json()["state"] == "running"
    assert time.monotonic() - started >= 0.4
    with ThreadPoolExecutor(30) as pool:
        polls = [pool.submit(api.get, job, params={"wait": 3600}, timeout=30) for _ in range(30)]
        assert api.get("/limits").is_success
        assert not any(poll.done() for poll in polls)
        api.delete(job)
        assert {poll.result().json()["state"] for poll in polls} == {"cancelled"}


def test_a_deleted_job_is_told_apart_from_an_unknown_one(api, laptop):
    job = api.done()
    assert [api.delete(job).status_code for _ in range(2)] == [204, 204]
    assert not (laptop.data_dir / job[1:]).exists()
    assert refusal(api.get(job)) == refusal(api.get(f"{job}/document")) == (410, "job_expired")
    assert refusal(api.get(f"/jobs/{'0' * 32}")) == refusal(api.get("/jobs/%00'")) == (404, "job_not_found")


def test_jobs_are_listed_newest_first_in_pages(api):
    older, newer = api.done(), api.done()
    assert [f"/jobs/{job['id']}" for job in api.get("/jobs?limit=2").json()["jobs"]] == [newer, older]
    assert [f"/jobs/{job['id']}" for job in api.get("/jobs?limit=1&offset=1").json()["jobs"]] == [older]


def test_every_error_is_json(api, job):
    assert refusal(api.get("/nothing")) == (404, "not_found")
    assert refusal(api.put("/jobs")) == (405, "method_not_allowed")
    assert refusal(api.post("/jobs")) == (400, "bad_request")
    assert refusal(api.post("/jobs", data={"file": "not a file"})) == (400, "bad_request")
    assert refusal(api.get(job, params={"wait": "soon"})) == (400, "bad_request")


def test_answers_are_never_cached(api, job):
    assert api.get(f"{job}/document").headers["Cache-Control"] == "no-store"


def test_the_openapi_document_is_valid_and_describes_the_real_answers(api, job):
    spec = api.get("/openapi.json").json()
    validate(spec)
    for schema in spec["components"]["schemas"].values():
        schema["additionalProperties"] = False
    answers = {
        "Job": api.get(job),
        "Suggestions": api.get(f"{job}/suggestions"),
        "Paragraphs": api.get(f"{job}/paragraphs"),
        "Merges": api.post(f"{job}/merges", json={}),
        "Failure": api.get("/nothing"),
    }
    for name, answer in answers.items():
        assert f"#/components/schemas/{name}" in json.dumps(spec["paths"])
        OAS31Validator({"$ref": f"#/components/schemas/{name}", **spec}).validate(answer.json())


def test_metrics_count_jobs_by_their_outcome(api):
    def samples():
        families = text_string_to_metric_families(api.root("/metrics").text)
        return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

    api.ending(api.submit("empty.txt", b""))
    before = samples()
    api.done()
    api.ending(api.submit("empty.txt", b""))
    after = samples()
    counters = [("linemend_jobs_ended_total", "done"), ("linemend_jobs_ended_total", "empty")]
    counters += [("linemend_job_seconds_count",), ("linemend_job_seconds_bucket", "+Inf")]
    assert [after[name] - before[name] for name in counters] == [1, 1, 1, 1]
    assert after[("linemend_jobs_queued",)] == 0

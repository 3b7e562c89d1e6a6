import io
import resource
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from documents import ENGLISH, pdf, pdf_text, unzipped

from linemend._support import limits
from service.client import TEXT, Client, refusal
from service.documents import broken_docx, broken_text
from service.processes import Redis, Server, Worker, eventually


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = {"LINEMEND_UPLOAD_MB": 1, "LINEMEND_QUEUED_JOBS": 3, "LINEMEND_DEADLINE_SECONDS": 3}
    settings["LINEMEND_JOB_MEMORY_MB"] = 500
    with Server(tmp_path_factory.mktemp("strict"), **settings) as server, Client(server.url) as client:
        yield client


def test_the_limits_are_stated(strict):
    stated = {"upload_bytes": limits.MEGABYTE, "queued_jobs": 3, "retention_seconds": 24 * 3600}
    assert strict.get("/limits").json().items() >= stated.items()


def test_an_upload_may_reach_the_limit_but_not_pass_it(strict):
    assert strict.upload("full.docx", bytes(limits.MEGABYTE)).status_code == 202
    for size in (limits.MEGABYTE + 1, 40 * limits.MEGABYTE):
        assert refusal(strict.upload("over.docx", bytes(size))) == (413, "too_large")


def test_a_refused_upload_is_not_held_in_memory(laptop):
    def peak_megabytes():
        status = Path(f"/proc/{laptop.handle.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024

    before, body = peak_megabytes(), bytes(100 * limits.MEGABYTE)
    with Client(laptop.url, token=None) as visitor:
        assert refusal(visitor.post("/jobs", content=body)) == (401, "unauthorized")
        chunked = visitor.post("/pairings", content=iter([body]), headers={"Content-Type": "application/json"})
        assert chunked.status_code in (400, 413)
    assert peak_megabytes() - before < 50


def test_a_small_file_that_unzips_past_the_limit_fails(api):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("_rels/.rels", unzipped(broken_docx())["_rels/.rels"])
        with archive.open("word/document.xml", "w") as part:
            for _ in range(limits.XML_BYTES // limits.MEGABYTE + 1):
                part.write(bytes(limits.MEGABYTE))
    assert api.ending(api.submit("huge.docx", file.getvalue()))["error"]["code"] == "too_large"


def test_unfinished_jobs_are_limited_even_when_sent_at_once(strict):
    strict.done()
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(lambda _: strict.upload("endless.txt"), range(10)))
    assert [refusal(answer) for answer in answers if answer.is_error] == [(429, "too_many_jobs")] * 7
    for answer in answers:
        if answer.is_success:
            strict.delete(f"/jobs/{answer.json()['id']}")
    strict.done()


@pytest.mark.parametrize(
    ("name", "code", "attempts"),
    [("endless", "deadline", 1), ("stuck", "deadline", 1), ("greedy", "out_of_memory", 1), ("crash", "worker_lost", 3)],
)
def test_without_redis_a_hang_a_runaway_or_a_crash_fails_only_its_own_job(strict, name, code, attempts):
    bad, following = strict.submit(f"{name}.txt"), strict.submit()
    record = strict.ending(bad)
    assert (record["error"]["code"], record["attempts"]) == (code, attempts)
    assert strict.ending(following)["state"] == "done"


@pytest.mark.parametrize(("author", "code"), [("stuck", "deadline"), ("greedy", "out_of_memory"), ("crash", "crashed")])
def test_the_same_while_rendering_fails_only_that_request(strict, author, code):
    job = strict.done(author=author)
    assert refusal(strict.get(f"{job}/document", params={"accept": True})) == (422, code)
    assert strict.post(f"{job}/document", json={"only": []}).content == TEXT


def test_the_servers_own_process_never_loads_a_reader_or_a_model(api, laptop):
    for job in (api.done("a.docx", broken_docx()), api.done("a.pdf", pdf(pdf_text(ENGLISH)), password="unused")):
        api.document(job, accept=True)
        api.get(f"{job}/sentences").raise_for_status()
    loaded = " ".join(mapping.path for mapping in laptop.handle.memory_maps())
    assert [name for name in ("lxml", "pdfium", "onnxruntime") if name in loaded] == []


def test_files_and_names_are_erased_after_the_retention_time(tmp_path):
    with Server(tmp_path, LINEMEND_RETENTION_HOURS=2 / 3600) as server, Client(server.url) as api:
        job = api.done("merger-plans.txt")
        assert server.stored_files()
        eventually(lambda: api.get(job).status_code != 200)
        assert refusal(api.get(job)) == refusal(api.get(f"{job}/paragraphs")) == (410, "job_expired")

        def traces():
            everything = [path for path in server.data_dir.glob("*") if path.is_file()]
            return server.stored_files() + [path for path in everything if b"merger-plans" in path.read_bytes()]

        eventually(lambda: not traces(), what=traces)
        assert api.get("/jobs").json() == {"jobs": []}

        api.done()
        server.handle.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))  # Not even the database has room.
        eventually(lambda: not server.stored_files())


def test_with_redis_a_stuck_process_is_replaced_and_a_job_that_nobody_takes_is_failed_and_erased(tmp_path):
    with Redis(tmp_path) as redis:
        settings = {"LINEMEND_BROKER_URL": redis.url, "LINEMEND_DATA_DIR": tmp_path / "data"}
        server = Server(tmp_path, **settings, LINEMEND_RETENTION_HOURS=3 / 3600)
        with server, Client(server.url) as api:
            assert api.ending(api.submit())["error"]["code"] == "not_started"
            eventually(lambda: not server.stored_files())
            with Worker(tmp_path, "only", **settings, LINEMEND_DEADLINE_SECONDS=2) as worker:
                child = worker.handle.children()[0]
                assert api.ending(api.submit("stuck.txt"))["error"]["code"] == "deadline"
                eventually(lambda: not child.is_running())
                api.done()


def test_a_full_disk_gives_an_error_and_never_half_a_result(tmp_path):
    """The kernel refuses to grow any file past a size, which is what a process sees of a full disk."""
    room = 400_000
    with Server(tmp_path) as server, Client(server.url) as api:
        server.handle.rlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        for size in (room + 1, 10 * room):  # The larger is spooled to a temporary file first.
            assert refusal(api.upload("big.txt", (TEXT * 9999)[:size])) == (507, "storage_full")
        fits = broken_text(60).encode()  # Its suggestions do not.
        job = api.submit("fits.txt", fits)
        assert api.ending(job)["error"]["code"] == "storage_full"
        assert refusal(api.get(f"{job}/document")) == (409, "job_not_done")
        eventually(lambda: not server.stored_files())
        server.handle.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        api.done("fits.txt", fits)

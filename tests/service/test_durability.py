"""Kills each part with SIGKILL while jobs are arriving, queued and running."""

import itertools
import signal
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from service.client import Client, refusal
from service.documents import broken_docx, broken_text, undated
from service.processes import Server, eventually, linemend, running

DOCUMENTS = {
    "slow-en.docx": broken_docx(2, "en"),
    "slow-zh.docx": broken_docx(2, "zh"),
    "slow-ja.txt": broken_text(2, "ja").encode(),
}


@pytest.fixture(scope="module")
def fixed_by_the_command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixed")
    for name, data in DOCUMENTS.items():
        (folder / name).write_bytes(data)
    done = linemend("fix", *(folder / name for name in DOCUMENTS), "--out-dir", folder / "out")
    assert done.returncode == 0, done.stderr
    fixed = {name: undated(next((folder / "out").glob(f"{name[:7]}*")).read_bytes()) for name in DOCUMENTS}
    assert all(fixed[name] != undated(data) for name, data in DOCUMENTS.items())
    return fixed


@pytest.fixture
def under_load(fixed_by_the_command):
    """Goes on uploading while the block does its damage, then checks every job that got a 202."""

    @contextmanager
    def load(api):
        names, accepted, over = itertools.cycle(DOCUMENTS), {}, threading.Event()

        def upload():
            name = next(names)
            with suppress(httpx.TransportError):
                if (answer := api.upload(name, DOCUMENTS[name])).status_code == 202:
                    accepted[f"/jobs/{answer.json()['id']}"] = name

        def keep_uploading():
            while not over.wait(0.3) and len(accepted) < 12:
                upload()

        for _ in range(7):
            upload()
        sender = threading.Thread(target=keep_uploading)
        sender.start()
        try:
            eventually(lambda: "running" in states(api))
            yield
        finally:
            over.set()
            sender.join()
        assert len(accepted) >= 7
        for job, name in accepted.items():
            assert api.ending(job)["state"] == "done"
            assert undated(api.document(job)) == fixed_by_the_command[name]

    return load


def states(api):
    return [job["state"] for job in api.get("/jobs").json()["jobs"]]


def restart(*processes):
    for process in processes:
        process.kill()
    for process in [process.launch() for process in processes]:
        process.wait_until_ready()


def test_one_process_finishes_its_jobs_after_being_killed(tmp_path, under_load):
    with Server(tmp_path) as server, Client(server.url) as api, under_load(api):
        restart(server)


def test_an_orderly_stop_is_not_held_against_a_document_and_leaves_no_process_behind(tmp_path):
    with Server(tmp_path, LINEMEND_ATTEMPTS=1) as server, Client(server.url) as api:
        innocent = api.running()
        for how, code in ((signal.SIGINT, 130), (signal.SIGTERM, 0)):
            (job_process,) = server.handle.children()
            assert server.stop(how) == code
            eventually(lambda: not running(job_process))  # noqa: B023
            server.start()
            eventually(lambda: api.get(innocent).json()["state"] == "running")


def test_a_cluster_survives_its_server_being_killed(cluster, under_load):
    with under_load(cluster.api):
        restart(cluster.server)


def test_a_cluster_survives_its_job_processes_being_killed(cluster, under_load):
    with under_load(cluster.api):
        for worker in cluster.workers:
            for child in worker.handle.children():
                child.kill()


def test_a_cluster_survives_its_workers_being_killed(cluster, under_load):
    with under_load(cluster.api):
        restart(*cluster.workers)


def test_a_cluster_survives_redis_being_killed_and_losing_every_message(cluster, under_load):
    with under_load(cluster.api):
        cluster.redis.kill()
        meanwhile = cluster.api.submit()
        eventually(lambda: "queue" in cluster.api.root("/readyz").text)
        assert cluster.api.root("/healthz").is_success
        cluster.redis.start()
    assert cluster.api.ending(meanwhile)["state"] == "done"
    eventually(lambda: cluster.api.root("/readyz").is_success)


def test_a_cluster_survives_postgresql_being_killed(cluster, under_load):
    with under_load(cluster.api):
        cluster.postgresql.kill()
        assert refusal(cluster.api.upload()) == (503, "database_unavailable")
        cluster.postgresql.start()


def test_a_document_that_kills_its_worker_fails_and_the_rest_go_on(cluster, under_load):
    with under_load(cluster.api):
        killer = cluster.api.submit("crash.txt")
    record = cluster.api.ending(killer)
    assert (record["state"], record["error"]["code"], record["attempts"]) == ("failed", "worker_lost", 3)


def test_a_stalled_worker_cannot_bring_back_a_job_that_was_deleted_meanwhile(cluster):
    api, job = cluster.api, cluster.api.submit("slow.txt")
    eventually(lambda: api.get(job).json()["state"] != "queued")
    for worker in cluster.workers:
        worker.handle.suspend()
    api.delete(job)
    for worker in cluster.workers:
        worker.handle.resume()
    eventually(lambda: job.rpartition("/")[2] in "".join(worker.output for worker in cluster.workers))
    assert api.get(job).json().get("state") != "done"
    assert cluster.s3.keys(job[1:]) == []


def test_the_files_are_in_s3_until_deleted_and_on_no_disk(cluster):
    job = cluster.api.done()
    link = cluster.api.post(f"{job}/links", json={"accept": True}).json()["url"]
    assert cluster.api.root(link).content == cluster.api.document(job)
    assert len(cluster.s3.keys(job[1:])) == 5
    assert {path.suffix for path in cluster.folder.rglob("*") if path.is_file()} == {".log"}
    cluster.api.delete(job)
    assert cluster.s3.keys(job[1:]) == []

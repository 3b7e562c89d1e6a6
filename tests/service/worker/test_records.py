"""The races that are too narrow to hit by killing processes, on both databases."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import sleep
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from linemend import LinemendError
from linemend_server.auth.tokens import Tokens
from linemend_worker.job import Choices
from linemend_worker.service import Service
from linemend_worker.settings import Settings
from linemend_worker.store.database import open_database
from linemend_worker.store.records import Records
from linemend_worker.store.storage import UPLOAD, Storage
from linemend_worker.store.tables import jobs, metadata
from linemend_worker.tasks.attempt import Attempt

SUMMARY = {"suggestions": 0, "sure": 0, "notices": 0, "suffix": ".txt"}


@pytest.fixture(params=["sqlite", "postgresql"])
def service(request, tmp_path):
    url = request.getfixturevalue("postgresql").new_database() if request.param == "postgresql" else None
    service = Service(Settings(tmp_path, database_url=url, queued_jobs=5, lease_seconds=0.01))
    yield service
    service.database.dispose()


def queued(records, owner="owner"):
    sleep(0.02)  # Longer than the lease, and than a tick of SQLite's clock.
    return records.accept(records.reserve(owner, "notes.txt", 1, Choices())).id


def test_the_migrations_make_the_schema_that_the_code_uses(service):
    with service.database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_later_release_is_refused(service):
    with service.database.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(LinemendError, match="newer linemend"):
        open_database(service.settings)


def test_only_one_of_many_workers_gets_a_job(service):
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(service.records.claim, [queued(service.records)] * 8))
    assert len([claim for claim in claims if claim]) == 1


def test_simultaneous_uploads_cannot_pass_the_owners_limit(service):
    (tokens := Tokens(service.database)).add("someone", "secret")
    with ThreadPoolExecutor(12) as pool:
        uploads = [pool.submit(queued, service.records, tokens.verify("secret").owner) for _ in range(12)]
    assert [upload.exception().code for upload in uploads if upload.exception()] == ["too_many_jobs"] * 7
    assert queued(service.records, "someone else")


def test_a_superseded_attempt_can_change_nothing(service):
    records = service.records
    first = records.claim(queued(records))
    records.recover(silent_seconds=0)
    second = records.claim(first.id)
    assert not records.report(first, 0.5)
    assert not records.fail(first, LinemendError("late", "Too late."))
    assert not records.finish(first, SUMMARY)
    assert records.finish(second, SUMMARY)


def test_a_worker_that_still_reports_keeps_its_job(service):
    job = service.records.claim(queued(service.records))
    service.records.recover(silent_seconds=60)
    assert service.records.report(job, 0.5)


def test_a_lost_message_is_noticed_even_if_the_queue_never_empties(service):
    records = service.records
    lost, overtaking, waiting = queued(records), queued(records), queued(records)
    sleep(0.02)
    assert records.missing_from_queue(queue_is_empty=False) == []
    records.claim(overtaking)
    assert records.missing_from_queue(queue_is_empty=False) == [lost]
    assert records.missing_from_queue(queue_is_empty=True) == [lost, waiting]
    records.mark_sent(lost, True)
    sleep(0.02)
    assert records.missing_from_queue(queue_is_empty=False) == []


def test_an_upload_whose_server_died_before_answering_is_erased(service):
    job_id = service.records.reserve("owner", "notes.txt", 4, Choices())
    service.storage.write(job_id, UPLOAD, b"text")
    with service.database.begin() as connection:
        connection.execute(jobs.update().values(expires_at=jobs.c.expires_at - 3600))
    service.erase_expired()
    assert list((service.settings.data_dir / "jobs").iterdir()) == []


def test_unreachable_storage_is_tried_again_before_the_job_fails(service):
    job_id, states = queued(service.records), []  # Its upload cannot be read, because there is none.
    for _ in range(service.settings.attempts):
        Attempt(service, service.records.claim(job_id), threads=1).run()
        service.records.recover(silent_seconds=0)
        states.append(service.records.find(job_id).state)
    assert states == ["queued", "queued", "failed"]
    assert service.records.find(job_id).error["code"] == "storage_unavailable"


def test_files_leave_the_last_of_the_disk_to_the_records(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**12, free=10**6))
    with pytest.raises(LinemendError, match="disk is full"):
        Storage(Settings(tmp_path)).write("job", UPLOAD, b"text")


def test_an_expired_job_is_remembered_for_a_month(service):
    records = Records(service.database, replace(service.settings, retention_seconds=0))
    job_id = queued(records)
    records.finish(records.claim(job_id), SUMMARY)
    service.erase_expired()
    assert records.find(job_id).state == "expired"
    with service.database.begin() as connection:
        connection.execute(jobs.update().values(expires_at=jobs.c.expires_at - 31 * 24 * 3600))
    records.forget_old()
    assert records.find(job_id) is None

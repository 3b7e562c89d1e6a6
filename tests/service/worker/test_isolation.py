import json
import subprocess
from functools import partial

import psutil
import pytest
from documents import ENGLISH, pdf, pdf_text

import linemend
from linemend import LinemendError
from linemend_worker.isolation.pool import ProcessPool
from linemend_worker.work.reopening import JobFiles, with_repair
from service.client import TEXT
from service.processes import FAULTY_LINEMEND, eventually, running


@pytest.fixture
def pool():
    yield (pool := ProcessPool())
    pool.close()


def test_a_document_stays_open_for_its_own_job_only_and_until_it_is_forgotten(pool):
    saved = json.dumps(linemend.analyse(TEXT).to_json()).encode()
    text = partial(with_repair, linemend.Repair.text, ([],))
    opening, reusing = partial(text, JobFiles("a.txt", linemend.Options(), TEXT, saved)), partial(text, None)
    for lose_it in (lambda: pool.run(repr, "another job"), lambda: pool.forget("job")):
        assert pool.run(opening, "job") == pool.run(reusing, "job") == TEXT.decode()
        lose_it()
        with pytest.raises(LinemendError, match="not open"):
            pool.run(reusing, "job")


def test_what_the_work_prints_reaches_neither_the_reply_nor_the_log(pool, capfd):
    assert pool.run(partial(print, "secret", flush=True)) is None
    assert capfd.readouterr() == ("", "")


def test_a_module_in_the_current_folder_is_not_run(pool, tmp_path, monkeypatch):
    (tmp_path / "queue.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert pool.run(callable)


def test_a_job_process_ends_with_a_parent_that_was_killed(tmp_path):
    (tmp_path / "endless.pdf").write_bytes(pdf(pdf_text(ENGLISH)))
    with subprocess.Popen([*FAULTY_LINEMEND, "fix", tmp_path / "endless.pdf"]) as command:
        (job_process,) = eventually(psutil.Process(command.pid).children)
        command.kill()
    eventually(lambda: not running(job_process))


def test_in_the_command_a_crash_or_a_fault_fails_only_its_own_file(tmp_path):
    for name in ("crash.pdf", "good.pdf"):
        (tmp_path / name).write_bytes(pdf(pdf_text(ENGLISH)))
    (tmp_path / "bug.txt").write_text("confidential words")
    command = [*FAULTY_LINEMEND, "fix", "crash.pdf", "bug.txt", "good.pdf"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, [path.name for path in tmp_path.glob("*.fixed.*")]) == (3, ["good.fixed.docx"])
    assert "crash.pdf: Reading the document crashed" in done.stderr
    assert "KeyError" in done.stderr and "confidential" not in done.stderr

"""What the command does to permissions, special files, pipes and terminals."""

import os
import pty
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from documents import ENGLISH, docx, paragraphs

from linemend_cli.main import run

LINEMEND = [sys.executable, "-m", "linemend_cli"]
TEXT = "\n".join(ENGLISH) + "\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT)
    usual = os.umask(0o022)
    yield
    os.umask(usual)


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.mark.parametrize(("given", "made"), [(0o600, 0o600), (0o640, 0o640), (0o444, 0o644), (0o777, 0o644)])
def test_a_result_is_no_more_readable_than_its_input(given, made):
    Path("a.txt").chmod(given)
    assert run(["fix", "a.txt"]) == run(["sentences", "a.txt", "-o", "b.txt"]) == 0
    assert mode("a.fixed.txt") == mode("b.txt") == made


def test_a_result_in_another_group_is_closed_to_that_group(monkeypatch):
    Path("a.txt").chmod(0o640)
    monkeypatch.setattr(os, "getegid", lambda: Path("a.txt").stat().st_gid + 1)
    assert (run(["fix", "a.txt"]), mode("a.fixed.txt")) == (0, 0o600)


def test_a_private_output_stays_private_when_it_is_replaced():
    Path("b.txt").touch(0o600)
    assert (run(["fix", "a.txt", "-o", "b.txt", "--force"]), mode("b.txt")) == (0, 0o600)


def test_standard_input_from_a_file_counts_as_that_file():
    Path("a.txt").chmod(0o600)
    for output, status in (("a.txt", 5), ("b.txt", 0)):
        with Path("a.txt").open() as source:
            assert subprocess.run([*LINEMEND, "fix", "-", "-o", output, "--force"], stdin=source).returncode == status
    assert (Path("a.txt").read_text(), mode("b.txt")) == (TEXT, 0o600)


@pytest.mark.parametrize("make", [os.mkfifo, lambda name: Path(name).symlink_to(os.devnull)], ids=["pipe", "link"])
def test_only_a_plain_file_is_ever_replaced(make, capsys):
    make("special")
    before = Path("special").lstat()
    assert run(["fix", "a.txt", "-o", "special", "--force"]) == 5
    assert "never replaced" in capsys.readouterr().err
    assert os.path.samestat(Path("special").lstat(), before)


def test_a_pipe_in_a_folder_is_passed_over():
    os.mkfifo("pipe.txt")
    os.mkfifo("pipe.xml")
    assert subprocess.run([*LINEMEND, "fix", ".", "--out-dir", "out"], timeout=60).returncode == 0
    assert os.listdir("out") == ["a.txt"]  # noqa: PTH208


def test_a_folder_that_cannot_be_entered_is_named_and_fails_the_batch():
    Path("locked").mkdir(0)
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    done = subprocess.run([*as_a_user, *LINEMEND, "fix", "."], capture_output=True, text=True)
    assert (done.returncode, Path("a.fixed.txt").exists()) == (3, True)
    assert done.stderr.startswith("linemend: locked: The folder cannot be read")


def with_no_reader(*words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        return subprocess.run([*LINEMEND, *words], stdout=pipe, stderr=subprocess.PIPE, text=True)


def test_a_batch_is_finished_although_the_reader_of_its_report_has_left():
    Path("b.txt").write_text(TEXT)
    done = with_no_reader("fix", "a.txt", "b.txt", "--json")
    assert (done.returncode, done.stderr, Path("b.fixed.txt").exists()) == (0, "", True)


def test_output_that_was_not_delivered_is_never_a_success():
    assert with_no_reader("fix", "a.txt", "-o", "-").returncode == 141
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*LINEMEND, "fix", "a.txt", "-o", "-"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space" in done.stderr) == (5, 1, True)


def on_a_terminal(*words):
    screen, terminal = pty.openpty()
    status = subprocess.run([*LINEMEND, *words], stdout=terminal, stderr=terminal).returncode
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        return status, shown.read(1 << 16).decode()


@pytest.mark.parametrize(
    "words",
    [
        ["sentences", "b.txt"],
        ["fix", "b.txt", "-o", "-"],
        ["fix", "b.txt", "--json"],
        ["sentences", "a.txt", "-o", "\x1b]0;title.txt"],
        ["fix", "a.txt", "--\x1b]0;title"],
    ],
    ids=["sentences", "document", "json", "error", "usage"],
)
def test_no_escape_code_reaches_a_terminal(words):
    Path("b.txt").write_text(TEXT.replace("nobody", "\x1b]0;title\x07\x9b2J"))
    Path("\x1b]0;title.txt").touch()
    _, shown = on_a_terminal(*words)
    assert "]0;title" in shown and not {"\x1b", "\x07", "\x9b"} & set(shown)


def test_a_word_document_is_not_poured_into_a_terminal():
    Path("a.docx").write_bytes(docx(paragraphs(ENGLISH)))
    status, shown = on_a_terminal("fix", "a.docx", "-o", "-")
    assert (status, "name a file with -o" in shown) == (5, True)

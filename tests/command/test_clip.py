"""`linemend clip`, on the clipboard of an X server of the tests' own."""

import os
import signal
import subprocess
import sys
import time

import pytest
from documents import CHINESE, ENGLISH

from linemend.text.source_code import is_code_or_data
from linemend_cli.main import run

BROKEN, WHOLE = "\n".join(ENGLISH), " ".join(ENGLISH)
COMMAND = [sys.executable, "-m", "linemend_cli", "clip"]
CODE = "# Read every row of the table and keep the ones that have not\n# been seen before.\nrows = read_rows(path)\n"


@pytest.fixture(scope="module")
def x_server():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def desktop(x_server, monkeypatch):
    monkeypatch.setenv("DISPLAY", x_server)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


def paste(kind="UTF8_STRING"):
    return subprocess.run(["xclip", "-selection", "c", "-t", kind, "-o"], capture_output=True).stdout


def copy(data, kind="UTF8_STRING"):
    quiet = subprocess.DEVNULL
    subprocess.run(["xclip", "-selection", "c", "-t", kind], input=data, stdout=quiet, stderr=quiet, check=True)


def becomes(data, kind="UTF8_STRING"):
    deadline = time.monotonic() + 30
    while paste(kind) != data and time.monotonic() < deadline:
        time.sleep(0.05)
    return paste(kind) == data


def clipped(text, *words):
    copy(text.encode())
    assert becomes(text.encode())
    assert run(["clip", *words]) == 0


def test_the_clipboards_text_is_mended_and_only_counts_are_printed(desktop, capfd):
    clipped(BROKEN.replace("\n", "\r\n") + "\r\n")
    assert becomes(f"{WHOLE}\r\n".encode())
    assert capfd.readouterr() == (f"Clipboard: removed {len(ENGLISH) - 1} breaks\n", "")


def test_sentences_are_put_one_on_each_line(desktop):
    clipped("\n".join(CHINESE), "--sentences")
    assert becomes("".join(CHINESE).replace("。", "。\n").strip().encode())


@pytest.mark.parametrize("text", [CODE, "Milk and eggs\nTwo loaves of bread\n"])
def test_what_is_not_broken_prose_is_left_alone(desktop, text):
    clipped(text)
    assert paste() == text.encode()


def test_a_picture_is_left_alone(desktop, capfd):
    copy(picture := b"\x89PNG\r\n\x1a\n\xff\0", "image/png")
    assert becomes(picture, "image/png")
    assert run(["clip"]) == 3
    assert "holds no text" in capfd.readouterr().err
    assert paste("image/png") == picture


def test_watching_mends_each_copy_stores_nothing_and_leaves_the_text_when_stopped(desktop, tmp_path):
    folders = {name: str(tmp_path) for name in ("HOME", "TMPDIR")}
    with subprocess.Popen(
        [*COMMAND, "--watch"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=tmp_path,
        env=os.environ | folders,
        start_new_session=True,
    ) as watcher:
        try:
            assert b"Watching" in watcher.stdout.readline()
            for broken, whole in [(BROKEN, WHOLE), ("\n".join(CHINESE), "".join(CHINESE)), (BROKEN, WHOLE)]:
                copy(broken.encode())
                assert watcher.stdout.readline() == b"Clipboard: removed %d breaks\n" % broken.count("\n")
                assert becomes(whole.encode())
        finally:
            os.killpg(watcher.pid, signal.SIGINT)  # As a terminal does on Ctrl-C.
        assert watcher.communicate(timeout=30)[0] == b""
    assert paste() == WHOLE.encode()
    assert not list(tmp_path.iterdir())


def test_without_a_clipboard_the_message_says_what_to_install(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert run(["clip"]) == 1
    assert "xclip" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        "Name\tWhat it was that they asked for in the\nAda\tletter of the first of May\n",
        "name,town,note\nada,leeds,wants a copy of the\n",
        "tar --create --file backup.tar the folder of \\\n  letters",
        "2026-03-01 10:00:01 waiting for the lock on the\n2026-03-01 10:00:02 table",
        "SELECT name and address of the\nFROM members",
    ],
)
def test_code_cells_commands_and_logs_are_not_prose(text):
    assert is_code_or_data(text)


def test_prose_may_mention_a_formula_or_a_function():
    assert not is_code_or_data(
        "The two groups differed (p = 0.03), as\nthe function read_rows() shows for all of the\nyears."
    )


def test_prose_may_end_with_a_word_alone():
    assert not is_code_or_data(f"{ENGLISH[0]}\nnobody")

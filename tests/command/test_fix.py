import getpass
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from documents import CHINESE, ENGLISH, docx, paragraphs, pdf, pdf_text
from reviewing import accepted_text, attribute, ours, text, tree
from service.documents import encrypted

from linemend_cli.main import run

BROKEN = docx(paragraphs(ENGLISH))
WHOLE = " ".join(ENGLISH)
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.docx").write_bytes(BROKEN)
    return tmp_path


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def test_the_result_goes_beside_the_input(capsys):
    assert run(["fix", "a.docx"]) == 0
    assert capsys.readouterr().out == "a.docx: removed 3 breaks -> a.fixed.docx\n"
    assert accepted_text(Path("a.fixed.docx").read_bytes()) == [WHOLE]
    assert Path("a.docx").read_bytes() == BROKEN


def test_the_bundled_example_is_repaired():
    assert run(["fix", str(ROOT / "examples/newsletter.docx"), "-o", "b.docx"]) == 0
    repaired = accepted_text(Path("b.docx").read_bytes())
    assert len(repaired) == 12
    assert "The company has" in repaired[1] and "well-loved" in repaired[2]


def test_a_reflowed_document_is_a_docx_whatever_its_input_was():
    Path("a.docx").rename("a.docm")
    assert run(["fix", "a.docm", "--reflow", "-o", "b.docm"]) == 2
    assert run(["fix", "a.docm", "--reflow"]) == 0
    assert files() == ["a.docm", "a.fixed.docx"]
    assert accepted_text(Path("a.fixed.docx").read_bytes()) == [WHOLE]


def test_a_password_comes_from_a_file_the_environment_or_the_terminal(monkeypatch, capsys):
    Path("a.pdf").write_bytes(encrypted(pdf(pdf_text(["The first page."]), pdf_text(ENGLISH)), "pässword"))
    Path("password").write_bytes("pässword\r\n".encode("utf-8-sig"))
    command = ["fix", "a.pdf", "--pages", "2", "-o", "a.txt", "--force"]
    assert run(command) == 3
    assert "--ask-password" in capsys.readouterr().err
    assert run([*command, "--password-file", "password"]) == 0
    monkeypatch.setattr(getpass, "getpass", lambda _: "pässword")
    assert run([*command, "--ask-password"]) == 0
    monkeypatch.setenv("LINEMEND_PDF_PASSWORD", "pässword")
    assert run(command) == 0
    assert Path("a.txt").read_text() == WHOLE + "\n"


def test_author_and_accept():
    run(["fix", "a.docx", "--author", "校对"])
    run(["fix", "a.docx", "--accept", "-o", "new/clean.docx"])
    assert {attribute(each, "author") for each in tree(Path("a.fixed.docx").read_bytes()).iter("{*}del")} == {"校对"}
    clean = tree(Path("new/clean.docx").read_bytes())
    assert (text(clean), ours(clean, "del")) == ([WHOLE], [])


def test_a_dry_run_shows_the_suggestions_and_writes_nothing(capsys):
    assert run(["fix", "a.docx", "--dry-run"]) == 0
    assert re.search(r"nobody could ¶ find a washer.*\n +\d+\.\d%: The line is full", capsys.readouterr().out)
    assert files() == ["a.docx"]


def test_a_documents_text_cannot_steer_the_terminal(capsys):
    Path("b.txt").write_text("\n".join(ENGLISH).replace("nobody", "\x1b[2Jnobody"))
    run(["fix", "b.txt", "--dry-run", "--encoding", "utf-8"])
    shown = capsys.readouterr().out
    assert "[2Jnobody" in shown and "\x1b" not in shown


def test_json_gives_each_suggestions_place_context_edit_reason_and_confidence(capsys):
    run(["fix", "a.docx", "--json"])
    report = json.loads(capsys.readouterr().out)
    first = report["suggestions"][0]
    assert (report["input"], report["output"], len(report["suggestions"])) == ("a.docx", "a.fixed.docx", 3)
    assert first["place"] == {"story": "body", "paragraph": 0, "offset": len(ENGLISH[0])}
    assert first["edits"] == [{"paragraph": 0, "offset": len(ENGLISH[0]), "delete": "\n", "insert": " "}]
    assert ENGLISH[1].startswith(first["context"]["after"]) and first["reason"] and first["confidence"] > 0.9


def test_an_existing_file_is_replaced_only_by_force_and_the_input_never():
    Path("a.fixed.docx").write_text("precious")
    assert run(["fix", "a.docx"]) == 5
    assert Path("a.fixed.docx").read_text() == "precious"
    assert run(["fix", "a.docx", "--force"]) == 0
    os.link("a.docx", "hard.docx")
    Path("soft.docx").symlink_to("a.docx")
    for output in (["-o", "./a.docx"], ["-o", "hard.docx"], ["-o", "soft.docx"], ["--out-dir", "."]):
        assert run(["fix", "a.docx", "--force", *output]) == 5
    assert Path("a.docx").read_bytes() == BROKEN


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["missing.docx"], 3),
        (["x" * 300 + ".docx"], 3),
        (["a.docx", "--threshold", "2"], 2),
        (["a.docx", "--model", "nowhere"], 2),
        (["a.docx", "-o", "a.txt"], 2),
        (["a.docx", "-o", "a.xliff"], 2),
        (["a.docx", "--password-file", "nowhere"], 3),
        (["a.docx", "a.docx", "-o", "b.docx"], 2),
        (["a.docx", "-o", "a.docx/b.docx"], 5),
        (["a.docx", "-o", "x" * 300 + ".docx"], 5),
    ],
)
def test_a_failure_is_one_line_an_exit_code_and_no_file(capsys, words, status):
    assert run(["fix", *words]) == status
    shown = capsys.readouterr()
    assert (shown.out, shown.err.count("\n"), files()) == ("", 1, ["a.docx"])


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_is_cut_short_leaves_the_old_file_and_nothing_else(monkeypatch, error):
    def fail(_):
        raise error

    Path("a.fixed.docx").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    assert run(["fix", "a.docx", "--force"]) == (5 if isinstance(error, OSError) else 130)
    assert (files(), Path("a.fixed.docx").read_text()) == (["a.docx", "a.fixed.docx"], "old")


def test_a_folder_is_repaired_past_its_bad_files_and_lock_files(capsys):
    Path("in/sub").mkdir(parents=True)
    for name in ("报告 一.DOCX", "sub/b.docx", "~$b.docx", "old.fixed.docx", "picture.png", "data.xml"):
        Path("in", name).write_bytes(BROKEN)
    Path("in/cut.docx").write_bytes(BROKEN[:200])
    Path("in/c.txt").write_text("\n".join(CHINESE), "gbk")
    assert run(["fix", "in", "--out-dir", "in/out"]) == 3
    assert [name for name in files() if "/out/" in name] == ["in/out/c.txt", "in/out/sub/b.docx", "in/out/报告 一.DOCX"]
    assert capsys.readouterr().err.startswith("linemend: in/cut.docx: The document is damaged")
    run(["fix", "in", "--out-dir", "in/out", "--force"])
    assert not Path("in/out/out").exists()


def test_two_inputs_never_write_to_one_output(capsys):
    Path("other").mkdir()
    Path("other/A.docx").write_bytes(docx(paragraphs(CHINESE)))
    assert run(["fix", "a.docx", "other/A.docx", "--out-dir", "out", "--force"]) == 5
    assert "already the output of a.docx" in capsys.readouterr().err
    assert [accepted_text(path.read_bytes()) for path in Path("out").iterdir()] == [[WHOLE]]


def many(count):
    Path("in").mkdir()
    for number in range(count):
        shutil.copy("a.docx", f"in/{number:04}.docx")
    return [sys.executable, "-u", "-m", "linemend_cli", "fix", "in", "--out-dir", "out"]


def test_many_files_are_shared_between_processes_and_reported_in_order():
    shown = subprocess.run(many(40), capture_output=True, text=True, check=True).stdout
    assert re.findall(r"^in/(\d+)", shown, re.MULTILINE) == [f"{number:04}" for number in range(40)]
    assert [accepted_text(path.read_bytes()) for path in Path("out").iterdir()] == [[WHOLE]] * 40


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_batch_that_is_stopped_says_so_and_leaves_only_whole_files(how, status):
    restore = (
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"
    )
    command = [sys.executable, "-c", restore, *many(1500)]  # A background job starts with Ctrl-C ignored.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        os.killpg(process.pid, how)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == status
    assert re.fullmatch(rb"linemend: Stopped after \d+ of 1,500 files.\n", errors)
    written = list(Path("out").iterdir())
    assert 0 < len(written) < 1500
    assert all(accepted_text(path.read_bytes()) == [WHOLE] for path in written)


def test_help_loads_nothing_heavy():
    script = "import sys\nfrom linemend_cli.main import run\ntry: run(['--help'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "lxml", "flask", "celery", "onnxruntime"} & set(loaded)

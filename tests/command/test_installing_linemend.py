"""The plain install, from a git URL, used away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def call(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_a_wheel_built_from_a_git_url_holds_all_that_is_needed_and_no_torch(tmp_path):
    source = tmp_path / "source"
    for name in call("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    for step in (
        ["init", "-q"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "test"],
    ):
        call("git", *step, cwd=source)
    call(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        "venv",
        "install",
        "-q",
        "--no-compile",
        *tmp_path.glob("*.whl"),
        cwd=tmp_path,
    )

    linemend = tmp_path / "venv/bin/linemend"
    assert "removed 13 breaks" in call(linemend, "fix", ROOT / "examples/newsletter.docx", "-o", "a.docx", cwd=tmp_path)
    assert "<OfficeApp" in call(linemend, "manifest", "--url", "https://localhost:8765", cwd=tmp_path)
    assert "--data-dir" in call(linemend, "serve", "--help", cwd=tmp_path)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    unwanted = {"torch", "pyarrow", "scipy", "pymongo", "server", "worker", "cli", "training", "tests"}
    assert not unwanted & {path.name for path in packages.iterdir()}
    assert sum(path.stat().st_size for path in (packages / "linemend/models/weights").iterdir()) < 10_000_000
    for extra, *words in (["train", ".", "-o", "model"], ["dedup", "a.csv"], ["lexicon", "search", "glad"]):
        assert "usage:" in call(linemend, extra, "--help", cwd=tmp_path)
        refused = subprocess.run([linemend, extra, *words], cwd=tmp_path, capture_output=True, text=True)
        assert (refused.returncode, f'pip install ".[{extra}]"' in refused.stderr) == (2, True)

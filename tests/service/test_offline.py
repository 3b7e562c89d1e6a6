import json
import os
import subprocess
import sys
from pathlib import Path

IDLE_SECONDS = 3  # For a report that a background thread would send.


def test_fix_ocr_sentences_dedup_and_serve_try_no_connection_and_leave_only_their_own_data(tmp_path):
    home, scratch, work = (tmp_path / name for name in ("home", "scratch", "work"))
    for folder in (home, scratch, work):
        folder.mkdir()
    # Nothing is inherited, so that no variable of the developer's can be what keeps a library quiet.
    bare = {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin", "HOME": home, "TMPDIR": scratch}
    command = ["unshare", "--map-root-user", "--net", sys.executable, "-m", "service.offline", work, str(IDLE_SECONDS)]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], env=bare, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    before, after = map(json.loads, done.stdout.splitlines())
    assert before == {"no route": 1, "datagrams": 0, "connections": 0}
    assert after == before | {"connections": 1}  # The test's own client.
    own = home / ".local/share/linemend"
    assert [path for path in home.rglob("*") if not (path.is_relative_to(own) or own.is_relative_to(path))] == []
    assert {path.name.partition("-")[0] for path in own.iterdir()} == {"jobs", "linemend.sqlite3"}
    assert list(scratch.iterdir()) == []

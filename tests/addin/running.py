"""A real `linemend serve`, with its worker, and a real Chromium that can reach nothing else."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

TOKEN = "token-for-the-add-in-tests"
LINEMEND = [sys.executable, "-m", "linemend_cli"]
PATIENCE_MS = 60_000


@dataclass
class Server:
    url: str
    greeting: str
    data_dir: Path
    planted: Path

    def api(self, path, method="GET", token=TOKEN, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers, method=method)
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "null")

    def new_code(self):
        return self.api("pairing-codes", "POST")["code"]

    def new_token(self):
        return self.api("pairings", "POST", body={"code": self.new_code()})["token"]

    def accepts(self, token):
        try:
            return bool(self.api("limits", token=token))
        except urllib.error.HTTPError as error:
            assert error.code == 401
            return False

    def is_released(self, job_id):
        """Whether it is to be erased soon."""
        with closing(sqlite3.connect(self.data_dir / "linemend.sqlite3")) as records:
            return records.execute("SELECT erase_at FROM jobs WHERE id = ?", [job_id]).fetchone()[0] is not None

    def search(self, text):
        return self.api("lexicon/search", "POST", body={"text": text})["matches"]

    def job_ids(self):
        return [job["id"] for job in self.api("jobs")["jobs"]]

    def holds(self, job_id):
        """Its files or its name. A job that was stopped before it ended stays listed, without either."""
        named = any(job["id"] == job_id and job["name"] for job in self.api("jobs")["jobs"])
        return named or (self.data_dir / "jobs" / job_id).exists()


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("LINEMEND_")} | variables


@contextmanager
def serving(data_dir: Path, *options, **settings):
    planted = data_dir.with_suffix(".planted")
    variables = environment(LINEMEND_TOKEN=TOKEN, PLANTED=str(planted), **settings)
    command = [
        sys.executable,
        "-P",
        str(Path(__file__).with_name("planting.py")),
        "serve",
        "--port",
        "0",
        "--data-dir",
        str(data_dir),
        *options,
    ]
    with (
        (data_dir.parent / f"{data_dir.name}.log").open("w+") as log,
        subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            greeting = process.stdout.read1().decode()
            address = re.search(r"serving at (\S+)", greeting)
            assert address, Path(log.name).read_text()
            yield Server(address[1], greeting, data_dir, planted)
        finally:
            process.kill()


@contextmanager
def chromium(patience_ms=PATIENCE_MS):
    executable = shutil.which("chromium-headless-shell")
    assert executable, "These tests need chromium-headless-shell; scripts/setup installs it."
    expect.set_options(timeout=patience_ms)
    with sync_playwright() as playwright:
        only_localhost = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
        with playwright.chromium.launch(executable_path=executable, args=[only_localhost]) as browser:
            yield browser

"""Real processes on loopback: linemend's own commands, Redis, PostgreSQL and an S3 server."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

LINEMEND = [sys.executable, "-m", "linemend_cli"]
FAULTY_LINEMEND = [sys.executable, "-P", str(Path(__file__).with_name("faults.py"))]


def eventually(condition, seconds=60, what=None):
    """Returns the condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, what() if what else "The condition never held."
        time.sleep(0.05)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(settings):
    """None of the developer's own settings, cloud credentials or proxies."""
    own = re.compile(r"LINEMEND_|AWS_|CELERY_|.*_proxy$", re.IGNORECASE)
    inherited = {name: value for name, value in os.environ.items() if not own.match(name)}
    no_cloud = {"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.devnull}
    return inherited | no_cloud | {name: str(value) for name, value in settings.items()}


def linemend(*words, **settings):
    command = [*LINEMEND, *map(str, words)]
    return subprocess.run(command, env=environment(settings), capture_output=True, text=True, timeout=120)


class Process:
    """Can be killed and started again. `ready` is a pattern that it prints when it is."""

    def __init__(self, command, log, ready, settings=None, **options):
        self.command, self.settings = list(map(str, command)), settings or {}
        self._log, self._ready, self._options = log, ready, options
        self._popen = None

    def launch(self):
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("ab") as log:
            self._seen = log.tell()
            options = {"stdout": log, "stderr": log, **self._options}
            self._popen = subprocess.Popen(self.command, env=environment(self.settings), **options)
        return self

    def wait_until_ready(self):
        def ready():
            assert self.alive, self.output
            return re.search(self._ready, self._log.read_bytes()[self._seen :].decode(errors="replace"))

        eventually(ready, what=lambda: self.output)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    @property
    def alive(self):
        return self._popen is not None and self._popen.poll() is None

    @property
    def handle(self):
        return psutil.Process(self._popen.pid)

    def kill(self):
        if self.alive:
            family = [self.handle, *self.handle.children(recursive=True)]
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            self._popen.wait()
            eventually(lambda: not any(map(running, family)))

    def stop(self, how=signal.SIGTERM):
        self._popen.send_signal(how)
        return self._popen.wait(60)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server(Process):
    TOKEN = "the-token-of-the-tests"

    def __init__(self, folder, *options, program=FAULTY_LINEMEND, **settings):
        self.port, self.data_dir = free_port(), folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*program, "serve", "--port", self.port, *(options or ["--http"])]
        settings = {"LINEMEND_TOKEN": self.TOKEN, "LINEMEND_DATA_DIR": self.data_dir, **settings}
        super().__init__(command, folder / "server.log", "is serving at", settings)

    def token(self, *words):
        done = linemend("token", *words, **self.settings)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def stored_files(self):
        return [Path(folder, name) for folder, _, names in os.walk(self.data_dir / "jobs") for name in names]


class Worker(Process):
    def __init__(self, folder, name, jobs_at_once=1, program=FAULTY_LINEMEND, **settings):
        command = [*program, "worker", "--name", name, "--concurrency", jobs_at_once]
        settings = {"LINEMEND_DATA_DIR": folder / name, **settings}
        super().__init__(command, folder / f"{name}.log", "ready for jobs", settings)


class Redis(Process):
    """Keeps nothing on disk, so that killing it loses every message."""

    PASSWORD = "the-password-of-redis"

    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://:{self.PASSWORD}@127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", self.PASSWORD]
        super().__init__(["redis-server", *options], folder / "redis.log", "Ready to accept connections")


class PostgreSQL(Process):
    def __init__(self, folder):
        on_path = shutil.which("initdb")
        programs = Path(on_path).parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"))
        self._data, self._port = Path(tempfile.mkdtemp(prefix="linemend-postgresql-")), free_port()
        options = {"cwd": self._data}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "postgres"
            shutil.chown(self._data, "postgres")
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", self._data]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        command = [programs / "postgres", "-D", self._data, "-h", "127.0.0.1", "-p", self._port, "-k", "", "-F"]
        super().__init__(command, folder / "postgresql.log", "ready to accept connections", **options)

    def new_database(self):
        import psycopg

        address, name = f"postgresql://test@127.0.0.1:{self._port}", f"linemend_{os.urandom(4).hex()}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)  # Unlike SIGKILL, this frees its shared memory.
        shutil.rmtree(self._data)


class S3(Process):
    def __init__(self, folder):
        port = free_port()
        self._url = f"http://127.0.0.1:{port}"
        command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", port]
        super().__init__(command, folder / "s3.log", "Running on")

    def new_bucket(self):
        """The settings that make linemend use it."""
        httpx.put(f"{self._url}/documents", trust_env=False, timeout=60).raise_for_status()
        return {
            "LINEMEND_STORAGE_URL": "s3://documents/jobs",
            "AWS_ENDPOINT_URL": self._url,
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
        }

    def keys(self, prefix):
        listing = httpx.get(f"{self._url}/documents", params={"list-type": 2, "prefix": prefix}, trust_env=False)
        return re.findall("<Key>(.*?)</Key>", listing.raise_for_status().text)

"""No container runs here. Compose checks the file, and its commands run as plain processes."""

import os
import re
import shutil
import ssl
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from service.client import TEXT, Client, refusal
from service.processes import Process, environment, eventually, free_port, linemend

ROOT = Path(__file__).parents[2]
PASSWORDS = {"REDIS_PASSWORD": "forredis", "LINEMEND_FLOWER_PASSWORD": "forflower"}
READY = {
    "redis": "Ready to accept",
    "server": "is serving at",
    "worker": "ready for jobs",
    "flower": "Flower is at",
    "proxy": "certificate obtained",
}


def compose_config(**settings):
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    command = [*compose, "--env-file", ".env.example", "config"]
    return subprocess.run(command, cwd=ROOT / "docker", env=environment(settings), capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    done = compose_config(**PASSWORDS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    done = compose_config(**PASSWORDS | {missing: ""})
    assert done.returncode != 0 and "set it in docker/.env" in done.stderr


def test_only_the_proxy_and_flower_are_published_and_only_on_loopback(services):
    published = {name: service["ports"] for name, service in services.items() if "ports" in service}
    assert published.keys() == {"proxy", "flower"}
    assert all("127.0.0.1" in str(port) for ports in published.values() for port in ports)
    assert "container_name" not in services["worker"]  # It would rule out --scale.


def test_a_lexicon_reaches_only_the_server_and_its_extra_reaches_the_build():
    done = compose_config(**PASSWORDS, LINEMEND_LEXICON="/lexicon", LINEMEND_EXTRAS="scale,lexicon")
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if service["environment"].get("LINEMEND_LEXICON")] == ["server"]
    assert services["server"]["build"]["args"] == {"EXTRAS": "scale,lexicon"}


class Containers:
    """Gives each service's own command a loopback port and a folder in place of its network and its volume."""

    def __init__(self, services, folder):
        self._services, self.folder = services, folder
        self.ports = {port: str(free_port()) for port in ("6379", "8765", "5555", "8443", "8080")}
        (folder / "Caddyfile").write_text(self._moved("proxy", (ROOT / "docker" / "Caddyfile").read_text()))

    def _moved(self, name, text):
        text = re.sub(r"0\.0\.0\.0|\b(redis|server)(?=:\d)", "127.0.0.1", text)
        text = re.sub(r"\b\d{4}\b", lambda port: self.ports.get(port[0], port[0]), text)
        volume = self.folder / ("data" if name in ("server", "worker") else name)
        volume.mkdir(exist_ok=True)
        return {"/data": str(volume), "/etc/caddy/Caddyfile": str(self.folder / "Caddyfile")}.get(text, text)

    def settings(self, name):
        own = {key: self._moved(name, value) for key, value in self._services[name]["environment"].items() if value}
        image = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        return own | image | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), self._moved(name, "/data"))

    def process(self, name, replica=""):
        command = [self._moved(name, word) for word in self._services[name]["command"]]
        command += ["--name", replica] if replica else []  # Containers differ by their host names instead.
        return Process(command, self.folder / f"{name}{replica}.log", READY[name], self.settings(name))

    def healthy(self, name):
        kind, *words = (self._moved(name, word) for word in self._services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        return subprocess.run(command, env=environment(self.settings(name)), capture_output=True).returncode == 0


def test_the_files_own_commands_make_a_working_service(services, tmp_path):
    containers = Containers(services, tmp_path)
    processes = {name: containers.process(name) for name in READY} | {"replica": containers.process("worker", "more")}
    with ExitStack() as stack:
        for process in processes.values():
            stack.callback(process.launch().kill)
        for process in processes.values():
            process.wait_until_ready()
        for name in services:
            eventually(lambda name=name: containers.healthy(name), what=processes[name].output.__str__)

        token = linemend("token", "create", "team", **containers.settings("server")).stdout.strip()
        trust = ssl.create_default_context(cafile=tmp_path / "proxy/caddy/pki/authorities/local/root.crt")
        api = stack.enter_context(Client(f"https://localhost:{containers.ports['8443']}", token, trust))
        jobs = [api.submit("notes.txt", TEXT * 20) for _ in range(6)]
        assert {api.ending(job)["state"] for job in jobs} == {"done"}
        eventually(lambda: all(": done" in processes[name].output for name in ("worker", "replica")))
        link = api.post(f"{jobs[0]}/links", json={}).json()["url"]
        assert api.root(link).content == api.document(jobs[0])
        assert "https://localhost/pane/" in api.root("/manifest.xml").text
        assert list((tmp_path / "redis").rglob("*.aof"))

        assert (processes["server"].stop(), processes["worker"].stop(), processes["flower"].stop()) == (0, 0, 0)
        assert not containers.healthy("server")
        assert refusal(api.root(link)) == (503, "server_unavailable")
        logs = "".join(process.output for process in processes.values())
        assert [word for word in (token, link, "code=", *PASSWORDS.values()) if word in logs] == []


def test_what_docker_is_sent_builds_a_wheel_with_the_weights_the_pane_and_the_migrations(tmp_path):
    for name in re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / name)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", tmp_path], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert set(wheel.namelist()) >= {
            "linemend/models/weights/model.json",
            "linemend_server/addin/files/manifest.xml",
            "linemend_server/addin/files/pane/pane.html",
            "linemend_worker/store/migrations/env.py",
        }

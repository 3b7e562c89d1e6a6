"""The localhost certificate, and `linemend manifest --install`."""

import shlex
import ssl
import stat
import urllib.request
from datetime import timedelta
from pathlib import Path

import pytest
from cryptography import x509

from addin.running import TOKEN, serving
from linemend.errors import OutputError
from linemend_cli.main import run
from linemend_server.addin import certificate, localhost_certificate, setup_steps
from linemend_server.addin.install import install, uninstall
from linemend_server.addin.manifest import addin_id, manifest_for

URL = "https://localhost:8765"


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Stand-ins for the systems' own tools, which only write down how they were called."""
    tools, record = tmp_path / "bin", tmp_path / "commands"
    tools.mkdir()
    record.touch()
    for name in ("certutil", "reg", "security"):
        (tools / name).write_text(
            f'#!/bin/sh\n{{ printf "%s|" {name} "$@"; echo; }} >> "{record}"\nexit ${{FAIL:-0}}\n'
        )
        (tools / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda: [line.split("|")[:-1] for line in record.read_text().splitlines()]


def test_the_certificate_is_for_localhost_alone_and_signs_nothing_else(tmp_path):
    public, key = localhost_certificate(tmp_path / "new")
    extension = x509.load_pem_x509_certificate(public.read_bytes()).extensions.get_extension_for_class
    assert [str(name.value) for name in extension(x509.SubjectAlternativeName).value] == [
        "localhost",
        "127.0.0.1",
        "::1",
    ]
    assert not extension(x509.BasicConstraints).value.ca
    assert not extension(x509.KeyUsage).value.key_cert_sign
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_the_certificate_is_kept_until_it_nears_expiry_or_loses_its_key(tmp_path, monkeypatch):
    def current():
        return localhost_certificate(tmp_path)[0].read_bytes()

    with monkeypatch.context() as patched:
        patched.setattr(certificate, "_LIFETIME", timedelta(days=20))
        expiring = current()
    assert expiring != (renewed := current()) == current()
    (tmp_path / "localhost.key").write_bytes(localhost_certificate(tmp_path / "other")[1].read_bytes())
    assert current() != renewed


def test_serve_gives_the_pane_over_https_with_the_steps_and_no_token(tmp_path):
    with serving(tmp_path / "data") as server:
        trusting = ssl.create_default_context(cafile=tmp_path / "data/localhost.crt")
        served = [
            urllib.request.urlopen(server.url + path, context=trusting).read().decode()
            for path in ("/", "/pane/pane.html", "/manifest.xml")
        ]
    assert served[2] == manifest_for(server.url)
    assert f"linemend manifest --url {server.url} --install" in server.greeting
    assert TOKEN not in "".join([*served, server.greeting])


def test_the_printed_command_installs_for_that_server(tmp_path, commands):
    data_dir = tmp_path / "it's my data"
    public, _ = localhost_certificate(data_dir)
    printed = next(line for line in setup_steps(URL, data_dir, public).splitlines() if "--install" in line)
    assert run(shlex.split(printed)[1:]) == 0
    assert commands()[0][-1] == str(public)


def test_plain_http_on_a_network_is_told_that_word_needs_https(tmp_path):
    assert "needs HTTPS" in setup_steps("http://linemend.example.com", tmp_path, None)


def test_windows_trusts_and_registers_for_the_user_and_takes_both_back(tmp_path, commands):
    list(install(URL, tmp_path, "win32"))
    trust, register = commands()
    assert trust == ["certutil", "-user", "-addstore", "Root", str(tmp_path / "localhost.crt")]
    assert register[:5] == ["reg", "add", r"HKCU\Software\Microsoft\Office\16.0\WEF\Developer", "/v", addin_id(URL)]
    assert Path(register[-1]).read_text(encoding="utf-8") == manifest_for(URL)
    list(uninstall(URL, tmp_path, "win32"))
    unregister, distrust = commands()[2:]
    assert unregister[:5] == ["reg", "delete", *register[2:5]]
    assert distrust[2:] == ["-delstore", "Root", certificate.thumbprint(tmp_path / "localhost.crt")]
    assert not Path(register[-1]).exists()


def test_windows_tools_get_the_true_place_of_a_redirected_folder(tmp_path, commands):
    """As Python from the Microsoft Store redirects AppData."""
    (true := tmp_path / "Packages/LocalCache").mkdir(parents=True)
    (seen := tmp_path / "Local").symlink_to(true)
    list(install(URL, seen, "win32"))
    assert [Path(command[-1]).parent for command in commands()] == [true, true]


def test_a_mac_gets_the_manifest_in_words_folder(tmp_path, commands):
    folder = tmp_path / "Library/Containers/com.microsoft.Word/Data/Documents/wef"
    list(install(URL, tmp_path / "data", "darwin"))
    assert [file.read_text(encoding="utf-8") for file in folder.iterdir()] == [manifest_for(URL)]
    assert commands()[0][:6] == ["security", "add-trusted-cert", "-r", "trustRoot", "-p", "ssl"]
    list(uninstall(URL, tmp_path / "data", "darwin"))
    assert list(folder.iterdir()) == []


def test_nothing_is_trusted_for_a_teams_server(tmp_path, commands):
    list(install("https://linemend.example.com", tmp_path, "win32"))
    assert [command[0] for command in commands()] == ["reg"]


def test_a_refusal_by_the_system_stops_the_install(tmp_path, commands, monkeypatch):
    monkeypatch.setenv("FAIL", "1")
    with pytest.raises(OutputError, match="certutil failed"):
        list(install(URL, tmp_path, "win32"))
    assert len(commands()) == 1
    assert list(tmp_path.glob("*.xml")) == []

"""Trusts the localhost certificate and registers the add-in with Word, for the current user alone."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from linemend._support.saving import save
from linemend.errors import OutputError
from linemend_server.addin.certificate import certificate_path, localhost_certificate, thumbprint
from linemend_server.addin.manifest import addin_id, checked_url, is_local, manifest_for

_DEVELOPER_KEY = r"HKCU\Software\Microsoft\Office\16.0\WEF\Developer"
_MAC_FOLDER = "Library/Containers/com.microsoft.Word/Data/Documents/wef"


class _Change(NamedTuple):
    """The commands that make and take back one change to the system."""

    make: list[str]
    undo: list[str]


def install(url: str, data_dir: Path, platform: str = sys.platform) -> Iterator[str]:
    """Yields a sentence after each step."""
    if _uses_own_certificate(url):
        certificate, _ = localhost_certificate(data_dir)
        _run(_trust(certificate, platform).make)
        yield f"Trusted {certificate}, which is good for localhost alone."
    manifest = _manifest_path(url, data_dir, platform)
    save(manifest, manifest_for(url).encode(), replace=True)
    yield f"Saved the manifest as {_real(manifest)}."
    if platform == "win32":
        _run(_registration(url, manifest).make)
    if platform in ("win32", "darwin"):
        yield "Restart Word, and choose linemend under Home > Add-ins."
    else:
        yield "In Word on the web, choose that manifest under Home > Add-ins > More Settings > Upload My Add-in."


def uninstall(url: str, data_dir: Path, platform: str = sys.platform) -> Iterator[str]:
    manifest, certificate = _manifest_path(url, data_dir, platform), certificate_path(data_dir)
    if manifest.exists():
        manifest.unlink()
        if platform == "win32":
            _run(_registration(url, manifest).undo)
    yield f"Word no longer has the add-in for {url}; restart it."
    if _uses_own_certificate(url) and certificate.exists():
        _run(_trust(certificate, platform).undo)
        yield f"{certificate} is no longer trusted."


def _uses_own_certificate(url: str) -> bool:
    return checked_url(url).startswith("https:") and is_local(url)


def _manifest_path(url: str, data_dir: Path, platform: str) -> Path:
    folder = Path.home() / _MAC_FOLDER if platform == "darwin" else data_dir
    return folder / f"linemend-{addin_id(url)}.xml"


def _trust(certificate: Path, platform: str) -> _Change:
    file, name = _real(certificate), thumbprint(certificate)
    if platform == "win32":
        return _Change(
            ["certutil", "-user", "-addstore", "Root", file], ["certutil", "-user", "-delstore", "Root", name]
        )
    if platform == "darwin":
        keychain = str(Path.home() / "Library/Keychains/login.keychain-db")
        return _Change(
            ["security", "add-trusted-cert", "-r", "trustRoot", "-p", "ssl", "-k", keychain, file],
            ["security", "delete-certificate", "-t", "-Z", name, keychain],
        )
    entry = ["certutil", "-d", f"sql:{_browser_store()}", "-n", f"linemend {name}"]
    return _Change([*entry, "-A", "-t", "P,,", "-i", file], [*entry, "-D"])


def _browser_store() -> Path:
    """Where Chrome and Edge on Linux look. Newer ones prefer the second place unless the first exists."""
    older, newer = Path.home() / ".pki/nssdb", Path.home() / ".local/share/pki/nssdb"
    store = newer if newer.is_dir() and not older.is_dir() else older
    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    return store


def _registration(url: str, manifest: Path) -> _Change:
    value = [_DEVELOPER_KEY, "/v", addin_id(url), "/f"]
    return _Change(["reg", "add", *value, "/t", "REG_SZ", "/d", _real(manifest)], ["reg", "delete", *value])


def _real(path: Path) -> str:
    """Python from the Microsoft Store is shown a private copy of AppData. Other programs need the file's true place."""
    return str(path.resolve())


def _run(command: list[str]) -> None:
    try:
        finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise OutputError(
            "install_failed", f"{command[0]} could not be run; on Linux, install libnss3-tools or nss-tools first."
        ) from error
    if finished.returncode:
        said = " ".join((finished.stderr or finished.stdout).split())
        raise OutputError("install_failed", f"{command[0]} failed ({said}); try again, or see docs/word.md.")

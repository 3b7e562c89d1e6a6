"""The programs that can turn a document into a PDF. Each runs as a process of its own, under a time limit."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from linemend_worker.isolation.family import Family, environment_without_secrets

TIME_LIMIT_SECONDS = 120

# Returns the PDF, or None if it failed. It may use the source's folder as it likes.
Converter = Callable[[Path], bytes | None]

_LIBREOFFICE_PLACES = (
    "soffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_LOCKED_DOWN = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"""
# Without keep_active, docx2pdf quits Word, and with it whatever the user has open.
_WORD_SCRIPT = "import sys, docx2pdf; docx2pdf.convert(sys.argv[1], sys.argv[2], keep_active=True)"


def available(suffix: str) -> list[Converter]:
    """Best first. Word gets plain .docx only, because it runs a document's macros when a program drives it."""
    found: list[Converter] = []
    if suffix == ".docx" and has_word():
        found.append(with_word)
    if _libreoffice():
        found.append(with_libreoffice)
    return found


def has_word() -> bool:
    """Never on a Mac, where docx2pdf closes whichever document is in front, unsaved, even if it is the user's own."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, "Word.Application"):
            return True
    return False


def _libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, _LIBREOFFICE_PLACES)), None)


def with_word(source: Path) -> bytes | None:
    return _run([sys.executable, "-c", _WORD_SCRIPT, str(source), str(source.with_suffix(".pdf"))], source)


def with_libreoffice(source: Path) -> bytes | None:
    profile = source.parent / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_LOCKED_DOWN)
    # Left to guess, LibreOffice would read text that looks like a web page as one, and follow its links.
    kind = ["--infilter=Text (encoded):UTF8"] if source.suffix == ".txt" else []
    program = [str(_libreoffice()), f"-env:UserInstallation={profile.as_uri()}", "--headless", *kind]
    return _run([*program, "--convert-to", "pdf", "--outdir", str(source.parent), str(source)], source)


def _run(command: list[str], source: Path) -> bytes | None:
    # A converter's temporary files must be erased with the rest.
    environment = environment_without_secrets() | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(source.parent))
    silent = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=silent, stdout=silent, stderr=silent, env=environment, cwd=source.parent, start_new_session=True
    ) as process:
        try:
            process.wait(TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired:
            Family(process.pid).kill()
    pdf = source.with_suffix(".pdf")
    return pdf.read_bytes() if process.returncode == 0 and pdf.exists() else None

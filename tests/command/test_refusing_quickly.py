"""Input past a limit is refused without being unpacked: the command runs under a cap on memory and time."""

import io
import resource
import subprocess
import sys
import zipfile

import pytest
from documents import PROLOG, paragraph, parts, zipped

from linemend._support import limits

MAIN = "word/document.xml"
MEMORY, SECONDS = 400 * limits.MEGABYTE, 10


def bomb():
    contents = parts("")
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for name in contents.keys() - {MAIN}:
            package.writestr(name, contents[name])
        with package.open(MAIN, "w") as part:
            for _ in range(limits.XML_BYTES // limits.MEGABYTE + 1):
                part.write(b" " * limits.MEGABYTE)
    return output.getvalue()


def bomb_that_understates_its_size():
    data = bomb()
    at = data.rindex(MAIN.encode()) - 46 + 24
    return data[:at] + (1000).to_bytes(4, "little") + data[at + 4 :]


def entities():
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    contents = parts(paragraph("<w:r><w:t>&e12;</w:t></w:r>"))
    return zipped(
        contents | {MAIN: contents[MAIN].replace(PROLOG, f'{PROLOG}<!DOCTYPE d [<!ENTITY e0 "ha">{laughs}]>')}
    )


CASES = {
    "unzipped size": (bomb, 4),
    "understated size": (bomb_that_understates_its_size, 3),
    "members": (lambda: zipped(parts("") | {f"{n}": "" for n in range(limits.MEMBERS)}), 4),
    "nesting": (lambda: zipped(parts("<w:sdt>" * 1_000_000 + "</w:sdt>" * 1_000_000)), 4),
    "lines": (lambda: zipped(parts("<w:p/>" * (limits.BREAKS + 1))), 4),
    "entities": (entities, 3),
    "file size": (None, 4),
}


def write_case(name, path):
    with path.open("wb") as file:
        file.write(CASES[name][0]()) if CASES[name][0] else file.truncate(limits.FILE_BYTES + 1)


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_within_the_cap(tmp_path, name):
    write_case(name, source := tmp_path / "a.docx")
    result = subprocess.run(
        [sys.executable, "-m", "linemend_cli", "fix", source], capture_output=True, text=True, preexec_fn=cap
    )
    assert (result.returncode, result.stderr.count("\n")) == (CASES[name][1], 1)
    assert list(tmp_path.iterdir()) == [source]

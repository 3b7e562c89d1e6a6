"""A ZIP file of results that unpacks whole on any system."""

import io
import re
import shutil
import time
import zipfile
from pathlib import PurePosixPath
from typing import IO

_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]')


class Archive(zipfile.ZipFile):
    def __init__(self, output: IO[bytes]) -> None:
        super().__init__(output, "w")
        self._taken: set[str] = set()

    def add(self, name: str, content: IO[bytes]) -> None:
        """`name` holds no folder. A file whose name is taken gets a number."""
        entry = zipfile.ZipInfo(self._free_name(name), time.localtime()[:6])
        entry.compress_type = zipfile.ZIP_DEFLATED
        with self.open(entry, "w") as member:
            shutil.copyfileobj(content, member)

    def add_text(self, name: str, text: str) -> None:
        self.add(name, io.BytesIO(text.encode("utf-8-sig", errors="replace")))

    def _free_name(self, wanted: str) -> str:
        path = PurePosixPath(_NOT_ON_WINDOWS.sub("_", wanted).strip(". ") or "_")
        name, number = path.name, 1
        while name.casefold() in self._taken:  # Windows and macOS ignore case.
            number += 1
            name = f"{path.stem} ({number}){path.suffix}"
        self._taken.add(name.casefold())
        return name

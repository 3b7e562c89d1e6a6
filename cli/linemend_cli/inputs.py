"""Which files to work on, and where each result goes."""

import os
import stat
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from linemend.errors import InputError, LinemendError, OutputError

is_folder = os.path.isdir  # Path.is_dir raises when a name is too long.


class FileType(NamedTuple):
    """The files that a command takes."""

    name: str
    mark: str  # What the stem of a result ends with, beside its input.
    includes: Callable[[Path], bool]  # Asked of each file in a folder.
    result_name: Callable[[Path], Path]


class Task(NamedTuple):
    source: Path
    output: Path
    refusal: LinemendError | None = None


def tasks_for(inputs: list[Path], output: Path | None, out_dir: Path | None, file_type: FileType) -> list[Task]:
    """All tasks share `output`, if it is given."""
    tasks: dict[str, Task] = {}
    for given in inputs:
        errors: list[OSError] = []
        found = list(_files(given, out_dir, file_type, errors.append)) if is_folder(given) else [given]
        for error in errors:
            folder = Path(error.filename)
            reason = f"The folder cannot be read ({error.strerror}), so its files were not done; check its permissions."
            tasks[_identity(folder)] = Task(folder, folder, InputError("unreadable", reason))
        if not found and not errors:
            empty = InputError("missing", f"The folder holds no {file_type.name}; check its name.")
            tasks[_identity(given)] = Task(given, given, empty)
        for source in found:
            beneath = source.name if source == given else source.relative_to(given)
            own = out_dir / beneath if out_dir else source.with_name(source.stem + file_type.mark + source.suffix)
            tasks.setdefault(os.path.realpath(source), Task(source, output or file_type.result_name(own)))
    return list(_without_clashes(list(tasks.values()), shared=bool(output)))


def check_apart(path: Path, tasks: list[Task]) -> None:
    if _identity(path) in {_identity(used) for task in tasks for used in (task.source, task.output)}:
        raise OutputError("output_clash", f"{path} is already an input or an output; choose another name.")


def _files(
    folder: Path, out_dir: Path | None, file_type: FileType, failed: Callable[[OSError], None]
) -> Iterator[Path]:
    """Passes over Office's lock files, hidden files, pipes, devices and the results of earlier runs."""
    for parent, folders, names in os.walk(folder, onerror=failed):
        results = out_dir and os.path.realpath(out_dir)
        folders[:] = sorted(
            name for name in folders if name[0] != "." and os.path.realpath(Path(parent, name)) != results
        )
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(("~$", "."))):
            if not path.stem.endswith(file_type.mark) and not _is_special(path) and file_type.includes(path):
                yield path


def _is_special(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return False  # Reading it will say what is wrong.


def _identity(path: Path) -> str:
    """Names that differ only in case or accents' encoding are one file on Windows and macOS."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()


def _without_clashes(tasks: list[Task], shared: bool) -> Iterator[Task]:
    sources = {_identity(task.source) for task in tasks}
    writers: dict[str, Path] = {}
    for task in tasks:
        output = _identity(task.output)
        if task.refusal:
            yield task
        elif output in sources:
            yield task._replace(
                refusal=OutputError(
                    "output_is_input", f"{task.output} is an input, which is never overwritten; choose another name."
                )
            )
        elif not shared and (other := writers.setdefault(output, task.source)) != task.source:
            yield task._replace(
                refusal=OutputError(
                    "output_clash",
                    f"{task.output} is already the output of {other}; "
                    "take this file separately, or name a folder that holds both.",
                )
            )
        else:
            yield task

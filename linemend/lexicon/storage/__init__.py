"""Opens an index in the store that its location names: a folder, or a MongoDB database."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from linemend.lexicon.storage import folder
from linemend.lexicon.storage.index import Index, IndexWriter

Location = str | os.PathLike[str]


def is_mongodb(location: Location) -> bool:
    return str(location).startswith(("mongodb://", "mongodb+srv://"))


def open_index(location: Location) -> AbstractContextManager[Index]:
    """Raises `InputError` if there is no index, or one of a later format. It changes nothing."""
    if is_mongodb(location):
        from linemend.lexicon.storage import mongodb

        return mongodb.open_index(str(location))
    return folder.open_index(location)


def start_build(location: Location, sources: Sequence[Path] = ()) -> AbstractContextManager[IndexWriter]:
    """Creates the index if need be, and supersedes any build that is running.

    In a folder, the index becomes no more readable than the files in `sources`.
    """
    if is_mongodb(location):
        from linemend.lexicon.storage import mongodb

        return mongodb.start_build(str(location))
    return folder.start_build(location, sources)

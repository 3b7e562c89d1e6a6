"""Opens an index in the store that its location names: a folder, or a MongoDB database."""

import os
from contextlib import AbstractContextManager

from linemend._support.extras import require
from linemend.lexicon.index import Index


def is_mongodb(place: str | os.PathLike[str]) -> bool:
    return str(place).startswith(("mongodb://", "mongodb+srv://"))


def open_index(place: str | os.PathLike[str], writing: bool = False) -> AbstractContextManager[Index]:
    require_extra()
    if is_mongodb(place):
        from linemend.lexicon.mongodb import open_database

        return open_database(str(place), writing)
    from linemend.lexicon.folder import open_folder

    return open_folder(place, writing)


def require_extra() -> None:
    require("lexicon", "sentence_transformers", "pymongo", "scipy", "Stemmer", "textblob")

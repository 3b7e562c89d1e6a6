"""A model's name, and its copy in the cache of the Hugging Face Hub."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_is_folder = os.path.isdir  # Path.is_dir raises when a name is too long.


def full_name(name: str) -> str:
    """A folder's absolute path, or a name on the Hub with its owner, as sentence-transformers reads it."""
    if _is_folder(name):
        return os.path.realpath(name)
    return name if "/" in name else f"sentence-transformers/{name}"


def local_folder(name: str) -> Path | None:
    """Where the model's files are on this machine, if anywhere. A download that was cut short may lack some."""
    if _is_folder(name):
        return Path(name)
    found = _cached_modules(name)
    return Path(found).parent if isinstance(found, str) else None


def is_on_disk(name: str) -> bool:
    """Whether sentence-transformers has at least started to fetch it. Another library would leave out its pooling."""
    return _is_folder(name) or _cached_modules(name) is not None


def _cached_modules(name: str) -> object:
    """The path of modules.json, a marker if the model is known to have none, or None if that was never asked."""
    from huggingface_hub import try_to_load_from_cache

    try:
        return try_to_load_from_cache(name, "modules.json", os.environ.get("SENTENCE_TRANSFORMERS_HOME"))
    except ValueError:  # It is no name on the Hub, but the path of a folder that is missing.
        return None


def turn_off_telemetry() -> None:
    """The Hub's client would otherwise report on its downloads, and describe this machine in each request."""
    from huggingface_hub import constants

    # This is what the variable of the same name sets. That is read only once, perhaps before linemend is imported.
    constants.HF_HUB_DISABLE_TELEMETRY = True


@contextmanager
def plain_user_agent() -> Iterator[None]:
    """Even with telemetry off, transformers puts a session id and the versions of its libraries into each request."""
    from huggingface_hub import get_session

    def replace(request: Any) -> None:
        request.headers["User-Agent"] = "linemend"

    hooks = get_session().event_hooks["request"]
    hooks.append(replace)
    try:
        yield
    finally:
        hooks.remove(replace)

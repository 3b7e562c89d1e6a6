"""What passes between a job process and its parent. Each message is one pickle."""

import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from linemend._support.progress import Progress
from linemend.errors import LinemendError
from linemend_worker import errors

# A module-level function, or a `partial` of one. It is given the function through which it reports its progress.
type Work[Result] = Callable[[Progress], Result]

# In a job process, what work has left for later work with the same key, such as an open document.
kept: dict[str, Any] = {}


class Call(NamedTuple):
    work: Work[Any]
    key: str | None  # What `kept` belongs to from now on. With None, it is emptied after the call too.
    seconds: float | None = None  # The deadline.


class Reply(NamedTuple):
    """Ends a call. Before it, the process may send its progress, as floats."""

    result: Any = None
    error: LinemendError | None = None


def guarded[Result](work: Work[Result], progress: Progress) -> Result:
    """Does the work, and turns any failure into a LinemendError."""
    try:
        return work(progress)
    except LinemendError:
        raise
    except MemoryError:
        raise errors.out_of_memory() from None
    except Exception as error:
        raise errors.internal_error("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__) from error

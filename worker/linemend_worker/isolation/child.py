"""The program that a job process runs: it takes calls from standard input, and replies on standard output."""

import faulthandler
import gc
import os
import pickle
import queue
import signal
import threading
from contextlib import suppress
from typing import BinaryIO

from linemend._support.garbage import gc_paused
from linemend.errors import LinemendError
from linemend_worker.isolation import memory
from linemend_worker.isolation.calls import Call, Reply, guarded, kept

KEPT_SECONDS = 300  # Without a call.
_GRACE_SECONDS = 10


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    memory.release_large_blocks_at_once()
    incoming, outgoing = _take_pipes()
    calls = queue.SimpleQueue[Call]()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    key = None
    while True:
        try:
            key = _answer(calls.get(timeout=KEPT_SECONDS), key, outgoing)
        except queue.Empty:
            key = None
        if key is None:
            _forget()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """A library that prints could otherwise garble a reply, or put a document's text in the log."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return incoming, outgoing


def _listen(incoming: BinaryIO, calls: queue.SimpleQueue[Call]) -> None:
    """The pipe closes when the parent dies. This process then ends too, even in the middle of its work."""
    with suppress(Exception):
        while True:
            calls.put(pickle.load(incoming))
    from linemend_worker.isolation.family import Family

    Family(os.getpid()).kill()


def _answer(call: Call, previous_key: str | None, outgoing: BinaryIO) -> str | None:
    def send(message: float | Reply) -> None:
        pickle.dump(message, outgoing, pickle.HIGHEST_PROTOCOL)
        outgoing.flush()

    if call.key != previous_key:
        _forget()
    if call.seconds:  # Should the parent die while a native call holds the interpreter, only this can still end it.
        faulthandler.dump_traceback_later(call.seconds + _GRACE_SECONDS, exit=True)
    with gc_paused():
        try:
            send(Reply(guarded(call.work, lambda done: send(float(done)))))
        except LinemendError as error:
            send(Reply(error=error))
    faulthandler.cancel_dump_traceback_later()
    return call.key


def _forget() -> None:
    kept.clear()
    gc.collect(1)  # The last document is in the young generations. The oldest, with the modules, is slow to search.
    memory.release()


if __name__ == "__main__":
    main()

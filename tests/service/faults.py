"""The `linemend` command, except that documents with certain names misbehave. All the rest is the real thing."""

import os
import signal
import sys
import time

import linemend
from linemend_worker.isolation import child, process

analyse, render = linemend.analyse, linemend.Repair.render


def go_wrong(name):
    if name.startswith("crash"):
        os.kill(os.getpid(), signal.SIGKILL)
    if name.startswith("stuck"):  # Like one long native call: it holds the interpreter and never reports.
        sum(range(10**11))
    hoard = []
    while name.startswith("greedy") and len(hoard) < 200:
        hoard.append(b"x" * 10_000_000)  # Random bytes would take a slow machine past the deadline first.


def faulty_analyse(data, name="", options=None, progress=lambda _: None):
    go_wrong(name)
    if name.startswith("bug"):
        raise KeyError(data.decode())
    while name.startswith("endless"):
        progress(0.5)
        time.sleep(0.02)
    if name.startswith("slow"):
        time.sleep(0.3)
    return analyse(data, name, options, progress)


def faulty_render(repair, **choices):
    """Goes wrong only for a download with `accept`, in the way that the author's name says."""
    if choices.get("accept"):
        go_wrong(choices["author"])
    return render(repair, **choices)


if __name__ == "__main__":
    linemend.analyse, linemend.Repair.render = faulty_analyse, faulty_render
    if sys.argv[1:] == ["job-process"]:
        child.main()
    else:
        from linemend_cli.main import main

        process.COMMAND = [sys.executable, "-P", __file__, "job-process"]
        main()

"""The `linemend` command, except that a test can decide what the next job finds. All the rest is the real thing."""

import dataclasses
import json
import os
import sys
import time
from pathlib import Path

import linemend
from linemend.document.suggestions import Notice, Suggestion
from linemend_worker.isolation import child, process

analyse = linemend.analyse


def planted_analyse(data, name="", options=None, progress=lambda _: None):
    while name.startswith("endless"):
        progress(0.5)
        time.sleep(0.05)
    repair, file = analyse(data, name, options, progress), Path(os.environ["PLANTED"])
    if not file.exists():
        return repair
    found = json.loads(file.read_text())
    file.unlink()
    suggestions, notices = map(Suggestion.from_json, found["suggestions"]), map(Notice.from_json, found["notices"])
    return dataclasses.replace(repair, suggestions=list(suggestions), notices=list(notices))


if __name__ == "__main__":
    linemend.analyse = planted_analyse
    if sys.argv[1:] == ["job-process"]:
        child.main()
    else:
        from linemend_cli.main import main

        process.COMMAND = [sys.executable, "-P", __file__, "job-process"]
        main()

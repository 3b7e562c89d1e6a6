"""A process together with those that it has started."""

import os
from contextlib import suppress

import psutil


class Family:
    def __init__(self, pid: int) -> None:
        self._head = psutil.Process(pid)
        self._descendants: list[psutil.Process] = []

    def find_descendants(self) -> None:
        """This reads the whole process table. What it finds can still be killed after the head has died."""
        with suppress(psutil.Error):
            self._descendants = self._head.children(recursive=True)

    def resident_bytes(self) -> int:
        total = 0
        for member in (self._head, *self._descendants):
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def kill(self) -> None:
        known = self._descendants
        self.find_descendants()
        for member in (*known, *self._descendants, self._head):
            with suppress(psutil.Error):
                member.kill()


def environment_without_secrets() -> dict[str, str]:
    """For a process that opens other people's documents."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("LINEMEND_", "AWS_"))}


def machine_bytes() -> int:
    return int(psutil.virtual_memory().total)

"""The system's clipboard, as text."""

import subprocess
import sys

import pyperclip

from linemend.errors import LinemendError

# On Linux, the program that copies stays behind to serve the text. It gets a session of its own, or Ctrl-C would
# empty the clipboard, and none of our streams, or whoever reads them would wait for it.
_COPY = "import pyperclip, sys; pyperclip.copy(sys.stdin.buffer.read().decode())"
# Klipper would show the text on a command line, and Qt loses it on exit. What stands for none has no name.
_UNFIT = ("copy_klipper", "copy_qt", None)


class Clipboard:
    def __init__(self) -> None:
        copy, self._paste = pyperclip.determine_clipboard()
        if getattr(copy, "__name__", None) in _UNFIT:
            raise LinemendError(
                "no_clipboard",
                "There is no clipboard to use; run this on a desktop, with xclip (X11) or wl-clipboard (Wayland).",
            )

    def read(self) -> str:
        """Empty if it holds no text, or if another program has locked it."""
        try:
            return self._paste() or ""
        except UnicodeError, pyperclip.PyperclipException:
            return ""

    def write(self, text: str) -> None:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _COPY],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if done.returncode:
            raise LinemendError("no_clipboard", "The clipboard cannot be written; close the program that is using it.")

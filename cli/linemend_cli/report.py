"""Prepares users' text for the terminal, which a document or a file's name must not be able to steer."""

import json
import re
import sys

from linemend.errors import LinemendError

_STEERING = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffb\ufffc"
_IN_A_LINE = re.compile(f"[{_STEERING}\t\r\n]")
_IN_A_TEXT = re.compile(f"[{_STEERING}]|\r(?!\n)")


def harmless(text: str) -> str:
    """As one line, with a blank in place of each control character."""
    return _IN_A_LINE.sub(" ", text)


def harmless_lines(text: str) -> str:
    """The same for a whole text, which keeps its line ends and tabs."""
    return _IN_A_TEXT.sub(" ", text)


def as_json(value: object) -> str:
    """Valid JSON on one line, in which every control character is escaped."""
    text = json.dumps(value, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")
    return _IN_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def blaming(source: object, error: LinemendError) -> LinemendError:
    """The same error, naming the file that it is about."""
    return type(error)(error.code, harmless(f"{source}: {error}"))

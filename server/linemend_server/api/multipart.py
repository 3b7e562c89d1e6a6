"""Keeps an upload's bytes exact.

Werkzeug 3.1 adds a carriage return to the last part of a form if one of its reads happens to end between the two
dashes that close the form. So the end of the body is held back, and given to it in one piece.
"""

from typing import IO, Any, cast

from flask import Request
from werkzeug.formparser import FormDataParser

_ENDING_BYTES = 128  # A boundary has at most 70.


class _WholeEnding:
    def __init__(self, body: IO[bytes]) -> None:
        self._body = body
        self._held = b""

    def read(self, size: int) -> bytes:
        while more := self._body.read(size):
            data = self._held + more
            self._held = data[-_ENDING_BYTES:]
            if len(data) > _ENDING_BYTES:
                return data[:-_ENDING_BYTES]
        ending, self._held = self._held, b""
        return ending


class _Parser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *arguments: Any, **options: Any) -> Any:
        exact = cast(IO[bytes], _WholeEnding(stream)) if mimetype == "multipart/form-data" else stream
        return super().parse(exact, mimetype, *arguments, **options)


class ExactRequest(Request):
    form_data_parser_class = _Parser

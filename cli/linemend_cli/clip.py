"""`linemend clip`. It prints only counts, never the clipboard's text."""

import argparse
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

import linemend
from linemend._support import limits
from linemend.sentences import as_lines
from linemend.text.source_code import is_code_or_data
from linemend_cli import deciding, streams, summary
from linemend_cli.clipboard import Clipboard

_POLL_SECONDS = 0.25
_LONGEST_WATCHED = limits.MEGABYTE  # Characters. More would hold up the next copy for seconds.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="mend each text that is copied, until Ctrl-C")
    parser.add_argument("--sentences", action="store_true", help="also put one sentence on each line")
    parser.add_argument(
        "--unpunctuated", action="store_true", help="the same, with the sentence ends that have no stop"
    )
    deciding.add_arguments(parser)


class _Mended(NamedTuple):
    text: str
    report: str
    was_broken: bool = False


@dataclass(frozen=True)
class _Mender:
    options: linemend.Options
    sentences: bool
    unpunctuated: bool

    def mend(self, text: str) -> _Mended:
        if is_code_or_data(text):
            return _Mended(text, "left alone, because it looks like code or a table")
        repair = linemend.analyse(text.encode(errors="surrogatepass"), options=self.options)
        was_broken = any(each.kind in ("join", "move") for each in repair.chosen())
        report = summary.headline(replace(repair, notices=[]))  # An excerpt always begins or ends in mid-paragraph.
        if not self.sentences:
            return _Mended(repair.render().decode(), report, was_broken)
        sentences = repair.sentences(unpunctuated=self.unpunctuated)
        lines = as_lines(sentences).removesuffix("\n").replace("\n", "\r\n" if "\r\n" in text else "\n")
        return _Mended(lines, f"{report}; a sentence on each line", was_broken)


def run(arguments: argparse.Namespace) -> int:
    options = replace(deciding.options(arguments), encoding="utf-8")
    mender = _Mender(options, arguments.sentences or arguments.unpunctuated, arguments.unpunctuated)
    if arguments.watch:
        _watch(Clipboard(), mender)
    else:
        _mend_once(Clipboard(), mender)
    return 0


def _mend_once(clipboard: Clipboard, mender: _Mender) -> None:
    text = clipboard.read()
    if not text.strip():
        raise linemend.InputError("empty", "The clipboard holds no text; copy some and try again.")
    _replace(clipboard, text, mender.mend(text))


def _watch(clipboard: Clipboard, mender: _Mender) -> None:
    """Everything that the user copies passes here, so only text with a wrong break is touched."""
    mender.mend("The model loads now,\nso that the first copy need not wait for it.")
    seen = clipboard.read()
    streams.say("Watching the clipboard; press Ctrl-C to stop.")
    while True:
        time.sleep(_POLL_SECONDS)
        text = clipboard.read()
        if text == seen:
            continue
        seen = text
        if len(text) > _LONGEST_WATCHED or len(text.strip().splitlines()) < 2:
            continue
        try:
            mended = mender.mend(text)
            if mended.was_broken:
                _replace(clipboard, text, mended)
                seen = mended.text
        except linemend.LinemendError as error:
            streams.say(f"Clipboard: left alone. {error}")


def _replace(clipboard: Clipboard, text: str, mended: _Mended) -> None:
    if mended.text != text:
        if clipboard.read() != text:
            streams.say("Clipboard: left alone, because something else was copied meanwhile")
            return
        clipboard.write(mended.text)
    streams.say(f"Clipboard: {mended.report}")

"""Routes that lose the formatting: pasting from a viewer, extracting the text, and OCR."""

import re
from random import Random

from linemend.document.blocks import Layout, RunFormat
from linemend.text.marks import BLANKS
from linemend_training.breaking.draft import Draft
from linemend_training.breaking.job import Job
from linemend_training.breaking.pages import NEW_PAGE, in_pieces
from linemend_training.breaking.typesetting import Printed

_LAST_WORDS = re.compile(r"^.{45,} (?=\S.{3,12}$)")
_MISREAD = {
    "。": [".", "，", "", "o"],
    "，": [",", "", " ，", "。"],
    ".": [",", "", "."],
    ",": [".", ""],
    "”": ['"', "，", ""],
    "；": [";"],
    "：": [":", " :"],
    "•": ["e", "*", "+", "", "。"],
}


class Paste:
    """How lines look once they have lost their formatting."""

    def __init__(self, job: Job, as_text: bool) -> None:
        self._job, random = job, job.random
        self._as_text = as_text
        self._manual = not as_text and job.chance(0.22)
        self._trailing = random.choice([0, 0, 0, 0.9, 1])
        self._trails_always = job.chance(0.3)
        self._indents = random.choice([None] * 6 + ["\u3000" if job.house.cjk else "  ", "  "])
        self._double = job.chance(0.1)
        self._gap_for_blank = (
            random.choice([0.2, 0.6, 1.0]) * job.house.em if job.chance(0.65 if as_text else 0.12) else 99
        )
        self._stray_blanks = random.choice([0, 0, 0.01, 0.05]) * as_text

    def add(self, draft: Draft, line: Printed, run_format: RunFormat, layout: Layout) -> None:
        job, opens = self._job, line.place <= 0
        blank = self._double or job.chance(self._stray_blanks) or (line.gap >= self._gap_for_blank and job.chance(0.9))
        blank = blank or (line.apart and self._as_text)
        if blank:
            draft.empty_line()
        lead = self._indents * min(round(line.x / job.house.em), 8) if self._indents else ""
        trail = " " * ((line.seam == " " or self._trails_always) and job.chance(self._trailing))
        text = lead + (line.text if self._indents else line.text.lstrip(BLANKS)) + trail
        draft.add(
            text, [line], run_format, layout, manual=self._manual and not blank and not (opens and self._trails_always)
        )
        if not self._as_text and job.chance(0.007):
            draft.boundary()


def pasted(job: Job, as_text: bool = False, misread: float = 0.0) -> Draft:
    draft = Draft(0 if as_text else job.random.uniform(400, 500))
    paste, run_format = Paste(job, as_text), RunFormat() if as_text else job.any_run_format()
    layout = (
        Layout()
        if as_text
        else Layout(
            after=job.random.choice([0, 8, 10]),
            first_line=job.random.choice([0, 0, 0, 21]),
            heading=job.chance(0.03),
            alignment="justified" if job.chance(0.2) else "left",
        )
    )
    feeds, varies_formats = as_text and job.chance(0.7), bool(misread) and not as_text
    for line in job.pages(
        splitting=0.0 if misread else 1.0, mends_hyphens=not misread and job.chance(0.6 if as_text else 0.1)
    ):
        if line.block == NEW_PAGE:
            if as_text:
                draft.empty_line()
            if feeds:
                draft.page_break()
        else:
            line = line._replace(text=_misread(line.text, misread, job.random)) if misread else line
            paste.add(draft, line, job.any_run_format() if varies_formats and job.chance(0.4) else run_format, layout)
    return draft


def _misread(text: str, rate: float, random: Random) -> str:
    def read(character: str) -> str:
        if character in _MISREAD and random.random() < rate:
            return random.choice(_MISREAD[character])
        return character if random.random() > rate / 8 else random.choice(["", character + " ", random.choice(text)])

    return "".join(map(read, text)).strip() or text


def extracted(job: Job) -> Draft:
    return pasted(job, as_text=True)


def scanned(job: Job) -> Draft:
    return pasted(job, as_text=job.chance(0.75), misread=job.random.uniform(0.02, 0.2))


def rewrapped(job: Job) -> Draft:
    """A mail program wrapped lines that were wrapped already, so a word or two often has a line of its own."""
    printed = in_pieces(job.printed, _LAST_WORDS, job.random.choice([0.3, 0.6, 0.9]), False, job.random)
    draft = Draft(0)
    for line in (line for block in printed for line in block):
        if line.place == 0:
            draft.empty_line()
        draft.add(line.text, [line], RunFormat(), Layout())
    return draft

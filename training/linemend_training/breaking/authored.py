"""The document as its author wrote it: sound, or broken only here and there."""

import re
from collections.abc import Callable
from dataclasses import replace

from linemend.document.blocks import Layout, RunFormat
from linemend_training.breaking.draft import Draft, rejoined
from linemend_training.breaking.job import BETWEEN_CJK, SPACES, Job, emphasise_an_end
from linemend_training.breaking.pages import in_pieces
from linemend_training.breaking.pasting import Paste
from linemend_training.breaking.typesetting import Printed
from linemend_training.corpus import Block

_BULLET = re.compile(r"^(?:[•●\uf0b7*–-]|\d+[.)]) ")


def _half_mended(lines: list[Printed], rate: float, job: Job) -> list[Printed]:
    """Someone began to join the lines by hand, or a converter managed some of them."""
    groups = [lines[:1]]
    for line in lines[1:]:
        if job.chance(rate):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        group[0]._replace(text=rejoined(group), place=place, last=group[-1].last, seam=group[-1].seam)
        for place, group in enumerate(groups)
    ]


class _Author:
    """One writer's habits, which hold for the whole document."""

    def __init__(self, job: Job) -> None:
        self._job, random = job, job.random
        self.as_text = as_text = job.chance(0.12)
        self.draft = Draft(0 if as_text else job.house.measure if job.chance(0.6) else random.uniform(400, 500))
        self._paste, self._inherits, self._unstyled = Paste(job, as_text), job.chance(0.6), job.chance(0.15)
        self._spaced = random.choice([0, 0, 0, 0.2, 1])
        self._automatic_lists = not as_text and job.chance(0.35)
        self._manual = random.choice([0, 0, 0, 0.1, 0.7]) * (not as_text)
        self._typed_indent = random.choice(["", "", "", "\u3000\u3000" if job.house.cjk else "\t", "    "])
        self._trailing = random.choice([0, 0, 0.1, 0.5])
        self._mended = random.choice([0, 0, 0, 0, 0.3, 0.8])

    def _style(self, kind: str) -> tuple[RunFormat, Layout]:
        return (RunFormat(), Layout()) if self.as_text else self._job.house.style("body" if self._unstyled else kind)

    def paste(self, kind: str, lines: list[Printed]) -> None:
        if self._inherits:
            run_format, layout = self._style(kind)
            layout = layout._replace(left=0, alignment="left")
        else:
            run_format, layout = self._style("body")
            layout = Layout(after=layout.after)
        for line in _half_mended(lines, self._mended, self._job):
            self._paste.add(self.draft, line, run_format, layout)

    def write(self, kind: str, lines: list[Printed], strays: float) -> None:
        job = self._job
        if job.chance(self._spaced):
            self.draft.empty_line()
        cut = job.random.randrange(1, len(lines)) if len(lines) > 1 and job.chance(strays) else 0
        for part in filter(None, (lines[:cut], lines[cut:])):
            self._write_unbroken(kind, part)

    def _write_unbroken(self, kind: str, lines: list[Printed]) -> None:
        job, (run_format, layout) = self._job, self._style(kind)
        text, continued = rejoined(lines), lines[0].place > 0
        if self._automatic_lists and kind == "item" and not continued and (bare := _BULLET.sub("", text)) != text:
            text, layout = bare, layout._replace(numbered=True, style="List")
        lead = self._typed_indent * (kind == "body" and not layout.first_line and not continued)
        if continued:
            manual = job.chance(0.4 * (not self.as_text))
        else:
            manual = job.chance(self._manual * (1 if kind in ("line", "code") else 0.2))
        text = lead + text + " " * job.chance(self._trailing)
        self.draft.add(text, lines, run_format, layout, manual=manual and not layout.numbered)


def sound(job: Job, broken: Callable[[], bool] = lambda: False, strays: float = 0.0) -> Draft:
    """The document as its author wrote it, but for the blocks that are `broken` and a few stray breaks."""
    author = _Author(job)
    for block, lines in zip(job.blocks, job.printed, strict=True):
        start = len(author.draft.paragraphs)
        if broken():
            author.paste(block.kind, lines)
        else:
            author.write(block.kind, lines, strays)
        if not author.as_text:
            _finish_block(author.draft, start, block, job)
    return author.draft


def _finish_block(draft: Draft, start: int, block: Block, job: Job) -> None:
    if block.kind.startswith("cell"):
        for paragraph in draft.paragraphs[start:]:
            paragraph.in_cell, paragraph.available_width = (
                True,
                job.house.measure * job.random.choice([0, 0.6, 0.62, 0.7]),
            )
    elif job.chance(0.03):
        emphasise_an_end(draft, job)
    if block.kind == "cell_end" or job.chance(0.01):
        draft.boundary()


def mixed(job: Job) -> Draft:
    starts, stops = job.random.choice([0.02, 0.1, 0.3]), job.random.choice([0.15, 0.3, 0.7])
    state = job.chance(0.3)

    def broken() -> bool:
        nonlocal state
        state = not job.chance(stops) if state else job.chance(starts)
        return state

    return sound(job, broken)


def with_strays(job: Job) -> Draft:
    return sound(job, strays=job.random.choice([0.02, 0.05, 0.15, 0.4]))


def typed_with_returns(job: Job) -> Draft:
    """The typist pressed Enter in mid-sentence now and then, wherever the line had got to."""
    gaps = BETWEEN_CJK if job.house.cjk else SPACES
    rate = job.random.choice([0.004, 0.012]) * (1 if job.house.cjk else 2)
    return sound(
        replace(job, printed=in_pieces(job.printed, gaps, rate, False, job.random)),
        strays=job.random.choice([0.2, 0.6]),
    )

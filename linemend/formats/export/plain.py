"""Writes content as text: a line for each paragraph and for each row of a table."""

import re
from collections.abc import Iterator

from linemend.formats.export.content import Block, Run, Table, Text, texts_in

_HAS_NO_RAISED_FORM = re.compile(r"[^\W\d_⁰¹²³⁴-⁹₀-₉]")
_READS_THE_SAME = re.compile(r"(?i)st|nd|rd|th|tm|er?|re|me|[oa]s")
_SIGNS = {"raised": "^", "lowered": "_"}


def as_text(blocks: list[Block]) -> bytes:
    return "".join([line + "\n" for block in blocks for line in _lines(block)]).encode()


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Text):
        yield "• " + _written(block) if block.is_bulleted else _written(block)
    elif isinstance(block, Table):
        for number, row in enumerate(block.grid()):
            own = (
                cell.blocks if (cell.rows.start, cell.columns.start) == (number, at) else []
                for at, cell in enumerate(row)
            )
            texts = [" ".join(filter(None, map(_in_cell, blocks))).replace("\t", " ") for blocks in own]
            if any(texts):
                yield "\t".join(texts).rstrip("\t")
    elif block.wording:
        yield block.wording
    for text in texts_in([block]):
        yield from (f"{run.text.strip()} {' '.join(map(_written, run.note))}" for run in text.runs if run.note)


def _in_cell(block: Block) -> str:
    return _written(block) if isinstance(block, Text) else " ".join(_lines(block))


def _written(text: Text) -> str:
    return "".join(map(_signed, text.runs))


def _signed(run: Run) -> str:
    """Letters have no raised forms, so they are written as in 2^n and C_(max)."""
    word = run.text.strip()
    if run.run_format.position == "baseline" or not _HAS_NO_RAISED_FORM.search(word) or _READS_THE_SAME.fullmatch(word):
        return run.text
    return run.text.replace(word, _SIGNS[run.run_format.position] + (word if len(word) == 1 else f"({word})"), 1)

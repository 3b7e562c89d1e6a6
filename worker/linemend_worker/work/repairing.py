"""A job's repair, from its upload to the files that are stored for it."""

import json
from typing import Any, NamedTuple

import linemend
from linemend._support.progress import Progress, stage
from linemend.document.blocks import Paragraph
from linemend_worker.job import Summary
from linemend_worker.work.reopening import keep

_DECIDING_SHARE = 0.7  # Of a job's time; writing and checking the document take the rest.


class Repaired(NamedTuple):
    summary: Summary
    document: bytes
    suggestions: bytes
    paragraphs: bytes


def repair_upload(data: bytes, name: str, options: linemend.Options, author: str, progress: Progress) -> Repaired:
    repair = linemend.analyse(data, name, options, stage(progress, 0, _DECIDING_SHARE))
    keep(repair)
    summary = Summary(
        suggestions=len(repair.suggestions),
        sure=len(repair.chosen()),
        notices=len(repair.notices),
        suffix=repair.document.suffixes[0],
    )
    paragraphs = {"paragraphs": [_paragraph_to_json(paragraph) for paragraph in repair.paragraphs]}
    return Repaired(summary, repair.render(author=author), _encoded(repair.to_json()), _encoded(paragraphs))


def warm_up(options: linemend.Options, progress: Progress) -> None:
    """Repairs two lines, so that the first job does not pay for loading the model and the dictionaries."""
    linemend.analyse("A line that is bro-\nken, 还有一个被切\n断的词。".encode(), options=options)


def _paragraph_to_json(paragraph: Paragraph) -> dict[str, Any]:
    record: dict[str, Any] = {"story": paragraph.story, "text": paragraph.text}
    if paragraph.barrier == "joined":
        record["joined"] = True
    return record


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")

"""Reads a folder of labelled documents: `truth/NAME.json`, and `inputs/ROUTE/NAME.*` for each way it was converted."""

import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from linemend._support.reading import read_file
from linemend.document.lines import split_lines
from linemend.errors import InputError
from linemend.formats.registry import open_document
from linemend_training.corpus import Block, Text
from linemend_training.documents.aligning import SLACK, TrueParagraph, align
from linemend_training.labels import Extent, Labelled

log = logging.getLogger(__name__)
_UNSCORED = 0.4  # The trust in a paragraph that the truth itself is less sure of.
_ROLES_OF_MANY_LINES = ("other", "figure", "contents")  # These may hold several paragraphs, so they teach nothing.
_KINDS = {"paragraph": "body", "item": "item", "heading": "heading", "cell": "cell_end", "note": "footnote"}


class Document(NamedTuple):
    name: str
    text: Text | None  # Its true paragraphs as sound text, if it is a real document and they are all listed.
    routes: dict[str, Labelled]


def read_documents(folder: Path) -> list[Document]:
    documents = [read_document(path, folder) for path in sorted(folder.glob("truth/*.json"))]
    if not any(document.routes for document in documents):
        raise InputError("bad_corpus", f"{folder} holds no labelled documents; it needs truth/ and inputs/ folders.")
    return [document for document in documents if document.routes]


def read_document(path: Path, folder: Path) -> Document:
    try:
        truth = [_true_paragraph(block) for block in json.loads(path.read_bytes())["blocks"]]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError("bad_corpus", f'{path} is not a truth file; it needs "blocks", each with a "text".') from error
    complete = any(each.role != "paragraph" or each.trust < 1 for each in truth)
    blocks = [Block(_KINDS[each.role], each.text) for each in truth if each.role in _KINDS and each.text]
    is_real = any(each.role == "paragraph" for each in truth)
    text = Text(path.stem, folder.name, blocks) if complete and is_real and blocks else None
    return Document(path.stem, text, dict(_routes(folder, path.stem, truth, complete)))


def _true_paragraph(block: dict[str, Any]) -> TrueParagraph:
    role, printed = block.get("role", "paragraph"), "".join(block.get("lines", [block["text"]]))
    trust = 0 if role in _ROLES_OF_MANY_LINES else 1 if block.get("scored", True) else _UNSCORED
    text = re.sub(r"(?<=[!-~])\u200b(?=[!-~])|\s+", " ", block["text"])
    return TrueParagraph(role, re.sub("[\u200b\u00ad]", "", text).strip(), printed, trust)


def _routes(folder: Path, name: str, truth: list[TrueParagraph], complete: bool) -> Iterator[tuple[str, Labelled]]:
    for path in sorted(folder.glob(f"inputs/*/{name}.*")):
        try:
            paragraphs = open_document(read_file(path), path.name).paragraphs
        except InputError as error:
            log.warning("Leaving out %s: %s", path, error)
            continue
        lines = [line.text for line in split_lines(paragraphs)]
        extents = align(lines, truth, complete)
        if lines and (not complete or _is_mostly_found(lines, extents)):
            yield path.parent.name, Labelled(paragraphs, extents, SLACK)


def _is_mostly_found(lines: list[str], extents: list[Extent]) -> bool:
    """If not, the converter garbled the text, and the lines that were not found would be taken for furniture."""
    found = sum(len(line) for line, each in zip(lines, extents, strict=True) if each.start and each.end)
    return found >= 0.8 * sum(map(len, lines))

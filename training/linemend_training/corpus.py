"""A folder of sound text, read as documents and split into three parts that share no document."""

import csv
import json
import logging
import lzma
import math
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from linemend.dedup import deduplicate
from linemend.errors import InputError
from linemend.text.characters import plain

log = logging.getLogger(__name__)

# The combiner must meet the BiLSTM on text that the BiLSTM has not seen, or it learns to trust it too much.
Part = Literal["language", "combiner", "validation"]
_PARTS: list[Part] = ["validation", *["combiner"] * 4, *["language"] * 20]  # type: ignore[list-item]
_SECTION = 120  # Paragraphs. A corpus of very few files is split by sections of this length.
_ENOUGH_DOCUMENTS = 75


class Block(NamedTuple):
    kind: str  # A corpus has "heading", "body" and "item". Breaking adds others.
    text: str


class Text(NamedTuple):
    id: str
    source: str
    blocks: list[Block]


Corpus = dict[Part, dict[str, list[Text]]]


def read_corpus(folder: Path, exclude: Path | None = None, threads: int = 0) -> Corpus:
    """The documents of each part, by source."""
    excluded = _excluded_ids(exclude) if exclude else set()
    texts = [text for path in sorted(folder.rglob("*")) for text in _read(path, folder)]
    texts = _cleaned([text for text in texts if text.blocks], excluded, threads)
    corpus: Corpus = {part: defaultdict(list) for part in _PARTS}
    if len(texts) >= _ENOUGH_DOCUMENTS:
        for text in texts:
            corpus[_PARTS[zlib.crc32(_family(text.id).encode()) % len(_PARTS)]][text.source].append(text)
    else:
        for number, text in enumerate(_sections(texts)):
            corpus[_PARTS[number * 7 % len(_PARTS)]][text.source].append(text)
    if not all(corpus.values()):
        raise InputError(
            "corpus_too_small",
            f"{folder} holds too little text to train on; give it a few hundred paragraphs at the very least, "
            "in .txt, .docx or .jsonl files.",
        )
    return corpus


def _cleaned(texts: list[Text], excluded: set[str], threads: int) -> list[Text]:
    """The longest of each set of near-copies. An excluded document wins over its copies, and then goes too."""
    contents = ["\n".join(block.text for block in text.blocks) for text in texts]
    barred = [_family(text.id) in excluded for text in texts]
    scores = [math.inf if is_barred else len(content) for content, is_barred in zip(contents, barred, strict=True)]
    kept = [row for row in sorted(deduplicate(contents, scores, threads=threads).kept) if not barred[row]]
    log.info("Corpus: %s documents, after dropping %s near-copies", len(kept), barred.count(False) - len(kept))
    return [texts[row] for row in kept]


def _family(document_id: str) -> str:
    """A document and its conversion to Traditional characters count as one."""
    return document_id.removeprefix("converted-")


def _excluded_ids(table: Path) -> set[str]:
    with table.open(encoding="utf-8-sig", newline="") as rows:
        return {_family(row["id"]) for row in csv.DictReader(rows, delimiter="\t")}


def _sections(texts: list[Text]) -> Iterator[Text]:
    length = max(4, min(_SECTION, sum(len(text.blocks) for text in texts) // _ENOUGH_DOCUMENTS))
    for text in texts:
        for start in range(0, len(text.blocks), length):
            yield text._replace(blocks=text.blocks[start : start + length])


def _read(path: Path, folder: Path) -> Iterator[Text]:
    name = path.relative_to(folder).as_posix()
    if name.lower().endswith((".jsonl", ".jsonl.xz")):
        yield from _read_records(path, source=name)
    elif path.suffix.lower() in {".txt", ".docx"} and not path.name.startswith("~$"):
        from linemend._support.reading import read_file
        from linemend.formats.registry import open_document

        blocks = [
            _block("heading" if p.layout.heading else "body", p.text)
            for p in open_document(read_file(path), path.name).paragraphs
        ]
        yield Text(name, path.parent.name, [block for block in blocks if block.text])


def _read_records(path: Path, source: str) -> Iterator[Text]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as rows:
        try:
            for record in map(json.loads, filter(str.strip, rows)):
                blocks = [_block(p.get("kind", "body"), p["text"]) for p in record["paragraphs"]]
                yield Text(str(record["id"]), source, [block for block in blocks if block.text])
        except (ValueError, KeyError, TypeError, AttributeError, EOFError, lzma.LZMAError) as error:
            raise InputError(
                "bad_corpus", f'{path} is not a corpus file; each line needs an "id" and "paragraphs" with a "text".'
            ) from error


def _block(kind: str, text: str) -> Block:
    return Block(kind, " ".join(plain(text).splitlines()).strip())

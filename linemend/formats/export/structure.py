"""Finds the structure in mended paragraphs: the levels of headings and lists, the indents of code, and footnotes."""

import re
from itertools import groupby

from linemend.formats.export.alignment import align
from linemend.formats.export.content import Block, Run, Text, texts_in
from linemend.text.markers import BULLET, ORDERED, find_markers
from linemend.text.raised import as_plain
from linemend.text.scripts import UNSPACED

_LONGEST_HEADING = 200
_DEEPEST = 6
_SAME_INDENT = 3.0  # Points.
# Boxes, ticks, arrows and stars say something, and stay in the text. So does a bullet that recurs in its line.
_PLAIN_BULLET = re.compile(
    rf"([•■‣⁃◦∙·・●○▪▫◆◇❖➢➣➤►▶\uf000-\uf8ff]|[-–o§](?=\s+[^\d\s])|[-–](?=[{UNSPACED}]))\s*(?=\S)"
)
_LEADER, _SHORTEST_LEADER = " .．…‥・·", 5
_INITIAL = re.compile(r"[A-Z]\.")
_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)")
_NOTE_MARK = re.compile(r"(\d{1,3}|[*∗†‡§¶]+|[a-z](?=\s))[.)]?\s*")


def structured(blocks: list[Block]) -> list[Block]:
    blocks = _with_notes_at_their_marks(blocks)
    texts = [block for block in blocks if isinstance(block, Text) and block.lines]
    _rank_headings([text for text in texts if text.role == "heading"])
    _nest_items(texts)
    for text in texts:
        if text.role != "code" and text.runs and text.runs[-1].text[-1:].isdigit():
            _replace_leader(text)
    align(texts)
    for is_code, lines in groupby(texts, lambda text: text.role == "code"):
        if is_code:
            _indent_code(list(lines))
    return blocks


def _rank_headings(headings: list[Text]) -> None:
    """By size, and among those of one size by the depth of their numbers."""
    ranks = {}
    for heading in headings:
        if len(heading.text) > _LONGEST_HEADING or any(line.role != "heading" for line in heading.lines):
            heading.role = "body"
            continue
        number = _SECTION_NUMBER.match(heading.text)
        ranks[heading] = -round(heading.size), number[1].count(".") if number else 0
    levels = {rank: min(level, _DEEPEST) for level, rank in enumerate(sorted(set(ranks.values())), 1)}
    for heading, rank in ranks.items():
        heading.level = levels[rank]


def _nest_items(texts: list[Text]) -> None:
    indents: list[float] = []  # Of the open lists.
    meaningful = "■" if any("□" in text.text for text in texts) else ""  # Beside empty boxes, a full one is ticked.
    for text, is_marked in zip(texts, _have_markers(texts), strict=True):
        indent = text.lines[0].layout.left
        bullet = _PLAIN_BULLET.match(text.text)
        if text.role == "body" and (bullet or is_marked):
            while indents and indent < indents[-1] + _SAME_INDENT:
                indents.pop()
            indents.append(indent)
            text.role, text.level = "item", min(len(indents), _DEEPEST)
            if bullet and bullet[1] not in meaningful and (bullet[1] in "-–o・" or text.text.count(bullet[1]) == 1):
                text.drop_start(bullet.end())
                text.is_bulleted = True
        elif text.role == "heading" or (text.role == "body" and indents and indent < indents[0] + _SAME_INDENT):
            indents = []


def _have_markers(texts: list[Text]) -> list[bool]:
    """A letter that has no neighbour in its alphabet is an initial, as in "E. coli"."""
    markers = find_markers([text.text for text in texts])
    in_series = (markers.follows | markers.leads).tolist()
    return [
        marker == BULLET or (marker in ORDERED and (has_series or not _INITIAL.match(text.text)))
        for text, marker, has_series in zip(texts, markers.classes.tolist(), in_series, strict=True)
    ]


def _replace_leader(entry: Text) -> None:
    """In a table of contents, a fixed number of dots would not fit the new line."""
    wording = entry.text.rstrip("0123456789")
    title = wording.rstrip(_LEADER)
    if len(wording[len(title) :].replace(" ", "")) < _SHORTEST_LEADER or any(run.note for run in entry.runs):
        return
    number, kept, length = Run("\t" + entry.text[len(wording) :], entry.runs[-1].run_format), [], len(title)
    for run in entry.runs:
        kept += [run._replace(text=run.text[:length])] if length > 0 else []
        length -= len(run.text)
    entry.runs, entry.has_leader = [*kept, number], True


def _indent_code(lines: list[Text]) -> None:
    margin = min(line.lines[0].layout.left for line in lines)
    for line in lines:
        look = line.runs[0].run_format
        if spaces := round((line.lines[0].layout.left - margin) / (0.6 * look.size)):
            line.runs.insert(0, Run(" " * spaces, look))


def _with_notes_at_their_marks(blocks: list[Block]) -> list[Block]:
    """A note whose mark is not found stays where it is, as a paragraph."""
    marks: dict[tuple[int | None, str], tuple[Text, int]] = {}
    for text in texts_in(blocks):
        for at, run in enumerate(text.runs):
            if (
                at
                and run.run_format.position == "raised"
                and text.role != "note"
                and not _is_exponent(text.runs[at - 1], run)
            ):
                for page in {line.page for line in text.lines}:
                    marks.setdefault((page, as_plain(run.text).strip()), (text, at))
    placed: set[Text] = set()
    open_note: list[Text] = []
    for note in (block for block in blocks if isinstance(block, Text) and block.role == "note"):
        first = note.runs[0]
        mark = _NOTE_MARK.match(as_plain(first.text) + " " if first.run_format.position == "raised" else first.text)
        if mark and (found := marks.pop((note.lines[0].page, mark[1]), None)) and not found[0].runs[found[1]].note:
            text, at = found
            note.drop_start(min(mark.end(), len(first.text)))
            note.drop_start(len(note.text) - len(note.text.lstrip()))
            text.runs[at] = text.runs[at]._replace(note=(open_note := [note]))
        elif open_note and not mark and open_note[-1].lines[-1].page == note.lines[0].page:
            open_note.append(note)
        else:
            open_note = []
        placed.update(open_note[-1:])
    return [block for block in blocks if not (isinstance(block, Text) and block in placed)]


def _is_exponent(before: Run, run: Run) -> bool:
    return bool(re.search(r"(?:(?<![\d.,])10|(?<![^\W\d])(?:[ckm]?m|ft|[A-Za-z]))$", before.text[-6:]))

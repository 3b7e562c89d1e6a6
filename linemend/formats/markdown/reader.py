"""Markdown as paragraphs, one for each line of the file, with everything but running text locked."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from linemend.document.blocks import Layout, Paragraph, Role, RunFormat
from linemend.formats.markdown.syntax import Environment, parse_inline

_ROLES: dict[str, Role] = {"heading_open": "heading", "table_open": "table", "hr": "picture"}
_QUOTE_MARKS = re.compile(r"[ \t>]*")
# CommonMark takes these lines for prose, but common dialects and site generators need each on a line of its own.
_DIRECTIVE = re.compile(
    r"""
    \[![\w-]+\]                                    # An alert
    | (?::+|~|\||===|import(?=.*\ from\ ['"])|export(?=\ const\ ))(?:\s|$)   # A definition, a row, a tab, a script
    | \+[-=]{3} | \{[{%:\#] | \*\[[^\]]+\]: | \\[a-z]+(?:\{|$)             # A grid, a template, an abbreviation, TeX
    | (?:\[?!\[[^\]]*+\](?:\]?[(\[][^)\]]*+[)\]])++\s*+|<[^>]*+>\s*+)++$   # Pictures or tags alone
    """,
    re.VERBOSE,
)
_HARD_BREAK = re.compile(r"(?:  |\\|<br ?/?>)$")
_BLANKS_AT_EMPHASIS = re.compile(r"(?<=[*_~]) +| +(?=[*_~])")  # They decide whether the marks count as emphasis.


class _Prose(NamedTuple):
    """A paragraph of the Markdown."""

    lines: range
    quotes: int  # How many quotations it is in.
    opens_container: bool  # It is the first thing in a list item, quotation or footnote.
    stands_alone: bool  # Joining it with a neighbour could change how either is shown.


def read_paragraphs(lines: list[str], tokens: list[Token], environment: Environment) -> list[Paragraph]:
    """A paragraph's text has the same offsets as its line, but blanks in place of a quotation's marks."""
    paragraphs = [_locked(line) for line in lines]
    found: list[_Prose] = []
    quotes = admonitions = 0
    for at, token in enumerate(tokens):
        if token.type.startswith("blockquote_"):
            quotes += token.nesting
        elif token.type in ("admonition_open", "admonition_close"):
            admonitions += token.nesting
        elif token.map and token.type == "paragraph_open" and not admonitions:
            own = range(*token.map)
            stands_alone = _unlock(paragraphs, own, tokens[at + 1].content, environment)
            opens_container = at > 0 and tokens[at - 1].nesting > 0
            if opens_container and tokens[at - 1].type == "list_item_open":
                paragraphs[own.start].role = "item"
            found.append(_Prose(own, quotes, opens_container, stands_alone))
        elif token.map and token.type in _ROLES:
            for paragraph in paragraphs[token.map[0] : token.map[1]]:
                paragraph.role = _ROLES[token.type]
    for one, following in pairwise(found):
        _open_gap(paragraphs, one, following)
    return paragraphs


def _locked(line: str) -> Paragraph:
    text = _without_quote_marks(line) if not line.strip(" \t>") else line
    role: Role = "code" if text.strip() else "body"
    return Paragraph(
        text, [(text, RunFormat())], Layout(), barrier="boundary", locked=(range(len(text) + 1),), role=role
    )


def _without_quote_marks(line: str, limit: int | None = None) -> str:
    marks = _QUOTE_MARKS.match(line[:limit])
    assert marks
    return marks[0].replace(">", " ") + line[marks.end() :]


def _unlock(paragraphs: list[Paragraph], own: range, content: str, environment: Environment) -> bool:
    """Frees the prose of one Markdown paragraph. Returns whether it must stay apart from its neighbours."""
    parts = content.split("\n")
    if len(parts) != len(own):  # The parser has dropped a line of unusual blanks, so the offsets are unknown.
        return True
    inline = parse_inline(content, environment)
    starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
    verbatim: list[list[range]] = [[] for _ in parts]
    for span in inline.verbatim:
        for row in range(bisect_right(starts, span.start) - 1, bisect_right(starts, span.stop - 1)):
            verbatim[row].append(range(max(span.start - starts[row], 0), span.stop - starts[row]))

    for number, part, spans in zip(own, parts, verbatim, strict=True):
        paragraph, words = paragraphs[number], part.strip()
        begins = paragraph.text.rfind(words)
        if begins < 0 or _DIRECTIVE.match(words):
            if number > own.start:
                paragraphs[number - 1].barrier = "boundary"
            continue
        paragraph.text = _without_quote_marks(paragraph.text, begins)
        paragraph.spans, paragraph.role = [(paragraph.text, RunFormat())], "body"
        shift = begins - part.find(words)
        paragraph.locked = (
            *(range(span.start + shift, span.stop + shift) for span in spans),
            *(range(begins + each.start(), begins + each.end()) for each in _BLANKS_AT_EMPHASIS.finditer(words)),
        )
        ends_in_markup = any(span.stop > len(part) for span in spans)
        if number < own[-1] and not ends_in_markup and not _HARD_BREAK.search(paragraph.text):
            paragraph.barrier = None
    return inline.has_unpaired_markup


def _open_gap(paragraphs: list[Paragraph], one: _Prose, following: _Prose) -> None:
    """Converters often make a paragraph of each printed line or page, so neighbouring paragraphs may be joined too."""
    last, first = paragraphs[one.lines[-1]], paragraphs[following.lines[0]]
    between = paragraphs[one.lines.stop : following.lines.start]
    if (
        not (one.stands_alone or following.stands_alone or following.opens_container)
        and one.quotes == following.quotes
        and "code" not in (last.role, first.role)
        and not last.text.rstrip().endswith(("\\", ">"))
        and not any(each.text.strip() for each in between)
    ):
        last.barrier = None
        for each in between:
            each.barrier, each.locked = None, ()

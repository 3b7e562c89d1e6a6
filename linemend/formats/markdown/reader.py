"""Markdown as paragraphs, one for each line of the file, with everything but running text locked."""

import re
from bisect import bisect_right
from itertools import accumulate

from markdown_it.token import Token

from linemend.document.blocks import Layout, Paragraph, Role, RunFormat
from linemend.formats.markdown.syntax import Environment, parse_inline
from linemend.text.scripts import is_wide

_ROLES: dict[str, Role] = {"heading_open": "heading", "table_open": "table", "hr": "picture"}
# CommonMark takes these lines for prose, but common dialects and site generators need each on a line of its own.
_DIRECTIVE = re.compile(
    r"""
    \[![\w-]+\]                                 # An alert
    | (?::+|~|\||===)(?:\s|$) | \+[-=]{3}       # A definition, a row of a table or grid, or a tab's title
    | import\ .*\ from\ ['"] | export\ const\b  # A script
    | \{[{%:\#] | \\[a-z]+(?:\{|$) | \$\$       # A template's or TeX's command
    | \*\[[^\]]+\]:                             # An abbreviation
    | (?: \[?!\[[^\]]*+\] (?:\]?[(\[][^)\]]*+[)\]])++ \s*+ | <[^>]*+>\s*+ )++ $  # Pictures or tags alone
    """,
    re.VERBOSE,
)
_WRAPPED_COLUMNS = 55
_FIELD = re.compile(r"[*_]*+[^\Wa-z][\w ]{0,20}+[*_]*+[:：]")  # Such as "**Date:**".
_HARD_BREAK = re.compile(r"(?:  |\\|<br ?/?>)$")
_BARE_MARKS = re.compile(r"[-*_+=\s]++|\s*+1[.)]\s*+")
_PLAIN_WORD = re.compile(r"[`\[(<*_$-]*+\w*+,?(?<=[\w,])", re.ASCII)
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][*_)”\"]*\s*$")
_TELLING_BLANKS = re.compile(
    r"""
    ^(?:[\W_]*|\d++[.)])[\f\v]  # Without this break, the line could start a list or a heading
    | (?<=[*_~])\ + | (?<!\ )\ ++(?=[*_~])  # These decide whether the marks count as emphasis
    """,
    re.VERBOSE,
)


def read_paragraphs(lines: list[str], tokens: list[Token], environment: Environment) -> list[Paragraph]:
    """A paragraph's text has the same offsets as its line, but blanks in place of a quotation's marks."""
    paragraphs = [_locked(line) for line in lines]
    admonitions = 0
    above = None  # The lines of the Markdown paragraph before, if that may run on.
    for at, token in enumerate(tokens):
        if token.type in ("admonition_open", "admonition_close"):
            admonitions += token.nesting
        elif token.map and token.type == "paragraph_open" and not admonitions:
            own, previous = range(*token.map), tokens[at - 1].type
            stands_alone = _unlock(paragraphs[own.start : own.stop], tokens[at + 1].content, environment)
            if previous == "list_item_open" and paragraphs[own[0]].role == "body":
                paragraphs[own[0]].role = "item"
            if previous == "paragraph_close" and above and not stands_alone:
                _open_gap(paragraphs, above, own)
            above = None if stands_alone else own
        elif token.map and token.type in _ROLES:
            for paragraph in paragraphs[token.map[0] : token.map[1]]:
                paragraph.role = _ROLES[token.type]
    return paragraphs


def _locked(line: str) -> Paragraph:
    text = _without_quote_marks(line) if not line.strip(" \t>") else line
    role: Role = "code" if text.strip() else "body"
    spans, locked = [(text, RunFormat())], (range(len(text) + 1),)
    return Paragraph(text, spans, Layout(), barrier="boundary", locked=locked, role=role, stated_end="hard")


def _without_quote_marks(line: str) -> str:
    rest = line.lstrip(" \t>")
    return line[: len(line) - len(rest)].replace(">", " ") + rest


def _unlock(paragraphs: list[Paragraph], content: str, environment: Environment) -> bool:
    """Frees the prose of one Markdown paragraph. Returns whether it must stay apart from its neighbours."""
    parts = content.split("\n")
    if len(parts) != len(paragraphs):  # The parser has dropped a line of unusual blanks, so the offsets are unknown.
        return True
    inline = parse_inline(content, environment)
    below = ""  # The next line, if that is prose too.
    lines = list(zip(paragraphs, parts, _by_line(inline.verbatim, parts), strict=True))
    for paragraph, part, verbatim in reversed(lines):
        is_prose = part.strip() in _as_parsed(paragraph.text) and not _DIRECTIVE.match(part.strip())
        if is_prose:
            _unlock_line(paragraph, part, verbatim)
            ends_in_markup = any(span.stop > len(part) for span in verbatim)
            if below and not _must_end(paragraph) and (not ends_in_markup or _takes_a_space(part, below)):
                paragraph.barrier = None
                paragraph.stated_end = "soft" if _looks_wrapped(part, below) else None
        below = part if is_prose else ""
    return inline.has_unpaired_markup


def _as_parsed(line: str) -> str:
    return line.replace("\0", "\ufffd")


def _by_line(spans: list[range], parts: list[str]) -> list[list[range]]:
    """Each span in every line that it touches, counted from that line's start. It may reach past the line's end."""
    starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
    found: list[list[range]] = [[] for _ in parts]
    for span in spans:
        for row in range(bisect_right(starts, span.start) - 1, bisect_right(starts, span.stop - 1)):
            found[row].append(range(max(span.start - starts[row], 0), span.stop - starts[row]))
    return found


def _unlock_line(paragraph: Paragraph, part: str, verbatim: list[range]) -> None:
    """`part` is the line without the marks of the lists and quotations that it is in."""
    words = part.strip()
    begins = _as_parsed(paragraph.text).rfind(words)
    shift = begins - part.find(words)
    paragraph.text = _without_quote_marks(paragraph.text[:begins]) + paragraph.text[begins:]
    paragraph.spans, paragraph.role = [(paragraph.text, RunFormat())], "body"
    has_marker = bool(paragraph.text[:begins].strip())
    paragraph.locked = (
        *([range(begins)] if has_marker else []),  # The blanks after a list's marker are part of it.
        *(range(span.start + shift, min(span.stop, len(part)) + shift) for span in verbatim),
        *(range(begins + each.start(), begins + each.end()) for each in _TELLING_BLANKS.finditer(words)),
    )


def _must_end(line: Paragraph) -> bool:
    """A hard break, or bare marks, which could start a list or a rule if more came after them."""
    return bool(_HARD_BREAK.search(line.text[-8:]) or _BARE_MARKS.fullmatch(line.text))


def _looks_wrapped(above: str, below: str) -> bool:
    """Many programs show a soft break as a break, so people also write verse, addresses and fields with them."""
    return len(above) + sum(map(is_wide, above[:_WRAPPED_COLUMNS])) >= _WRAPPED_COLUMNS and not _FIELD.match(below)


def _takes_a_space(above: str, below: str) -> bool:
    """Inside code or a link's label, a break means one space. So it may go only where a join surely leaves that."""
    return bool(_PLAIN_WORD.fullmatch(above.rpartition(" ")[2])) and below[0].isascii() and below[0] not in " \t.,;:!?)"


def _open_gap(paragraphs: list[Paragraph], above: range, below: range) -> None:
    """Converters often make a paragraph of each printed line or page, so neighbouring paragraphs may be joined too."""
    last, *between, first = paragraphs[above[-1] : below[0] + 1]
    if len(above) + len(below) > 2 and _ENDS_SENTENCE.search(last.text[-8:]):
        return  # Paragraphs of several lines show that an empty line is meant.
    if "code" in (last.role, first.role):
        return
    if last.text.rstrip().endswith(("\\", ">")) or _BARE_MARKS.fullmatch(last.text):
        return
    if not any(each.text.strip() for each in between):
        last.barrier = None
        for each in between:
            each.barrier, each.locked = None, ()

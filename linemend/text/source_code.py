"""Tells prose from the other things that people copy: source code, commands, logs, paths and spreadsheet cells."""

import re

_STARTS = (
    r"#|//|/\*|\*/|-- ",  # A comment
    r"[$%] |>>>",  # A prompt
    r"@\w|</?\w|[{}\])]|:\w+.*:",  # A decorator, a tag, a closing bracket or a field
    r'"[\w-]+":|[a-z][\w-]*:(?: |$)',  # A key in JSON or YAML
    r"[\w.\[\]]+ ?[-+|:]?= ?[^\s\d.]",  # An assignment
    r"(?:~|\.{0,2})/\w|[A-Z]:\\",  # A path
    r"\[?\d{4}-\d\d-\d\d[ T]\d\d:",  # A log's date and time
    r"(?:SELECT|FROM|WHERE|JOIN|VALUES|ORDER BY|GROUP BY)\b",
    r"(?:from [\w.]+ )?import [\w.]+(?:,| as |$)",
    r"(?=.*[A-Za-z])[!-~]*[/\\=\d][!-~]*\w$",  # A file's name or a key, alone on its line
)
_ANYWHERE = (
    r"(?:[{(\[\\]|[);];|\):)$",  # The end of a statement, or of a part of one
    r'\(\)|==|=>|&&|\|\||"""',  # Operators
    r" --?[a-z][\w-]*(?: |=|$)",  # A command's option
    r"[a-z]_[a-z]|[a-z]\.[a-z]\w*\(",  # A name or a call
    r'\w\w\w\t|\t\S+\t|[a-z"],[\w"][^,]*,[\w"]',  # Cells between tabs or commas
)
_NOT_PROSE = re.compile("|".join([f"^(?:{'|'.join(_STARTS)})", *_ANYWHERE]), re.ASCII)
_MARKDOWN_HEADING = re.compile(r"#{2,6} \S")
_LONGEST_LINE = 300  # The rest of a line is not looked at.
_MOST_OTHER_LINES = 1 / 3  # Technical prose has a formula or a name from a program here and there.


def is_code_or_data(text: str) -> bool:
    """Whether many of its lines show signs of it. A long comment without its markers counts as prose."""
    lines = [line.strip()[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
    others = sum(1 for line in lines if _NOT_PROSE.search(line) and not _MARKDOWN_HEADING.match(line))
    return others > _MOST_OTHER_LINES * len(lines)

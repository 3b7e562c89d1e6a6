"""Tells prose from the other things that people copy: source code, commands, logs, paths and spreadsheet cells."""

import re

_NOT_PROSE = re.compile(
    r"""
    ^\s*+(?: \#|//|/\*|\*/|--\ |[$%]\ |>>>|@\w|</?\w|[{}\])]|"[\w-]+":|:\w+.*:  # A comment, a prompt, a tag or a key
           | [\w.\[\]]+\ ?[-+|:]?=\ ?[^\s\d.]|[a-z][\w-]*:(?:\ |$)              # An assignment or a setting
           | (?:~|\.{0,2})/\w|[A-Z]:\\|\[?\d{4}-\d\d-\d\d[\ T]\d\d:             # A path, or a log's date and time
           | (?:SELECT|FROM|WHERE|JOIN|VALUES|ORDER\ BY|GROUP\ BY)\b
           | (?:from\ [\w.]+\ )?import\ [\w.]+(?:,|\ as\ |$) )
    | [{(\[\\]\s*$ | [);];\s*$ | \):\s*$ | \(\) | ==|=>|&&|\|\| | \ --?[a-z][\w-]*(?:\ |=|$)
    | [a-z]_[a-z] | [a-z]\.[a-z]\w*\( | \"\"\"
    | \w\w\w\t|\t\S+\t | [a-z"],[\w"][^,]*,[\w"] | ^\s*+[!-~]+\s*$(?<![.,;:!?)])   # Cells, or one bare word
    """,
    re.VERBOSE | re.ASCII,
)
_MARKDOWN_HEADING = re.compile(r"#{2,6} \S")
_LONGEST_LINE = 300  # The rest of a line is not looked at.
_MOST_OTHER_LINES = 1 / 3  # Technical prose has a formula or a name from a program here and there.


def is_code_or_data(text: str) -> bool:
    """Whether many of its lines show signs of it. A long comment without its markers counts as prose."""
    lines = [line[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
    others = sum(1 for line in lines if _NOT_PROSE.search(line) and not _MARKDOWN_HEADING.match(line))
    return others > _MOST_OTHER_LINES * len(lines)

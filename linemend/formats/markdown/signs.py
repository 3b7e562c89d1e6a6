"""Tells Markdown from plain text where there is no file name to go by."""

import re

_SIGN = re.compile(
    r"""
    \A(---|\+\+\+)[ \t]*\r?\n[\w"-]+\ ?[:=]        # Front matter
    | (?:\A|\n[ \t]*\r?\n)\#{1,6}\ +[^\s\#].*+(?!\n\#\s)   # A heading: not a number sign in a sentence, nor a comment
    | ^[ >]{0,12}(?:```|~~~[a-z]*\s*$|:::|\$\$\s*$|!!!\ [a-z]+)   # The start of code, a container or a formula
    | ^[ >]{0,12}\|?\ ?:?-{3,}+:?\ ?\|             # The rule under a table's head
    | ^(?:={3,}+|-{3,}+)\r?\n[ \t]*\r?\n           # The line under a heading
    | ^\[[^\]\n]{1,80}\]:\ +(?:https?:|[\#/<])     # Where a link points
    | [^\s\d]\]\([\w\#./][^\s()]{0,500}+[)\ ]      # A link or a picture
    | (?<![!-~])`[^\s`'][^`'\n]{0,80}+`(?!`)       # Code, but not `a quotation' in the old style
    | (?<![\w*])\*\*\w[^*\n]{0,200}+(?<!\s)\*\*    # Bold
    """,
    re.MULTILINE | re.VERBOSE,
)


def looks_like_markdown(text: str) -> bool:
    """Form feeds mark the pages of text taken straight from a PDF, whatever its pages happen to show."""
    return "\f" not in text and bool(_SIGN.search(text))

"""What the server and the add-in agree on about new paragraph marks. The server imports this without any XML code."""

from typing import Literal

MarkKind = Literal["plain", "list"]  # A Word that inserts a plain paragraph rightly may still start a new list.
PLACEHOLDER = "¤"  # The new paragraph's text, which the add-in deletes together with the old mark.

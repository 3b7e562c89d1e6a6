"""The largest input that linemend takes. Each limit is well above what a real document needs."""

from linemend.errors import LimitError

MEGABYTE = 1024 * 1024
FILE_BYTES = 1024 * MEGABYTE
TEXT_BYTES = 64 * MEGABYTE
XML_BYTES = 512 * MEGABYTE  # All the parts that are unzipped, together. Pictures are copied without unzipping.
XML_TAGS = 40_000_000  # In one part of a Word document.
XML_TREE_NODES = 16_000_000  # Tags and attributes, in XML that has to be held as a tree.
RUNS = 5_000_000  # The stretches of text in a Word document that each have a format of their own.
MEMBERS = 50_000
NESTING = 256  # libxml2's own limit.
PAGES = 20_000  # Of a PDF.
PDF_CHARACTERS = 50_000_000
PAGE_CHARACTERS = 1_000_000  # On one page of a PDF.
PAGE_OBJECTS = 2_000_000  # The texts, shapes and pictures on one page.
PAGE_BYTES = 128 * MEGABYTE  # Of one page's drawing instructions, once unpacked.
BREAKS = 2_000_000  # Paragraphs and manual line breaks.
TABLE_BYTES = 4096 * MEGABYTE  # A corpus or a dictionary, once uncompressed.
TABLE_ROWS = 10_000_000
ENTRIES = 2_000_000  # Of a lexicon.
ENTRY_CHARACTERS = 100_000
QUERY_CHARACTERS = 1_000  # Of a search in a lexicon.


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        shown = f"{limit // MEGABYTE:,} MB" if limit % MEGABYTE == 0 else f"{limit:,}"
        raise LimitError("too_large", f"The file has more than {shown} {what}; split it and take each part in turn.")

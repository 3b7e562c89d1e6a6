"""Breaks, blanks and hyphens, and the characters that stand for what is not text, one for each thing, as in Word."""

import re

PARAGRAPH_MARK = "\n"
LINE_BREAK = "\v"
PAGE_BREAK = "\f"
NOTE_MARK = "\x02"
OBJECT = "\ufffc"  # A picture, shape or displayed formula.
FORMULA = "\ufffb"  # A formula or embedded object that sits in the sentence.
SYMBOL = "\uf0b7"  # Any character that is given by its place in a symbol font. Most are bullets.
BLANKS = " \t\u00a0\u2002\u2003\u2009\u202f\u3000\u200b\ufeff"
HYPHENS = "-\u00ad\u2010\u2011"
NOT_TEXT = re.compile(f"[{NOTE_MARK}{OBJECT}{FORMULA}]")
INNER_BREAK = re.compile(f"[{LINE_BREAK}{PAGE_BREAK}]")

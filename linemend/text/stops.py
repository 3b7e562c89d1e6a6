"""Where punctuation ends a sentence. Preparing a corpus and splitting a user's text both use this."""

import re
from collections.abc import Iterator

from linemend.text.scripts import is_wide

# Abbreviations that never end a sentence, and those that do not when a number follows.
_LEADS_ON = re.compile(r"\b(?:Mrs?|Ms|Drs?|P\.?S|Prof|Rev|Messrs|Mme|Capt|Lt|Sgt|Mt|vs?|e\.g|i\.e|cf|viz|approx)\.$")
_LEADS_TO_NUMBER = re.compile(r"(?i)\b(?:figs?|eqs?|nos?|pp?|vols?|ch|chap|sec|art|para|refs?|tab|ca|et al)\.$")
# These end one only before a word that usually opens a sentence.
_SHORTENED = re.compile(
    r"(?:\b[A-Z]|\b[A-Za-z]\.[A-Za-z]|\b(?:Ph\.D|St|Gen|Gov|Sen|Rep|Col|Jr|Sr|Inc|Ltd|Corp|Co|Bros|Dept|Ave|Blvd|Rd|Ft"
    r"|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|al|[Ee]xt|[Tt]el|ft|lbs?|oz|hrs?|min|dept|est|esp|incl))\.$"
)
_OPENS_SENTENCE = re.compile(
    r"[\"“(]?(?:The|This|That|These|Those|There|It|Its|I|He|She|We|You|They|His|Her|Our|My|Their|In|On|At|As|If|But|And"
    r"|However|When|What|While|For|A|An|So|Please|Then|Thanks?|After|Some|All|How|Let)\b(?!\.)"
)
_NAME = re.compile(r"[a-z] [A-Z][a-z]+$")  # One that ends with an exclamation mark, as some brands do.
_ITEM_NUMBER = re.compile(r"\s*[(（]?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivxIVX]{1,4})[.．]")
_PAIRS = dict(zip("(（[［「『“《〈【〔", ")）]］」』”》〉】〕", strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join([*_PAIRS, *_PAIRS.values()]))}]")
_STOP = re.compile(
    r"([.!?。．｡！？︒…]++(?: \.(?!\w))*)"
    r"""((?: ?[)）\]］」』”’》】]|["'](?![A-Za-z0-9]))*)"""
    r"((?:\[\d+\])+| ?[:;]-?[)(DP](?!\S)|)"  # Citations and smileys belong to the sentence before them.
    r"(\s*+)"
)
_GOES_ON = re.compile(r"[,;:，、；：]|と(?!ころ|[てりもにくき]|はいえ)|って|など|の[はがをでよ]|[をがにでもは]、|を|的")
# Messages and reviews end sentences in other ways too. These are the ways that hardly ever mislead.
_OPENERS = "This|These|There|It|We|You|They|He|She|My|Our|If|However|Please|Thanks|Thank|Let|What|How|Does|Is|But|The"
_UNFINISHED = "a|an|the|of|in|on|at|to|by|for|from|with|and|or|as|is|was|that|called|named|titled|said|says|see|like"
_STOPLESS = re.compile(
    rf"\s(?:(?!(?:{_UNFINISHED}) )[a-z]{{2,}}|(?:https?://|\w+@)\S+) +(?=(?:{_OPENERS})(?:'s)? [a-z]+\b)"
    r"|\d/\d\d+ \d\d?:\d\d(?::\d\d)?(?: [AP]M)? +(?![AP]M)(?=[A-Z])"  # After a message's date and time.
    r"|https?://\S+ +(?=https?://|[A-Z][a-z]+ [a-z])"
    r"|\b(?:Thanks|Thank you|[Rr]egards|Sincerely|Best|Cheers), +(?=[A-Z][a-z]+(?: [A-Z]|$))"
    r"|\s(?:[:;]-?[)(DP]|[-=_*]{4,}) +(?=[A-Z])"
    r"|[\w.!?] +(?=[-=_*]{4,}(?:\s|$))"
    r"|(?:です|ます|した|ません|ね|よ|さい)(?:[♪☆★♡]+|…+|・{2,}|\.{2,}|[(（]笑[)）])(?=[\u3041-\u30fa\u4e00-\u9fff])(?![とがで])"
    r"|(?:です|でした)(?=[\u30a1-\u30fa\u4e00-\u9fff])"
)
_LONGEST_ASIDE = 160  # A longer quotation is a speech, whose sentences a translator wants one by one.


def leads_on(before: str, after: str) -> bool:
    """Whether `before` ends with an abbreviation that cannot end a sentence when `after` follows."""
    return bool(_LEADS_ON.search(before) or (_LEADS_TO_NUMBER.search(before) and after[0] in "(0123456789"))


def _asides(text: str) -> bytearray:
    """Marks the characters inside short quotations and brackets. One that is never closed marks nothing."""
    inside = bytearray(len(text) + 1)
    opened: list[tuple[str, int]] = []
    for found in _BRACKET.finditer(text):
        if found[0] in _PAIRS:
            opened.append((_PAIRS[found[0]], found.end()))
        elif opened and opened[-1][0] == found[0]:
            start, end = opened.pop()[1], found.end()
            if end - start <= _LONGEST_ASIDE:
                inside[start:end] = b"\1" * (end - start)
    return inside


def sentence_starts(text: str) -> list[int]:
    """The offsets in one paragraph at which a sentence begins, after the first."""
    inside = _asides(text)
    stopless = (found.end() for found in _STOPLESS.finditer(text))
    return sorted({*_after_stops(text, inside), *(at for at in stopless if not inside[at])})


def _after_stops(text: str, inside: bytearray) -> Iterator[int]:
    start = 0
    for found in _STOP.finditer(text):
        at = found.end()
        if at == len(text) or inside[found.end(2)] or _ITEM_NUMBER.fullmatch(text, start, found.end(1)):
            continue
        before = text[max(found.start() - 12, 0) : found.start()]
        if _ends_sentence(before, found[1], found[2], found[4], text[at : at + 12]):
            yield (start := at)


def _ends_sentence(before: str, stops: str, closers: str, blank: str, after: str) -> bool:
    if after[0] in ",;:，、；：" or (closers and _GOES_ON.match(after)):
        return False
    if stops[-1] in "。｡︒":
        return True
    in_cjk = is_wide(stops[-1]) or is_wide(before[-1:] or " ")
    if stops[-1] == "…" or stops.endswith(("..", ". .")):
        return not in_cjk and bool(blank) and (after[0].isupper() or after.startswith("http"))
    if in_cjk:
        # A Latin ! or ? inside CJK text is mostly part of a name, and a period between digits is a decimal point.
        if stops[-1] in ".．":
            return not before[-1:].isdigit() and (stops == "．" or bool(blank)) and not before[-1:].isascii()
        return not closers and not _GOES_ON.match(after)
    if not blank:
        return stops != "." and after[0].isupper() and before[-1:].islower() and "/" not in before
    if stops != ".":
        return not before.endswith(":") and not (after[0].islower() and (closers or _NAME.search(before)))
    word = before + stops
    if leads_on(word, after):
        return False
    if _SHORTENED.search(word):
        return bool(_OPENS_SENTENCE.match(after))
    return not (after[0].islower() and (closers or before.endswith("etc")))

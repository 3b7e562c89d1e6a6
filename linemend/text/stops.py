"""Where punctuation ends a sentence. Preparing a corpus and splitting a user's text both use this."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linemend.text.languages import ENGLISH, KOREAN, Profile
from linemend.text.quotations import enclosures
from linemend.text.scripts import HAN, HANGUL, KANA, KATAKANA, LETTER, UNSPACED, is_wide

_CONTEXT = 20  # Characters that are looked at before a stop. Twice as many are after it.
_LONGEST_ASIDE = 160  # A longer quotation is a speech, whose sentences a translator wants one by one.

_NUMBERS = r"\d{1,3}(?:[-–,，] ?\d{1,3}){0,9}"
_SMILEY = r"(?:[:;=]-?[)(DP]|\^_\^)"
_STOP = re.compile(
    rf"""
    (?P<stops> [.!?。．｡！？︒…]++ (?:\ \.(?!\w))*+ (?:\ [!?]++(?!\w))*+ )
    (?P<closers> (?: \s?[)）\]］」』”’》】] | ["'＂“‘«»](?!{LETTER}|\d) | \s»(?!\w) )*+ )
    # Citations and smileys belong to the sentence before them.
    (?: (?:\[\d+\] | [\[［〔]{_NUMBERS}[\]］〕])++
      | (?P<number> (?<=[^\W\dA-Z]{{2}}\.|.[)\]”%]\.|.\.[)”"]) \d{{1,3}}(?:[-–,]\d{{1,3}}){{0,9}} (?=\s) )
      | [⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻˒,–]*+
      | \ ?{_SMILEY}(?!\S)
    )?
    (?P<blank> \s*+ )
    """,
    re.VERBOSE,
)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ITEM_NUMBER = re.compile(r"[\s*]*[(（]?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivxIVX]{1,4})[.．]")
_ITEM_AFTER_COLON = re.compile(r":\s+\d\.$")

# These abbreviations end a sentence only before a word that usually opens one.
_SHORTENED = re.compile(
    r"(?:\b[A-ZÀ-ÞЁА-Я]|\b[A-Za-z]\.[A-Za-z]|\b(?:Ph\.D|St|Gen|Gov|Sen|Rep|Col|Jr|Sr|Inc|Ltd|Corp|Co|Bros|Dept|Ave|Blvd"
    r"|Rd|Ft|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thu|Thurs?|Fri|Sat|Attn|Ph|Mob|et|al|[Ee]xt|[Tt]el"
    r"|ft|lbs?|oz|hrs?|min|dept|est|[Ee]sp|incl|ps))\.$"
)
_OPENS_SENTENCE = re.compile(
    r"[\"“(]?(?:The|This|That|These|Those|There|It|Its|I|He|She|We|You|They|His|Her|Our|My|Their|In|On|At|As|If|But|And"
    r"|However|When|What|While|For|A|An|So|Please|Then|Thanks?|After|Some|All|How|Let)\b(?!\.)"
)
_FIRST_WORD = re.compile(r"\w+\b(?!\.)")
_NAME = re.compile(r"[a-z] [A-Z][a-z]+$")  # One that ends with an exclamation mark, as some brands do.
_SPEAKER_AFTER_DASH = re.compile(r"[—–]\s?(\w)")  # As in Russian and Spanish dialogue.
_DATE_GOES_ON = re.compile(r"\d{1,2}\.(?!\d)|\d{4}\b")  # As in 3. 10. 1990.

_GOES_ON = re.compile(
    r"と(?!ころ|[てりもにくき]|はいえ)|って|など|の[はがをでよ]|[をがにでもは]、|を|的|이?라[고는며]|하[고며는]"
)
_PARTICLE = re.compile(
    rf"[のはがをにでもやへ等]|から|まで|みたい|[{HANGUL}]"
)  # It makes a noun of the quotation before it.
_NAMES_SPEAKER = re.compile(r"[^。！？，：:“\"「]{0,30}[说說道问問答喊叫嚷吼骂罵][^。！？：:“\"「]{0,10}(?:[。，]|$)")
_SPEECH_OPENERS = '“"＂「'

# Messages and reviews end sentences in other ways too. These are the ways that hardly ever mislead.
_OTHER_ENDS = re.compile(
    r"\d/\d\d+ \d\d?:\d\d(?::\d\d)?(?: [AP]M)? +(?![AP]M)(?=[A-Z])"  # After a message's date and time.
    r"|https?://\S{1,500}+ +(?=https?://|[A-Z][a-z]+ [a-z])"
    r"|\b(?:Thanks|Thank you|[Rr]egards|Sincerely|Best|Cheers), +(?=[A-Z][a-z]+(?: [A-Z]|$))"
    rf"|\s(?:{_SMILEY}|[-=_*]{{4,}}+) +(?=[A-Z])"
    r"|[\w.!?>] +(?=[-=_*]{4,}+(?:\s|$))"
    r"|\w ?>> +(?=<<|[A-Z])"  # After the name of an attachment.
    rf"|(?:です|ます|した|ません|ね|よ|さい)(?:[♪☆★♡]+|…+|・{{2,}}|\.{{2,}}|[(（]笑[)）])(?=[{KANA}{HAN}])(?![とがで・ー])"
    rf"|(?:です|でした)(?=[{KATAKANA}{HAN}])(?![・ー])"  # These polite endings never modify a noun.
)


class _Stop(NamedTuple):
    """A run of stops with the marks that close with it, and the text on both sides."""

    before: str
    stops: str
    closers: str
    number: str  # Digits that may be a citation, as in "rivets.12".
    blank: str
    after: str
    is_speech: bool  # It ends a quotation that is a whole sentence, or that a colon introduces.
    is_introduced: bool


def sentence_starts(text: str, language: Profile = ENGLISH) -> list[int]:
    """The offsets in one paragraph at which a sentence begins, after the first."""
    # Without spaces, only their order shows which straight quotes open and which close.
    openings = enclosures(text, language, straight_quotes=bool(_UNSPACED.search(text)))
    inside = bytearray(len(text) + 1)
    for end, start in openings.items():
        if end - start <= _LONGEST_ASIDE + 1:
            inside[start + 1 : end] = b"\1" * (end - start - 1)
    others = (found.end() for found in _OTHER_ENDS.finditer(text))
    return sorted({*_after_stops(text, language, openings, inside), *(at for at in others if not inside[at])})


def _after_stops(text: str, language: Profile, openings: dict[int, int], inside: bytearray) -> Iterator[int]:
    start, opening_marks, has_wide_stops = 0, set(openings.values()), "。" in text
    for found in _STOP.finditer(text):
        closed, at = found.end("closers"), found.end()
        if opens := opening_marks.intersection(range(*found.span("closers"))):
            closed = at = min(opens)
        if at == len(text) or inside[closed] or _ITEM_NUMBER.fullmatch(text, start, found.end("stops")):
            continue
        opening = openings.get(closed, -1)
        is_introduced = opening > 0 and text[opening - 1] in "：:"
        stop = _Stop(
            text[max(found.start() - _CONTEXT, 0) : found.start()],
            found["stops"],
            text[found.start("closers") : closed],
            found["number"] or "",
            "" if opens else found["blank"],
            text[at : at + 2 * _CONTEXT],
            (opening == start or is_introduced) and text[opening] in _SPEECH_OPENERS,
            is_introduced,
        )
        if _ends_sentence(stop, language, has_wide_stops):
            yield (start := at)


def _ends_sentence(stop: _Stop, language: Profile, has_wide_stops: bool) -> bool:
    if stop.after[0] in ",;:，、；：。" or (stop.closers and _GOES_ON.match(stop.after)):
        return False
    last = stop.stops[-1]
    in_cjk = is_wide(last) or is_wide(stop.before[-1:] or " ")
    if last == "…" or stop.stops.endswith(("..", ". .")):
        return not in_cjk and bool(stop.blank) and (stop.after[0].isupper() or stop.after.startswith("http"))
    if last == "." and not stop.blank and not has_wide_stops and _UNSPACED.match(stop.after):
        return in_cjk or stop.before.endswith(("]", ")"))  # Some journals use no other stop.
    return _ends_cjk_sentence(stop, language) if in_cjk else _ends_spaced_sentence(stop, language)


def _ends_cjk_sentence(stop: _Stop, language: Profile) -> bool:
    last = stop.stops[-1]
    if stop.is_speech and not stop.is_introduced and _NAMES_SPEAKER.match(stop.after):
        return False
    if last in "。｡︒":
        return True
    if last == ".":
        return bool(stop.blank) and not stop.before[-1].isdigit()
    if last == "．":
        return _is_wide_full_stop(stop, language)
    if stop.closers:
        return stop.is_speech and (bool(stop.blank) or not _PARTICLE.match(stop.after))
    return not _GOES_ON.match(stop.after)


def _is_wide_full_stop(stop: _Stop, language: Profile) -> bool:
    """It also stands in numbers, addresses and abbreviations."""
    previous = stop.before[-1:]
    if previous.isdigit() or not previous:
        return False
    if not (previous.isascii() and previous.isalpha()):
        return True
    word = stop.before + "."
    return bool(_UNSPACED.match(stop.after)) and not (language.leads_on(word, stop.after) or _SHORTENED.search(word))


def _ends_spaced_sentence(stop: _Stop, language: Profile) -> bool:
    before, after = stop.before, stop.after
    if not stop.blank:
        return stop.stops != "." and after[0].isupper() and before[-1:].islower() and "/" not in before[-12:]
    if language is not ENGLISH and _goes_on_in_lower_case(after):
        return False
    if stop.stops != ".":
        return not before.endswith(":") and not (after[0].islower() and (stop.closers or _NAME.search(before)))
    word = before + stop.stops
    if stop.number:
        return after[0].isupper() and not (language.leads_on(word, stop.number) or _SHORTENED.search(word))
    if language.leads_on(word, after) or _ITEM_AFTER_COLON.search(word):
        return False
    if before[-1:].isdigit() and _is_in_date(after, language):
        return False
    if _SHORTENED.search(word):
        return _opens_sentence(after, language)
    return not (after[0].islower() and (stop.closers or before.endswith("etc")))


def _goes_on_in_lower_case(after: str) -> bool:
    """This catches the abbreviations that no list has. English is exempt, since so much of it is typed in haste."""
    speaker = _SPEAKER_AFTER_DASH.match(after)
    return (speaker[1] if speaker else after[0]).islower()


def _is_in_date(after: str, language: Profile) -> bool:
    """Korean has a period after the day too, and never ends a sentence with a number."""
    return language is KOREAN or (language is not ENGLISH and bool(_DATE_GOES_ON.match(after)))


def _opens_sentence(after: str, language: Profile) -> bool:
    if _OPENS_SENTENCE.match(after):
        return True
    word = _FIRST_WORD.match(after)
    return language is not ENGLISH and word is not None and word[0].lower() in language.common_words

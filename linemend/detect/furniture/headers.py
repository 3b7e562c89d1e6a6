"""Finds running headers and footers: the same words in the same place, page after page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from linemend.detect.furniture.pages import DEPTH, Pages, a_page_apart
from linemend.text.characters import CJK_LETTERS, CLOSERS, CharClass, class_of

_NUMBERS = re.compile(r"[\d一二三四五六七八九十]+|\b[IVX]+\b")
# Each branch starts with a character rather than with \b, which makes the search several times as quick.
_IMPRINT = re.compile(
    r"www\.|https?://|d(?<!\w.)oi\b|DOI|ISSN|©|e(?<!\w.)t al\b| \| |P(?<!\w.)age \d|V(?<!\w.)ol(?:ume|\.) ?\d"
    r"|\(20\d\d\) \d+:"
)
_ITEM = re.compile(r"[(（•●○・]")
_DIGIT, _DIGITS = re.compile(r"\d"), re.compile(r"\d+")
_OPEN_ENDS = (CharClass.HYPHEN, CharClass.COLON, CharClass.OPEN)
_FEWEST_PAGES = 3


def find_headers(pages: Pages, page_numbers: set[int]) -> set[int]:
    found = _at_page_edges(pages, page_numbers) | _recurring_interruptions(pages) | _imprints(pages)
    return {at for at in found - page_numbers if _reads_like_a_header(pages, at)}


def _reads_like_a_header(pages: Pages, at: int) -> bool:
    """The lines of a repeated passage, list or table can fall at the edges of pages too."""
    text = pages.texts[at]
    if _IMPRINT.search(text):
        return class_of(text[-1]) not in CJK_LETTERS
    is_fragment = class_of(text[0]) in (CharClass.LOWER, CharClass.HIRAGANA) or class_of(text[-1]) in _OPEN_ENDS
    return not (is_fragment or pages.lines[at].paragraph.in_cell or _ITEM.match(text)) and any(map(str.isalpha, text))


def _at_page_edges(pages: Pages, numbers: set[int]) -> set[int]:
    """Lines beside a page's number or end that stand, more or less the same, on a nearby page too."""
    edges = _page_edges(pages, numbers)
    beside = _lines_beside(pages, edges, numbers)
    found: dict[int, int] = {}  # The page of each.
    for page, edge in enumerate(edges):
        # Two pages each way, since odd and even pages may have different headers.
        nearby = [at for lines in (*beside[max(page - 2, 0) : page], *beside[page + 1 : page + 3]) for at in lines]
        for at, step in ((edge[0], -1), (edge[0] + 1, 1)):  # Furniture lies between the text and the page's edge.
            while (at in numbers and at in edge) or (at in beside[page] and _has_alike(pages, at, nearby)):
                found[at] = page
                at += step
    return _borne_out(pages, found, len(edges))


def _borne_out(pages: Pages, found: dict[int, int], page_count: int) -> set[int]:
    """Two pages of many may begin alike by chance, so a header must be on more, or on all that it could be on."""
    on_pages: dict[str, list[int]] = defaultdict(list)
    for at, page in found.items():
        on_pages[pages.texts[at]].append(page)

    def is_usual(own: list[int]) -> bool:
        alternates = len(own) == 2 and own[1] - own[0] == 2
        return len(own) >= _FEWEST_PAGES or (len(own) == 2 and page_count <= (7 if alternates else 4))

    usual = [at for at in found if is_usual(on_pages[pages.texts[at]])]
    examples = {pages.texts[at]: at for at in usual}.values()
    return {*usual, *(at for at in found.keys() - usual if _has_alike(pages, at, examples))}


def _page_edges(pages: Pages, numbers: set[int]) -> list[list[int]]:
    """For each turn of a page, the lines that mark it."""
    breaks = {at for at, line in enumerate(pages.lines) if line.page_after}
    edges: list[list[int]] = []
    for at in sorted(numbers | breaks | {-1}):
        if not edges or at - edges[-1][-1] > DEPTH:
            edges.append([])
        edges[-1].append(at)
    return edges


def _lines_beside(pages: Pages, edges: list[list[int]], numbers: set[int]) -> list[list[int]]:
    spans = (range(max(edge[0] - DEPTH, 0), min(edge[-1] + DEPTH + 1, len(pages.lines))) for edge in edges)
    beside = [[at for at in span if at not in numbers and pages.may_be_furniture(at)] for span in spans]
    at_edges = Counter(pages.texts[at] for at in {at for lines in beside for at in lines})
    return [[at for at in lines if _keeps_to_edges(pages, at, at_edges[pages.texts[at]])] for lines in beside]


def _keeps_to_edges(pages: Pages, at: int, at_edges: int) -> bool:
    """A stock phrase can fall at two page edges by chance, but it stands elsewhere too, or fills its line."""
    elsewhere = pages.repeats[pages.texts[at]] - at_edges
    is_full = len(pages.texts[at]) >= 0.85 * max(map(len, pages.texts[max(at - 5, 0) : at + 6]))
    return elsewhere <= max(1, at_edges // 3) and (at_edges >= 3 or not is_full)


def _has_alike(pages: Pages, at: int, others: Iterable[int]) -> bool:
    return any(_alike(pages, at, other) for other in others if other != at)


def _alike(pages: Pages, at: int, other_at: int) -> bool:
    """OCR spells a header a little differently now and then. Two sentences can be nearly alike too, so a variant
    counts only if it is short, has the same numbers, and the usual spelling is repeated exactly."""
    one, other = pages.texts[at], pages.texts[other_at]
    if class_of(one[-1]) in (CharClass.COMMA, CharClass.SEMICOLON):
        return False
    if one == other:
        return not one.isdecimal()
    comparable = pages.repeats[other] > 1 and 8 <= len(one) <= 50 and abs(len(one) - len(other)) <= 2
    if not comparable or len(set(one) ^ set(other)) > 6 or (one[:2] != other[:2] and one[-2:] != other[-2:]):
        return False
    return _NUMBERS.findall(one) == _NUMBERS.findall(other) and SequenceMatcher(None, one, other).ratio() >= 0.87


def _imprints(pages: Pages) -> set[int]:
    """A journal's name, address or DOI, perhaps with the page's number in it. An extractor may put it anywhere."""
    places: dict[str, list[int]] = defaultdict(list)
    for at, text in enumerate(pages.texts):
        # Searching every line would be slow. One that is not repeated exactly must have a number in it.
        if (pages.repeats[text] > 1 or _DIGIT.search(text)) and _IMPRINT.search(text):
            places[_DIGITS.sub("#", text)].append(at)
    return {
        at
        for run in places.values()
        if len(run) >= _FEWEST_PAGES and all(map(pages.may_be_furniture, run))
        if _differ_only_by_page([pages.texts[at] for at in run]) and pages.once_on_each(run)
        for at in run
    }


def _differ_only_by_page(texts: list[str]) -> bool:
    numbers = [list(map(int, _DIGITS.findall(text))) for text in texts]
    steps = ([b - a for a, b in zip(one, other, strict=True) if a != b] for one, other in pairwise(numbers))
    return all(step in ([], [1], [2]) for step in steps)


def _recurring_interruptions(pages: Pages) -> set[int]:
    """A header on pages that show no number: the same line, a page apart, between the full lines of a sentence."""
    places: dict[str, list[int]] = defaultdict(list)
    for at, text in enumerate(pages.texts):
        if pages.repeats[text] > 1 and len(text) > 2 and class_of(text[-1]) not in CLOSERS:
            places[text].append(at)
    found: set[int] = set()
    for run in places.values():
        later = [at for at in run if at >= DEPTH]  # On the first page it interrupts nothing, and may be the title.
        run = later if later == run else [0, *later]
        if len(run) > 1 and a_page_apart(run) and all(map(pages.may_be_furniture, later)):
            interruptions = sum(pages.interrupts(at) and _follows_full_line(pages, at) for at in later)
            if interruptions * 3 >= len(later) and (interruptions > 1 or run[0] == 0):
                found.update(later)
    return found


def _follows_full_line(pages: Pages, at: int) -> bool:
    around = pages.texts[max(at - 3, 0) : at + 3]
    return len(pages.texts[at]) < 0.75 * max(map(len, around)) <= len(pages.texts[at - 1])

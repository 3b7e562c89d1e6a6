"""An excerpt from the corpus, made as untidy as the documents that people write."""

import re
from random import Random

from linemend.text.markers import find_markers
from linemend.text.scripts import HAN, KANA
from linemend_training.breaking.citations import with_citations
from linemend_training.breaking.oddments import ODDMENTS
from linemend_training.breaking.phrases import Phrases
from linemend_training.corpus import Block, Text

_CJK = re.compile(f"[{KANA}{HAN}]")
_SCRIPT_CHANGE = re.compile(f"(?<=[{KANA}{HAN}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[{KANA}{HAN}])")
_ADDRESS_SPOT = re.compile(r" (?:at|from|see|in) ")
_LENGTHS = [60, 60, 150, 150, 150, 400, 400, 1500, 3000, 5000, 8000]  # In CJK characters.
_BULLETS = ["• ", "• ", "• ", "- ", "● ", "・", "* ", "– ", "\uf0b7 ", "◆", "{n}. ", "({n}) ", "{n}) ", ""]


def is_cjk(blocks: list[Block]) -> bool:
    sample = "".join(block.text[:80] for block in blocks[:30])
    return len(_CJK.findall(sample)) > 0.15 * len(sample)


def excerpt(text: Text, budget: float, random: Random) -> list[Block]:
    start = (
        random.randrange(len(text.blocks))
        if random.random() < 0.8 and sum(len(b.text) for b in text.blocks) > budget
        else 0
    )
    blocks = []
    for block in text.blocks[start:]:
        blocks.append(block)
        if (budget := budget - len(block.text)) < 0:
            break
    return blocks


def manuscript(text: Text, random: Random, length: float = 0) -> list[Block]:
    """About `length` characters of the text, or a random amount."""
    blocks = excerpt(text, length or random.choice(_LENGTHS) * (1 if is_cjk(text.blocks) else 2.5), random)
    cjk = is_cjk(blocks)
    say = Phrases(text.blocks[:60], cjk, random)
    blocks = _without_some_stops(_with_markers(_with_subheadings(blocks, say), say), cjk, random)
    if random.random() < 0.1:
        blocks = [block._replace(text=_with_address(block.text, say)) for block in blocks]
    if random.random() < (0.05 if cjk else 0.2):
        blocks = with_citations(blocks, say)
    if random.random() < 0.04:
        blocks = _with_numbered_sections(blocks, random)
    favourites = random.sample(ODDMENTS, random.randint(1, 4))
    if len(blocks) < 6 and random.random() < 0.3:
        blocks = blocks[: random.randint(0, 1)] + favourites[0](say)
    elif random.random() < 0.5:
        for _ in range(1 + int(len(blocks) * random.choice([0.02, 0.05, 0.25]))):
            at = random.randint(0, len(blocks))
            while 0 < at < len(blocks) and blocks[at - 1].kind not in ("body", "heading", "item"):
                at += 1
            blocks[at:at] = random.choice(favourites)(say)
    # Extraction turns the gap that a typesetter leaves between scripts into a space.
    if cjk and random.random() < 0.35:
        blocks = [block._replace(text=_SCRIPT_CHANGE.sub(" ", block.text)) for block in blocks]
    return [block for block in blocks if block.text.strip()] or text.blocks[:1]


def _with_markers(blocks: list[Block], say: Phrases) -> list[Block]:
    bullet, numbers_headings = say.random.choice(_BULLETS), say.random.random() < 0.3
    marked = find_markers([block.text for block in blocks]).classes
    result, item, section = [], 0, say.random.randint(0, 30)
    for (kind, text), has_marker in zip(blocks, marked, strict=True):
        item = item + 1 if kind == "item" else 0
        if kind == "item" and (not has_marker or (bullet == "• " and section % 2)):
            text = bullet.format(n=item) + text
        elif kind == "heading" and numbers_headings and not has_marker:
            section += 1
            text = f"{1 + section // 6}.{1 + section % 6} {text}"
        result.append(Block(kind, text))
    return result


def _with_subheadings(blocks: list[Block], say: Phrases) -> list[Block]:
    rate = say.random.choice([0, 0, 0.05, 0.3])
    result = []
    for block in blocks:
        result.append(block)
        if say.random.random() < rate * (1 if block.kind == "heading" else 0.3):
            result.append(Block(say.random.choice(["heading", "heading", "body"]), say.term()))
    return result


def _with_numbered_sections(blocks: list[Block], random: Random) -> list[Block]:
    """A story's sections often have a bare number for a heading."""
    result, number, rate = [], 0, random.choice([0.2, 1])
    for block in blocks:
        if block.kind == "body" and random.random() < rate:
            result.append(Block("heading", str(number := number + 1)))
        result.append(block)
    return result


def _without_some_stops(blocks: list[Block], cjk: bool, random: Random) -> list[Block]:
    rates = {"item": random.choice([0, 0, 0, 0.2, 1]), "body": random.choice([0] * 7 + [0.03, 0.1, 0.5])}
    endings = {"item": random.choice(["", "", "", "", *("、，；" if cjk else ",;")]), "body": ""}
    return [
        Block(kind, (text.rstrip("。.；;") or text) + endings[kind] if random.random() < rates.get(kind, 0) else text)
        for kind, text in blocks
    ]


def _with_address(text: str, say: Phrases) -> str:
    address = f"https://www.{say.name()}.org/" + "/".join(say.name() for _ in say.times(1, 5))
    return (
        _ADDRESS_SPOT.sub(lambda found: f"{found[0]}{address} ", text, count=1) if say.random.random() < 0.3 else text
    )

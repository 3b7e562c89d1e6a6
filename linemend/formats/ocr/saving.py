"""Recognised pages as JSON, so that a repair can be taken up again without the seconds that each page costs."""

import json
import math
from typing import get_args

from linemend.document.blocks import Box, RunFormat
from linemend.document.saved import not_ours
from linemend.formats.pages.page import Direction, Page, Piece


def pages_to_json(pages: list[Page]) -> str:
    return json.dumps([_page_to_record(page) for page in pages], ensure_ascii=False, separators=(",", ":"))


def pages_from_json(saved: str) -> dict[int, Page]:
    """By their numbers."""
    try:
        pages = [
            Page(
                int(number),
                float(width),
                float(height),
                [_piece(*piece) for piece in pieces],
                rules=[Box(*map(float, box)) for box in rules],
                pictures=[Box(*map(float, box)) for box in pictures],
                unread=bool(unread),
            )
            for number, width, height, pieces, rules, pictures, unread in json.loads(saved)
        ]
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise not_ours() from error
    return {page.number: page for page in pages}


def _page_to_record(page: Page) -> list[object]:
    pieces = [
        [
            [[text, each.bold, each.position == "raised"] for text, each in piece.spans],
            piece.box,
            piece.size,
            piece.direction,
        ]
        for piece in page.pieces
    ]
    return [page.number, page.width, page.height, pieces, page.rules, page.pictures, page.unread]


def _piece(runs: list[tuple[str, bool, bool]], box: list[float], size: float, direction: Direction) -> Piece:
    left, top, right, bottom = map(float, box)
    spans = [
        (text, RunFormat(size=size, bold=bool(bold), position="raised" if raised else "baseline"))
        for text, bold, raised in runs
    ]
    is_text = bool(spans) and all(isinstance(text, str) and text for text, _ in spans)
    if not (is_text and size >= 1 and direction in get_args(Direction) and math.isfinite(left + top + right + bottom)):
        raise ValueError("not a piece of text")
    return Piece(spans, left, top, right, bottom, size, direction)

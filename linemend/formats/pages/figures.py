"""Finds pictures, charts and diagrams, with the labels that belong to them."""

from collections import Counter

from linemend.document.blocks import Box
from linemend.formats.pages.captions import opens_caption, opens_figure_caption
from linemend.formats.pages.geometry import area, grown, holds, hull, touches
from linemend.formats.pages.labels import labels_in, possible_labels, with_labels, without_caption
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Table

_REACH = 5.0  # Points between the shapes of one figure.
_SMALLEST = 20.0
_MANY_SHAPES = 500


def drop_page_decoration(pages: list[Page]) -> None:
    """Logos and banners stand in the same place in the top or bottom margin of many pages."""

    def place(box: Box) -> tuple[int, ...]:
        return tuple(round(side / 3) for side in box)

    def in_margin(box: Box, page: Page) -> bool:
        return box.bottom < 0.17 * page.height or box.top > 0.83 * page.height

    margins = [{place(box) for box in page.pictures + page.drawings if in_margin(box, page)} for page in pages]
    counts = Counter(each for margin in margins for each in margin)
    recurring = {each for each, count in counts.items() if count >= max(2, 0.3 * len(pages))}
    for page, margin in zip(pages, margins, strict=True):
        if margin & recurring:
            page.pictures = [box for box in page.pictures if place(box) not in recurring]
            page.drawings = [box for box in page.drawings if place(box) not in recurring]


def captioned_areas(page: Page, body_size: float) -> list[Box]:
    """What is drawn above each figure's caption, as far up as the running text. It holds no table."""
    captions = [piece for piece in page.pieces if opens_figure_caption(piece)]
    if not captions:
        return []
    shapes = [box for box in page.pictures + _thinned(page.drawings) if area(box) < 0.7 * page.width * page.height]
    text = [piece for piece in page.pieces if _is_running_text(piece, body_size) or opens_caption(piece)]
    walls = [piece for piece in text if opens_caption(piece) or not any(holds(box, piece) for box in shapes)]
    areas = []
    for caption in captions:
        # The label may stand on a line of its own, above or beside the caption's text.
        beside = [
            piece for piece in text if touches(grown(caption, caption.size), piece) and piece.top > caption.top - 1
        ]
        wording = hull([caption, *beside])
        found = Box(wording.left, caption.top, wording.right, caption.top)
        parts: list[Box] = []
        for box in sorted(shapes, key=lambda box: -box.bottom):
            if box.bottom > caption.middle or not touches(grown(found, 3 * body_size), box):
                continue
            wider = hull([found, box])
            if wider == found or not any(touches(grown(wall, -2), wider) for wall in walls):
                found = wider
                parts.append(box)
        if parts and area(hull(parts)) > 4 * _SMALLEST**2:
            areas.append(hull(parts))
    return areas


def take_figures(
    page: Page, captioned: list[Box], tables: list[Table], body_size: float
) -> list[tuple[Box, list[Piece]]]:
    """Each figure's box and labels. The labels are removed from the page."""
    if not page.pictures and not page.drawings and len(page.fills) < 5:
        return []
    prose = [piece for piece in page.pieces if _is_running_text(piece, body_size)]
    pictures = [box for box in page.pictures if not _is_background(box, page, prose, tables)]
    shapes = [
        box
        for box in _thinned(page.drawings) + _thinned(page.fills + page.rules)
        if not _is_divider(box, page) and not _is_background(box, page, prose, tables)
        if not any(holds(grown(table.box, 2), box) for table in tables)
    ]
    boxes = captioned.copy()
    for cluster in _clusters(pictures + shapes, _REACH):
        own = [picture for picture in pictures if holds(cluster, picture)]
        has_text = sum(holds(cluster, piece) for piece in prose) > 2 or _is_banner(cluster, page, body_size)
        if has_text or any(holds(cluster, table.box) for table in tables):
            boxes += _clusters(own, 1)
        elif (
            own
            or (_is_drawing(cluster, page) and not _bleeds(cluster, page))
            or any(holds(cluster, box) for box in captioned)
        ):
            boxes.append(cluster)
    boxes = [box for box in boxes if min(box.right - box.left, box.bottom - box.top) >= _SMALLEST]
    labels = possible_labels(page, prose, body_size) if boxes else []
    figures = []
    for cluster in _clusters([with_labels(box, labels, body_size) for box in boxes], 0):
        box = without_caption(cluster, page.pieces)
        inside = labels_in(box, page.pieces)
        figures.append((box, inside))
        page.remove(inside)
    return figures


def _is_running_text(piece: Piece, body_size: float) -> bool:
    return piece.width > 16 * piece.size and piece.size > 0.72 * body_size and "\ufffd\ufffd" not in piece.text


def _is_divider(box: Box, page: Page) -> bool:
    """A rule across the page, which would tie together all that it touches."""
    return area(box) == 0 and box.right - box.left > 0.6 * page.width


def _thinned(boxes: list[Box]) -> list[Box]:
    """The thousands of marks in a plot cover the same ground many times over."""
    if len(boxes) <= _MANY_SHAPES:
        return boxes
    return list({(box[0] // 8, box[1] // 8, box[2] // 8, box[3] // 8): box for box in boxes}.values())


def _is_background(box: Box, page: Page, prose: list[Piece], tables: list[Table]) -> bool:
    if area(box) < 600:
        return False
    holds_table = any(holds(box, table.box) and area(box) > area(table.box) for table in tables)
    if holds_table or sum(holds(box, piece) for piece in prose) > 1:
        return True
    inside = [piece for piece in page.pieces if holds(box, piece)]
    if sum(piece.width > 8 * piece.size and piece.size >= 9 for piece in inside) > 5:
        return True
    ink = sum(map(area, inside))
    is_page = area(box) > 0.7 * page.width * page.height
    return ink > 0 if is_page else ink > 0.25 * area(box) and box.right - box.left > 150


def _clusters(boxes: list[Box], reach: float) -> list[Box]:
    clusters: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True):
        while True:
            reached = grown(box, reach)
            near = [each for each in clusters if touches(reached, each)]
            if not near:
                clusters.append(box)
                break
            if len(near) == 1 and hull([box, *near]) == near[0]:
                break
            clusters = [each for each in clusters if each not in near]
            box = hull([box, *near])
    return clusters


def _is_banner(cluster: Box, page: Page, body_size: float) -> bool:
    """A line or two of text on a shape, perhaps with an icon."""
    height = cluster.bottom - cluster.top
    long = max(2 * height, 0.3 * (cluster.right - cluster.left))
    large = max(body_size, height / 5)
    return any(holds(cluster, piece) and piece.size >= large and piece.width > long for piece in page.pieces)


def _bleeds(cluster: Box, page: Page) -> bool:
    """Artwork that runs off a corner of the page and reaches under its text, as on a cover, is only decoration."""
    in_corner = min(cluster.left, page.width - cluster.right) < 1 and min(cluster.top, page.height - cluster.bottom) < 1
    return in_corner and any(touches(cluster, piece) and not holds(cluster, piece) for piece in page.pieces)


def _is_drawing(cluster: Box, page: Page) -> bool:
    """Not just a frame, or some shading, around text."""
    if min(cluster.right - cluster.left, cluster.bottom - cluster.top) < 1.5 * _SMALLEST:
        return False
    pieces = [piece for piece in page.pieces if holds(cluster, piece)]
    ink = sum(map(area, pieces)) / area(cluster)
    curves = sum(holds(cluster, box) for box in page.drawings)
    bars = sum(
        holds(cluster, box) and not any(holds(box, piece) for piece in pieces) for box in page.fills[:_MANY_SHAPES]
    )
    return (curves >= 3 and ink < 0.25) or ((curves > 0 or bars >= 4) and ink < 0.08)

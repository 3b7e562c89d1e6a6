"""Finds the pages in a file from LibreOffice's import of a PDF, which ties the shapes of them all to one paragraph."""

from linemend.formats.docx.reflow.shapes import Shape

_JUMP = 100.0  # In points.


def unstacked(shapes: list[Shape]) -> list[list[Shape]]:
    """The shapes come page by page and from top to bottom, so a new page starts with a jump back up.

    So would a second column, in a file that is not stacked. But that would be drawn after the first and beside it.
    """
    runs: list[list[Shape]] = []
    for shape in shapes:
        if not runs or shape.box.top < runs[-1][-1].box.top - _JUMP:
            runs.append([])
        runs[-1].append(shape)
    pages = runs[:1]
    for run in runs[1:]:
        if _is_drawn_earlier(run, pages[-1]) or _covers(run, pages[-1]):
            pages.append(run)
        else:
            pages[-1] += run
    return pages


def _is_drawn_earlier(run: list[Shape], page: list[Shape]) -> bool:
    layers = [shape.layer for shape in run if shape.layer]
    return bool(layers) and min(layers) < max(shape.layer for shape in page)


def _covers(run: list[Shape], page: list[Shape]) -> bool:
    def starts(shapes: list[Shape]) -> set[tuple[float, float]]:
        return {(shape.box.left // 30, shape.box.top // 10) for shape in shapes if shape.content is not None}

    own = starts(run)
    return len(own & starts(page)) > 0.2 * len(own)

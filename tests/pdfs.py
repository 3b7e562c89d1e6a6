"""Small PDFs written by hand. Places are in points from the top left corner of a page of 600 by 800."""

import io
import textwrap
import zlib

import docx as python_docx

import linemend

FONTS = {"F": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "C": "Courier", "S": "Symbol"}
STORIES = [
    "The committee met on a cold morning and agreed that the accounts of the previous year should be examined again "
    "by an independent firm, since several members had raised doubts about the way in which the costs were shared.",
    "Nobody in the village could remember when the bridge had last been painted, and the surveyor who came to look at "
    "it in the spring reported that the rust had eaten through two of the bolts which hold the railing to the deck.",
    "A letter arrived from the county in the autumn, offering to pay for half of the work if the parish would find the "
    "other half before the end of the year, and a collection was begun in the church on the following Sunday morning.",
    "When the painters came at last they found a nest of swallows under the middle arch, and so the whole of the work "
    "was put off for another six weeks while the young birds grew their feathers and learned to fly over the water.",
]
PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"


def text(x, y, words, size=10, font="F", before=""):
    return f"q BT /{font} {size} Tf {before} {x} {800 - y} Td ({words}) Tj ET Q\n"


def lines(x, y, printed, size=10, font="F"):
    return "".join(text(x, y + 1.3 * size * at, line, size, font) for at, line in enumerate(printed))


def wrapped(story, width=80):
    return textwrap.wrap(story, width)


def prose(y, stories, x=60, width=80):
    """Paragraphs with an empty line between them."""
    return lines(x, y, [line for story in stories for line in (*wrapped(story, width), "")])


def rule(x0, y0, x1, y1):
    return f"0.5 w {x0} {800 - y0} m {x1} {800 - y1} l S\n"


def fill(left, top, right, bottom, grey=0):
    return f"q {grey} g {left} {800 - bottom} {right - left} {bottom - top} re f Q\n"


def picture(left, top, right, bottom):
    return f"q {right - left} 0 0 {bottom - top} {left} {800 - bottom} cm {PICTURE} Q\n"


def rows(y, cells, xs=(60, 200, 340), step=14, size=10):
    return "".join(
        text(x, y + step * at, cell, size)
        for at, row in enumerate(cells)
        for x, cell in zip(xs, row, strict=False)
        if cell
    )


def grid(xs, ys):
    return "".join(rule(x, ys[0], x, ys[-1]) for x in xs) + "".join(rule(xs[0], y, xs[-1], y) for y in ys)


def pdf(*pages, page="", catalogue="", objects=()):
    """A page is its drawing instructions, or bytes that stand for them packed. `objects` are numbered from 1000."""
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in FONTS.items())
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    numbered = {1: f"<</Type/Catalog/Pages 2 0 R{catalogue}>>", 2: f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"}
    for at, content in enumerate(pages):
        packed = (content if isinstance(content, bytes) else zlib.compress(content.encode("latin-1"))).decode("latin-1")
        numbered[3 + 2 * at] = (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {4 + 2 * at} 0 R{page}>>"
        )
        numbered[4 + 2 * at] = f"<</Length {len(packed)}/Filter/FlateDecode>>stream\n{packed}\nendstream"
    numbered |= dict(enumerate(objects, 1000))
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in numbered.items())
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode("latin-1")


def mended(data, **options):
    return linemend.analyse(data, options=linemend.Options(**options))


def as_lines(data, **options):
    return mended(data, **options).render(suffix=".txt").decode().splitlines()


def as_markdown(data):
    return mended(data).render(suffix=".md").decode()


def as_word(data):
    return python_docx.Document(io.BytesIO(mended(data).render()))


def notices(data, **options):
    return {notice.code: notice.before for notice in mended(data, **options).notices}

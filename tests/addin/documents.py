"""Plainly broken documents, written as WordprocessingML."""

import io
import textwrap

import documents
import pypdfium2
from documents import RELATIONS, WORD, styled_parts, table_of, zipped

from linemend.document.edits import Edit
from linemend.document.suggestions import Notice, Place, Suggestion

RIVER = (
    "The committee met on a wet morning in March and agreed that the work on the river wall should begin as soon as "
    "the water had fallen far enough for the engineers to reach the old stones and to judge how many of them could "
    "be kept for another hundred years."
)
LIBRARY = (
    "Nobody in the town could remember a time when the library had been closed for more than a week, and so the "
    "notice on its door was read with some alarm by all of those who passed it on their way to the market or to the "
    "station at the foot of the hill."
)
HARVEST = (
    "When the harvest was over the farmers carried their grain down to the mill and waited in the yard for the miller "
    "to weigh it, talking all the while of the price that it would fetch in the city and of the weather that they "
    "expected in the spring."
)
HYPHENATED = [
    "The report that reached the council in the autumn gave a great deal of infor-",
    "mation about the state of the bridges and the roads, and it asked the govern-",
    "ment to pay for the repairs that would be needed before the next winter came",
    "to the valley.",
]
CHINESE = [
    "委员会在三月的一个雨天召开了会议，一致同意河堤的修缮工作应当在水位下降之后尽",
    "快开始，以便工程师能够检查原有的石料，并且判断其中有多少还可以继续使用一百年以",
    "上，再据此编制明年的预算。",
]
JAPANESE = [
    "委員会は三月の雨の朝に会議を開き、川の水位が十分に下がりしだい護岸の工事を始め",
    "ることで合意した。技術者たちは古い石材を一つずつ調べて、あと百年は使えるものがど",
    "れだけあるかを見きわめることになっている。",
]
NOTE = '<w:r><w:footnoteReference w:id="7"/></w:r>'
EDITOR = 'w:id="{}" w:author="Earlier editor" w:date="2020-01-01T00:00:00Z"'
_ELEMENTS = {"\v": "<w:br/>", "\f": '<w:br w:type="page"/>', "\t": "<w:tab/>", "\u00ad": "<w:softHyphen/>"}


def wrapped(text, width=78):
    return textwrap.wrap(text, width)


def run(text, look=""):
    """With breaks, tabs and soft hyphens as the elements that Word writes for them."""
    start, end = '<w:t xml:space="preserve">', "</w:t>"
    elements = {ord(sign): end + element + start for sign, element in _ELEMENTS.items()}
    return documents.run(text, look).translate(elements).replace(start + end, "")


def deletion(text, number):
    return f'<w:del {EDITOR.format(number)}><w:r><w:delText xml:space="preserve">{text}</w:delText></w:r></w:del>'


def insertion(text, number):
    return f"<w:ins {EDITOR.format(number)}>{run(text)}</w:ins>"


def paragraph(*runs, settings=""):
    return documents.paragraph("".join(runs), settings)


def lines(texts):
    return "".join(paragraph(run(text)) for text in texts)


def broken(text):
    return lines(wrapped(text))


def with_manual_breaks(texts):
    return paragraph(run("\v".join(texts)))


def indented(text):
    """As converters write it: a first line that starts further in, and space after the last."""
    first, *middle, last = wrapped(text)
    tight = '<w:spacing w:after="0"/>'
    opening = paragraph(run(first), settings=tight + '<w:ind w:left="420"/>')
    return opening + "".join(paragraph(run(line), settings=tight) for line in middle) + lines([last])


def table(rows):
    return table_of(rows, width=8640)


def text_box(content):
    shape = f'<v:shape style="width:440pt;height:90pt"><v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>'
    return paragraph(f"<w:r><w:pict>{shape}</v:shape></w:pict></w:r>")


def across_pages(text):
    first, second, *rest = wrapped(text)
    return lines([first, second, "Page 2 of 9", *rest])


def with_earlier_revisions():
    """Someone's deletion holds a hyphen and spaces, which a search in Word may find as well."""
    first, second, *rest = HYPHENATED
    opening = paragraph(run(first[:11]), deletion("long-awaited ", 1), run(first[11:]))
    joined = paragraph(run("Minutes of "), settings=f"<w:rPr><w:del {EDITOR.format(3)}/></w:rPr>") + lines(["the day."])
    return joined + opening + paragraph(run(second[:7]), insertion("all ", 2), run(second[7:])) + lines(rest)


def with_markers():
    """A link, a symbol, a bookmark and a comment, which Word and the server each read in their own way."""
    first, second, third, last = wrapped(LIBRARY)
    return (
        paragraph(run(first[:-4]), f'<w:hyperlink w:anchor="here">{run(first[-4:])}</w:hyperlink>')
        + paragraph(run(second[:9]), '<w:r><w:sym w:font="Symbol" w:char="F0B7"/></w:r>', run(second[9:]))
        + paragraph('<w:bookmarkStart w:id="9" w:name="here"/>', run(third), '<w:bookmarkEnd w:id="9"/>')
        + paragraph(run(last), '<w:r><w:commentReference w:id="0"/></w:r>')
    )


def with_footnote(*blocks, note):
    """The note's reference is `NOTE`."""
    link = f'<Relationship Id="notes" Type="{RELATIONS}/footnotes" Target="footnotes.xml"/></Relationships>'
    links = "word/_rels/document.xml.rels"
    parts = {
        "word/footnotes.xml": f'<w:footnotes xmlns:w="{WORD}"><w:footnote w:id="7">{note}</w:footnote></w:footnotes>',
        links: styled_parts("")[links].replace(b"</Relationships>", link.encode()),
    }
    return document(*blocks, extra_parts=parts)


def document(*blocks, extra_parts=None):
    return zipped(styled_parts("".join(blocks)) | (extra_parts or {}))


def three_paragraphs():
    return document(broken(RIVER), broken(LIBRARY), broken(HARVEST))


def in_boxes(pages):
    """A text box for each line, as converters write a page that must look exactly like the PDF."""
    boxes = ("".join(documents.stacked(documents.box, page, top=72)) for page in pages)
    return documents.docx("".join(paragraph(each, settings="<w:pageBreakBefore/>") for each in boxes))


def with_scanned_pages(pdf, numbers):
    """These pages, counted from 0, become pictures of themselves."""
    whole = pypdfium2.PdfDocument(pdf)
    for number in numbers:
        whole[number].render(200 / 72, grayscale=True).to_pil().save(scan := io.BytesIO(), "PDF", resolution=200)
        whole.del_page(number)
        whole.import_pages(pypdfium2.PdfDocument(scan.getvalue()), index=number)
    whole.save(saved := io.BytesIO())
    return saved.getvalue()


def many_lines(count):
    """`count` lines, in paragraphs of four, no two of which start alike."""
    texts = (f"In {1000 + at}: {(RIVER, LIBRARY, HARVEST)[at % 3]}" for at in range(count // 4))
    return [line for text in texts for line in wrapped(text)]


def suggestion(number, kind, *edits, needs=(), reason="runs_on", page=None):
    """As the API gives one. Each edit is the fields of an `Edit`."""
    edits = tuple(Edit(*edit) for edit in edits)
    place = Place("body", *edits[0][:2])
    return Suggestion(
        number, kind, place, f"before {number}", "after", edits, (reason,), (), 0.99, True, needs, page
    ).to_json()


def notice(code, before=""):
    return Notice(code, Place("body", 0, 0), before, "").to_json()


def joins(texts):
    """Suggestions to delete these paragraphs' marks. `texts` gives the text of each by its number."""
    return [suggestion(at, "join", (line, len(text), "\n", " ")) for at, (line, text) in enumerate(texts.items())]

"""What linemend tells its user: suggestions to apply, and notices of what it could not mend."""

from functools import cache
from typing import Any, Literal, NamedTuple

from linemend.document.blocks import Story
from linemend.document.edits import Edit

SuggestionKind = Literal["join", "move", "furniture", "prefix", "space", "hyphen"]
CONTEXT = 40  # Characters shown on each side.

# The codes are stable, so that an interface can put them in its user's language.
REASONS = {
    "full_line": "the line is full",
    "runs_on": "the sentence runs on",
    "cut_word": "a word is cut in two",
    "hyphen": "the line ends with a hyphen",
    "open_punctuation": "the line ends with a list comma or a colon",
    "lower_case": "the next line starts in lower case",
    "open_bracket": "a bracket closes on the next line",
    "same_paragraph": "the next sentence reads like the same paragraph",
    "wrapped_passage": "the lines around it are broken too",
    "across_page": "the paragraph continues on the next page",
    "layout": "the indents and spacing match the inside of a paragraph",
    "page_number": "this page number interrupts a paragraph",
    "running_header": "this running header or footer interrupts a paragraph",
    "page_margin": "this page number, header or footer stands in the page's margin",
    "former_line_end": "this space stands where a printed line ended",
    "continues_later": "the paragraph continues after something that interrupts it",
    "citation": "a raised citation belongs to the sentence around it",
    "counts_pages": "this number counts the pages",
    "recurs": "this header or footer recurs from page to page",
    "line_number": "this number counts the lines",
    "line_prefix": "this marker starts every wrapped line",
    "hyphenation": "this hyphen cut a word at the end of a printed line",
    "lost_hyphen": "this compound lost its hyphen at the end of a printed line",
    "missing_space": "these words have lost the spaces between them",
    "spaced_words": "a converter put spaces between the words here",
}
DOUBTS = {
    "colour_differs": "the colour changes",
    "size_differs": "the size changes",
    "font_differs": "the font changes",
    "sentence_end": "the line ends a sentence",
    "bullet": "the next line starts with a bullet",
    "ordered_marker": "the next line starts like a numbered item",
    "centred": "a line is centred",
    "short_line": "the line is short",
    "fixed_height": "the table row cannot grow, so the moved text may not show",
    "unsettled_hyphen": "the hyphen may belong to the word",
}
NOTICES = {
    "section": "A section break cuts this paragraph; joining it would change the page layout, so mend it by hand.",
    "frame": "This paragraph runs on in another text box or frame; move the text into one to join it.",
    "revision": "Someone's tracked change or a locked control is in the way here; resolve it, then run linemend again.",
    "unread_pages": "These pages are pictures or scans that could not be read; install the ocr extra, or scan again.",
    "damaged_pages": "These pages are damaged, and their text may be missing; get a fresh copy of the PDF.",
    "doubtful_order": "The reading order of these pages is doubtful; compare them with the original.",
    "recognised_pages": "The text of these pages was recognised from a picture; check it against the original.",
    "needs_reflow": "This document is laid out in boxes or page by page; reflow it to get whole paragraphs.",
    "side_by_side": "Columns stand side by side here, so these lines cannot be joined; use the PDF itself instead.",
    "no_continuation": "This line seems cut, but its rest does not come next; look for it in another column or cell.",
}
# These are about whole pages, which `Notice.before` lists, as in "2, 5–7".
PAGE_NOTICES = ("unread_pages", "damaged_pages", "doubtful_order", "recognised_pages")


class Place(NamedTuple):
    """`paragraph` counts from 0 through the body, tables included, and then on through text boxes and notes."""

    story: Story
    paragraph: int
    offset: int


class Suggestion(NamedTuple):
    id: int
    kind: SuggestionKind
    place: Place
    before: str
    after: str
    edits: tuple[Edit, ...]
    reasons: tuple[str, ...]
    doubts: tuple[str, ...]
    confidence: float
    sure: bool  # At or above the threshold. Only sure suggestions are applied unless others are asked for.
    needs: tuple[int, ...] = ()  # A join across a page number cannot be made unless that number is removed.
    page: int | None = None  # From 1, in a format with fixed pages.

    @property
    def reason(self) -> str:
        return _in_words(self.reasons, self.doubts)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": self.kind,
            "place": self.place._asdict(),
            "context": {"before": self.before, "after": self.after},
            "edits": [_edit_to_json(edit) for edit in self.edits],
            "reason": self.reason,
            "reasons": list(self.reasons),
            "doubts": list(self.doubts),
            "confidence": self.confidence,
            "sure": self.sure,
            "needs": list(self.needs),
            "page": self.page,
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Suggestion:
        return cls(
            record["id"],
            record["kind"],
            Place(**record["place"]),
            record["context"]["before"],
            record["context"]["after"],
            tuple([_edit_from_json(**edit) for edit in record["edits"]]),
            tuple(record["reasons"]),
            tuple(record["doubts"]),
            record["confidence"],
            record["sure"],
            tuple(record["needs"]),
            record.get("page"),
        )


class Notice(NamedTuple):
    code: str
    place: Place
    before: str
    after: str
    page: int | None = None

    @property
    def message(self) -> str:
        return NOTICES[self.code]

    def to_json(self) -> dict[str, Any]:
        context = {"before": self.before, "after": self.after}
        return {
            "code": self.code,
            "place": self.place._asdict(),
            "context": context,
            "message": self.message,
            "page": self.page,
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Notice:
        return cls(
            record["code"],
            Place(**record["place"]),
            record["context"]["before"],
            record["context"]["after"],
            record.get("page"),
        )


def _edit_to_json(edit: Edit) -> dict[str, Any]:
    return {name: value for name, value in edit._asdict().items() if value is not None}


def _edit_from_json(move_from: list[int] | None = None, **others: Any) -> Edit:
    return Edit(**others, move_from=(move_from[0], move_from[1]) if move_from else None)


@cache
def _in_words(reasons: tuple[str, ...], doubts: tuple[str, ...]) -> str:
    def listed(phrases: list[str]) -> str:
        return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))

    sentence = listed([REASONS[code] for code in reasons])
    if doubts:
        sentence += ", although " + listed([DOUBTS[code] for code in doubts])
    return sentence[0].upper() + sentence[1:] + "."

"""How each line appears, beyond the nine rules: its formatting, its characters and the kind of break after it."""

import re

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import Columns, LineTable, following
from linemend.text.characters import CJK_LETTERS, CharClass, among
from linemend.text.widths import Face

_CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)?|tab(?:le|\.)|scheme|chart|box|exhibit|[图圖図表]+) ?[-SA]?[\dIVX一二三四五六七八九]"
)
_BLANK_TO_FILL = re.compile(r"____|＿＿＿|\.\.\.\.\.|\. \. \. \. |………|・・・・|-----|====")  # Literals are quicker.
_NEARBY, _BLOCK = 400, 2048  # Lines.


def _changes(column: Array) -> Array:
    return np.asarray(column != following(column))


def formatting(table: LineTable) -> Columns:
    main, layouts = table.main, table.layouts
    alignment = layouts.column(lambda layout: layout.alignment)
    last_bold, first_bold = (
        run_formats.column(lambda run_format: run_format.bold) for run_formats in (table.last, table.first)
    )
    last_italic, first_italic = (
        run_formats.column(lambda run_format: run_format.italic) for run_formats in (table.last, table.first)
    )
    return {
        "bold": main.column(lambda run_format: run_format.bold),
        "italic": main.column(lambda run_format: run_format.italic),
        "monospace": table.faces == Face.MONOSPACE,
        "bold_differs": last_bold != following(first_bold),
        "italic_differs": last_italic != following(first_italic),
        "size_step": (4 * np.log(following(table.em) / table.em)).clip(-3, 3),
        "size_over_usual": (3 * np.log(table.em / np.median(table.em))).clip(-3, 3),
        "main_colour_differs": _changes(main.column(lambda run_format: run_format.colour)),
        "main_font_differs": _changes(main.column(lambda run_format: run_format.font + run_format.east_asian_font)),
        "style_differs": _changes(layouts.column(lambda layout: layout.style)),
        "alignment_differs": _changes(alignment),
        "is_centred": alignment == "centre",
        "is_right_aligned": alignment == "right",
        "is_justified": alignment == "justified",
        "heading": layouts.column(lambda layout: layout.heading),
        "numbered": layouts.column(lambda layout: layout.numbered) & table.opens,
        "in_cell": table.in_cell,
        **{f"role_{role}": table.roles.column(role.__eq__) for role in ("heading", "item", "caption", "note", "code")},
    }


def breaks(table: LineTable) -> Columns:
    return {
        "manual": table.manual,
        "trailing_space": table.trailing,
        "empty_line": table.empty > 0,
        "empty_lines": table.empty > 1,
        "page": table.page,
        "boundary": table.at_boundary,
        "section": table.section,
    }


def purpose(table: LineTable) -> Columns:
    """Signs that a line is not running text: a caption, a citation, a row of a form, or furniture."""
    without_digits = table.text.encode(errors="surrogatepass").translate(None, b"0123456789 ")  # Quicker as bytes.
    wordings = without_digits.decode(errors="surrogatepass").split("\n")[:-1]
    blanks = np.searchsorted(table.ends, [found.start() for found in _BLANK_TO_FILL.finditer(table.text)])
    letters = among(table.characters.classes, CharClass.LOWER, CharClass.UPPER, *CJK_LETTERS)
    first_raised, last_raised = (
        each.column(lambda run: run.position == "raised") for each in (table.first, table.last)
    )
    return {
        "caption": np.array([bool(_CAPTION.match(text)) for text in table.texts]),
        "cited": table.cited,
        "starts_raised": first_raised,
        "ends_raised": last_raised,
        "only_numbers": table.count(letters) == 0,
        "blank_to_fill": np.bincount(blanks, minlength=len(table)) > 0,
        "recurs": _recurs_nearby(wordings),
    }


def _recurs_nearby(wordings: list[str]) -> Array:
    """Whether the same words stand within a few pages, whatever their numbers."""
    recurs, seen = np.zeros(len(wordings), bool), dict[str, int]()
    for row, wording in enumerate(wordings):
        if len(wording) > 2:
            if row - seen.get(wording, -_NEARBY) < _NEARBY:
                recurs[row] = recurs[seen[wording]] = True
            seen[wording] = row
    return recurs


def _class_counts(table: LineTable) -> Array:
    """How many characters of each class each line has. It goes by blocks, since counting takes 8 bytes for each."""
    counts = np.zeros((len(table), len(CharClass)), np.float32)
    for start in range(0, len(table), _BLOCK):
        block, lengths = counts[start : start + _BLOCK], table.lengths[start : start + _BLOCK] + 1
        cells = np.repeat(np.arange(0, block.size, len(CharClass)), lengths)
        cells += table.characters.classes[table.starts[start] :][: len(cells)]
        block[:] = np.bincount(cells, minlength=block.size).reshape(block.shape)
    return counts


def content(table: LineTable) -> Columns:
    classes, lengths = table.characters.classes, table.lengths
    counts = _class_counts(table)

    def share(*wanted: CharClass) -> Array:
        return np.asarray(np.sqrt(counts[:, list(wanted)].sum(1) / lengths))

    def some(*wanted: CharClass) -> Array:
        return np.asarray(np.log1p(np.minimum(counts[:, list(wanted)].sum(1), 8)))

    brackets = counts[:, CharClass.OPEN] - counts[:, CharClass.CLOSE]
    # A closing quotation mark between two letters is an apostrophe.
    closers = np.flatnonzero(classes == CharClass.CLOSE_QUOTE)
    apostrophes = closers[
        among(classes[closers + 1], CharClass.LOWER) & among(classes[closers - 1], CharClass.LOWER, CharClass.UPPER)
    ]
    quotes = counts[:, CharClass.OPEN_QUOTE] - counts[:, CharClass.CLOSE_QUOTE]
    quotes += np.bincount(np.searchsorted(table.ends, apostrophes), minlength=len(table))
    is_pause = among(classes, CharClass.COMMA, CharClass.COLON)
    pauses, pause_counts = np.append(np.flatnonzero(is_pause), len(classes)), table.count(is_pause)
    first_pause = pauses[np.searchsorted(pauses, table.starts)] - table.starts
    stops = np.flatnonzero(among(classes[:-2], CharClass.STOP, CharClass.PERIOD))
    spaced_capital = (table.characters.codes[stops + 1] == ord(" ")) & (classes[stops + 2] == CharClass.UPPER)
    inner_stops = stops[spaced_capital | among(classes[stops + 1], *CJK_LETTERS)]
    return {
        "cjk": table.cjk_share,
        "kana": share(CharClass.HIRAGANA, CharClass.KATAKANA),
        "capitals": share(CharClass.UPPER),
        "digits": share(CharClass.DIGIT),
        "spaces": share(CharClass.SPACE),
        "symbols": share(CharClass.MATH, CharClass.SLASH, CharClass.OTHER, CharClass.OBJECT, CharClass.BULLET),
        "inner_stops": np.minimum(np.bincount(np.searchsorted(table.ends, inner_stops), minlength=len(table)), 3),
        "abbreviated": table.abbreviated,
        "in_decimal": table.in_decimal,
        "in_address": table.in_address,
        "title_case": np.minimum(counts[:, CharClass.UPPER] / counts[:, CharClass.SPACE], 1.5),
        # Rows of a table, verse and forms have their first comma or colon at the same place, line after line.
        "same_first_pause": (first_pause < lengths - 1) & ~_changes(first_pause),
        "same_pauses": (pause_counts > 0) & ~_changes(pause_counts),
        "same_start": ~_changes(table.characters.codes[table.starts]),
        "same_end": ~_changes(table.characters.codes[table.ends - 1]),
        "stops": some(CharClass.STOP, CharClass.PERIOD),
        "commas": some(CharClass.COMMA, CharClass.LIST_COMMA, CharClass.SEMICOLON),
        "colons": some(CharClass.COLON),
        "brackets": brackets.clip(-1, 1),
        "quotes": quotes.clip(-1, 1),
        "open_bracket": (brackets > 0) & (following(brackets) < 0),
        "has_tab": np.array(["\t" in text for text in table.texts]),
        "first_item": table.markers.first,
        "follows_item": table.markers.follows,
        "leads_item": table.markers.leads,
    }

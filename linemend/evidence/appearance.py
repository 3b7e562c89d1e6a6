"""What each line looks like, beyond the nine rules: its formatting, its characters and the kind of break after it."""

import numpy as np

from linemend.characters import CJK_LETTERS, Array, Kind, among
from linemend.evidence.sheet import Columns, Sheet, following
from linemend.evidence.widths import Face


def _changes(column: Array) -> Array:
    return np.asarray(column != following(column))


def formatting(sheet: Sheet) -> Columns:
    main, layouts = sheet.main, sheet.layouts
    alignment = layouts.column(lambda layout: layout.alignment)
    last_bold, first_bold = (looks.column(lambda look: look.bold) for looks in (sheet.last, sheet.first))
    last_italic, first_italic = (looks.column(lambda look: look.italic) for looks in (sheet.last, sheet.first))
    return {
        "bold": main.column(lambda look: look.bold),
        "italic": main.column(lambda look: look.italic),
        "monospace": sheet.faces == Face.MONOSPACE,
        "bold_differs": last_bold != following(first_bold),
        "italic_differs": last_italic != following(first_italic),
        "size_step": (4 * np.log(following(sheet.em) / sheet.em)).clip(-3, 3),
        "size_over_usual": (3 * np.log(sheet.em / np.median(sheet.em))).clip(-3, 3),
        "main_colour_differs": _changes(main.column(lambda look: look.colour)),
        "main_font_differs": _changes(main.column(lambda look: look.font + look.east_asian_font)),
        "style_differs": _changes(layouts.column(lambda layout: layout.style)),
        "alignment_differs": _changes(alignment),
        "is_centred": alignment == "centre",
        "is_right_aligned": alignment == "right",
        "is_justified": alignment == "justified",
        "heading": layouts.column(lambda layout: layout.heading),
        "numbered": layouts.column(lambda layout: layout.numbered) & sheet.opens,
        "in_cell": sheet.in_cell,
    }


def breaks(sheet: Sheet) -> Columns:
    return {
        "manual": sheet.manual,
        "trailing_space": sheet.trailing,
        "empty_line": sheet.empty > 0,
        "empty_lines": sheet.empty > 1,
        "page": sheet.page,
        "edge": sheet.edge,
    }


def content(sheet: Sheet) -> Columns:
    kinds, lengths = sheet.characters.kinds, sheet.lengths
    rows = np.repeat(np.arange(len(sheet), dtype=np.int32) * len(Kind), lengths + 1)
    counts = np.bincount(rows + kinds, minlength=len(sheet) * len(Kind)).reshape(len(sheet), -1).astype(np.float32)

    def share(*wanted: Kind) -> Array:
        return np.asarray(np.sqrt(counts[:, list(wanted)].sum(1) / lengths))

    def some(*wanted: Kind) -> Array:
        return np.asarray(np.log1p(np.minimum(counts[:, list(wanted)].sum(1), 8)))

    brackets = counts[:, Kind.OPEN] - counts[:, Kind.CLOSE]
    # A closing quotation mark between two letters is an apostrophe.
    closers = np.flatnonzero(kinds == Kind.CLOSE_QUOTE)
    apostrophes = closers[among(kinds[closers + 1], Kind.LOWER) & among(kinds[closers - 1], Kind.LOWER, Kind.UPPER)]
    quotes = counts[:, Kind.OPEN_QUOTE] - counts[:, Kind.CLOSE_QUOTE]
    quotes += np.bincount(np.searchsorted(sheet.ends, apostrophes), minlength=len(sheet))
    is_pause = among(kinds, Kind.COMMA, Kind.COLON)
    pauses, pause_counts = np.append(np.flatnonzero(is_pause), len(kinds)), sheet.count(is_pause)
    first_pause = pauses[np.searchsorted(pauses, sheet.starts)] - sheet.starts
    stops = np.flatnonzero(among(kinds[:-2], Kind.STOP, Kind.PERIOD))
    spaced_capital = (sheet.characters.codes[stops + 1] == ord(" ")) & (kinds[stops + 2] == Kind.UPPER)
    inner_stops = stops[spaced_capital | among(kinds[stops + 1], *CJK_LETTERS)]
    return {
        "cjk": sheet.cjk_share,
        "kana": share(Kind.HIRAGANA, Kind.KATAKANA),
        "capitals": share(Kind.UPPER),
        "digits": share(Kind.DIGIT),
        "spaces": share(Kind.SPACE),
        "symbols": share(Kind.MATH, Kind.SLASH, Kind.OTHER, Kind.OBJECT, Kind.BULLET),
        "inner_stops": np.minimum(np.bincount(np.searchsorted(sheet.ends, inner_stops), minlength=len(sheet)), 3),
        "abbreviated": sheet.abbreviated,
        "in_decimal": sheet.in_decimal,
        "in_address": sheet.in_address,
        "title_case": np.minimum(counts[:, Kind.UPPER] / counts[:, Kind.SPACE], 1.5),
        # Rows of a table, verse and forms have their first comma or colon at the same place, line after line.
        "same_first_pause": (first_pause < lengths - 1) & ~_changes(first_pause),
        "same_pauses": (pause_counts > 0) & ~_changes(pause_counts),
        "same_start": ~_changes(sheet.characters.codes[sheet.starts]),
        "same_end": ~_changes(sheet.characters.codes[sheet.ends - 1]),
        "stops": some(Kind.STOP, Kind.PERIOD),
        "commas": some(Kind.COMMA, Kind.LIST_COMMA, Kind.SEMICOLON),
        "colons": some(Kind.COLON),
        "brackets": brackets.clip(-1, 1),
        "quotes": quotes.clip(-1, 1),
        "open_bracket": (brackets > 0) & (following(brackets) < 0),
        "has_tab": np.array(["\t" in text for text in sheet.texts]),
        "first_item": sheet.markers.first,
        "follows_item": sheet.markers.follows,
        "leads_item": sheet.markers.leads,
    }

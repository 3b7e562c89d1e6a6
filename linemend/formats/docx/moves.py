"""The two halves of each move: the runs that leave one place, and their copy that arrives at another."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from linemend.document.applying import Lifted, Slice
from linemend.document.edits import Edit, Position
from linemend.formats.docx.copying import Copier, field_runs, with_new_picture_ids
from linemend.formats.docx.notes import NoteCopies
from linemend.formats.docx.revisions import Revisions
from linemend.formats.docx.runs import pieces_of
from linemend.formats.docx.sources import Stories
from linemend.formats.docx.splices import Splice

_LINK_END = b"</w:hyperlink>"


class Moves:
    """Text moves only within the main part, whose `splices` the writer adds to."""

    def __init__(
        self,
        stories: Stories,
        lifted: Lifted,
        revisions: Revisions,
        notes: NoteCopies,
        ids: Iterator[int],
        splices: list[Splice],
    ) -> None:
        self._stories, self._lifted, self._revisions, self._notes = stories, lifted, revisions, notes
        self._xml, self._splices = stories.parts[stories.main], splices
        self._range_ids = {line: (next(ids), next(ids)) for line in dict.fromkeys(lifted.departures.values())}
        self._departure_ends = {(edit.paragraph, edit.offset + len(edit.delete)) for edit in lifted.departures}
        self._departed: dict[Position, list[tuple[int, int]]] = defaultdict(list)  # The start and index of splices.
        self._copier = cache(lambda number: Copier(stories, number, pieces_of(self._xml, stories.sources[number])))

    def departure(self, line: Position, start: int, runs: bytes) -> bytes:
        """The markup for runs that leave with `line`, to go into the next splice, which begins at `start`."""
        self._departed[line].append((start, len(self._splices)))
        return self._revisions.removed(runs, b"moveFrom")

    def arrival(self, edit: Edit, neighbour: bytes) -> bytes:
        """The moved line, and those that move to it in turn. Each is a move of its own, and starts with its seam."""
        markup, end = [], b""
        for each in self._lifted.put_in([Slice(edit.paragraph, edit.offset, edit.insert, edit)]):
            if each.edit and each.edit.move_from in self._range_ids:
                move, number = self._range_ids[each.edit.move_from]
                markup.append(end)
                start, end = self._revisions.move_range(b"moveTo", number, move)
                markup.append(start)
            if not each.edit:
                markup.append(self._revisions.added(self._copy(each), b"moveTo"))
            elif each.text:
                beside = neighbour if each.edit is edit else self._copier(each.paragraph).format_before(each.start)
                markup.append(self._revisions.inserted_text(each.text, beside, b"moveTo" if end else b"ins"))
        markup.append(end)
        return b"".join(markup)

    def finish(self) -> None:
        """Takes fields and links away with their text, and marks where each moved line starts and ends."""
        for edit, line in self._lifted.departures.items():
            source = self._stories.sources[edit.paragraph]
            for run in field_runs(self._xml, source):
                self._splices.append(Splice(run.start(), run.end(), self.departure(line, run.start(), run[0])))
        if self._revisions.stamp:
            for line, departed in self._departed.items():
                self._mark_range(self._range_ids[line][0], min(departed)[1], max(departed)[1])
        else:
            for number in {edit.paragraph for edit in self._lifted.departures}:
                self._remove_links(number)

    def _copy(self, moved: Slice) -> bytes:
        copier, end = self._copier(moved.paragraph), moved.start + len(moved.text)
        runs = list(copier.runs(moved.start, end))
        if (moved.paragraph, end) in self._departure_ends:
            runs += copier.fields_before(math.inf)
        copy = b"".join(runs)
        return self._notes.renumbered(with_new_picture_ids(copy)) if self._revisions.stamp else copy

    def _remove_links(self, number: int) -> None:
        """A tracked change cannot take a link's own tags away, but an untracked one should."""
        for link in self._copier(number).emptied_links(self._lifted.edits[number]):
            self._splices += (Splice(*link.span(1), b""), Splice(link.end() - len(_LINK_END), link.end(), b""))

    def _mark_range(self, move: int, first: int, last: int) -> None:
        start, end = self._revisions.move_range(b"moveFrom", move, move)
        before, tag, after = self._splices[first].xml.partition(b"<w:moveFrom ")
        self._splices[first] = self._splices[first]._replace(xml=before + start + tag + after)
        before, tag, after = self._splices[last].xml.rpartition(b"</w:moveFrom>")
        self._splices[last] = self._splices[last]._replace(xml=before + tag + end + after)

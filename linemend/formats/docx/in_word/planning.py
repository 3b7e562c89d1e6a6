"""Works out which suggestions an add-in can make in Word, so that accepting them gives linemend's result."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, deletes_mark, fits
from linemend.document.merges import Merge
from linemend.document.suggestions import Suggestion
from linemend.formats.docx.in_word import new_marks
from linemend.formats.docx.in_word.body import Body, Line, find_lines
from linemend.formats.docx.in_word.protocol import MarkKind
from linemend.text.marks import PARAGRAPH_MARK

Values = dict[str, float | str]


class Checked(Protocol):
    """A Word document with its suggestions."""

    @property
    def paragraphs(self) -> list[Paragraph]: ...
    def chosen(self, only: Iterable[int] | None) -> list[Suggestion]: ...
    def merges(self, only: Iterable[int] | None) -> list[Merge]: ...
    def render(self, *, only: Iterable[int] | None) -> bytes: ...


class Change(NamedTuple):
    """Indents, spacing or alignment to set on one line."""

    paragraph: int
    old: Values
    new: Values


class NewMark(NamedTuple):
    kind: MarkKind
    xml: str


class Joint(NamedTuple):
    """How the lines that end with `last` get their settings: by `changes` alone, or also by a `new_mark`.

    Word may copy a line's settings onto the next when its mark is deleted, so `final` is set again afterwards.
    """

    last: int
    changes: list[Change]
    final: Values
    new_mark: NewMark | None


@dataclass
class Passage:
    """Lines `first` to `last`, which no other passage's suggestions touch."""

    first: int
    last: int
    suggestions: list[int]
    joints: list[Joint] = field(default_factory=list)


@dataclass
class Plan:
    passages: list[Passage]
    changed: list[int]  # Left out, because their lines are not as they were checked.
    unsettable: list[int]  # Left out, because the joined paragraph would have the wrong settings.
    package: list[str] | None  # For the new marks, if there are any.


def plan(repair: Checked, present: Body, only: list[int], marks: Collection[MarkKind]) -> Plan:
    """`only` are suggestions in the main text that move nothing. `marks` are the kinds that may be inserted."""
    planner = _Planner(repair, present, marks)
    fitting = repair.chosen([each.id for each in repair.chosen(only) if planner.is_unchanged(*_reach(each))])
    passages = planner.most_passages(fitting)
    fit, planned = {each.id for each in fitting}, {number for passage in passages for number in passage.suggestions}
    has_marks = any(joint.new_mark for passage in passages for joint in passage.joints)
    package = new_marks.package_for(present) if has_marks else None
    return Plan(passages, sorted(set(only) - fit), sorted(fit - planned), package)


class _Planner:
    def __init__(self, repair: Checked, present: Body, marks: Collection[MarkKind]) -> None:
        self._repair, self._present, self._marks = repair, present, marks
        self._checked = Body(repair.render(only=[]))
        self._places = find_lines(self._checked, present)

    def is_unchanged(self, first: int, last: int) -> bool:
        """Whether these lines still follow one another, with the same text, revisions and settings."""
        start = self._places.get(first, -1)
        if any(self._places.get(first + at) != start + at for at in range(last - first + 1)):
            return False
        stretches = self._checked.stretch(first, last), self._present.stretch(start, self._places[last])
        old, new = ([(line.reading, line.settings) for line in lines] for lines in stretches)
        return old == new and self._checked.starts_paragraph(first) == self._present.starts_paragraph(start)

    def most_passages(self, suggestions: list[Suggestion]) -> list[Passage]:
        """Of a paragraph that cannot be joined whole, all but its last line may be, or a list item's plain lines."""
        passages, refused = self._passages(suggestions)
        for is_obstacle in (self._ends_at_fixed_mark, self._joins_unlike_lines):
            if obstacles := {each.id for each in suggestions if each.id in refused and is_obstacle(each)}:
                suggestions = self._repair.chosen([each.id for each in suggestions if each.id not in obstacles])
                passages, refused = self._passages(suggestions)
        return passages

    def _ends_at_fixed_mark(self, suggestion: Suggestion) -> bool:
        first, last = _reach(suggestion)
        return bool(self._marks) and first < last and not self._mark_can_go(last)

    def _joins_unlike_lines(self, suggestion: Suggestion) -> bool:
        first, last = (self._checked.lines[number] for number in _reach(suggestion))
        return first.settings.others != last.settings.others

    def _passages(self, suggestions: list[Suggestion]) -> tuple[list[Passage], set[int]]:
        """The passages that can be made whole, and the suggestions of the others."""
        ids = [each.id for each in suggestions]
        passages, refused = _grouped(suggestions), set()
        if merges := self._repair.merges(ids):
            fixed = Body(self._repair.render(only=ids))
            passage_of = {number: each for each in passages for number in range(each.first, each.last + 1)}
            for merge in merges:
                if joint := self._joint(merge, fixed.lines[merge.last]):
                    passage_of[merge.last].joints.append(joint)
                else:
                    refused.update(passage_of[merge.last].suggestions)
        return [passage for passage in passages if passage.suggestions[0] not in refused], refused

    def _joint(self, merge: Merge, target: Line) -> Joint | None:
        # LibreOffice keeps the first line's settings when the change is accepted there, so that one is set too.
        opening = [change] if merge.model != merge.last and (change := self._change(merge.model, target)) else []
        if self._can_become(merge.last, target) and self._can_become(merge.last - 1, target):
            closing = [change] if (change := self._change(merge.last, target)) else []
            copied = self._change(merge.last - 1, target)
            return Joint(merge.last, closing + opening, copied.new if copied else {}, None)
        kind: MarkKind = "list" if target.settings.numbered else "plain"
        if kind in self._marks and self._mark_can_go(merge.last):
            return Joint(merge.last, opening, {}, NewMark(kind, new_marks.paragraph_like(target)))
        return None

    def _can_become(self, number: int, target: Line) -> bool:
        line = self._checked.lines[number]
        is_alike = line.settings.others == target.settings.others
        return is_alike and line.settings.beyond_reach.isdisjoint(_differing(line, target))

    def _change(self, number: int, target: Line) -> Change | None:
        line = self._checked.lines[number]
        names = _differing(line, target) - line.settings.beyond_reach
        old, new = ({name: each.settings.settable[name] for name in sorted(names)} for each in (line, target))
        return Change(number, old, new) if names else None

    def _mark_can_go(self, number: int) -> bool:
        paragraph = self._repair.paragraphs[number]
        deletion = Edit(number, len(paragraph.text), PARAGRAPH_MARK)
        return fits(deletion, paragraph) and self._places.get(number + 1) == self._places[number] + 1


def _differing(line: Line, target: Line) -> set[str]:
    return {name for name, value in line.settings.settable.items() if value != target.settings.settable[name]}


def _reach(suggestion: Suggestion) -> tuple[int, int]:
    """The first and the last line that it changes or joins."""
    last = suggestion.edits[-1].paragraph
    return suggestion.edits[0].paragraph, last + 1 if deletes_mark(list(suggestion.edits)) else last


def _grouped(suggestions: list[Suggestion]) -> list[Passage]:
    passages: list[Passage] = []
    for suggestion in sorted(suggestions, key=lambda each: each.edits[0][:2]):
        first, last = _reach(suggestion)
        if not passages or first > passages[-1].last:
            passages.append(Passage(first, last, []))
        passages[-1].last = max(passages[-1].last, last)
        passages[-1].suggestions.append(suggestion.id)
    return passages

"""What a page holds beside its running text: figures, tables, footnotes, publisher's notes and imprints."""

from collections.abc import Callable

from linemend_training.breaking.phrases import Phrases
from linemend_training.corpus import Block

_PUBLISHER_NOTES = [
    "{mark}Corresponding author: {person}, Department of {name}, {name} University, {name} {number}, {name}",
    "{mark}Correspondence: {person}@{word}.edu",
    "E-mail address: {word}@{word}.org ({person})",
    "{mark}Department of {name} and {name}, Institute of {name}, {name} {number}, {name}",
    "Received {day} March {year}; Accepted {day} June {year}",
    "Communicated by {person}",
    "Copyright: {person}, et al. {sentence} {sentence}",
    "© {year} The Authors. {sentence}",
    "Abbreviations: {capitals}, {word} {word}; {capitals}, {word} {word} {word}; {capitals}, {word}.",
    "Funding: {sentence}",
    "{capitals}",
]
_IMPRINTS = [
    "{name} in {name} {name} www.{word}.org May {year} | Volume {day} | Article {number} | {day}",
    "{name} {name} ({year}) {day}:{number}",
    "https://doi.org/10.{year}/{word}.{number}",
    "{person} et al.",
    "{title}",
    "{capitals} {capitals}",
    "Page {day} of 40",
    "{number}",
]


def caption(say: Phrases, names: list[str] | None = None) -> str:
    random = say.random
    name = random.choice(names or (["图", "図", "表"] if say.cjk else ["Figure", "Fig.", "Table", "FIGURE", "TABLE"]))
    words = random.choice([say.clause(), say.clause() + ("。" if say.cjk else "."), say.sentence(), say.sentences(4)])
    return f"{name}{random.choice(' ' * 9 + '-')}{random.randint(1, 9)}{random.choice(['. ', ' ', ': ', ' | '])}{words}"


def footnote(say: Phrases) -> str:
    number = say.random.randint(1, 30)
    return say.random.choice([f"{number} ", f"{number}", "* ", f"[{number}] "]) + say.sentences(2)


def floats(say: Phrases) -> list[Block]:
    """One to three of them, as they come out of a PDF between two lines of a column."""
    kinds = [_figure, _figure, _table, _table, _footnotes, *([] if say.cjk else [_publisher_notes, _imprints])]
    return [block for kind in say.random.sample(kinds, say.random.choice([1, 1, 2, 3])) for block in kind(say)]


def _figure(say: Phrases) -> list[Block]:
    labels = [
        say.random.choice([say.number, say.term, say.name])() for _ in say.times(0, say.random.choice([0, 0, 20]))
    ]
    title = caption(say, ["图", "図"] if say.cjk else ["Figure", "Fig.", "FIGURE"])
    return [*(Block("line", label) for label in labels), Block("footnote", title)]


def _table(say: Phrases) -> list[Block]:
    """An extractor gives either a row or a cell on each line."""
    random = say.random
    makers: list[Callable[[], str]] = [say.number, say.number, say.number, say.term, say.name, say.clause]
    columns = [say.term, *random.choices(makers, k=random.randint(1, 5))]
    rows = [[say.term() for _ in columns], *([cell() for cell in columns] for _ in say.times(2, 10))]
    lines = [" ".join(row) for row in rows] if random.random() < 0.6 else [cell for row in rows for cell in row]
    title = caption(say, ["表"] if say.cjk else ["Table", "TABLE"])
    notes = [Block("footnote", random.choice(["", "a ", "*"]) + say.sentence()) for _ in say.times(0, 2)]
    return [Block("footnote", title), *(Block("line", line) for line in lines), *notes]


def _footnotes(say: Phrases) -> list[Block]:
    return [Block("footnote", footnote(say)) for _ in say.times(1, 3)]


def _publisher_notes(say: Phrases) -> list[Block]:
    return [Block("footnote", _filled(each, say)) for each in say.random.sample(_PUBLISHER_NOTES, len(say.times(1, 4)))]


def _imprints(say: Phrases) -> list[Block]:
    return [Block("code", _filled(each, say)) for each in say.random.sample(_IMPRINTS, len(say.times(1, 3)))]


class _Fillers(dict[str, Callable[[], object]]):
    """Gives a new value for each use of a name."""

    def __getitem__(self, name: str) -> object:  # type: ignore[override]
        return super().__getitem__(name)()


def _filled(template: str, say: Phrases) -> str:
    random = say.random
    fillers = _Fillers(
        name=lambda: say.name().title(),
        word=say.name,
        person=lambda: f"{say.name()[0].upper()}. {say.name().title()}",
        capitals=lambda: say.name().upper(),
        title=say.clause,
        sentence=say.sentence,
        mark=lambda: random.choice(["", "* ", "1", "1 ", "a "]),
        day=lambda: random.randint(1, 28),
        year=lambda: random.randint(1995, 2025),
        number=lambda: random.randint(10, 2000),
    )
    return template.format_map(fillers)

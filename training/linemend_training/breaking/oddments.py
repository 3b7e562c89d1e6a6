"""What real documents hold besides prose, and a corpus lacks: verse, code, forms, quizzes, contents pages, tables.

Each is put together from phrases of the document that it is added to, so it is in the right language.
"""

import re
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path

from linemend_training.breaking.phrases import Phrases
from linemend_training.corpus import Block

_CASINGS: list[Callable[[str], str]] = [str.title, str.title, str.upper, str]
_PROGRAMS = "apt cat cd cp curl docker git grep ls make mkdir npm pip python rm sudo tar".split()


def verse(say: Phrases) -> list[Block]:
    random = say.random
    length = random.choice([4, 5, 7, 7, 7]) if say.cjk else 0
    lengths = (
        range(length, length + 1) if say.cjk and random.random() < 0.6 else range(5, 17) if say.cjk else range(22, 50)
    )
    endings = random.choice(
        [[""], [""], ["，", "。"], ["", "，", "。", "；"]] if say.cjk else [["", ","], [",", "", ";", "."], [""]]
    )
    couplets = say.cjk and random.random() < 0.3
    lines = [
        say.whole_clause(lengths) + ("，" + say.whole_clause(lengths)) * couplets + endings[n % len(endings) - 1]
        for n in say.times(4, 16)
    ]
    return [Block("heading", say.term()), *(Block("line", line) for line in lines)]


def form(say: Phrases) -> list[Block]:
    blank = say.random.choice(["", "________", "_" * 30, "[          ]", "（　　）", "○○○○"])
    values: list[Callable[[], str]] = [
        say.clause,
        say.term,
        say.number,
        lambda: blank,
        lambda: say.clause() + ("，" if say.cjk else ", ") + say.clause(),
    ]
    values = say.random.sample(values, say.random.randint(1, 3))
    gap, columns = say.random.choice(["\t", "    ", "　　"]), say.random.choice([1, 1, 1, 2, 3])
    rows = [
        gap.join(say.term() + say.colon + say.random.choice(values)() for _ in range(columns)) for _ in say.times(3, 10)
    ]
    return [Block("line", row.strip()) for row in rows]


def records(say: Phrases) -> list[Block]:
    """Rows of a table or a list of results, with nothing to mark them as rows."""
    cells: list[Callable[[], str]] = say.random.choices(
        [say.term, say.number, say.term, lambda: say.whole_clause(range(4, 14) if say.cjk else range(8, 30))],
        k=say.random.randint(1, 5),
    )
    between = say.random.choice([" ", " ", "\t", "  ", "，" if say.cjk else ", ", " | ", "　" if say.cjk else " - "])
    return [Block("line", between.join(cell() for cell in cells)) for _ in say.times(3, 14)]


def glossary(say: Phrases) -> list[Block]:
    """Words or phrases with their meanings or translations, in lower case and with no stops."""
    sides: list[Callable[[], str]] = [say.name, say.term, say.clause, lambda: say.clause(60)]
    rows = ("\t".join(side() for side in say.random.choices(sides, k=2)) for _ in say.times(2, 10))
    return [Block("line", row.lower()) for row in rows]


def results(say: Phrases) -> list[Block]:
    """Rows made of phrases, all about as long as each other, so that they look like full lines."""
    sizes = [say.random.randint(3, 10) * (1 if say.cjk else 3) for _ in say.times(2, 3)]
    slack, between = (
        say.random.randint(1, 3) * (1 if say.cjk else 3),
        say.random.choice(["，", "，", "："] if say.cjk else [", ", ": "]),
    )
    fields = [range(size, size + (slack if at else say.random.choice([1, slack]))) for at, size in enumerate(sizes)]
    rows = [Block("line", between.join(map(say.whole_clause, fields))) for _ in say.times(3, 9)]
    return [Block("body", say.clause(14) + say.colon.strip()), *rows]


def contents(say: Phrases) -> list[Block]:
    leader, width = say.random.choice([".", ". ", "…", "\t", " "]), say.random.randint(30, 90)
    numbered, page, rows = say.random.random() < 0.7, 1, []
    for n in say.times(5, 25):
        page += say.random.randint(0, 6)
        title = f"{1 + n // 5}.{1 + n % 5} " * numbered + say.clause(16)
        fill = 1 if leader in "\t " else max(3, (width - len(title) * (1 + say.cjk)) // (1 + (leader != ".")))
        rows.append(Block("line", f"{title}{leader * fill}{page}"))
    return rows


def quiz(say: Phrases) -> list[Block]:
    ending = say.random.choice(["（　）", "（ ）。", "？", "____", ""] if say.cjk else ["?", ":", " ____", ""])
    option, rows = say.random.choice(["{}. ", "{}．", "({}) ", "{}) ", "{}、" if say.cjk else "{}. ", "□ "]), []
    for n in say.times(1, 5):
        rows.append(Block("item", f"{n}. {say.sentence()[:-1]}{ending}"))
        choices = [option.format(letter) + say.clause(say.random.choice([8, 40])) for letter in "ABCD"]
        across = say.random.choice([1, 1, 2, 4])
        rows += (Block("line", "   ".join(choices[at : at + across])) for at in range(0, 4, across))
    return rows


def dialogue(say: Phrases) -> list[Block]:
    speakers = [say.term()[:4] if say.cjk else say.random.choice([str.upper, str.title])(say.name()) for _ in range(2)]
    between = "" if say.cjk else " "
    return [
        Block("line", speakers[n % 2] + say.colon + between.join(say.sentence() for _ in say.times(1, 3)))
        for n in say.times(4, 10)
    ]


def references(say: Phrases) -> list[Block]:
    random, numbered = say.random, say.random.random() < 0.5
    year_first = random.random() < 0.6

    def author() -> str:
        return say.term()[:3] if say.cjk else f"{say.name().title()}, {random.choice('ABCDEGHJKLMPRST')}."

    def entry() -> str:
        authors, year, page = [author() for _ in say.times(1, 3)], random.randint(1960, 2025), random.randint(1, 300)
        names = ", ".join(authors) if say.cjk or len(authors) < 2 else ", ".join(authors[:-1]) + ", & " + authors[-1]
        journal = say.clause(12).title()
        where = random.choice(
            [f"{journal}, {random.randint(1, 60)}({random.randint(1, 9)}), {page}–{page + 14}.", f"{say.term()} Press."]
        )
        return (
            f"{names} ({year}). {say.clause(45)}. {where}"
            if year_first
            else f"{names} {say.clause(45)}. {where[:-1]}, {year}."
        )

    entries = sorted(entry() for _ in say.times(3, 12))
    return [
        Block("heading", say.term()),
        *(Block("reference", f"[{n}] " * numbered + text) for n, text in enumerate(entries, 1)),
    ]


def formulas(say: Phrases) -> list[Block]:
    random = say.random

    def formula() -> str:
        terms = (
            random.choice([*"xyzabknAQ", "f(x)", "2x", "sin x", "(x + 1)", say.number()])
            + random.choice([" + ", " − ", " × ", "/", " ", " = "])
            for _ in say.times(1, 7)
        )
        start = f"{random.choice('yQSFp')} = {''.join(terms)}"
        return start + random.choice("1xnk") + random.choice(["", "", ",", ".", "  (3)"])

    lead = say.sentence()[:-1] + random.choice([say.colon.strip()] * 4 + [""])
    dash, ending = ("——", "；") if say.cjk else (random.choice([" = ", " is ", " – "]), random.choice([";", ",", ""]))
    meanings = [Block("line", random.choice("kAenQ") + dash + say.clause(40) + ending) for _ in say.times(0, 4)]
    scraps = [
        Block("line", random.choice([*"12nx∫∑=+", "n→∞", "dx", "lim"])) for _ in say.times(0, random.choice([0, 0, 6]))
    ]
    return [Block("body", lead), *(Block("line", formula()) for _ in say.times(1, 4)), *scraps, *meanings]


@cache
def _program_lines() -> list[str]:
    """Python's own library is on every machine that can train."""
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[::2]
    lines = (line.rstrip() for path in files for line in path.read_text("utf-8", "replace").splitlines())
    return [
        line
        for line in lines
        if re.search(r"[=(\[]|^\s*(return|else:|try:|import)", line) and "#" not in line and line.isprintable()
    ]


def program(say: Phrases) -> list[Block]:
    start = say.random.randrange(len(_program_lines()))
    return [Block("code", line) for line in _program_lines()[start : start + say.random.randint(2, 14)]]


def commands(say: Phrases) -> list[Block]:
    random, name = say.random, say.name

    def path() -> str:
        return (
            random.choice(["/", "", "./", "https://"])
            + "/".join(name() for _ in say.times(1, 5))
            + random.choice(["", "", ".txt", "/", ".tar.gz"])
        )

    def words() -> str:
        return " ".join(
            random.choice([name(), f"--{name()}", f"-{name()[0]}", path(), say.number()]) for _ in say.times(1, 5)
        )

    shapes: list[Callable[[int], str]] = [
        lambda _: f"{random.choice('$$#')} {name()} {words()}" + random.choice(["", "", "", " \\"]),
        lambda _: f"{random.choice(_PROGRAMS)} {words()}",
        lambda _: f"{name().upper()}_{name().upper()} = {path()}",
        lambda _: f"{name().title()}: {words()}",
        lambda n: f"{n} {name().title()}: {words()}",
        lambda _: f'<{name()} {name()}="{path()}">',
        lambda _: f"{name()}.{name()}({name()}, {say.number()});",
        lambda _: path(),
    ]
    chosen = random.sample(shapes, random.randint(1, 2))
    listing = [Block("code", random.choice(chosen)(n)) for n in say.times(1, random.choice([1, 3, 8]))]
    # A sentence often leads into a command, with or without a colon, and sometimes carries on after it.
    lead = say.sentence()[:-1] + say.colon.strip() if random.random() < 0.6 else say.clause(40)
    return [Block("body", lead), *listing, *[Block("body", say.sentence())] * (random.random() < 0.5)]


def definitions(say: Phrases) -> list[Block]:
    return [
        block
        for _ in say.times(2, 6)
        for block in (Block("line", say.random.choice([say.term(), say.name()])), Block("item", say.sentence()))
    ]


def notes(say: Phrases) -> list[Block]:
    """Long items with no marker and no final stop, which look most like cut lines."""
    kind = say.random.choice(["item", "line", "body"])
    return [Block(kind, say.sentence()[:-1].strip() or "-") for _ in say.times(2, 9)]


def steps(say: Phrases) -> list[Block]:
    """Instructions of similar length with no stops, between short headings."""
    lengths = range(12, 40) if say.cjk else range(30, 90)
    marker, rows = say.random.choice(["{}. ", "{}. ", "{}、" if say.cjk else "{}) ", "• "]), []
    for _ in say.times(1, 4):
        rows.append(Block(say.random.choice(["heading", "body"]), say.term()))
        rows += (Block("item", marker.format(n) + say.sentence()[:-1][: lengths[-1]].strip()) for n in say.times(2, 6))
    return rows


def footnotes(say: Phrases) -> list[Block]:
    marks = say.random.choice(["1234", "¹²³⁴", ["1 ", "2 ", "3 ", "4 "]])
    between = "" if say.cjk else " "
    return [
        Block("footnote", marks[n - 1] + between.join(say.sentence() for _ in say.times(1, 3))) for n in say.times(1, 4)
    ]


def table(say: Phrases) -> list[Block]:
    columns: list[Callable[[], str]] = say.random.choices(
        [say.term, say.number, say.clause, say.sentence, lambda: say.sentence()[:-1], lambda: say.clause(60).lower()],
        k=say.random.randint(2, 4),
    )
    cells = [[cell() for _ in range(say.random.choice([1, 1, 1, 2, 3]))] for _ in say.times(2, 6) for cell in columns]
    return [Block("cell_end" if at == len(cell) else "cell", text) for cell in cells for at, text in enumerate(cell, 1)]


def address(say: Phrases) -> list[Block]:
    """The head of a letter or a card, in one or several blocks."""
    pick, term = say.random.randint, say.term

    def lines() -> list[str]:
        if say.cjk:
            street = f"{term()}{pick(1, 9)}{say.random.choice(['丁目', '路', '段'])}{pick(1, 300)}号"
            return [
                say.clause(14),
                term(),
                f"〒{pick(100, 999)}-{pick(1000, 9999)} {street}",
                f"{term()}{say.colon}{pick(10**7, 10**8)}",
            ]
        street = f"{pick(1, 9999)} {term()} {say.random.choice(['Street', 'Road', 'Ave.', 'Drive', 'Blvd', 'Way'])}"
        town = f"{term()}, {say.name()[:2].upper()} {pick(10_000, 99_999)}"
        contact = [f"Tel: ({pick(200, 999)}) {pick(200, 999)}-{pick(1000, 9999)}", f"{say.name()}@{say.name()}.org"]
        return [term(), _title(say), f"Department of {term()}", street, f"P.O. Box {pick(1, 999)}", town, *contact]

    return [Block("line", line) for _ in say.times(1, 3) for line in lines() if say.random.random() < 0.7]


def signatures(say: Phrases) -> list[Block]:
    """Labels above, below or beside the rules that people sign on."""
    rule = say.random.choice("___.-") * say.random.randint(12, 80)
    names = [say.term()] if say.cjk else [say.term(), "Date", "Date", "Name", "Signature", "Signed by", "Title"]
    shape = say.random.choice(["{label}\n{rule}", "{rule}\n{label}", "{label} {rule}", "{label} {rule}\n{rule}"])
    labels = (say.random.choice(names) + say.random.choice([say.colon.strip(), ""]) for _ in say.times(1, 4))
    return [Block("line", line) for label in labels for line in shape.format(label=label, rule=rule).split("\n")]


def _title(say: Phrases) -> str:
    return say.clause(24) if say.cjk else say.random.choice(_CASINGS)(say.clause())


def subtitled(say: Phrases) -> list[Block]:
    kind, brackets = say.random.choice(["heading", "body", "line"]), "（{}）" if say.cjk else "({})"
    subtitle = say.random.choice([say.term(), say.clause(), say.clause().lower(), say.sentence()[:-1]])
    return [Block(kind, _title(say)), Block(say.random.choice([kind, "body"]), brackets.format(subtitle))]


def titles(say: Phrases) -> list[Block]:
    """A list of books, courses or laws, with no markers and no stops."""
    shape = say.random.choice(
        ["{}", "{}", "《{}》", "{}　{}"] if say.cjk else ["{}", "{}", "{}: {}", "“{}”", "{} – {}"]
    )
    kind = say.random.choice(["line", "body"])
    count = say.times(3, say.random.choice([14, 14, 60]))
    return [Block(kind, shape.format(say.random.choice([_title(say), say.term()]), _title(say))) for _ in count]


ODDMENTS = [
    address,
    signatures,
    subtitled,
    titles,
    verse,
    form,
    records,
    records,
    glossary,
    results,
    results,
    contents,
    quiz,
    dialogue,
    references,
    formulas,
    program,
    commands,
    commands,
    definitions,
    notes,
    steps,
    footnotes,
    table,
]

"""Random clauses, terms and numbers in a document's own words."""

import re
from random import Random

from linemend_training.corpus import Block

_CLAUSE = re.compile(r"[^，。；：！？、,.;:!?()（）「」“”\"]{2,}")
_IDENTIFIER = re.compile(r"[A-Za-z][a-z]{2,11}")


class Phrases:
    def __init__(self, blocks: list[Block], cjk: bool, random: Random) -> None:
        text = "\n".join(block.text for block in blocks)
        self.random, self.cjk = random, cjk
        self._clauses: list[str] = [
            clause.strip() for line in text.split("\n") for clause in _CLAUSE.findall(line) if clause.strip()
        ] or ["-"]
        self._sentences: list[str] = [
            found.strip() for found in re.findall(r"[^。.\n]{8,160}[。.]", text)
        ] or self._clauses
        self._names: list[str] = _IDENTIFIER.findall(text)[:300] or ["data", "file", "name", "main"]
        self.colon = random.choice(["：", "：", ": "]) if cjk else ": "

    def clause(self, longest: int = 30) -> str:
        """At most `longest` CJK characters, or about as wide in whole words."""
        clause = self.random.choice(self._clauses)
        if not self.cjk and len(clause) > 2 * longest:
            clause = clause[: 2 * longest + 1].rpartition(" ")[0] or clause[:longest]
        clause = clause[:longest].strip() if self.cjk else clause
        return clause[0].upper() + clause[1:]

    def whole_clause(self, lengths: range) -> str:
        tries = (self.random.choice(self._clauses) for _ in range(60))
        found = next((clause for clause in tries if len(clause) in lengths), None) or self.clause(lengths[-1])
        return found[0].upper() + found[1:]

    def term(self) -> str:
        return (
            self.whole_clause(range(2, 7))
            if self.cjk
            else self.name().title() + self.random.choice(["", "", " " + self.name()])
        )

    def sentence(self) -> str:
        return self.random.choice(self._sentences)

    def sentences(self, most: int) -> str:
        return ("" if self.cjk else " ").join(self.sentence() for _ in self.times(1, most))

    def name(self) -> str:
        return self.random.choice(self._names).lower()

    def number(self) -> str:
        pick = self.random.randint
        return self.random.choice(
            [
                f"{pick(1, 99)}",
                f"{pick(1, 999)}.{pick(0, 9)}",
                f"{pick(1950, 2030)}-{pick(1, 12):02}-{pick(1, 28):02}",
                f"{pick(1, 99)}%",
            ]
        )

    def times(self, fewest: int, most: int) -> range:
        return range(1, self.random.randint(fewest, most) + 1)

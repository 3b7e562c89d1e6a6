"""Wrong breaks and bad seams in each language, on real text that is wrapped with that language's hyphenation.

SOURCES has a folder of HTML pages for each language code, as Debian's installation-guide-amd64 package has under
/usr/share/doc. The paragraphs are set in Liberation Serif, in columns of three widths, with LibreOffice's hyphenation
patterns. linemend gets the bare lines, as if they were pasted from a viewer.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, cycle
from pathlib import Path

import lxml.html
import pyphen
from PIL import ImageFont

import linemend
from linemend.text.languages import ENGLISH, OTHER, language_of
from linemend.text.scripts import HANGUL, LETTER, is_wide

# Korean is wrapped either between words or between any two syllables. Italian stands for languages with no profile.
CASES = ["en", "de", "fr", "es", "ru", "ko", "ko-syllables", "it"]
PATTERNS = {"en": "en_US", "de": "de_DE", "fr": "fr", "es": "es", "ru": "ru_RU", "it": "it_IT"}
COLUMNS = [23, 42, 33]  # Ems.
PARAGRAPHS, DOCUMENTS = 40, 21
FONT = ImageFont.truetype("LiberationSerif-Regular.ttf", 100)
GAP = re.compile(r"[\s\u00ad\u2010\u2011-]+")


def read_paragraphs(folder: Path, code: str) -> list[str]:
    parser = lxml.html.HTMLParser(encoding="utf-8")
    pages = (lxml.html.fromstring(path.read_bytes(), parser=parser) for path in sorted(folder.rglob("*.html")))
    blocks = (each for page in pages for each in page.xpath("//p[not(.//p)] | //h1 | //h2 | //h3"))
    texts = (" ".join(block.text_content().replace("\u00ad", "").split()) for block in blocks)
    # A translation leaves some paragraphs in English.
    return [text for text in dict.fromkeys(texts) if text and (code == "en" or language_of(text, OTHER) is not ENGLISH)]


@cache
def ems(character: str) -> float:
    return 1.0 if is_wide(character) else FONT.getlength(character) / 100


def break_points(text: str, case: str) -> dict[int, str]:
    """The offsets at which a line may start, each with the hyphen that the line before it then gets."""
    anywhere = f"|(?<=[{HANGUL}])(?=[{HANGUL}])" if case == "ko-syllables" else ""
    points = {found.end(): "" for found in re.finditer(f" (?![:;!?»])(?<!« )|(?<=\\w)-(?={LETTER}){anywhere}", text)}
    if case in PATTERNS:
        patterns = pyphen.Pyphen(lang=PATTERNS[case], right=3 if case == "en" else 2)
        for word in re.finditer(rf"(?<![\w/.]){LETTER}{{5,}}", text):
            points |= {word.start() + at: "-" for at in patterns.positions(word[0])}
    return dict(sorted(points.items())) | {len(text): ""}


def wrap(text: str, case: str, column: float) -> Iterator[str]:
    reach = [0, *accumulate(map(ems, text))]
    start, fitting = 0, None
    for at, hyphen in break_points(text, case).items():
        if fitting and reach[at - (text[at - 1] == " ")] - reach[start] + ems("-") * len(hyphen) > column:
            yield text[start : fitting[0]].rstrip() + fitting[1]
            start = fitting[0]
        fitting = at, hyphen
    yield text[start:]


def gaps(text: str) -> tuple[str, dict[int, str]]:
    """The text without its spaces, breaks and hyphens, and what stood at each offset."""
    found, removed = {}, 0
    for gap in GAP.finditer(text):
        found[gap.start() - removed] = gap[0].replace("\u2010", "-").replace("\u2011", "-")
        removed += len(gap[0])
    return GAP.sub("", text), found


def judge(paragraphs: list[str], lines: str, show: bool) -> Counter[str]:
    repair = linemend.analyse(lines.encode(), "lines.txt")
    (letters, wanted), (_, breaks) = gaps("\n".join(paragraphs)), gaps(lines)
    result, got = gaps("\n".join(repair.texts()))
    assert result == letters, "linemend changed the wording"
    doubtful = sum("unsettled_hyphen" in each.doubts for each in repair.suggestions)
    counts = Counter({"doubtful hyphens": doubtful})
    for at in (at for at, gap in breaks.items() if "\n" in gap):
        want, gap = wanted.get(at, ""), got.get(at, "")
        is_joined = "\n" not in gap
        verdict = "wrong" if ("\n" in want) == is_joined else "bad seam" if is_joined and want != gap else "right"
        counts.update(["breaks", verdict, *(["joins"] if is_joined and verdict != "wrong" else [])])
        if show and verdict != "right":
            print(f"{verdict:9}{want!r:6}{letters[max(at - 20, 0) : at]}⟦{gap!r}⟧{letters[at : at + 20]}")
    return counts


def measure(sources: Path, case: str, show: bool) -> str:
    paragraphs, counts = read_paragraphs(sources / case[:2], case[:2]), Counter[str]()
    for start, column in zip(range(0, len(paragraphs), PARAGRAPHS)[:DOCUMENTS], cycle(COLUMNS)):
        document = paragraphs[start : start + PARAGRAPHS]
        counts += judge(document, "\n".join(line for text in document for line in wrap(text, case, column)), show)
    wrong, bad = 100 * counts["wrong"] / counts["breaks"], 100 * counts["bad seam"] / counts["joins"]
    return f"| {case} | {counts['breaks']:,} | {wrong:.2f} | {bad:.2f} | {counts['doubtful hyphens']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--show", action="store_true", help="print every mistake")
    arguments = parser.parse_args()
    print("| Language | Breaks | Wrong breaks, % | Bad seams, % | Doubtful hyphens |")
    for case in arguments.cases:
        print(measure(arguments.sources, case, arguments.show), flush=True)


if __name__ == "__main__":
    main()

"""Prints WordNet as JSON Lines for `linemend lexicon build`: one entry for each sense of each word.

python examples/wordnet_terms.py > wordnet.jsonl     # needs Debian's wordnet-base, or WordNet's folder as an argument
"""

import json
import re
import sys
from pathlib import Path


def entries(folder):
    for file, part in {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}.items():
        for line in (folder / f"data.{file}").read_text().splitlines():
            if line.startswith(" "):  # The licence.
                continue
            head, gloss = line.split(" | ", 1)
            fields = head.split()
            definition = re.split(r'[;:,] ?(?:e.g. )?"', gloss)[0].strip(" ;:,")  # Quoted examples follow it.
            for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                term = re.sub(r"\(\w+\)$", "", word).replace("_", " ")
                yield {"term": term, "definition": definition, "part": part}


if __name__ == "__main__":
    for entry in entries(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet")):
        print(json.dumps(entry))

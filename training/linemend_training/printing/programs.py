"""What the typesetters share: running a program, the page, and fonts that Debian packages."""

import subprocess
from pathlib import Path
from random import Random

from linemend_training.printing.article import Article

MARGIN, GUTTER = 60, 20  # Points.
_LATIN_FONTS = ["Liberation Serif", "Liberation Serif", "Liberation Sans", "Carlito", "Caladea", "DejaVu Serif"]
_CHINESE_FONTS = ["Noto Serif CJK SC", "Noto Sans CJK SC", "AR PL UMing CN"]
_JAPANESE_FONTS = ["Noto Sans CJK JP", "IPAMincho", "IPAPGothic"]


def run(command: list[str], folder: Path) -> None:
    """The exit code is not checked, because LaTeX reports faults that it has got past. The result shows success."""
    subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, timeout=600, check=False)


def page_size(article: Article) -> tuple[int, int]:
    return round((article.house.measure + GUTTER) * article.columns - GUTTER + 2 * MARGIN), 800


def font_for(article: Article, random: Random) -> str:
    """A font that lacks some characters would have them drawn apart, and extracted out of order."""
    if not article.house.cjk:
        return random.choice(_LATIN_FONTS)
    is_japanese = any("の" in block.text for block in article.blocks())
    return random.choice(_JAPANESE_FONTS if is_japanese else _CHINESE_FONTS)

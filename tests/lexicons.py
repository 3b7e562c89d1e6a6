"""A small dictionary, and its index with the real default model."""

import atexit
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

from linemend.lexicon import build

TERMS = [
    ("frugal", "careful not to waste money or food"),
    ("thrifty", "careful not to waste money or food"),
    ("lavish", "spending far more than is needed"),
    ("happy", "feeling pleasure and contentment"),
    ("joyful", "full of great happiness and delight"),
    ("gloomy", "sad and without hope; badly lit"),
    ("postpone", "to move an event to a later time"),
    ("bank", "a business that keeps and lends money"),
    ("bank", "the land along the side of a river"),
    ("brief", "lasting only a short time"),
    ("candid", "saying openly what one thinks"),
    ("sprint", "to run very fast over a short distance"),
    ("画蛇添足", "给画好的蛇加上脚。比喻做了多余的事，反而把事情弄糟。"),
    ("多此一举", "做了没有必要的事。"),
    ("一丝不苟", "苟：马虎。做事十分认真，最小的地方也不马虎。"),
    ("雪中送炭", "下雪天给人送去木炭。比喻在别人最困难的时候给予帮助。"),
    ("兴高采烈", "形容兴致很高，心情非常愉快。"),
    ("守株待兔", "守着树桩等兔子撞上来。比喻不肯努力，只想靠运气得到收获。"),
    ("人山人海", "形容聚集的人非常多。"),
    ("半途而废", "走到半路就停下。比喻事情没有做完就放弃。"),
]


def write_terms(path, terms=TERMS):
    lines = (json.dumps({"term": term, "definition": definition}, ensure_ascii=False) for term, definition in terms)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


@cache
def small_index():
    folder = Path(tempfile.mkdtemp(prefix="linemend-lexicon-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    build(TERMS, folder)
    return folder

"""URLs, mail addresses and paths, which may be cut anywhere and never take a space."""

import re

_UNFINISHED = ("://", "http:", "https:", "ftp:", "www.", "@", "=", "&", "_", "#", "%", "~")
_ADDRESS = re.compile(r"(?:https?:|ftp:|www\.|\w@)[!-~]*$|(?:^|[\s(])~?/[\w./-]*$", re.ASCII)
_GOES_ON = re.compile(r"[\w%~#?=&+-]*(?:[/?=&#_%]|\.\w)|(?:com|org|net|edu|gov|html?|php|pdf)\b", re.ASCII)
_NUMBER_IN_SENTENCE = re.compile(r"\d{1,3}[.,]\d{1,3}%? [a-z]")


def ends_with_address(text: str) -> bool:
    return bool(_ADDRESS.search(text[-200:].rpartition(" ")[2]))


def cuts_address(left: str, right: str) -> bool:
    if not ends_with_address(left) or right.startswith(("http", "www.", "e.g", "i.e")):
        return False
    if left[-1] not in "/." and _NUMBER_IN_SENTENCE.match(right):
        return False
    return left.endswith(_UNFINISHED) or bool(_GOES_ON.match(right[:200]))

"""What a CommonMark parser finds in a text: its blocks, and the stretches of a paragraph that are not prose."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin

Environment = dict[str, Any]  # What the parser has learnt of the whole text, such as where its links point.
_Rule = Callable[[StateInline, bool], bool]

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}  # YAML and TOML.
_MARKUP = re.compile(r"[`<\[\]$*_~&\\]")
_UNPAIRED = re.compile(r"`|~~|\]\(|<[A-Za-z/!?]|\S\*|\*\S|(?<![^\W_])_+[^\s_]|[^\s_]_+(?!\w)")


class Inline(NamedTuple):
    verbatim: list[range]  # Code, formulas, tags, addresses and escapes, as offsets in the paragraph.
    has_unpaired_markup: bool  # Such as a lone backtick, which could pair with one in another paragraph.


def parse_blocks(lines: list[str]) -> tuple[list[Token], Environment]:
    """Front matter yields no tokens, and the paragraphs are left unparsed."""
    skipped = _front_matter_lines(lines)
    environment: Environment = {}
    return _parser().parse("\n" * skipped + "\n".join(lines[skipped:]), environment), environment


def parse_inline(text: str, environment: Environment) -> Inline:
    if not _MARKUP.search(text):
        return Inline([], False)
    verbatim: list[range] = []
    parser = _parser()
    tokens = parser.inline.parse(text, parser, environment | {"paragraph": text, "verbatim": verbatim}, [])
    return Inline(verbatim, any(token.type == "text" and _UNPAIRED.search(token.content) for token in tokens))


def _front_matter_lines(lines: list[str]) -> int:
    if ends := _FRONT_MATTER_ENDS.get(lines[0].rstrip()):
        for number, line in enumerate(lines[1:], 2):
            if line.rstrip() in ends:
                return number
    return 0


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["inline", "text_join"])
    parser.use(admon_plugin).use(amsmath_plugin).use(colon_fence_plugin)
    parser.use(dollarmath_plugin, allow_blank_lines=False)  # Else each unclosed formula would search the whole text.
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    rules: dict[str, _Rule] = {
        "autolink": rules_inline.autolink,
        "backticks": rules_inline.backtick,
        "entity": rules_inline.entity,
        "escape": rules_inline.escape,
        "html_inline": rules_inline.html_inline,
        "image": rules_inline.image,
        "link": rules_inline.link,
        "math_inline": math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True),
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _recording(rule))
    return parser


def _recording(rule: _Rule) -> _Rule:
    """The parser's tokens do not say where they stood, so this notes what each rule consumes."""

    def recorded(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        if not silent and state.src is state.env["paragraph"]:  # A picture's description is parsed as a copy.
            if rule is rules_inline.link and state.src[state.pos - 1] == ")":
                start = state.md.helpers.parseLinkLabel(state, start)  # The link's own words are prose.
            state.env["verbatim"].append(range(start, state.pos))
        return True

    return recorded

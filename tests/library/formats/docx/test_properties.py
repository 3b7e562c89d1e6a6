"""What must hold for any document and any choice of suggestions."""

import itertools
import re
from random import Random
from unittest.mock import patch

from documents import (
    CHINESE,
    ENGLISH,
    JAPANESE,
    SECTION,
    THEIRS,
    control,
    docx,
    field,
    paragraph,
    run,
    table,
    text_box,
    unzipped,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_edits import random_edits
from reviewing import accept, attribute, essence, name, ours, restores, text, tree

import linemend
from linemend.document.applying import apply_edits
from linemend.formats.registry import open_document

EVERY_BREAK = linemend.Options(threshold=1e-20)
SCHEMA_ORDER = "pStyle keepNext framePr numPr spacing ind jc rPr sectPr pPrChange".split()
# Shrinking a failure would take many minutes.
seeded = settings(derandomize=True, deadline=None, max_examples=250, database=None, phases=[Phase.generate])

words = st.sampled_from(
    [*ENGLISH, *CHINESE, *JAPANESE, "main-", "tain", " ", "\u3000", "  x ", "a & <b>", "𠮷", "- 3 -", "-"]
)
looks = st.sampled_from(
    ["", "", "<w:b/>", '<w:sz w:val="28"/>', "<w:vanish/>", f'<w:rPrChange w:id="#" {THEIRS}><w:rPr/></w:rPrChange>']
)
in_runs = st.sampled_from(
    [
        *(
            f"<w:{name}/>"
            for name in "br cr tab softHyphen noBreakHyphen lastRenderedPageBreak drawing object t".split()
        ),
        '<w:br w:type="page"/>',
        '<w:br w:type="column"/>',
        '<w:sym w:char="F0B7"/>',
        '<w:footnoteReference w:id="1"/>',
        '<w:t xml:space="preserve">some words- </w:t>',
        "<w:t>tight-</w:t>",
    ]
)
runs = st.one_of(
    st.builds(run, words, looks),
    st.builds(run, words),
    st.builds(
        lambda look, inside: f"<w:r><w:rPr>{look}</w:rPr>{''.join(inside)}</w:r>", looks, st.lists(in_runs, max_size=4)
    ),
)
wrappers = st.sampled_from(
    [
        '<w:hyperlink w:anchor="a">{}</w:hyperlink>',
        '<w:fldSimple w:instr="PAGE">{}</w:fldSimple>',
        "<w:smartTag>{}</w:smartTag>",
        f'<w:ins w:id="#" {THEIRS}>{{}}</w:ins>',
        f'<w:moveTo w:id="#" {THEIRS}>{{}}</w:moveTo>',
        f'{{}}<w:del w:id="#" {THEIRS}><w:r><w:delText>gone</w:delText></w:r></w:del>',
        '<w:bookmarkStart w:id="#" w:name="b"/>{}',
        "{}<m:oMath><m:r/></m:oMath>",
        f"{{}}<w:r><w:ruby><w:rt>{run('よ')}</w:rt><w:rubyBase>{run('読')}</w:rubyBase></w:ruby></w:r>",
        control("{}"),
        control("{}", '<w:dataBinding w:xpath="/a"/>'),
        field("REF a", "{}"),
    ]
)
inline = st.lists(st.one_of(runs, runs, st.builds(str.format, wrappers, runs)), max_size=3).map("".join)
setting_choices = [
    ['<w:pStyle w:val="Quote"/>'],
    ["<w:keepNext/>"],
    ["", "", '<w:framePr w:y="9"/>', '<w:numPr><w:numId w:val="1"/></w:numPr>'],
    ['<w:spacing w:after="120"/>', '<w:spacing w:before="60" w:afterAutospacing="1"/>'],
    [
        '<w:ind w:left="400"/>',
        '<w:ind w:firstLineChars="200" w:right="90"/>',
        '<w:ind w:start="12pt" w:hanging="200"/>',
    ],
    ['<w:jc w:val="both"/>'],
    [
        "<w:rPr/>",
        "<w:rPr><w:b/></w:rPr>",
        "",
        f'<w:rPr><w:ins w:id="#" {THEIRS}/></w:rPr>',
        f'<w:rPr><w:del w:id="#" {THEIRS}/></w:rPr>',
    ],
    ["", "", SECTION, f'<w:pPrChange w:id="#" {THEIRS}><w:pPr/></w:pPrChange>'],
]
paragraph_settings = st.tuples(*(st.sampled_from(["", "", "", *choices]) for choices in setting_choices)).map("".join)
plain = st.one_of(st.builds(paragraph, inline, paragraph_settings), st.builds(paragraph, inline), st.just("<w:p/>"))
few = st.lists(plain, min_size=1, max_size=3).map("".join)
blocks = st.one_of(
    few,
    few,
    st.builds(table, few, few),
    st.builds(control, few),
    st.builds(lambda inside: paragraph(text_box(inside)), few),
    st.just('<w:bookmarkEnd w:id="#"/>'),
)


@st.composite
def documents(draw):
    ids = itertools.count(10)
    body, note = (
        "".join(draw(st.lists(blocks, min_size=1, max_size=5))),
        f'<w:footnote w:id="1">{draw(few)}</w:footnote>',
    )
    body, note = (re.sub("#", lambda _: str(next(ids)), xml) for xml in (body, note))
    return docx(body, footnotes=note)


def letters(root):
    return re.sub("[\\s\u00ad\u2011-]", "", "".join(text(root)))


def others(root):
    """All that accepting must not touch: everything but paragraphs' edges and settings, runs, text and breaks."""
    free = {"p", "r", "t", "br", "cr", "tab", "softHyphen", "noBreakHyphen"}
    settings_inside = {each for settings in root.iter("{*}pPr", "{*}rPr") for each in settings.iter()}
    kept = (
        each
        for each in root.iter()
        if name(each) not in free
        and (each not in settings_inside or attribute(each, "author") or name(each) == "sectPr")
    )
    return [(name(each), dict(each.attrib)) for each in kept]


@seeded
@given(documents(), st.randoms(use_true_random=False), st.sampled_from([1, 0.6]))
def test_any_subset_of_suggestions_keeps_every_promise(original, random, share):
    repair = linemend.analyse(original, options=EVERY_BREAK)
    only = [suggestion.id for suggestion in repair.suggestions if random.random() <= share]
    tracked, clean = repair.render(only=only), repair.render(only=only, accept=True)
    removed = "".join(edit.delete for each in repair.chosen(only) if each.kind == "furniture" for edit in each.edits)
    in_order = sorted if any(each.kind == "move" for each in repair.chosen(only)) else list
    assert restores(original, tracked)
    ids = []
    for part in ("word/document.xml", "word/footnotes.xml"):
        root, before, accepted = tree(tracked, part), tree(original, part), accept(tree(tracked, part))
        if removed:
            assert in_order(letters(accepted).replace("3", "")) == in_order(letters(before).replace("3", ""))
        else:
            assert in_order(letters(accepted)) == in_order(letters(before))
        assert sorted(others(accepted), key=str) == sorted(others(before), key=str)
        assert essence(accepted) == essence(tree(clean, part))
        ids += (
            attribute(each, "id")
            for each in root.iter()
            if attribute(each, "author") or name(each).startswith("bookmark")
        )
        for each in root.iter("{*}pPr"):
            places = [SCHEMA_ORDER.index(name(child)) for child in each]
            assert places == sorted(set(places))
            assert each.getparent()[0] is each
        for deletion in ours(root, "del"):
            assert name(deletion.getparent()) != "rPr" or deletion.getprevious() is None
    own = [
        attribute(each, "id")
        for part in unzipped(tracked)
        if part.endswith("ment.xml") or "notes" in part
        for each in ours(tree(tracked, part), "ins", "del", "pPrChange")
    ]
    assert all(ids.count(each) == 1 for each in own)


@settings(seeded, max_examples=100)
@given(documents(), st.integers(0, 1000))
def test_any_edits_and_moves_give_the_promised_text_and_can_be_rejected(original, seed):
    document = open_document(original)
    edits = random_edits(document.paragraphs, Random(seed))
    tracked, clean = (document.write(edits, author, ".docx") for author in ("linemend", None))
    assert restores(original, tracked)
    assert text(accept(tree(tracked))) == text(tree(clean))
    assert sorted(letters(tree(clean))) == sorted(letters(tree(original)))
    assert body_text(open_document(tracked), {}) == body_text(open_document(clean), {}) == body_text(document, edits)


def body_text(document, edits):
    slices = apply_edits(document.paragraphs, edits)
    return "".join(each.text for each in slices if document.paragraphs[each.paragraph].story == "body")


@settings(seeded, max_examples=100)
@given(documents())
def test_a_second_run_never_suggests_the_same_break_again(original):
    """Without moves, which give lines new neighbours, and so make breaks that the first run did not see."""
    with patch("linemend.detect.engine.find_continuations", return_value=[]):
        second = linemend.analyse(linemend.analyse(original, options=EVERY_BREAK).render(), options=EVERY_BREAK)
    assert not [each for each in second.suggestions if each.kind == "join"]


@seeded
@given(
    st.lists(
        st.one_of(
            words,
            st.sampled_from(["\n", "\r\n", "\r", "\f", "\t", "\x02", "\u200b", "."]),
            st.characters(codec="utf-8", exclude_characters="\0"),
        ),
        min_size=1,
    ).map("".join)
)
def test_repairing_text_changes_only_blanks_breaks_hyphens_and_page_numbers(original):
    options = linemend.Options(threshold=1e-20, encoding="utf-8", keep_furniture=True)
    repair = linemend.analyse(original.encode(), "a.txt", options)
    in_place = repair.render(only=[each.id for each in repair.suggestions if each.kind != "move"]).decode()
    filler = "[\\s\u00ad\u200b\ufeff\u2010\u2011-]"
    assert re.sub(filler, "", in_place) == re.sub(filler, "", original)
    assert sorted(re.sub(filler, "", repair.render().decode())) == sorted(re.sub(filler, "", original))

import re

import pytest
import reviewing
from documents import (
    CHINESE,
    ENGLISH,
    SECTION,
    THEIRS,
    control,
    docx,
    field,
    paragraph,
    paragraphs,
    run,
    table,
    text_box,
    unzipped,
    zipped,
)
from reviewing import MAIN, accept, accepted_text, attribute, essence, ours, restores, tree

import linemend

WHOLE = " ".join(ENGLISH)
HEAD, TAIL = ENGLISH[:2], ENGLISH[2:]


def repaired(data, **how):
    return linemend.analyse(data).render(**how)


def test_wrong_breaks_are_deleted_as_revisions_that_restore_the_original():
    original = docx(paragraphs(ENGLISH + CHINESE))
    result = repaired(original)
    assert accepted_text(result) == [WHOLE, "".join(CHINESE)]
    assert len(ours(tree(result), "del")) == 5
    assert restores(original, result)


def test_manual_line_breaks_and_the_blanks_around_them_go():
    content = "<w:r>" + "<w:br/>".join(f'<w:t xml:space="preserve">   {line} </w:t>' for line in ENGLISH) + "</w:r>"
    original = docx(paragraph(content))
    assert accepted_text(repaired(original)) == [f"   {WHOLE} "]
    assert restores(original, repaired(original))


def test_empty_lines_go_only_between_joined_lines():
    spaced = [each for line in ENGLISH + CHINESE for each in (line, "")]
    assert accepted_text(repaired(docx(paragraphs(spaced)))) == [WHOLE, "", "".join(CHINESE), ""]


@pytest.mark.parametrize("wrap", [table, control, lambda inside: paragraph(text_box(inside))])
def test_lines_are_joined_inside_cells_controls_and_text_boxes(wrap):
    original = docx(wrap(paragraphs(ENGLISH)) + paragraph())
    assert WHOLE in accepted_text(repaired(original))
    assert restores(original, repaired(original))


def test_both_copies_of_a_text_box_get_the_same_changes():
    newer, older = accept(tree(repaired(docx(paragraph(text_box(paragraphs(ENGLISH))))))).iter("{*}txbxContent")
    assert len(newer) == 1
    assert essence(newer) == essence(older)


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_lines_are_joined_inside_a_note_but_not_between_notes(kind):
    notes = "".join(
        f'<w:{kind} w:id="{n}">{paragraphs(lines)}</w:{kind}>' for n, lines in enumerate([ENGLISH, HEAD, TAIL], 2)
    )
    result = repaired(docx(paragraph("Notes"), **{f"{kind}s": notes}))
    assert accepted_text(result, f"word/{kind}s.xml") == [WHOLE, " ".join(HEAD), " ".join(TAIL)]


@pytest.mark.parametrize(
    "body",
    [
        table(paragraphs(HEAD), paragraphs(TAIL)),
        paragraphs(HEAD) + table(paragraphs(TAIL)),
        paragraphs(HEAD) + control(paragraphs(TAIL)),
        control(paragraphs(HEAD)) + paragraphs(TAIL),
        paragraphs(HEAD) + paragraph("<w:r><w:drawing/></w:r>") + paragraphs(TAIL),
        paragraphs(HEAD) + paragraph(run("secret", "<w:vanish/>")) + paragraphs(TAIL),
    ],
)
def test_nothing_is_joined_across_an_edge_or_over_a_picture(body):
    """Only a move may bring the two halves together, since that leaves the edge where it is."""
    repair = linemend.analyse(docx(body))
    joins = [each.id for each in repair.chosen() if each.kind != "move"]
    assert {" ".join(HEAD), " ".join(TAIL)} <= set(accepted_text(repair.render(only=joins)))


# What stands before a mark that must stay, the settings of the lines after it, and the notice that it can cause.
KEPT_MARKS = [
    (paragraph(HEAD[0]) + paragraph(HEAD[1], SECTION), "", "section"),
    (paragraphs(HEAD) + paragraph("", SECTION), "", "section"),
    (paragraph(HEAD[0]) + paragraph(HEAD[1], f'<w:rPr><w:ins w:id="9" {THEIRS}/></w:rPr>'), "", "revision"),
    (paragraphs(HEAD, '<w:framePr w:y="100"/>'), '<w:framePr w:y="900"/>', "frame"),
]
COMMENTED = run(TAIL[0]) + '<w:r><w:commentReference w:id="1"/></w:r>'


@pytest.mark.parametrize("body", [head + paragraphs(TAIL, settings) for head, settings, _ in KEPT_MARKS])
def test_the_rest_of_a_paragraph_moves_up_past_a_mark_that_must_stay(body):
    repair = linemend.analyse(original := docx(body))
    assert [text for text in accepted_text(repair.render()) if text] == [WHOLE]
    assert [each.kind for each in repair.chosen()] == ["join", "move", "join"]
    assert restores(original, repair.render())
    assert not repair.notices


@pytest.mark.parametrize(
    ("body", "code"),
    [
        *((head + paragraph(COMMENTED, each) + paragraph(TAIL[1], each), code) for head, each, code in KEPT_MARKS),
        (paragraph(text_box(paragraphs(HEAD)) + text_box(paragraphs(TAIL))), "frame"),
    ],
)
def test_a_break_that_cannot_be_mended_is_kept_and_reported(body, code):
    repair = linemend.analyse(docx(body))
    assert {" ".join(HEAD), " ".join(TAIL)} <= set(accepted_text(repair.render()))
    assert [(notice.code, notice.after) for notice in repair.notices] == [(code, TAIL[0][:40])]


@pytest.mark.parametrize("accept", [False, True])
def test_lines_are_joined_onto_the_last_paragraph_of_a_section(accept):
    result = repaired(docx(paragraphs(ENGLISH[:-1]) + paragraph(ENGLISH[-1], SECTION) + paragraph()), accept=accept)
    assert accepted_text(result) == [WHOLE, ""]


def test_a_text_box_for_every_line_is_reported():
    repair = linemend.analyse(docx(paragraph("".join(text_box(paragraph(line)) for line in ENGLISH))))
    assert not repair.suggestions
    assert [notice.code for notice in repair.notices] == ["needs_reflow", "frame", "frame", "frame"]


@pytest.mark.parametrize(
    "body",
    [
        control(paragraphs(ENGLISH), '<w:lock w:val="sdtContentLocked"/>'),
        paragraph(text_box(paragraphs(ENGLISH), fallback=paragraph("Something else"))),
        paragraph(field("TOC", run(ENGLISH[0]) + "</w:p>" + paragraphs(ENGLISH[1:3]) + "<w:p>" + run(ENGLISH[3]))),
    ],
)
def test_locked_and_generated_text_is_left_alone(body):
    assert repaired(original := docx(body)) == original


def test_comments_links_fields_bookmarks_and_revisions_stay_as_they_were():
    body = (
        paragraph(f'<w:commentRangeStart w:id="70"/><w:bookmarkStart w:id="71" w:name="b"/>{run(ENGLISH[0])}')
        + '<w:bookmarkEnd w:id="71"/>'
        + paragraph(f'<w:hyperlink w:anchor="b">{run(ENGLISH[1] + "  ")}</w:hyperlink><w:commentRangeEnd w:id="70"/>')
        + paragraph(
            field("REF b", run(ENGLISH[2])) + f'<w:del w:id="72" {THEIRS}><w:r><w:delText>x</w:delText></w:r></w:del>'
        )
        + paragraph(f'<w:ins w:id="73" {THEIRS}>{run(ENGLISH[3])}</w:ins>')
    )
    original = docx(body, comments=f'<w:comment w:id="500" {THEIRS}>{paragraph("Is this right?")}</w:comment>')
    result = repaired(original)
    assert accepted_text(result) == [WHOLE]
    assert restores(original, result)
    assert min(int(attribute(each, "id")) for each in ours(tree(result), "ins", "del")) == 501
    assert len(list(tree(repaired(original, accept=True)).iter("{*}ins", "{*}del", "{*}bookmarkEnd"))) == 3


def test_the_space_goes_after_a_note_mark_and_is_not_raised():
    mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="2"/></w:r>'
    first = accept(tree(repaired(docx(paragraph(run(ENGLISH[0]) + mark) + paragraphs(ENGLISH[1:]))))).find(".//{*}p")
    assert [reviewing.name(child) for each in first.findall("{*}r")[1:3] for child in each] == [
        "rPr",
        "footnoteReference",
        "t",
    ]


@pytest.mark.parametrize("survivor", [0, -1])
@pytest.mark.parametrize(
    ("lefts", "indent"),
    [((420, 0, 0, 0), {"left": "0", "firstLine": "420"}), ((200, 600, 600, 600), {"left": "600", "hanging": "400"})],
)
def test_the_joined_paragraph_is_the_same_whichever_paragraphs_settings_survive(survivor, lefts, indent):
    spacings = [
        'w:before="240" w:after="0"',
        'w:before="40" w:after="0"',
        'w:before="40" w:after="0"',
        'w:before="40" w:after="180"',
    ]
    body = "".join(
        paragraph(line, f'<w:spacing {s}/><w:ind w:left="{x}"/>')
        for line, s, x in zip(ENGLISH, spacings, lefts, strict=True)
    )
    for root in (accept(tree(repaired(docx(body))), survivor), tree(repaired(docx(body), accept=True))):
        (settings,) = root.iter("{*}pPr")
        spacing, indents = settings.find("{*}spacing"), settings.find("{*}ind")
        assert (attribute(spacing, "before"), attribute(spacing, "after")) == ("240", "180")
        assert {name: attribute(indents, name) for name in indent} == indent


def test_lines_of_exact_height_keep_their_distance_when_joined():
    body = paragraphs(ENGLISH, '<w:spacing w:before="100" w:line="210" w:lineRule="exact"/>')
    (spacing,) = tree(repaired(docx(body), accept=True)).iter("{*}spacing")
    assert (attribute(spacing, "line"), attribute(spacing, "lineRule")) == ("310", "exact")


def test_lines_with_equal_settings_get_no_change_of_format():
    assert not ours(tree(repaired(docx(paragraphs(ENGLISH, '<w:ind w:firstLine="420"/>')))), "pPrChange")


def test_a_second_run_suggests_nothing():
    once = repaired(docx(paragraphs(ENGLISH + CHINESE)))
    again = linemend.analyse(once)
    assert (again.suggestions, again.notices, again.render()) == ([], [], once)


def test_accept_gives_a_document_without_revisions():
    result = tree(repaired(docx(paragraphs(ENGLISH)), accept=True))
    assert reviewing.text(result) == [WHOLE]
    assert not ours(result, "ins", "del", "pPrChange")


def test_the_authors_name_stays_text():
    name = 'A "<b>" & 王 %s'
    assert {
        attribute(each, "author") for each in tree(repaired(docx(paragraphs(ENGLISH)), author=name)).iter("{*}del")
    } == {name}
    with pytest.raises(linemend.UsageError, match="author"):
        repaired(docx(paragraphs(ENGLISH)), author="two\nlines")


def test_a_subset_is_applied_from_saved_suggestions():
    original = docx(paragraphs(ENGLISH))
    saved = linemend.analyse(original).to_json()
    assert accepted_text(linemend.Repair.from_json(original, "", saved).render(only=[0, 2])) == [
        " ".join(HEAD),
        " ".join(TAIL),
    ]
    with pytest.raises(linemend.UsageError, match="another document"):
        linemend.Repair.from_json(docx(paragraphs(CHINESE)), "", saved).render()
    with pytest.raises(linemend.UsageError, match="does not exist"):
        linemend.Repair.from_json(original, "", saved).render(only=[3])


def test_an_indent_in_characters_from_the_style_stays_cancelled():
    style = '<w:style w:type="paragraph" w:default="1" w:styleId="a">'
    style += '<w:pPr><w:ind w:firstLineChars="200"/></w:pPr></w:style>'
    indent = '<w:ind w:left="{}" w:firstLineChars="0"/>'
    body = paragraph(ENGLISH[0], indent.format(300)) + paragraphs(ENGLISH[1:], indent.format(0))
    (joined,) = linemend.analyse(repaired(docx(body, styles=style), accept=True)).paragraphs
    assert (joined.layout.left, joined.layout.first_line) == (0, 15)


@pytest.mark.parametrize("done", [[0], [1], [2], [0, 2], [1, 2]])
@pytest.mark.parametrize("untracked", [False, True])
def test_a_partly_applied_repair_can_be_finished(done, untracked):
    spacings = (f'<w:spacing w:before="{20 * n}" w:after="{40 * n}"/>' for n in range(4))
    original = docx("".join(map(paragraph, ENGLISH, spacings, strict=False)))
    partly = repaired(original, only=done)
    again = linemend.analyse(partly)
    assert (len(again.chosen()), again.notices) == (3 - len(done), [])
    assert accepted_text(again.render(accept=untracked)) == [WHOLE]
    assert restores(original, again.render())


def test_a_deleted_mark_at_the_end_of_a_cell_joins_nothing():
    cell = paragraph("One", f'<w:rPr><w:del w:id="1" {THEIRS}/></w:rPr>')
    assert linemend.analyse(docx(table(cell, paragraph("Two")))).texts() == ["One", "Two"]


@pytest.mark.parametrize("holder", [b"<w:document", b"<w:body", b"<w:p", b"<w:r"])
def test_spaces_that_an_ancestor_preserves_are_kept(holder):
    body = paragraph(ENGLISH[0]) + paragraph(run(ENGLISH[1][:-17]) + run(ENGLISH[1][-17:] + "  ")) + paragraphs(TAIL)
    contents = unzipped(docx(body))
    xml = contents[MAIN].replace(b' xml:space="preserve"', b"")
    contents[MAIN] = re.sub(holder + b"(?=[ >])", holder + b' xml:space="preserve"', xml)
    assert ENGLISH[1][-17] == " "
    assert linemend.analyse(repaired(zipped(contents), accept=True)).texts() == [WHOLE]


def test_saved_suggestions_cannot_change_more_than_breaks():
    original = docx(paragraphs(ENGLISH))
    saved = linemend.analyse(original).to_json()
    saved["suggestions"][0]["edits"] = [{"paragraph": 0, "offset": 4, "delete": "village", "insert": ""}]
    with pytest.raises(linemend.VerificationError, match="only breaks"):
        linemend.Repair.from_json(original, "", saved).render()


def test_other_parts_are_untouched():
    original = docx(paragraphs(ENGLISH), styles="<!-- kept -->")
    before, after = unzipped(original), unzipped(repaired(original))
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]

"""Routes through a converter that keeps the formatting and place of the text."""

from linemend.document.blocks import Alignment, Box, Layout, Role
from linemend_training.breaking.draft import Draft, rejoined
from linemend_training.breaking.job import Job, emphasise_an_end
from linemend_training.breaking.pages import NEW_PAGE
from linemend_training.breaking.typesetting import Printed

_ROLES: dict[str, Role] = {"furniture": "furniture", "heading": "heading", "code": "code", "footnote": "note"}


def line_by_line(job: Job) -> Draft:
    """A converter that makes a paragraph of each line, and keeps its font and place."""
    draft, random = Draft(job.available_width()), job.random
    leading, jitter = random.uniform(0, 0.9) * job.house.em, random.choice([0.05, 0.05, 0.6, 1.5])
    keeps_indents, keeps_gaps, centres = job.chance(0.9), job.chance(0.85), job.chance(0.5)
    trailing, breaks_pages, odd_formats = (
        random.choice([0, 0, 0.85, 1]),
        job.chance(0.15),
        random.choice([0, 0.02, 0.1]),
    )
    for line in job.pages(splitting=0.15):
        if line.block == NEW_PAGE:
            if breaks_pages:
                draft.page_break()
            continue
        gap = max(leading + line.gap + random.gauss(0, jitter) * job.chance(0.5), 0) * keeps_gaps
        layout = Layout(left=line.x * keeps_indents, before=gap)
        text = line.text + " " * (line.seam == " " and job.chance(trailing))
        draft.add(
            text,
            [line],
            line.run_format,
            Layout(before=gap, alignment="centre") if line.centred and centres else layout,
        )
        if job.chance(odd_formats):
            emphasise_an_end(draft, job)
    return draft


def from_pdf(job: Job) -> Draft:
    """The lines of a PDF itself, whose true widths are known, and whose furniture is marked."""
    draft, random = Draft(job.house.measure), job.random
    leading, knows_roles = random.uniform(0, 0.9) * job.house.em, job.chance(0.7)
    for line in job.pages():
        if line.block == NEW_PAGE:
            draft.page_break()
            continue
        kind = job.blocks[line.block].kind if line.block >= 0 else "furniture"
        left = line.x % (job.house.measure + 2 * job.house.em)
        stretched = not line.last and job.house.style(kind)[1].alignment == "justified"
        width = max(job.house.measure - left, line.width) if stretched and not kind.startswith("cell") else line.width
        draft.add(line.text, [line], line.run_format, Layout(left, before=leading + line.gap))
        paragraph = draft.paragraphs[-1]
        paragraph.page, paragraph.box = 1, Box(left, 0, left + width, line.run_format.size)
        if kind == "furniture" or (knows_roles and job.chance(0.9)):
            paragraph.role = _ROLES.get(kind, "body")
    return draft


def converted(job: Job) -> Draft:
    """A layout converter: most lines are joined already, and each paragraph has its own indents and spacing."""
    draft, random, em = Draft(job.house.measure * job.random.uniform(1, 1.15)), job.random, job.house.em
    misses, margin = random.choice([0.02, 0.05, 0.15, 0.5]), random.choice([0, random.uniform(0, 30)])
    manual, guesses_alignment = random.choice([0, 0.1, 0.3]), job.chance(0.6)
    for lines in _joined_by_converter(job, misses):
        first, body = lines[0], lines[-1]
        alignments: list[Alignment] = [
            "left",
            "left",
            "justified" if len(lines) > 1 else "centre" if first.width > 0.9 * job.house.measure else "left",
        ]
        alignment = "centre" if first.centred else random.choice(alignments) if guesses_alignment else "left"
        left = 0 if alignment == "centre" else body.x + margin
        spare = max(draft.available_width - margin - max(line.x + line.width for line in lines), 0)
        layout = Layout(
            left,
            first.x - body.x,
            spare * job.chance(0.4),
            max(first.gap + random.gauss(0.4, 0.1) * em, 0),
            0,
            alignment,
        )
        inside = job.chance(manual)
        if inside and draft.paragraphs:
            draft.extend(" ", first.run_format)
        elif job.chance(0.06):
            draft.empty_line()
        draft.add(rejoined(lines), lines, first.run_format, layout, manual=inside)
        if job.chance(0.03):
            draft.boundary()
    return draft


def _joined_by_converter(job: Job, misses: float) -> list[list[Printed]]:
    """It misses a paragraph's first break twice as often as the others."""
    groups: list[list[Printed]] = []
    for line in job.pages(splitting=0.5):
        above = groups[-1][-1] if groups else line
        continues = (line.block, line.place) == (above.block, above.place + 1)
        if continues and not job.chance(misses * (1 + (line.place == 1))):
            groups[-1].append(line)
        elif line.block != NEW_PAGE:
            groups.append([line])
    return groups

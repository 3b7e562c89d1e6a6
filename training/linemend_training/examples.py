"""Labelled documents to train on: corpus text that is broken by simulation, and excerpts of converted documents."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from linemend.detect.features.matrix import Features
from linemend.detect.running_text import of_lines
from linemend.document.lines import split_lines
from linemend.models.language import LanguageModel
from linemend_training.breaking import interruptions
from linemend_training.breaking.converters import from_pdf
from linemend_training.breaking.job import Job
from linemend_training.breaking.manuscript import manuscript
from linemend_training.breaking.routes import ROUTES
from linemend_training.breaking.typesetting import Typesetter, house_style
from linemend_training.corpus import Text
from linemend_training.documents.interrupting import Interruption, interrupt, interruptions_in
from linemend_training.documents.varying import vary
from linemend_training.labels import Labelled, Labels

_INTERRUPTED = 0.2  # The share of simulated documents that get captions, notes and tables between their lines.
_EXCERPTED = 0.5  # The share of which only a part is taken, as when someone copies a few lines.
_BALANCE = 0.35  # A source's share grows as this power of its size, so that large ones do not drown the rest.


class Example(NamedTuple):
    features: Features
    labels: Labels


@dataclass
class Material:
    sources: dict[str, list[Text]]
    converted: list[list[Labelled]]  # By the folder that they came from. Each folder is drawn from equally often.

    def draw(self, converted: bool, language: LanguageModel, random: Random) -> Example | None:
        """None if the draw has no running text."""
        if converted and self.converted:
            labelled = vary(random.choice(random.choice(self.converted)), random)
        else:
            (source,) = random.choices(list(self.sources), [sum(each) ** _BALANCE for each in self._sizes.values()])
            labelled = simulate(random.choices(self.sources[source], self._sizes[source])[0], random)
            if labelled.paragraphs and random.random() < _EXCERPTED:
                labelled = vary(labelled, random)
        if random.random() < (0.5 if converted else 0.2):
            labelled = interrupt(labelled, self._interruptions, random)
        paragraphs, extents, slack = labelled
        every = split_lines(paragraphs)
        extent_of = dict(zip(every, extents, strict=True))
        if not (lines := of_lines(every).lines):
            return None
        return Example(Features(lines, language), Labels([extent_of[line] for line in lines], slack))

    @cached_property
    def _interruptions(self) -> list[Interruption]:
        return [each for own in self.converted for labelled in own for each in interruptions_in(labelled)]

    @cached_property
    def _sizes(self) -> dict[str, list[float]]:
        return {
            source: [sum(len(block.text) for block in text.blocks) ** 0.7 for text in texts]
            for source, texts in self.sources.items()
        }


def simulate(text: Text, random: Random) -> Labelled:
    blocks = manuscript(text, random)
    house = house_style(blocks, random)
    (route,) = random.choices(list(ROUTES), list(ROUTES.values()))
    job = Job(blocks, Typesetter(blocks, house, random).lines(), house, random)
    draft = route(job)
    if route is not from_pdf and job.chance(_INTERRUPTED):
        interruptions.interrupt(draft, job)
    return Labelled(draft.paragraphs, draft.extents)

"""What a preset of each task holds. The packaged presets explain the options."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from reteller.inference.beam import Search
from reteller.inference.sources import MOST_PLAYERS, View
from reteller.inference.srb import Unit
from reteller.lab.checked import Checked
from reteller.lab.schedule import Schedule
from reteller.networks.biaspect import BiAspectSettings
from reteller.networks.objectives import BiAspectObjectives, PseudoText
from reteller.networks.relevance import LOSSES
from reteller.networks.srb import SRBSettings


class Data(Checked):
    placeholders: bool  # sets each of the next three that isn't given
    features: bool | None = None  # see `View`
    masks: bool | None = None
    backed_only: bool | None = None  # a target keeps only the clauses that its table backs
    players: PositiveInt = MOST_PLAYERS  # see `View`
    opening: PositiveInt | None = None  # a recap is cut to the sentences within so many tokens
    min_count: PositiveInt
    random_examples: NonNegativeInt = 0
    team_pointers: bool = False  # `pointing` is taught on teams' slots as well as players'
    held_out: PositiveInt | None = None

    @property
    def view(self) -> View:
        return View(self._either(self.features), self._either(self.masks), self.players)

    @property
    def is_filtered(self) -> bool:
        return self._either(self.backed_only)

    def _either(self, switch: bool | None) -> bool:
        return self.placeholders if switch is None else switch


class Objectives(Checked):
    pseudo_text: PseudoText
    initial_std: PositiveFloat | None = None  # without it, PyTorch's own initial weights


class BiAspectPreset(Checked):
    task: Literal["documents", "sentences"]
    data: Data
    network: BiAspectSettings
    objectives: Objectives
    training: Schedule
    decoding: Search

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_losses(self.training, BiAspectObjectives.NAMES)
        if self.data.team_pointers and not self.data.view.masks:
            raise ValueError("team_pointers needs masks, or placeholders")
        if self.data.players != MOST_PLAYERS and not self.data.view.features:
            raise ValueError("players needs features, or placeholders")
        of_documents = {"features", "masks", "backed_only", "players", "opening"}
        given = self.data.model_dump(include=of_documents, exclude_defaults=True)
        if self.task == "sentences" and given:
            raise ValueError(f"{min(given)} is a setting for documents, not sentences")
        return self


class TaggerSettings(Checked):
    embedding: PositiveInt = 64
    hidden: PositiveInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    word_dropout: Annotated[float, Field(ge=0, lt=1)] = 0.06  # so that it learns unknown words
    min_count: PositiveInt


class TaggerPreset(Checked):
    tagger: TaggerSettings
    training: Schedule

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_losses(self.training, ["labels"])
        return self


class ReaderPreset(TaggerPreset):
    task: Literal["reader"]
    disguises: NonNegativeInt
    excerpts: NonNegativeInt


class GrammarPreset(TaggerPreset):
    task: Literal["grammar"]
    teacher: str


class SaliencePreset(TaggerPreset):
    task: Literal["salience"]


class AnnotatorPreset(Checked):
    task: Literal["annotator"]
    base: str
    teacher: str
    start: str | None = None  # the folder of an earlier run, whose weights this one goes on from
    meaning: PositiveInt = 160  # the size of the fixed vectors by which figures find labels
    training: Schedule

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = ["tag", "relation", "arcs", "role", "part", "standing", "about", "implied"]
        _require_losses(self.training, names)
        return self


class TextData(Checked):
    unit: Unit
    lower_case: bool = False
    vocabulary: PositiveInt
    entities: str | None = None
    longest: PositiveInt
    least_score: float | None = None
    deduplicate: bool = False
    held_out: PositiveInt = 1000


class RelevancePreset(Checked):
    training: Schedule

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_losses(self.training, LOSSES)
        return self


class SRBPreset(RelevancePreset):
    task: Literal["texts"]
    data: TextData
    network: SRBSettings
    vectors: str | None = None  # a model on the hub, or a folder, that starts the embeddings
    decoding: Search


class Corpus(Checked):
    folder: str = "."
    split: str = "train"
    repeats: PositiveInt = 1
    mined: bool = True  # a program matched its pairs, so a boldly reworded one may be a mismatch


class SimplifierPreset(RelevancePreset):
    task: Literal["simplifier"]
    base: str
    rank: PositiveInt
    start: str | None = None  # the folder of an earlier run, whose adapter this one goes on from
    dropout: bool = True
    corpora: Annotated[list[Corpus], Field(min_length=1)]
    held_out: PositiveInt


Preset = (
    BiAspectPreset
    | SRBPreset
    | SimplifierPreset
    | ReaderPreset
    | GrammarPreset
    | SaliencePreset
    | AnnotatorPreset
)


def _require_losses(schedule: Schedule, names: Collection[str]) -> None:
    if unknown := sorted(schedule.losses - set(names)):
        raise ValueError(f"a stage weighs {unknown[0]}, which is not one of: {', '.join(names)}")

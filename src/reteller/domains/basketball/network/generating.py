"""Let the network's decoder write a recap freely, and print it as the example prints."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, pairwise
from typing import NamedTuple

from reteller.domains.basketball.network.constraints import HeldToFacts
from reteller.domains.basketball.network.pointing import Pointing
from reteller.domains.basketball.network.records import NAMES, Slot
from reteller.domains.basketball.network.slots import TOKENS, Said
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import NOUNS
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.grammar import tag_tokens
from reteller.inference.sources import Source, Wording
from reteller.language.agreement import article_for, possessive_for
from reteller.language.numbers import spell
from reteller.language.pronouns import pronoun_for
from reteller.language.spans import Span
from reteller.language.tokens import unspaced
from reteller.language.words import same_case

TOO_LONG = 1.25  # times the example's length, so that a short example gets a short recap
# These two were chosen on RotoWire's validation games, by their scores and by reading the drafts.
LONG_ENOUGH = 0.75  # times the example's length
DOUBTFUL = 0.05  # a sentence with a less likely word is usually broken


class Drafted(NamedTuple):
    """A sentence of the network's."""

    text: str
    slots: list[Slot]  # that it copies

    @property
    def names_someone(self) -> bool:
        return any(slot.column in NAMES for slot in self.slots)

    @property
    def has_a_verb(self) -> bool:
        return any(token.is_finite for token in tag_tokens(self.text, Span(0, len(self.text))))


def draft_sentences(example: TaggedText, pointing: Pointing, model: BiAspectModel) -> list[Drafted]:
    """Held to the facts, and each sentence once. What goes on from a doubtful one goes with it."""
    wording = _held_to_facts(pointing, model)
    chances = model.chances(pointing.source, wording)
    ends = [0, *(place + 1 for place, word in enumerate(wording) if word == ".")]
    kept: dict[str, Drafted] = {}
    is_sound = True
    for start, end in pairwise(ends):
        words = wording[start:end]
        slots = [pointing.records.slots[word] for word in words if isinstance(word, int)]
        sentence = Drafted(printed(words, pointing.source, example), slots)
        # The first word only chooses the subject.
        is_sure = min(chances[start + 1 : end], default=0) >= DOUBTFUL
        is_sound = is_sure and sentence.has_a_verb and (is_sound or sentence.names_someone)
        if is_sound:
            kept.setdefault(sentence.text, sentence)
    return list(kept.values())


def _held_to_facts(pointing: Pointing, model: BiAspectModel) -> Wording:
    most = min(int(TOO_LONG * len(pointing.said)), model.search.max_words)
    least = min(int(LONG_ENOUGH * len(pointing.said)), most)
    search = replace(model.search, min_words=least, max_words=most)
    constraint = HeldToFacts(pointing.records, model.vocabulary)
    return model.write([pointing.source], search, [constraint])[0]


def free_recap(example: TaggedText, pointing: Pointing, model: BiAspectModel) -> str:
    """The decoder is as free as the paper's."""
    (wording,) = model.write([pointing.source])
    return printed(_with_stand_ins(wording, pointing.said), pointing.source, example)


def _with_stand_ins(wording: Wording, example: Sequence[Said]) -> Wording:
    """A token for a name or a number that the table lacks takes the example's next one."""
    others = [s for s in example if not s.owner or (s.owner.is_team and s.owner.side is None)]
    others += [s for s in example if s.owner and not s.owner.is_team and not s.owner.told]
    stand_ins = {
        token: cycle(
            [said.text for said in others if said.token == token]
            or [said.text for said in example if said.token == token]
            or [token]
        )
        for token in TOKENS
    }
    return [next(stand_ins[word]) if word in stand_ins else word for word in wording]


def printed(wording: Wording, source: Source, example: TaggedText) -> str:
    words = source.words_of(wording)
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        is_counted = NOUNS.at(words, place + 1 + (words[place + 1 : place + 2] == ["-"]))
        is_alone = (
            is_counted and before not in ("-", "of", "for") and isinstance(wording[place], int)
        )
        if is_alone and example.voice.spells_small and word.isdecimal() and len(word) == 1:
            words[place] = spell(int(word))
        elif word in ("'s", "'"):
            words[place] = possessive_for(before, word)
        elif example.voice.pronoun == "she":
            words[place] = pronoun_for(word, "she", is_possessive=False)
        if before.lower() in ("a", "an"):
            words[place - 1] = same_case(article_for(words[place]), before[0])
    return " ".join(words) if example.voice.is_tokenised else unspaced(words)

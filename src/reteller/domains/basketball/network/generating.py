"""Let the network's decoder write a recap freely, and print it as the example prints."""

from __future__ import annotations

from dataclasses import replace

from reteller.domains.basketball.network.constraints import HeldToFacts
from reteller.domains.basketball.network.pointing import Pointing
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import NOUNS
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.sources import Source, Wording
from reteller.language.agreement import article_for, possessive_for
from reteller.language.numbers import spell
from reteller.language.pronouns import pronoun_for
from reteller.language.tokens import unspaced
from reteller.language.words import same_case

LONG_ENOUGH = 0.5  # of a short example's length, where that is under the model's minimum


def draft_recap(
    example: TaggedText, pointing: Pointing, model: BiAspectModel, *, held: bool = True
) -> str:
    """Unless `held`, the decoder is as free as the paper's."""
    least = min(model.search.min_words, int(LONG_ENOUGH * len(example.words)))
    constraints = [HeldToFacts(pointing.records, model.vocabulary)] if held else []
    (wording,) = model.write([pointing.source], replace(model.search, min_words=least), constraints)
    return printed(wording, pointing.source, example)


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

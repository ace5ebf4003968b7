"""Proofread a sentence after its cuts: words that meant something only with what is gone."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.domains.basketball.lexicon import past_tense
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair import repair


def clear_stumps(draft: Draft) -> None:
    """ "From there, Mesa led" without its "there" loses its "From", too."""
    sentence = draft.sentence
    for stump in list(_stumps(draft)):
        if not any(sentence.tokens[place].is_finite for place in stump if draft.text_at(place)):
            places = range(stump.start - 1, stump.stop) if stump.start else range(stump.stop + 1)
            draft.overwrite(Piece(sentence.gap(places), ""))
            repair(draft)
    _close_joints(draft)
    _stand_up(draft)


def _close_joints(draft: Draft) -> None:
    """The words on the two sides of a cut have to go together."""
    sentence = draft.sentence
    kept = [place for place in range(len(sentence.tokens)) if draft.text_at(place)]
    for before, place in pairwise(kept):
        cut, word = sentence.words[before + 1 : place], draft.text_at(before)
        is_dangling = word in ("to", "with") and draft.text_at(place) in (".", ",")
        parts_the_verb = word == "," and before == kept[1] and sentence.tokens[place].is_finite
        if (cut and is_dangling) or parts_the_verb:
            draft.overwrite(Piece(sentence.gap(range(before, before + 1)), ""))
        elif "to" in cut and draft.text_at(place) == "and" and sentence.tag(place + 1) == "VB":
            draft.reword(place + 1, past_tense(sentence.word(place + 1)))  # "to hit 3 and add 9"


def _stand_up(draft: Draft) -> None:
    """ "While the Owls hit 12 threes" is all that is left, and has to be a sentence."""
    first = draft.next_word(0)
    if first is None or not (first or draft.is_changed(0)):
        return
    if draft.text_at(first).lower() in ("while", "although", "though", "and"):
        draft.overwrite(Piece(draft.sentence.gap(range(first, first + 1)), ""))
        repair(draft)


def is_headless(draft: Draft) -> bool:
    """Whether it has lost its subject, or the point of a clause that stays."""
    first = draft.next_word(0)
    opens_with_a_verb = first and draft.sentence.tokens[first].is_finite
    return bool(opens_with_a_verb) or any(_stumps(draft))


def _stumps(draft: Draft) -> Iterator[range]:
    """The stretches between commas that have lost words, and hold no claim."""
    last = len(draft.sentence.tokens) - 1
    commas = [place for place in range(last) if draft.text_at(place) == ","]
    for before, after in pairwise([-1, *commas, last]) if commas else ():
        places = range(before + 1, after)
        texts = [draft.text_at(place) for place in places]
        is_claimed = any((piece := draft.piece_at(i)) and piece.text for i in places)
        if any(texts) and not all(texts) and not is_claimed:
            yield places

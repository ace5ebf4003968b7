"""Find the words that a sentence's cuts have left incomplete."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from reteller.language.dependencies import OBJECTS, SUBJECTS
from reteller.language.spans import Span
from reteller.writing.draft import Draft


def incomplete_places(
    draft: Draft, replaced: Sequence[Span], transitive: Container[str]
) -> Iterator[int]:
    """Words that have lost their subject or their object.

    `replaced` were reworded, and `transitive` are verbs that can't end a clause.
    """
    sentence, first = draft.sentence, draft.next_word(0)
    if first and sentence.tokens[first].is_finite and not draft.is_changed(first):
        yield first
    for place in range(len(sentence.tokens)):
        is_own = not (piece := draft.piece_at(place)) or bool(piece.claim)
        is_whole = not is_own or draft.is_cut(place) or sentence.tag(place) == "NNS"
        for relations in () if is_whole else (SUBJECTS, OBJECTS[:5]):
            parts = [sentence.subtree(i) for i in sentence.tree.dependents(place, *relations)]
            words = [i for part in parts for i in part if sentence.tokens[i].is_word]
            is_reworded = any(own.holds(sentence.tokens[i].span) for own in replaced for i in words)
            if (
                words
                and all(map(draft.is_cut, words))
                and not (is_reworded and relations is SUBJECTS)
            ):
                yield place
        if not draft.is_cut(place) and _is_left_open(draft, place, transitive):
            yield place


def _is_left_open(draft: Draft, place: int, transitive: Container[str]) -> bool:
    """An article without its noun; "to", "playing" or "a 20-point" with only a stop after it."""
    sentence, later = draft.sentence, range(place + 1, len(draft.sentence.tokens))
    tag, noun = sentence.tag(place), sentence.governor(place)
    if draft.text_at(place) in ("a", "an") and later and draft.is_cut(later[0]):
        after = draft.next_word(place + 1) or place
        if sentence.tag(after) in ("IN", "TO", "CC") or sentence.word(after) == "thanks":
            return True
    if tag == "JJ" and sentence.word(place - 1) in ("a", "an") and not draft.is_cut(place - 1):
        after = draft.next_word(place + 1) or place  # "had a quiet [evening] with"
        if after != place + 1 and sentence.tag(after)[:2] not in ("NN", "CD", "VB", "JJ"):
            return draft.is_cut(place + 1)
    if sentence.relation(place) == "det" and noun and not draft.piece_at(place):
        after = draft.next_word(place + 1) or place
        has_another = (
            sentence.tag(after)[:2] in ("NN", "JJ", "CD") and sentence.word(after) != "thanks"
        )
        return draft.is_cut(noun) and not has_another
    is_a_modifier = (sentence.tag(place - 2), sentence.word(place - 1), tag) == ("CD", "-", "NN")
    is_open = (
        tag in ("TO", "IN", "PRP$")
        or is_a_modifier
        or (sentence.word(place) in transitive and tag[:2] == "VB")
    )
    following = next((draft.text_at(i) for i in later if draft.text_at(i)), ".")
    return (
        is_open
        and following in (".", ",")
        and any(draft.is_cut(i) and sentence.tokens[i].is_word for i in later[:1])
    )

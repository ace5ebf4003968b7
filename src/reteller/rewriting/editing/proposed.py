"""A model's candidates, taken apart into the swaps that could each be made alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from reteller.inference.annotator import packaged
from reteller.language.tokens import tokenise
from reteller.language.words import FUNCTION_WORDS
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, applied, is_in_a_compound, replacing
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import syllables

ALIKE = 0.3  # a cosine; most wrong swaps in the development sentences were below it
LONGEST_SWAP = 4  # tokens on either side


class Hunk(NamedTuple):
    places: range
    words: str  # in their stead


def hunks(line: Line, candidates: Sequence[str]) -> Counter[Hunk]:
    """Each replacement in the sentence, with the number of candidates that have it."""
    sentence, found = line.sentence, Counter[Hunk]()
    old = tokenise(line.prose, line.span)
    for candidate in candidates:
        new = tokenise(candidate)
        matcher = SequenceMatcher(a=[t.word for t in old], b=[t.word for t in new], autojunk=False)
        for action, first, last, new_first, new_last in matcher.get_opcodes():
            if action == "replace":
                span = old[first].span.through(old[last - 1].span)
                places = sentence.places_of(span)
                words = new[new_first].span.through(new[new_last - 1].span).of(candidate)
                if sentence.span_of(places) == span:  # else it is part of a figure or a date
                    found[Hunk(places, words)] += 1
    return found


def dropped(sentence: str, shorter: str) -> Iterator[str]:
    """The stretches that have gone, with nothing in their place and nowhere else."""
    old, new = tokenise(sentence), [token.word for token in tokenise(shorter)]
    matcher = SequenceMatcher(a=[token.word for token in old], b=new, autojunk=False)
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        words = [token for token in old[first:last] if token.is_word]
        is_gone = any(token.word not in new and token.word not in FUNCTION_WORDS for token in words)
        is_replaced = any(
            word.isalnum() and word not in FUNCTION_WORDS for word in new[new_first:new_last]
        )
        if is_gone and not is_replaced:
            yield words[0].span.through(words[-1].span).of(sentence)


def swaps(line: Line, found: Counter[Hunk], least: int) -> Iterator[Change]:
    """Plainer words that `least` candidates agree on, and that parse as the old ones did."""
    for (places, words), count in found.most_common():
        if count >= least and _is_a_plainer_twin(line, places, words):
            change = (replacing(line, places, words),)
            if _parses_alike(line, places, applied(line.prose, [change])):
                yield change


def _is_a_plainer_twin(line: Line, places: range, words: str) -> bool:
    """A few common words for a few longer ones that mean much the same, out of any context."""
    old, new = line.sentence.tokens[places.start : places.stop], tokenise(words)
    are_words = all(token.text.isalpha() and not token.text.isupper() for token in (*old, *new))
    is_named = any(token.tag.startswith("NNP") for token in old) or any(
        token.text.istitle() for token in new[not places.start :]
    )
    if max(len(old), len(new)) > LONGEST_SWAP or not are_words or is_named:
        return False
    if is_in_a_compound(line, places) or syllables(words) >= syllables(line.text(places)):
        return False
    said = (" ".join(t.word for t in side if t.word not in FUNCTION_WORDS) for side in (old, new))
    before, after = packaged().meanings(list(said))
    return bool(before @ after >= ALIKE)


def _parses_alike(line: Line, places: range, edited: str) -> bool:
    """Entailment is blind to grammar. So the head and its neighbours must keep their parts."""
    old, new = line.sentence, lines_of(edited)[0].sentence
    growth = len(new.tokens) - len(old.tokens)
    if places.stop + growth <= places.start:
        return False
    heads = old.tree.head_of(places), new.tree.head_of(range(places.start, places.stop + growth))
    around = [
        (at, at + growth * (at >= places.stop)) for at in range(len(old.tokens)) if at not in places
    ]
    return all(
        (old.tag(a), old.relation(a)) == (new.tag(b), new.relation(b))
        for a, b in (heads, *around)
        if old.tokens[a].is_word and abs(a - places.start) <= 2 * LONGEST_SWAP
    )

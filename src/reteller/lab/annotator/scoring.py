"""How far an exported annotator agrees with labels that it wasn't trained on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from reteller.inference.annotator import NEUTRAL, PART, RELATION, ROLE, TAG, Annotator
from reteller.lab.annotator.marks import Sentence


def score(annotator: Annotator, sentences: Sequence[Sentence]) -> dict[str, float]:
    trials = defaultdict(list)
    for sentence in sentences:
        for name, is_met in _trials(annotator, sentence):
            trials[name].append(is_met)
    return {f"{name} %": 100 * sum(met) / len(met) for name, met in sorted(trials.items())}


def _trials(annotator: Annotator, sentence: Sentence) -> Iterator[tuple[str, bool]]:
    found = annotator(sentence.words)
    for head in sentence.choices.keys() & {TAG, RELATION, PART}:
        pairs = zip(found.best(head), sentence.choices[head], strict=True)
        yield from ((head, ours in theirs) for ours, theirs in pairs if theirs)
    for place, governor in enumerate(sentence.governors):
        if sentence.words[place][-1].isalnum():
            yield "governor", found.arcs[place].argmax() == governor
    marked = zip(sentence.choices.get(ROLE, ()), found.best(ROLE), strict=False)
    for choice, run in groupby(marked, lambda pair: tuple(pair[0])):
        are_flagged = [ours != NEUTRAL for _, ours in run]
        if choice == (NEUTRAL,):
            yield from (("neutral words flagged", is_flagged) for is_flagged in are_flagged)
        elif choice:
            yield "asserting spans found", any(are_flagged)
    if sentence.is_standing is not None:
        name = "standing text found" if sentence.is_standing else "other text taken for standing"
        yield name, found.standing > 0.5
    if sentence.links:
        logits = annotator.links(sentence.words, annotator.meanings(sentence.labels))
        for place, named in sentence.links.items():
            likeliest = {sentence.labels[i] for i in logits[place].argsort()[-len(named) :]}
            yield "figures with all labels right", likeliest == set(named)

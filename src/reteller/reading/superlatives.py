"""Which words of a sentence tell the top or the bottom of a ranking."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.reading.scene import Scene
from reteller.statements.vocabulary import RANKS

EVERYDAY = ("high", "low", "record", "top", "lead", "leading")


def superlatives_in(scene: Scene) -> Iterator[tuple[range, bool]]:
    for side in ("top", "bottom"):
        for start, end, word in RANKS[side].find(scene.sentence.words):
            if not _has_another_sense(scene, range(start, end), word):
                yield range(start, end), side == "top"
    for place, token in enumerate(scene.sentence.tokens):
        if (
            token.tag == "JJS"
            and is_unknown_superlative(scene, place)
            and place not in scene.mentions.names
        ):
            yield range(place, place + 1), True


def is_unknown_superlative(scene: Scene, place: int) -> bool:
    """Of a superlative such as "sunniest", only the example's table shows which end it means."""
    words = scene.sentence.words
    return not any(RANKS[name].at(words, place) for name in ("top", "bottom", "other"))


def _has_another_sense(scene: Scene, places: range, word: str) -> bool:
    """ "at least", "led to", "we record", "won seven", or a word of a label."""
    sentence, start = scene.sentence, places.start
    tag, before, after = sentence.tag(start), sentence.word(start - 1), sentence.word(places.stop)
    if start in scene.mentions.names or (tag in ("NN", "JJ") and scene.index.knows(word)):
        return True
    if word in ("most", "least"):  # not "at least", "most staff" or "the most recent"
        is_definite = before in ("the", "-") or sentence.tag(start - 1) in ("PRP$", "POS")
        is_of_a_verb = sentence.tag(start - 1) == "VBD" and tag != "RBS" and after != "of"
        return after in ("recent", "part") or not (is_definite or is_of_a_verb)
    if after in ("to", "of") and tag != "NN" and before != "the":
        return True
    if word in ("high", "low") and before not in ("-", "a", "new", "record"):
        return True
    if word in ("topped", "tops") and places.stop in scene.mentions.figures:
        return True
    if word in ("won", "wins"):
        return after not in ("with", "the", "by", ".")
    is_a_title = word == "top" and after == "the"
    return word in EVERYDAY and tag in ("VB", "VBP", "NNP") and not is_a_title

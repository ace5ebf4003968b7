"""Words that tell a figure's sign: profit or loss, surplus or deficit, cash provided or used."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.language.words import stem
from reteller.reading.cues import Cue
from reteller.reading.scene import Evidence, Scene
from reteller.statements.claim import Claim, Wording
from reteller.statements.vocabulary import SIGNS, Polar
from reteller.statements.word_forms import SignForm


class SignWord(NamedTuple):
    place: int
    span: Span
    said: str
    word: Polar


def read_signs(scene: Scene) -> dict[int, Polar]:
    """Claims each sign word. Returns the words by the places of the figures that they govern."""
    governed: dict[int, Polar] = {}
    moving = {place for move in scene.moves for place in move.places}
    is_of_cash = "cash" in scene.sentence.words or scene.index.knows("cash")
    words = [
        sign
        for sign in _sign_words(scene)
        if sign.place not in moving and (is_of_cash or not sign.word.down.startswith("used"))
    ]
    for sign in words:
        cues = [
            cue
            for cue in scene.cues
            if cue.place in scene.facts and _governor(scene, cue, words) is sign
        ]
        levels = [cue for cue in cues if not scene.facts[cue.place].is_amount]
        main = next((cue for cue in levels if not cue.is_earlier), next(iter(levels), None))
        if not cues or any(cue.form.figure.is_signed for cue in levels):
            continue
        fact = scene.facts[(main or cues[0]).place]
        level = fact.expression if main else fact.at
        form, value = SignForm(sign.said, sign.word), scene.value(level) or 0
        labels = {
            w for role in (fact.at.row, fact.at.column) if role.heading for w in role.heading.words
        }
        told_as_labelled = (
            sign.word.sign < 0 < value and stem(sign.word.up.split()[0]) not in labels
        )
        if told_as_labelled and (
            stem(sign.said.split()[0]) in labels or scene.evidence is Evidence.PROOF
        ):
            continue
        if (main or fact.expression != fact.at) and scene.agrees(level, form):
            clause = scene.context.clauses[sign.place]
            form = SignForm(sign.said, sign.word, if_level=Wording(sign.said))
            scene.passage.claims.append(Claim(sign.span, level, form, clause, is_substantive=False))
            for cue in cues:
                scene.facts[cue.place].oriented_by = level
                governed[cue.place] = sign.word
    return governed


def _sign_words(scene: Scene) -> Iterator[SignWord]:
    """They may stand inside a name, but not before a noun ("income tax") or as "income (loss)"."""
    sentence, tokens, places = scene.sentence, [], []
    for place, token in enumerate(sentence.tokens):
        for part in tokenise(token.text) if place in scene.mentions.names else [None]:
            start = token.span.start
            span = Span(start + part.span.start, start + part.span.end) if part else token.span
            tokens.append((part or token, span))
            places.append(place)
    words = [token.word for token, _ in tokens]
    for start, end, word in SIGNS.find(words):
        place, following = places[start], words[end] if end < len(words) else ""
        is_last = end == len(words) or places[end] != places[end - 1]
        modifies = (
            sentence.tag(places[end - 1] + 1) in ("NN", "NNS")
            if is_last
            else following not in ("before", "from", "per")
        )
        both = {following, words[start - 1] if start else ""} & {"(", "/"}
        is_verb = words[start].endswith("ed") or words[start].endswith(("ive", "able", "ly"))
        if (
            (is_verb or not modifies)
            and not both
            and scene.context.clauses[place].kind is not Kind.CAUSE
        ):
            said = " ".join(token.text for token, _ in tokens[start:end])
            yield SignWord(place, tokens[start][1].through(tokens[end - 1][1]), said, word)


def _governor(scene: Scene, cue: Cue, words: list[SignWord]) -> SignWord | None:
    """The one that the figure counts ("a $5 loss"), or else the last before it in its clause."""
    unit = scene.context.units[cue.place]
    if scene.sentence.word(unit.start) not in ("of", "per") and (
        own := [w for w in words if w.place in unit or w.place == cue.place + 1]
    ):
        return own[0]
    before = [word for word in words if word.place < cue.place and cue.nearness[word.place] > 0.6]
    return before[-1] if before else None

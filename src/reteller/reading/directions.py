"""Words that tell which way something went, or which of two is the larger."""

from __future__ import annotations

from decimal import Decimal

from reteller.language.clauses import Kind
from reteller.query.expressions import Number, Times, Together, Unanimous
from reteller.reading.cues import Move
from reteller.reading.differences import likely_differences
from reteller.reading.move_wording import if_level, if_moved
from reteller.reading.scene import Evidence, Scene
from reteller.statements.claim import Form
from reteller.statements.vocabulary import CUES, HEDGES, OCCASIONS, Polar, Sort
from reteller.statements.word_forms import Denial, SignForm

NEGATIONS = {"not", "n't", "never"}


def read_directions(scene: Scene) -> list[Move]:
    """Claims each move that the table can tell, and returns the others."""
    unread = []
    for move in scene.moves:
        if _is_counted(scene, move) or scene.is_claimed(move.places):
            continue
        form = SignForm(
            scene.text(move.places), move.word, if_level(scene, move), if_moved(scene, move)
        )
        options = (
            _of_each_subject(scene, move, amount) for amount in likely_differences(scene, move)
        )
        if move.word.sort is Sort.VALUING:
            turned = (e for amount in options for e in (amount, Times(amount, -1)))
            options = (amount for amount in turned if scene.evidence is Evidence.PROOF)
        is_denied = not NEGATIONS.isdisjoint(
            scene.sentence.words[max(0, move.places[0] - 2) : move.places[0]]
        )
        told: Form[Decimal] = Denial(form) if is_denied else form
        if amount := next((amount for amount in options if scene.agrees(amount, told)), None):
            scene.claim(move.places, amount, told)
        else:
            unread.append(move)
    _read_unknown_verbs(scene)
    return unread


def unknown_comparisons(scene: Scene) -> list[range]:
    """ "sunnier than": it compares the old figures, and which way is unknown."""
    sentence, known = scene.sentence, {place for move in scene.moves for place in move.places}
    return [
        range(place, place + 1)
        for place, token in enumerate(sentence.tokens)
        if token.tag in ("JJR", "RBR")
        and sentence.word(place + 1) == "than"
        and place not in known
        and not HEDGES.at(sentence.words, place)
        and not CUES["not_comparing"].at(sentence.words, place)
    ]


def _read_unknown_verbs(scene: Scene) -> None:
    """Any verb before "to 4.1%" may tell a direction. The example's table shows which."""
    sentence = scene.sentence
    for cue in scene.cues if scene.evidence is Evidence.PROOF else ():
        places = range(cue.start - 2, cue.start - 1)
        is_a_verb = sentence.word(cue.start - 1) == "to" and sentence.tag(places[0]) == "VBD"
        if (
            not is_a_verb
            or scene.is_claimed(places)
            or OCCASIONS["amounting"].at(sentence.words, places[0])
        ):
            continue
        amount = next(likely_differences(scene, Move(places, Polar(1, "rose", "fell"))), None)
        if amount and (value := scene.value(amount)):
            move = Move(places, Polar(1 if value > 0 else -1, "rose", "fell", Sort.VIVID))
            scene.claim(
                places, amount, SignForm(scene.text(places), move.word, if_level(scene, move))
            )


def _of_each_subject(scene: Scene, move: Move, amount: Number) -> Number:
    subject = scene.sentence.subject(scene.context.clauses[move.places[0]])
    rows = list(dict.fromkeys(row for place in subject if (row := scene.row_at(place))))
    told = [row for row in rows if row in set(amount.roles())]
    if (
        len(rows) < 2
        or len(told) != 1
        or "and" not in scene.sentence.words[subject.start : subject.stop]
    ):
        return amount
    return Unanimous(Together(tuple(amount.rebind({told[0]: row}) for row in rows)))


def _is_counted(scene: Scene, move: Move) -> bool:
    """In "3 shops grew" the verb says what is counted, and stays."""
    clause = scene.context.clauses[move.places[0]].around(Kind.CLAUSE)
    return any(fact.is_a_tally for place, fact in scene.facts.items() if place in clause.places)

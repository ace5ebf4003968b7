"""How the words round a direction change when the new figure is level, or no longer is."""

from __future__ import annotations

from reteller.language.clauses import Kind
from reteller.language.segments import BE
from reteller.language.spans import Edit
from reteller.language.words import same_case
from reteller.reading.cues import Cue, Move
from reteller.reading.scene import Scene
from reteller.statements.claim import Wording
from reteller.statements.vocabulary import OCCASIONS, Sort


def if_moved(scene: Scene, move: Move) -> tuple[Edit, ...]:
    """ "sharply" was the old move's size, and "flat at 5" becomes "up to 5"."""
    sentence, edits = scene.sentence, []
    for start, end, _ in OCCASIONS["intensifiers"].find(sentence.words):
        if start and (end == move.places.start or start == move.places.stop):
            edits.append(Edit(sentence.gap(range(start, end)), ""))
    if not move.word.sign and sentence.word(move.places.stop) == "at" and move.word.up != "up":
        edits.append(Edit(sentence.tokens[move.places.stop].span, "to"))
    return tuple(edits)


def if_level(scene: Scene, move: Move) -> Wording | None:
    sentence, first = scene.sentence, move.places[0]
    amounts = [cue for cue in scene.cues if cue.move == move]
    if any(cue.listed_after for cue in amounts):
        return Wording(scene.text(move.places))  # "rose 0%, 3% and 8%"
    if move.word.sort is Sort.COMPARING:
        return None
    start, end = _with_amounts(scene, move, amounts)
    tag = sentence.tag(first)
    if tag.startswith("NN"):
        start -= sentence.word(start - 1) in ("a", "an")
        is_aside = scene.context.clauses[first].kind is Kind.ADDITION
        text = "unchanged" if is_aside else "no change"
    elif tag in ("VBD", "VBZ", "VBP"):
        text = f"{to_be(scene, first, is_past=tag == 'VBD')} unchanged"
    else:
        text = (
            "been unchanged" if tag == "VBN" and sentence.word(first - 1) not in BE else "unchanged"
        )
    edits = [
        Edit(scene.sentence.gap(side), "")
        for side in (range(start, first), range(move.places.stop, end))
        if side
    ]
    if sentence.word(end) == "to":
        edits.append(Edit(sentence.tokens[end].span, "at"))
    return Wording(same_case(text, sentence.tokens[first].text), tuple(edits))


def _with_amounts(scene: Scene, move: Move, amounts: list[Cue]) -> tuple[int, int]:
    """The places of the word with its amounts and its adverb."""
    sentence = scene.sentence
    start = min([move.places.start, *(cue.start for cue in amounts)])
    ends = (
        max(scene.context.units[cue.place].stop, cue.place + 1)
        for cue in amounts
        if cue.place > start
    )
    end = max([move.places.stop, *ends])
    end += bool(OCCASIONS["intensifiers"].at(sentence.words, end))
    end += sentence.word(end) == ")" or (
        sentence.word(end) == "," and sentence.word(end + 1) == "to"
    )
    return start, end


def to_be(scene: Scene, verb: int, *, is_past: bool) -> str:
    sentence = scene.sentence
    subject = sentence.subject(scene.context.clauses[verb])
    core = next((range(subject.start, i) for i in subject if sentence.tag(i) == "IN"), subject)
    nouns = [sentence.tag(i) for i in core if sentence.tag(i).startswith("NN")]
    is_plural = "".join(nouns).endswith("S") or sentence.word(subject.start) in ("we", "they")
    return (("is", "are"), ("was", "were"))[is_past][is_plural]

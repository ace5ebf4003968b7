"""The words for a list that has no rows left."""

from __future__ import annotations

from reteller.language.agreement import noun_for
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.language.words import same_case
from reteller.reading.scene import Scene
from reteller.statements.vocabulary import PAST_TENSES


def without_the_list(scene: Scene, places: range) -> Span:
    """With its colon, or the commas or the brackets around it."""
    sentence, start, end = scene.sentence, places.start, places.stop
    start -= sentence.word(start - 1) in ("namely", "the")
    lead = sentence.word(start - 1)
    end += {",": ",", "(": ")", "—": "—", "–": "–"}.get(lead) == sentence.word(end)
    return sentence.gap(range(start - (lead in (":", ",", "(", "—", "–", "-")), end))


def said_of_none(
    scene: Scene, places: range, only: int, noun: int | None
) -> tuple[Span | None, str]:
    """The clause, said of no row: "No region fell"."""
    sentence, line = scene.sentence, scene.line
    clause = line.clauses[only].around(Kind.CLAUSE)
    sheet = next((own.sheet for own in line.names[places[0]]), None)
    kind = sentence.word(noun) if noun else (sheet.label_header.lower() if sheet else "")
    opening = f"no {noun_for(kind, plural=False)}" if kind else "none"
    end = line.segment(max(places.stop, only + 1)).stop
    # Dates, names and figures have statements of their own, which these words must not cover.
    stop = max(end, clause.end) if noun is not None else end
    live = [at for at in (*line.periods, *scene.facts, *line.names) if at not in places]
    if first := min((at for at in live if clause.start <= at < stop), default=None):
        if first < places.stop or (noun is not None and not places.stop <= noun < first):
            return None, ""
        stop = end = first
    if noun is None:  # "Only South fell"
        rest = range(places.stop, end)
        verb = {"were": "was", "are": "is", "have": "has"}.get(sentence.word(rest.start))
        tail = (
            f"{verb} {line.text(rest[1:])}"
            if verb and rest[1:]
            else line.text(rest)
            if rest
            else ""
        )
    else:
        rest = range(noun + 1, places.start - 1 if noun < places.start else end)
        tail = _as_a_predicate(scene, rest) if rest else ""
    if not tail:
        return None, ""
    words = scene.span(range(clause.start, stop))
    return words, same_case(f"{opening} {tail}", sentence.tokens[clause.start].text[:1])


def _as_a_predicate(scene: Scene, rest: range) -> str:
    """ "to fall" as "fell", and "below 200" as "was below 200"."""
    first, line = scene.sentence.word(rest.start), scene.line
    if first in ("that", "which", "who") and rest[1:]:
        return line.text(rest[1:])
    if first != "to" or not rest[1:]:
        return (
            f"{'had' if first == 'with' else f'was {first}'} {line.text(rest[1:])}"
            if rest[1:]
            else ""
        )
    verb = scene.sentence.word(rest.start + 1)
    past = PAST_TENSES.get(verb) or verb.removesuffix("e") + "ed"
    return f"{past} {line.text(rest[2:])}" if rest[2:] else past

"""Words that may assert something and that no statement accounts for. Each is a gap."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.language.spans import Span
from reteller.language.words import BE, stem
from reteller.query.aggregates import OverPeriods
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.statements.account import EVENT, OF_OLD_FIGURES
from reteller.statements.claims import Fault
from reteller.statements.comparison import to_be
from reteller.statements.continuity import Continuity
from reteller.statements.vocabulary import CONTINUITY, CUE_STEMS, CUES, HEDGES, OCCASIONS, RANKS

LASTING = ("still", "again", "remain", "remains", "remained")
PERIOD_NOUNS = CUE_STEMS["durations"] | {"quarter", "period", "season", "tax"}
SEEMING = (*BE, "looks", "looked", "seems", "seemed", "remains", "remained", "proved", "stayed")


def unread_words(scene: Scene) -> list[range]:
    """Directions, comparatives and superlatives for which no cells were found."""
    line, sentence = scene.line, scene.sentence
    found = [move.places for move in scene.moves if not _describes(scene, move.places)]
    found += [placing.places for placing in placings_in(line)]
    found += [range(a, b) for a, b, _ in RANKS["ties"].find(sentence.words) if len(line.names) > 1]
    found += [
        range(place, place + 1)
        for place, token in enumerate(sentence.tokens)
        if token.tag in ("JJR", "RBR")
        and "than" in sentence.words[place + 1 : place + 4]
        and not HEDGES.at(sentence.words, place)
        and not CUES["not_comparing"].at(sentence.words, place)
    ]
    is_labelled = line.is_a_title or not line.has_a_verb
    return [
        places
        for places in found
        if scene.is_free(places)
        and not all(
            stem(word) in line.index.words for word in sentence.words[places.start : places.stop]
        )
        # "Growth" and "Top sellers" are titles; "Sales up" is news.
        and (
            scene.facts
            or not is_labelled
            or (places[0] and not sentence.tag(places[0]).startswith("NN"))
        )
    ]


def _describes(scene: Scene, places: range) -> bool:
    """Whether it is part of what a figure measures: "gifts over £100", "churn we lost"."""
    bounds = (cue for cue in scene.cues if cue.start == places.start and cue.form.hedge)
    if cue := next(bounds, None):
        return cue.place in scene.facts or cue.place in scene.defining
    counted = scene.line.meant(places) or scene.sentence.tag(places.stop).startswith("NN")
    is_attribute = scene.sentence.tag(places[0]) in ("JJ", "VBN", "VBG", "NN") and bool(counted)
    return is_attribute and any(places[0] in unit for unit in scene.line.units.values())


def find_assertions(scene: Scene, unread: list[range]) -> None:
    sentence = scene.sentence
    for places in unread:
        said = scene.line.text(places)
        fault = Fault(
            scene.span(places), scene.line.remark_at(places[0]), f"no cells bear out “{said}”"
        )
        scene.faults.append(fault)
    for start, end, _ in OCCASIONS["happenings"].find(sentence.words):
        if scene.is_free(range(end - 1, end)):
            scene.fault(range(start, end), EVENT)
    for start, end, _ in OCCASIONS["verdicts"].find(sentence.words):
        if sentence.word(start - 1) in (*SEEMING, "in") and scene.is_free(range(start, end)):
            scene.fault(range(start, end), EVENT)
    for place in (at for at, word in enumerate(sentence.words) if word == "only"):
        if place + 1 in scene.line.names and scene.is_free(range(place, place + 1)):
            scene.fault(range(place, place + 2), "no cells bear out “only”")
    is_summed = any(any(fact.query.find(OverPeriods)) for fact in scene.facts.values())
    for start, pair in enumerate(pairwise(sentence.words)) if is_summed else ():
        if pair in (("first", "half"), ("second", "half")):  # the next window is another length
            scene.faults.append(Fault(scene.span(range(start, start + 2)), sentence.root, EVENT))
    occasions = list(_occasions(scene))
    scene.faults += [*_judgements(scene), *_continuities(scene)]
    scene.faults[:] = [f for f in scene.faults if not any(o.span.holds(f.span) for o in occasions)]
    scene.faults += occasions


def _judgements(scene: Scene) -> Iterator[Fault]:
    """ "a strong 5% rise" loses its adjective, and "demand was strong" its clause."""
    line, sentence = scene.line, scene.sentence
    judging = {start: end for start, end, _ in OCCASIONS["judging"].find(sentence.words)}
    for place, token in enumerate(sentence.tokens):
        places = range(place, judging.get(place, place + 1))
        is_an_adverb = (
            token.tag == "RB"
            and bool(scene.facts)
            and token.word.endswith("ly")
            and not OCCASIONS["neutral"].at(sentence.words, place)
        )
        is_judging = place in judging and (
            token.tag.startswith(("JJ", "RB")) or sentence.word(place - 1) in ("", *BE)
        )
        if not (is_an_adverb or is_judging) or not scene.is_free(places) or line.meanings[place]:
            continue
        follows_its_noun = (
            token.tag == "JJ" and sentence.tag(place - 1) == "NNS"
        )  # "loans outstanding"
        if _is_of_a_move(scene, place) or place in line.names or follows_its_noun:
            continue
        is_attribute = sentence.tag(places.stop).startswith(("NN", "CD", "JJ"))
        is_attribute |= sentence.word(place - 1) in ("a", "an")
        is_attribute &= not _is_the_point(scene, place)
        spare = scene.span(places) if is_attribute or is_an_adverb else None
        spare = spare or _preamble(scene, place)
        reason = f"“{line.text(places)}” judges the old figures"
        yield Fault(scene.span(places), line.clauses[place], reason, spare)


def _preamble(scene: Scene, place: int) -> Span | None:
    """ "I am pleased to report that" can go, and leave what is reported."""
    words, segment = scene.sentence.words, scene.line.segment(place)
    that = next((at for at in segment if at > place and words[at] == "that"), None)
    is_bare = that and not segment.start and scene.is_free(range(that))
    return scene.span(range(that + 1)) if that and is_bare else None


def _is_of_a_move(scene: Scene, place: int) -> bool:
    """ "rose sharply": its comparison drops the adverb when the figures change."""
    is_an_intensifier = OCCASIONS["intensifiers"].at(scene.sentence.words, place)
    moves = (move.places for move in scene.moves if not scene.is_free(move.places))
    return bool(is_an_intensifier) and any(place in (m.start - 1, m.stop) for m in moves)


def _is_the_point(scene: Scene, place: int) -> bool:
    """ "Great month!" and "It was a good month" say nothing without their adjective."""
    segment = scene.line.segment(place)
    return scene.is_free(segment)


def _continuities(scene: Scene) -> Iterator[Fault]:
    """ "again", "still" and "remained" were true of the old figures."""
    sentence = scene.sentence
    found = [
        (range(start, end), instead) for start, end, instead in CONTINUITY.find(sentence.words)
    ]
    found += [
        (range(place, place + 1), "")
        for place, word in enumerate(sentence.words)
        if word in ("just", "only") and place + 1 in scene.facts
    ]
    for places, instead in found:
        is_a_label = (
            scene.line.meant(range(places.stop, min(places.stop + 1, len(sentence.tokens))))
            and not instead
        )
        if scene.is_free(places) and not (is_a_label and places[0] - 1 in scene.facts):
            instead = to_be(sentence, places[0], is_past=True) if instead == "was" else instead
            span = scene.span(places)
            if sentence.word(places[-1]) in LASTING and not scene.witness.is_checking:
                scene.say(Continuity(span, instead))
            else:
                yield Fault(span, scene.line.clauses[places[0]], OF_OLD_FIGURES, span, instead)


def _occasions(scene: Scene) -> Iterator[Fault]:
    """A phrase such as "during the fair", whose noun is no period, label or figure."""
    line, sentence = scene.line, scene.sentence
    for start, stop, _ in OCCASIONS["occasioning"].find(sentence.words):
        end = line.clauses[start].end if sentence.word(start) == "now" else line.segment(stop).stop
        end = min(
            [
                max(end, stop),
                *(
                    at
                    for at in line.clauses[start].places
                    if at > stop and sentence.word(at) == ","
                ),
            ]
        )
        places = range(stop, end)
        nouns = [at for at in places if sentence.tokens[at].is_noun]
        is_known = any(at in scene.settled or at in line.figures for at in range(start, end))
        is_a_time = all(
            stem(sentence.word(at)) in PERIOD_NOUNS or line.meanings[at] for at in nouns
        )
        if nouns and not is_known and not is_a_time and "target" not in line.hints(places):
            span: Span = scene.span(range(start, end))
            yield Fault(span, line.clauses[start], EVENT, span)

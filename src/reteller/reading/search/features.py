"""The named features by which readings are ranked: those of a figure and its words."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.documents.document import Part
from reteller.inference.annotator import OCCASIONAL
from reteller.language.words import FUNCTION_WORDS, stem
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.limits import is_a_threshold
from reteller.statements.vocabulary import CUE_STEMS, GENERAL, QUALIFIERS

LEADING = FUNCTION_WORDS | {"(", ":", ",", "-", "against", "all", "only", "just", "first", "month"}
FOLLOWING = frozenset(["of", "per", "a", "an", "-", ")", "x", "out", "more", "times", "or", "to"])
SURENESS = {"perhaps": 0.15, "likely": 0.6}  # of the annotator, in a figure's part


def cues_of(line: Line, cue: Cue) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*_of_the_figure(line, cue), *_of_its_words(line, cue)]))


def _of_the_figure(line: Line, cue: Cue) -> Iterator[str]:
    figure, style = cue.form.figure, cue.form.figure.style
    kinds = {
        "points": cue.points == 1,
        "basis points": cue.points == 100,
        "percent": style.percent,
        "money": style.currency,
        "duration": style.clock,
        "decimal": style.decimals or style.scale,
        "spelled": style.spelled_below,
    }
    kind = next((name for name, is_so in kinds.items() if is_so), "whole number")
    yield from ("any", kind, f"{min(figure.digits, 4)} digits")
    role = "amount" if cue.is_amount else "earlier" if cue.is_earlier else "level"
    yield from (role, f"{role} {kind}")
    flags = {
        "signed": figure.is_signed,
        "hedged": cue.form.hedge,
        "round": figure.value and not figure.value % 5,
        "compares": cue.move and cue.move.word.compares,
        "values": cue.move and cue.move.word.is_valuing,
        "in a cell": line.block.part is Part.CELL,
        "dated": cue.period is not None,
    }
    yield from (name for name, is_so in flags.items() if is_so)


def _of_its_words(line: Line, cue: Cue) -> Iterator[str]:
    sentence, place, segment = line.sentence, cue.place, line.segment(cue.place)
    before, after = sentence.word(cue.start - 1), sentence.word(place + 1)
    yield f"after {before if before in LEADING else sentence.tag(cue.start - 1)[:2] or 'nothing'}"
    yield from [f"before {after}"] * (after in FOLLOWING)
    start = max([segment.start, *(unit.stop for at, unit in line.units.items() if at < place)])
    end = min([segment.stop, *(at for at in line.figures if at > place)])
    yield from (f"{hint} before" for hint in sorted(line.hints(range(min(start, place), place))))
    yield from (f"{hint} after" for hint in sorted(line.hints(range(place + 1, end))))
    yield from (f"{hint} about" for hint in sorted(line.all_hints))
    if line.heading and "to_date" in line.heading.all_hints:
        yield "to_date above"
    for part, chance in line.marks.parts(place).items():
        yield from (f"{how} {part}" for how, least in SURENESS.items() if chance > least)
    counted = [stem(sentence.word(i)) for i in line.units[place] if sentence.tokens[i].is_word]
    topic = _topic(line, place)
    foreign = {word for word in topic - GENERAL if not line.index.knows(word)}
    flags = {
        "counts periods": counted[:1] and counted[0] in CUE_STEMS["durations"],
        "timeless": line.is_timeless,
        "likely standing text": line.is_standing,
        "surely standing text": line.marks.standing > 0.9,
        "surely news": line.marks.standing < 0.1,
        "occasional": line.marks.has(place, OCCASIONAL),
        "out of": sentence.words[max(0, place - 2) : place] == ["out", "of"],
        "threshold": is_a_threshold(line, place),
        "numbers a name": _numbers_a_name(line, cue),
        "joined": "-" in (before, after),
        "of a row": any(at in line.names for at in [*line.subject(place), *line.units[place]]),
        "alone": len(line.figures) == 1,
        "no label about": not line.all_meant and not line.labels,
        "foreign topic": foreign and 2 * len(foreign) > len(topic),
        "qualified": foreign & QUALIFIERS,
        "last paragraph": line.block is line.document.blocks[-1]
        and any(block.part is not Part.HEADING for block in line.document.blocks[:-1]),
    }
    yield from (name for name, is_so in flags.items() if is_so)


def _numbers_a_name(line: Line, cue: Cue) -> bool:
    """ "Category 1", "Plant 2"."""
    before = line.sentence.tokens[cue.place - 1]
    is_bare = cue.form.figure.text.isdigit() and cue.place > 0
    return is_bare and before.is_noun and before.text.istitle()


def _topic(line: Line, place: int) -> set[str]:
    """The words that say what a figure measures: its subject, and the noun that it counts."""
    places = [*line.subject(place), *line.units[place]]
    nouns = (i for i in places if line.sentence.tag(i).startswith(("NN", "JJ")))
    return {word for i in nouns if i not in line.names for word in line.stems(i)}


def link_between(before: Line, first: Cue, line: Line, cue: Cue) -> str:
    if before is not line:
        if before.block is line.block:
            return "next sentence"
        return "next item" if line.is_an_item or line.labels else "apart"
    between = line.sentence.words[line.units[first.place].stop : cue.start]
    if 0 < len(between) <= 3 and between[0] in "-–" and between[-1] in "-–":
        return "dashed"
    if cue.is_earlier:
        return "then earlier"
    if any(first.place < place < cue.place for place in line.names) or cue.partners:
        return "another name"
    nouns = (
        i for i in range(line.units[first.place].stop, cue.start) if line.sentence.tokens[i].is_noun
    )
    return "same sentence" if any(True for _ in nouns) else "close"

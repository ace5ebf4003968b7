"""Take clauses out of a sentence, with their connectives, so that the rest still reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set

from reteller.language.clauses import SERIAL, Clause, Sentence
from reteller.language.spans import Edit, Span


def widen(root: Clause, doomed: Set[Clause]) -> list[Clause]:
    """The outermost clauses that have to go, in order, once `doomed` have."""

    def goes(clause: Clause) -> bool:
        groups = (clause.series(kind) for kind in SERIAL)
        return clause in doomed or any(group and all(map(goes, group)) for group in groups)

    def outermost(clause: Clause) -> Iterator[Clause]:
        if goes(clause):
            yield clause
        else:
            for child in clause.children:
                yield from outermost(child)

    return list(outermost(root)) if doomed else []


def rejoin(sentence: Sentence, cuts: Iterable[Clause]) -> tuple[set[int], dict[int, str]]:
    """The tokens to delete, and those to replace, when `cuts` go."""
    cuts = list(cuts)
    deleted = {place for clause in cuts for place in clause.places}
    replaced: dict[int, str] = {}
    for parent, kind in dict.fromkeys((c.parent, c.kind) for c in cuts if c.kind in SERIAL):
        members = parent.series(kind) if parent else []
        kept = [member for member in members if member not in cuts]
        if not kept:
            continue
        if kept[0] is not members[0]:
            deleted.update(range(kept[0].lead, kept[0].start))
        leads = {member: sentence.words[member.lead : member.start] for member in members}
        if len(kept) > 1 and len(members) > 2 and leads[members[-1]][-1:] == ["and"]:
            serial_comma = len(kept) > 2 and leads[members[-1]] == [",", "and"]
            if leads[kept[-1]] == [","]:
                replaced[kept[-1].lead] = ", and" if serial_comma else "and"
            elif (
                leads[kept[-1]] == [",", "and"] and leads[members[1]] == [","] and not serial_comma
            ):
                deleted.add(kept[-1].lead)
    return deleted, replaced


def with_its_commas(sentence: Sentence, aside: range) -> range:
    """The places that go with "however". A comma that also ends a clause stays."""
    start, stop = aside.start, aside.stop
    is_set_off = sentence.word(start - 1) == "," and sentence.word(stop) in (",", ".")
    goes_on = not start or (is_set_off and sentence.tag(stop + 1)[:2] in ("VB", "JJ", "MD"))
    return range(start - is_set_off, stop + (goes_on and sentence.word(stop) == ","))


def token_edits(sentence: Sentence, deleted: Set[int], replaced: dict[int, str]) -> list[Edit]:
    """A run of deleted tokens takes the space before it, or at an opening, the space after."""
    tokens, edits = sentence.tokens, []
    for place, text in replaced.items():
        touches = tokens[place - 1].span.end == tokens[place].span.start
        edits.append(
            Edit(tokens[place].span, f" {text}" if touches and text[0].isalpha() else text)
        )
    for first in sorted(place for place in deleted if place - 1 not in deleted):
        after = next(place for place in range(first, len(tokens) + 1) if place not in deleted)
        end = tokens[after - 1].span.end
        if first and sentence.word(first - 1) not in ("(", "[", "“"):
            edits.append(Edit(Span(tokens[first - 1].span.end, end), ""))
        else:
            end = tokens[after].span.start if after < len(tokens) else end
            edits.append(Edit(Span(tokens[first].span.start, end), ""))
    return edits

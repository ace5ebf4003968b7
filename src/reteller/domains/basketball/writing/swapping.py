"""What one team did in a clause of the example, the other may have done, or at another time."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from copy import copy
from dataclasses import replace
from itertools import combinations

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import OUTCOMES, QUARTERS, STRETCHES
from reteller.domains.game import LOSER, WINNER
from reteller.domains.game_queries import Statistic
from reteller.domains.predicates import PredicateForm
from reteller.language.clauses import Kind
from reteller.language.words import same_case
from reteller.query.nodes import Node
from reteller.statements.claims import Claim

MOST_CLAUSES = 3  # of a sentence, in which a swap is tried
LATER = dict(zip(("fourth", "third", "second"), QUARTERS[:0:-1], strict=True))
PARTS = (*QUARTERS, "HALF1", "HALF2", "THROUGH3", "AFTER1", "MIDDLE", "PTS_OT", "REGULATION")


def variants(line: Line) -> Iterator[Line]:
    """The line itself first, and its own quarter before the others."""
    sides = list(_by_side(line))
    yield from sides
    yield from (moved for own in sides for moved in _by_quarter(own))


def _by_quarter(line: Line) -> Iterator[Line]:
    """For a sentence on one quarter after the first, which tells of no other part of the game."""
    words = line.sentence.words
    named = [(start, end, of) for start, end, of in STRETCHES.find(words) if of in PARTS]
    ordinals = [at for start, end, _ in named for at in range(start, end) if words[at] in LATER]
    if len({of for *_, of in named}) != 1 or len(ordinals) != len(named) or line.gives_the_result:
        return
    quarter = named[0][2]
    statistics = [own for claim in line.passage.claims for own in claim.query.find(Statistic)]
    winner = line.game.teams[0]
    widest = sorted(LATER.items(), key=lambda own: -abs(winner.number(f"{own[1]}_MARGIN")))
    for word, other in widest if quarter in LATER.values() else ():
        is_too_early = other == QUARTERS[1] and not OUTCOMES.keys().isdisjoint(words)
        if other != quarter and not is_too_early:
            nodes: dict[Node, Node] = {
                own: replace(own, formula=own.formula.replace(quarter, other)) for own in statistics
            }
            moved = _with_claims(line, nodes, range(len(words)))
            moved.rewordings = {
                at: same_case(word, line.said(range(at, at + 1))) for at in ordinals
            }
            moved.figures = {
                at: told._replace(statistic=told.statistic.replace(quarter, other))
                for at, told in line.figures.items()
            }
            yield moved


def _by_side(line: Line) -> Iterator[Line]:
    """A clause that names a player or gives the score stays as it is."""
    yield line
    clauses = line.sentence.root.series(Kind.CLAUSE)[:MOST_CLAUSES]
    reaches = [
        reach
        for reach in (line.reach(clause.start) for clause in clauses)
        if line.among(reach, is_team=True) and not line.among(reach, is_team=False)
        if not any(at in reach and told.statistic == "PTS" for at, told in line.figures.items())
    ]
    # A clause of bare figures is as true of either team, and changes only with all the others.
    tests = [
        c for c in line.passage.claims if isinstance(c.form, PredicateForm) and c.is_substantive
    ]
    sided = [r for r in reaches if any(line.sentence.place_of(c.span.start) in r for c in tests)]
    for size in range(len(reaches), 0, -1):
        for chosen in combinations(reaches if size == len(reaches) else sided, size):
            yield _swapped(line, {place for reach in chosen for place in reach})


def _swapped(line: Line, places: set[int]) -> Line:
    winner, loser = line.team(WINNER), line.team(LOSER)
    assert winner and loser
    personas = {winner: loser, loser: winner}
    other = _with_claims(line, {winner.role: loser.role, loser.role: winner.role}, places)
    other.people = {i: personas.get(p, p) if i in places else p for i, p in line.people.items()}
    other.figures = {
        i: told._replace(owner=personas.get(told.owner, told.owner)) if i in places else told
        for i, told in line.figures.items()
    }
    return other


def _with_claims(line: Line, nodes: Mapping[Node, Node], places: Container[int]) -> Line:
    """A copy, whose claims at these places have other nodes."""

    def swapped(claim: Claim) -> Claim:
        if line.sentence.place_of(claim.span.start) not in places:
            return claim
        figure = claim.figure and claim.figure.swapped(nodes)
        return replace(claim, query=claim.query.swapped(nodes), figure=figure)

    other, claims = copy(line), {claim: swapped(claim) for claim in line.passage.claims}
    other.passage = replace(line.passage, claims=list(claims.values()))
    other.needs = [(claims.get(claim, claim), words) for claim, words in line.needs]
    return other

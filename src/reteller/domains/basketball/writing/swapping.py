"""What one team did in a clause of the example, the other may have done here."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import combinations

from reteller.domains.basketball.reading.line import Line
from reteller.domains.game import LOSER, WINNER
from reteller.domains.predicates import PredicateForm
from reteller.language.clauses import Kind
from reteller.statements.claims import Claim

MOST_CLAUSES = 3


def variants(line: Line) -> Iterator[Line]:
    """The line itself first. A clause that names a player or gives the score stays as it is."""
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
    personas, roles = (
        {winner: loser, loser: winner},
        {winner.role: loser.role, loser.role: winner.role},
    )

    def swapped(claim: Claim) -> Claim:
        if line.sentence.place_of(claim.span.start) not in places:
            return claim
        figure = claim.figure and claim.figure.swapped(roles)
        return replace(claim, query=claim.query.swapped(roles), figure=figure)

    other, claims = copy(line), {claim: swapped(claim) for claim in line.passage.claims}
    other.passage = replace(line.passage, claims=list(claims.values()))
    other.needs = [(claims.get(claim, claim), words) for claim, words in line.needs]
    other.people = {i: personas.get(p, p) if i in places else p for i, p in line.people.items()}
    other.figures = {
        i: told._replace(owner=personas.get(told.owner, told.owner)) if i in places else told
        for i, told in line.figures.items()
    }
    return other

"""The search of one table for one text: each figure's readings, from every plane."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from reteller.language.dates import PeriodMention
from reteller.language.periods import Period
from reteller.query.dates import MonthsSoFar
from reteller.query.locating import locate
from reteller.query.queries import Measure
from reteller.query.timelines import SAME_END, stepped
from reteller.reading.cues import Cue
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.line import Line
from reteller.reading.moves import Move
from reteller.reading.search.candidates import RULED_OUT, Candidate, Choice, Features, Status
from reteller.reading.search.catalogue import Catalogue, Item
from reteller.reading.search.combining import Operand, combined, slipped, with_sums
from reteller.reading.search.counting import Wanted, passing_counts, whole_counts
from reteller.reading.search.features import cues_of
from reteller.reading.search.groupings import record_planes
from reteller.reading.search.guessing import Guess
from reteller.reading.search.limits import (
    bounds_in,
    grains_in,
    is_called_a_target,
    lengths_in,
    may_be_constant,
    thresholds_for,
)
from reteller.reading.search.lookup import Found, Glance, Lookup, range_of
from reteller.reading.search.planes import Plane, sheet_planes
from reteller.reading.search.ranker import Ranker
from reteller.reading.search.timings import timings_for
from reteller.reading.zones import zones_at
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import Hedge, Polar

BY_CHANCE = "chance matches over 0.03"
MOST_PROVED = 40  # readings that give a figure, of which the best go to the ranker
MOST_UNPROVED = 40  # and readings that don't
MOST_LIKELY = 8  # series that a word without a figure may speak of
MOST_PERIODS_STATED = 8  # of the dates in a text, that a figure may be of
UNPROVED = {Evidence.HINT: Status.DIFFERS, Evidence.PARTIAL: Status.UNKNOWN}


class Likely(NamedTuple):
    """A series that some words may speak of."""

    series: Measure
    is_settled: bool  # they point to it, or there is no other
    is_named: bool  # they leave no doubt of it


class Searcher:
    def __init__(self, lines: Sequence[Line], witness: Witness, ranker: Ranker) -> None:
        self.lines, self.witness, self.ranker = lines, witness, ranker
        self.mentioned = frozenset().union(*(line.all_meant for line in lines))
        bounds, grains = bounds_in(lines), grains_in(lines)
        figures = (figure for line in lines for figure in line.figures.values())
        told = [
            range_of(FigureForm(own)) for own in figures if own.digits > 2 and not own.style.percent
        ]
        planes = [
            plane
            for sheet in witness.table.sheets
            for plane in chain(
                sheet_planes(sheet, self.mentioned, told),
                record_planes(sheet, self.mentioned, bounds, grains),
            )
            if not np.isnan(plane.values).all()
        ]
        dates = {m.text: m for line in lines for m in line.periods.values()}
        dates |= {m.text: m for line in lines if (m := line.column_period)}
        lengths = lengths_in(lines)
        self.catalogues = [self._catalogue(plane, dates.values(), lengths) for plane in planes]
        self.glances = cache(self._glances)

    def _catalogue(
        self, plane: Plane, dates: Collection[PeriodMention], lengths: Collection[int]
    ) -> Catalogue:
        witness, track = self.witness, plane.periods
        now = witness.cast.now(plane.timeline) if track else None
        located = (locate(m, track, plane.timeline.sheet.forecasts) for m in dates)
        stated: list[Period] = list(dict.fromkeys(filter(None, located)))[:MOST_PERIODS_STATED]
        timings = timings_for(track, now, stated, lengths)
        then = stepped(track, now, witness.then) if now and witness.then else None
        is_own = witness.evidence is not Evidence.PARTIAL
        return Catalogue(plane, timings, self.mentioned, now, then, is_own=is_own)

    def _glances(self, line: Line, place: int) -> list[Glance]:
        zones = zones_at(line, place)
        return [Glance(catalogue, zones) for catalogue in self.catalogues]

    def choice(self, line: Line, cue: Cue, moves: Sequence[Move]) -> tuple[Choice, list[Guess]]:
        evidence = self.witness.evidence
        zones = zones_at(line, cue.place, cue.partner, cue.partners)
        lookups = [Guess(catalogue, zones, line, cue) for catalogue in self.catalogues]
        found = [entry for lookup in lookups for entry in lookup.by_value()]
        if evidence is not Evidence.PROOF:
            found += [entry for lookup in lookups for entry in lookup.by_words()]
        found += [*self._counts(line, cue, moves), *self._months(line, cue)]
        found.sort(key=lambda entry: -entry[0])
        proved = [c for _, c in found if c.status.is_proved and self._may_stand(c)]
        proved = [c for c in proved if not _rounds_to_a_word(c, cue)]
        is_a_rule = line.is_timeless and cue.form.hedge in (Hedge.AT_LEAST, Hedge.AT_MOST)
        if is_a_rule or "target" in line.hints(range(max(0, cue.place - 3), cue.place)):  # exact
            proved = [c for c in proved if c.status is not Status.ROUNDED]
        if is_called_a_target(line, cue):  # and no other series gives it but by chance
            proved = [c for c in proved if c.is_of_targets or (c.is_pointed_to and not c.steps)]
        is_in_the_table = (
            any(c.is_a_target and c.status is Status.AGREES for c in proved)
            and cue.form.figure.digits > 1
        )
        is_fixed = (
            may_be_constant(line, cue) and not (line.labels and proved) and not is_in_the_table
        )
        statuses = [Status.UNBOUND, *[Status.CONSTANT] * is_fixed]
        others = [Candidate(status, (status.value,)) for status in statuses]
        is_clear = any(not any(BY_CHANCE in g for g in c.features) for c in proved)
        matches = "something matches" if proved else "nothing matches"
        cues = (*cues_of(line, cue), f"as {evidence.value}", matches, *["clearly"] * is_clear)
        choice = Choice(cues, [*others, *proved[:MOST_PROVED]], evidence)
        self._add_unproved(choice, found)
        return choice, lookups

    def widen(
        self, choice: Choice, guesses: Sequence[Guess], neighbours: Sequence[Candidate]
    ) -> None:
        """For a figure that is still in doubt once its neighbours have been read."""
        series = [own.keys.series for own in neighbours if isinstance(own.keys.series, tuple)]
        for guess in guesses:
            items: list[Item] = [item for plane, item in series if plane is guess.plane]
            self._add_unproved(choice, guess.by_context(items))

    def _add_unproved(self, choice: Choice, found: Iterable[Found]) -> None:
        """The likeliest, of those that it doesn't have."""
        allowed = UNPROVED.get(self.witness.evidence)
        known = [own for own in choice.candidates if own.status is allowed]
        new = (own for _, own in found if own.status is allowed)
        distinct = list({own.identity: own for own in [*new, *known]}.values())
        scores = self.ranker.scores(replace(choice, candidates=distinct))
        likeliest = (distinct[n] for n in np.argsort(-scores, kind="stable")[:MOST_UNPROVED])
        choice.candidates = [
            *(own for own in choice.candidates if own.status is not allowed),
            *likeliest,
        ]

    def _may_stand(self, candidate: Candidate) -> bool:
        """A checked text may turn a move round, but its words do say whose a figure is."""
        if self.witness.is_checking:
            return not (candidate.status.is_proved and candidate.pointing == RULED_OUT)
        return not any("goes the other way" in group for group in candidate.features)

    def built_on(
        self, cue: Cue, told: Sequence[Operand], lookups: Sequence[Lookup]
    ) -> list[Candidate]:
        found = [*combined(cue, with_sums(told), lookups)] if told else []
        found += slipped(cue, told) if self.witness.is_checking else ()
        return [
            candidate
            for _, candidate in found
            if self._may_stand(candidate) and not _rounds_to_a_word(candidate, cue)
        ]

    def _counts(self, line: Line, cue: Cue, moves: Sequence[Move]) -> Iterator[Found]:
        figure = cue.form.figure
        if not figure.is_count or cue.is_amount or cue.form.hedge or not 0 <= figure.value < 300:
            return
        later = [move.word for move in moves if move.places[0] > cue.place]
        word = next(iter(later), moves[-1].word if moves else None)
        wanted = self.wanted(line, cue.place, int(figure.value), word)
        is_a_whole = line.sentence.word(cue.place - 1) in (
            "the",
            "our",
            "its",
            "their",
            "of",
            "all",
        )
        opens = line.sentence.word(cue.place + 1) == "of" or cue.place in line.subject(cue.place)
        must_agree = self.witness.evidence is Evidence.PROOF or not opens or not word
        for glance in self.glances(line, cue.place):
            yield from whole_counts(glance, line, cue.place, int(figure.value))
            if not is_a_whole and (word or opens or figure.style.spelled_below):
                yield from passing_counts(glance, wanted, must_agree=must_agree)

    def wanted(self, line: Line, place: int, count: int | None, word: Polar | None) -> Wanted:
        named = {own.role.heading.words for referents in line.names.values() for own in referents}
        thresholds = thresholds_for(line, place, self.lines)
        hints = line.hints(range(place, len(line.clauses)))
        is_over_time = not hints.isdisjoint(("previous", "year_ago"))
        counted = line.meant(line.units.get(place, ()))
        wanted = Wanted(
            count, named, word, thresholds, "target" in hints, is_over_time, counted=counted
        )
        owners = (at for at in line.segment(place) if line.sentence.word(at) in ("their", "its"))
        is_of_a_column = any(line.meant(range(at + 1, line.segment(at).stop)) for at in owners)
        return wanted._replace(is_of_a_column=is_of_a_column and bool(word and word.compares))

    def tests(self, line: Line, place: int, wanted: Wanted) -> list[Candidate]:
        """Counts of the rows that pass some test, the likeliest first."""
        must_agree = self.witness.evidence is Evidence.PROOF
        found = [
            candidate
            for glance in self.glances(line, place)
            for _, candidate in passing_counts(glance, wanted, must_agree=must_agree)
        ]
        found.sort(key=lambda own: (not own.status.is_proved, -self.ranker.score(own.features)))
        alike = [own for own in found if own.status is found[0].status]
        scores = np.array([self.ranker.score(own.features) for own in alike])
        chances = np.exp((scores - np.logaddexp.reduce(scores)) if alike else scores)
        for candidate, chance in zip(alike, chances.tolist(), strict=True):
            candidate.probability = chance
        return found

    def _months(self, line: Line, cue: Cue) -> Iterator[Found]:
        """ "five months into the year"."""
        figure, words = cue.form.figure, line.sentence.words
        is_of_months = (
            "months" in words[cue.place + 1 : cue.place + 2] or words[cue.place - 1] == "month"
        )
        dated = (c for c in self.catalogues if c.now and c.now.months in (1, 3))
        if (
            is_of_months
            and not line.is_standing
            and figure.is_count
            and 0 < figure.value < 12
            and (found := next(dated, None))
        ):
            assert found.now
            now = self.witness.then if self.witness.evidence is Evidence.PARTIAL else found.now
            first = ((now or found.now).end - SAME_END).month - int(figure.value)
            month = first % 12 + 1
            start = "January" if month == 1 else "a quarter" if month % 3 == 1 else "another month"
            build = partial(MonthsSoFar, found.plane.timeline, month)
            features: list[Features] = [{f"months since {start}": 1.0}]
            yield 9, Candidate(Status.AGREES, ("months so far",), features, build=build)

    def likely(self, line: Line, place: int) -> list[Likely]:
        """The series that a word without a figure may speak of, the likeliest first."""
        found = []
        for glance in self.glances(line, place):
            catalogue = glance.catalogue
            plain = np.flatnonzero((catalogue.columns[2] == 0) & ~np.isnan(catalogue.values[:, 0]))
            for number in plain[np.argsort(-glance.interest[plain], kind="stable")][:MOST_LIKELY]:
                item = catalogue.item(number)
                series = glance.plane.series(item.subject, item.quantity)
                score = self.ranker.score(glance.features(item))
                found.append(
                    (score, Likely(series, glance.is_settled(item), glance.is_named(item)))
                )
        return [own for _, own in sorted(found, key=lambda entry: -entry[0])[:MOST_LIKELY]]


def _rounds_to_a_word(candidate: Candidate, cue: Cue) -> bool:
    """ "one" counts something, and is not 1.03."""
    is_rounded = any(group.get("rounds off a single digit") for group in candidate.features)
    return is_rounded and cue.form.figure.text.lower() == "one"

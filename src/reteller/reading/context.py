"""Which words of a text bear on a figure, and how much."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

from reteller.language.clauses import Clause, Kind
from reteller.language.words import content_stems, stem
from reteller.reading.mentions import Mentions
from reteller.statements.vocabulary import CUE_STEMS, SYNONYMS, YARDSTICKS

UNIT = 1.25  # the noun that a figure counts
OTHERS_UNIT = 0.3  # the noun that another figure counts
RIVAL = 0.35  # an earlier part with a figure of its own; a later one gets half of that
ANTECEDENT = 0.9
WHOLE = 0.58  # what a share is taken of, or a value held against
CAUSE = 0.05
A_STEP_UP = 0.96
A_WORD_AWAY = 0.992
SYNONYM = 0.8
AGAINST: tuple[str, ...] = ("than", "above", "below", "over", "under", "behind", "beat", "missed")
AGAINST += ("ahead of", "clear of", "short of", "tied with", "level with", "exceeded", "exceeds")
SAME_AGAIN = ("it", "they", "he", "she", "this", "that", "its", "their", "his", "her", "these")

stems_of = lru_cache(maxsize=20_000)(content_stems)


class Context:
    """`background` is what the sentences and headings before have left in the reader's mind."""

    def __init__(
        self, mentions: Mentions, background: Mapping[str, float], last_subject: Mapping[str, float]
    ) -> None:
        self.mentions, self.sentence = mentions, mentions.sentence
        self.clauses = [self.sentence.root.innermost(i) for i in range(len(self.sentence.tokens))]
        refers_back = any(word in SAME_AGAIN for word in self.sentence.words[:6])
        recalled = {w: min(0.85, 2 * x) if refers_back else x for w, x in last_subject.items()}
        self.background = {
            w: max(recalled.get(w, 0), background.get(w, 0)) for w in {*recalled, *background}
        }
        self.units = {place: self._unit(place) for place in mentions.figures}
        self._with_figures = {c for i in mentions.figures for c in self.clauses[i].lineage()}
        self.nearness, self.stems = cache(self._nearness), cache(self._stems)
        self._counted = {i for unit in self.units.values() for i in unit}

    def _stems(self, place: int) -> tuple[str, ...]:
        token = self.sentence.tokens[place]
        is_value = place in self.mentions.figures or place in self.mentions.periods
        is_letter = len(token.text) <= 2 and not token.is_noun and not token.text.isdigit()
        return () if is_value or is_letter else stems_of(token.text)

    def words(self, place: int, nearness: Mapping[int, float]) -> dict[str, float]:
        weights = dict(self.background)
        for other, weight in nearness.items():
            for word in (*self.stems(other), *self.initials[other]) if other != place else ():
                weights[word] = max(weight, weights.get(word, 0))
        for word, weight in list(weights.items()):
            for synonym in SYNONYMS.get(word, ()):
                weights[synonym] = max(SYNONYM * weight, weights.get(synonym, 0))
        return weights

    def _nearness(self, place: int) -> dict[int, float]:
        """For each token, how closely the sentence ties it to the one at `place`."""
        steps = {clause: up for up, clause in enumerate(self.clauses[place].lineage())}
        by_clause = {c: self._tie(c, steps, place) for c in dict.fromkeys(self.clauses)}
        weights = {
            other: by_clause[clause]
            * A_WORD_AWAY ** abs(other - place)
            * (OTHERS_UNIT if other in self._counted else 1)
            for other, clause in enumerate(self.clauses)
        }
        if self.sentence.word(place - 1) == "(" and place - 2 in self.mentions.names:  # "North (5)"
            weights |= dict.fromkeys(self.mentions.names, RIVAL) | {place - 2: 1.0}
        weights |= dict.fromkeys(self._antecedent(place), ANTECEDENT)
        weights |= dict.fromkeys(self.units.get(place, ()), UNIT)
        beside = [*self.wholes, *self.yardsticks(place)]
        return weights | {other: WHOLE * min(1, weights[other]) for other in beside}

    def topic(self, place: int) -> list[int]:
        """The words that say what a figure measures: its subject, and the noun that it counts."""
        clause = self.clauses[place]
        holder = clause.around(Kind.CLAUSE)
        subject = [i for i in self.sentence.subject(clause) if self.clauses[i] in (holder, clause)]
        lead = []
        if (
            clause.kind in (Kind.DEPENDENT, Kind.ADDITION, Kind.CAUSE, Kind.ITEM)
            or clause.parent is not holder
        ):
            lead = [i for i in clause.own_places if clause.start <= i < place]
        start = place - 1
        while self.sentence.word(place - 1) == "of" and self.sentence.tag(start - 1).startswith(
            ("NN", "JJ")
        ):
            start -= 1
        places = dict.fromkeys(
            [*subject, *range(start, place - 1), *lead, *self.units.get(place, ())]
        )
        return [i for i in places if self.sentence.tag(i).startswith(("NN", "JJ", "VBG"))]

    @cached_property
    def initials(self) -> list[set[str]]:
        """ "gdp", for each word of "gross domestic product"."""
        sentence = self.sentence
        found: list[set[str]] = [set() for _ in sentence.tokens]
        is_nominal = [token.tag.startswith(("NN", "JJ")) for token in sentence.tokens]
        for start in range(len(found) - 2):
            run = range(start, start + 3)
            if all(is_nominal[start : start + 3]):
                for place in run:
                    found[place].add("".join(sentence.word(i)[0] for i in run))
        return found

    @cached_property
    def wholes(self) -> list[int]:
        """The names in "5% of net sales" and "as a share of net sales"."""
        sentence, figures = self.sentence, self.mentions.figures
        return [
            place
            for place in self.mentions.names
            if sentence.word(place - 1) in ("of", "to")
            and (
                sentence.word(place - 2) in ("percentage", "percent", "%", "share", "proportion")
                or (
                    place - 2 in figures
                    and figures[place - 2].style.percent
                    and sentence.word(place - 1) == "of"
                )
            )
        ]

    def yardsticks(self, place: int) -> list[int]:
        """Those that come after a figure or, in "beat the budget by 4", just before it."""
        start = place - 3 if self.sentence.word(place - 1) == "by" else place
        return [i for i in self._yardsticks if i > start]

    @cached_property
    def _yardsticks(self) -> list[int]:
        """What a value is held against: the last word of "than South" or "over budget"."""
        sentence = self.sentence
        starts = (
            i + 1
            for i, word in enumerate(sentence.words)
            if word in AGAINST or f"{sentence.word(i - 1)} {word}" in AGAINST
        )
        places = (i + (sentence.word(i) in ("the", "its", "their", "our")) for i in starts)
        found = [i for start in places for i in self._yardstick_at(start)]
        shares = (i + 2 for i, f in self.mentions.figures.items() if f.style.percent)
        return found + [
            i
            for i in shares
            if sentence.word(i - 1) == "of" and stem(sentence.word(i)) in YARDSTICKS
        ]

    def _yardstick_at(self, start: int) -> range:
        """One noun, or all of "long-term average"."""
        sentence, end = self.sentence, start
        while sentence.tag(end).startswith(("NN", "JJ")) or sentence.word(end) == "-":
            end += 1
        if end > start and stem(sentence.word(end - 1)) in YARDSTICKS | CUE_STEMS["mean"]:
            return range(start, end)
        return range(start, start + sentence.tag(start).startswith("NN"))

    @cached_property
    def subject_words(self) -> set[str]:
        first = next(iter(self.sentence.root.series(Kind.CLAUSE)), self.sentence.root)
        places = self.sentence.subject(first) or range(len(self.clauses))
        return {word for place in places for word in self.stems(place)}

    def _tie(self, clause: Clause, steps: Mapping[Clause, int], place: int) -> float:
        below = []
        for shared in clause.lineage():
            if shared in steps:
                break
            below.append(shared)
        weight = A_STEP_UP ** steps[shared]
        if any(part.kind is Kind.CAUSE for part in below):
            return CAUSE
        rivals = [p for p in below if p in self._with_figures or p.kind is Kind.CLAUSE]
        own = self.clauses[place]
        if own.kind is Kind.CLAUSE or own.around(Kind.OPENER).kind is Kind.OPENER:
            # A figure in a subject or an opener leans on what comes first after it.
            firsts = [
                p
                for p in rivals
                if p.parent and p.parent.series(p.kind)[0] is p and p.start > place
            ]
            rivals = [
                p for p in rivals if p not in firsts or p.kind not in (Kind.CLAUSE, Kind.PREDICATE)
            ]
        if rivals:
            return weight * (RIVAL if rivals[-1].start < place else RIVAL / 2)
        if any(part.kind is Kind.COMPARISON or self._names_a_part(part) for part in below):
            return weight / 2
        # In "5 in Leeds and 7 in York", Leeds has its figure already.
        has_own = any(self.clauses[i] is shared and i < clause.start for i in self.mentions.figures)
        if below and has_own and self.clauses[place] is not shared and clause.start < place:
            return weight * RIVAL
        return weight * A_STEP_UP ** len(below)

    def _names_a_part(self, clause: Clause) -> bool:
        """ "grew 5%, led by North" or "…, with North first": the figure is the whole's."""
        is_led = self.sentence.words[clause.lead : clause.start][-2:] == ["led", "by"]
        is_with = (
            self.sentence.word(clause.start) == "with" and clause.start + 1 in self.mentions.names
        )
        return clause.kind is Kind.ADDITION and (is_led or is_with)

    def _antecedent(self, place: int) -> range:
        """Where the subject is "he", "it" or "its sales", that of the sentence's first clause."""
        sentence = self.sentence
        subject = sentence.subject(self.clauses[place])
        is_pronoun = (len(subject) == 1 and sentence.tag(subject[0]) == "PRP") or (
            bool(subject) and sentence.word(subject[0]) in ("its", "their", "his", "her")
        )
        first = sentence.subject(sentence.root.series(Kind.CLAUSE)[0]) if is_pronoun else subject
        return range(0) if first == subject else first

    def _unit(self, place: int) -> range:
        """ "orders" in "48 orders", "of net debt" in "$5 of net debt"."""
        sentence, end = self.sentence, place + 1
        while (
            end <= place + 6
            and end not in self.mentions.figures
            and end not in self.mentions.periods
        ):
            word = sentence.word(end)
            is_a_link = word in ("-", "°") or (word in ("of", "per") and end <= place + 2)
            if not is_a_link and not sentence.tag(end).startswith(("NN", "JJ")):
                break
            end += 1
        return range(place + 1, end)

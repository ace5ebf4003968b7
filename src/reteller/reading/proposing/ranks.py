"""Superlatives and places. A row that is told of for its rank becomes a ranked role."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from reteller.language.agreement import noun_for
from reteller.language.clauses import Kind
from reteller.language.words import BE, content_stems, same_case
from reteller.query.labels import Label
from reteller.query.measures import CellValue
from reteller.query.rankings import Place, Position, Ranked, Ranking
from reteller.query.roles import Named
from reteller.query.selections import Those
from reteller.query.tallies import Tally
from reteller.reading.proposing.rank_measures import likely_rankings
from reteller.reading.proposing.superlatives import Placing, placings_in
from reteller.reading.scene import Doubt, Scene
from reteller.reading.settling import likeliest
from reteller.statements.account import OF_OLD_FIGURES, Gap
from reteller.statements.figures import unit_after
from reteller.statements.rank import Rank
from reteller.statements.vocabulary import RANKS

PODIUM = 3  # a lower place ("ranked sixth") is news of a row, and not why it was picked
MOST_TRIED = 60  # pairs of a row and a ranking, for one superlative
Placed = tuple[Named, Ranking, int]  # a row, a ranking, and its position in that


def propose_ranks(scene: Scene) -> None:
    is_news = scene.facts or not scene.line.is_standing
    placings = [own for own in placings_in(scene.line) if scene.is_free(own.places) and is_news]
    placings = [own for own in placings if not _is_in_a_cause(scene, own.places[0])]
    for number, placing in enumerate(placings):
        end = placings[number + 1].places[0] if placings[number + 1 :] else len(scene.line.clauses)
        if _ranks_a_figure(scene, placing) or _describes_the_rows(scene, placing):
            scene.settled.update(placing.places)
            continue
        if _ranks_a_period(scene, placing):
            continue
        options = _true_rankings(scene, placing)
        if scene.witness.is_checking:
            options = _as_checked(scene, placing, list(options))
        if first := next((own for own in options if _can_be_renamed(scene, placing, own[0])), None):
            _place(scene, placing, *first, end)
            _doubt(scene, placing, first, options)
    if not placings and scene.witness.is_proof:
        _follow_the_last_sentence(scene)


def _follow_the_last_sentence(scene: Scene) -> None:
    """ "It was followed by Quay (90) and Mill (80)" makes a leader of the row just told of."""
    before, words = scene.previous, scene.sentence.words
    sequel = next((at for at, word in enumerate(words) if word == "followed"), None)
    told = [(at, fact) for at, fact in before.facts.items() if fact.row] if before else []
    own = next((fact for fact in scene.facts.values() if fact.row), None)
    if sequel is None or not before or not own or any(at < sequel for at in scene.line.names):
        return
    for peers, (at, fact) in product(own.peers(scene.cast)[:1], told[:1]):
        ranking = Ranking(peers, own.for_each(own.query))
        standing = Place(fact.row, ranking).content(scene.cast) if fact.row else None
        if fact.row and standing and standing.position == 1:
            if not before.parts:
                before.ranked_as(fact.row, Ranked(ranking, 1), at)
            _follow(scene, Placing(range(1), 1), fact.row, ranking, 1, len(words))


def _as_checked(scene: Scene, placing: Placing, options: Sequence[Placed]) -> Iterator[Placed]:
    """A row at the other end may well be the "best"."""
    words = scene.span(placing.places)
    ranks = {Rank(words, *option): option for option in options}
    turned = (Rank(words, row, replace(by, lowest=not by.lowest), at) for row, by, at in options)
    unlikely = turned if placing.is_valuing else ()
    found = likeliest(scene, ranks, unlikely, is_plain=_is_plain(scene, placing))
    return iter([ranks[found]] if found else [])


def _is_plain(scene: Scene, placing: Placing) -> bool:
    """A listed word, said of one row, with no strange word to say what is ranked: "best rate"."""
    line, sentence, places = scene.line, scene.sentence, placing.places
    clause, subject = line.clauses[places[0]].around(Kind.CLAUSE).places, line.subject(places[0])
    rivals = [own for own in placings_in(line) if own != placing and own.places[0] in clause]
    is_listed = any(RANKS[end].at(sentence.words, places[-1]) for end in ("top", "bottom"))
    ranked = [*subject, *unit_after(sentence, places[-1])]
    nouns = (at for at in ranked if sentence.tokens[at].is_noun and at not in line.names)
    is_known = all(line.index.knows(word) for at in nouns for word in line.stems(at))
    named = [at for at in line.names if at in line.segment(places[0]) or at in subject]
    return (is_listed or placing.is_ordinal) and is_known and len(named) == 1 and not rivals


def _is_in_a_cause(scene: Scene, place: int) -> bool:
    """Whether it is in a cause that has no row or figure, and so will be left out."""
    cause = scene.line.clauses[place].around(Kind.CAUSE)
    has_a_row = any(at in cause.places for at in (*scene.facts, *scene.line.names))
    return cause.kind is Kind.CAUSE and not has_a_row


def _can_be_renamed(scene: Scene, placing: Placing, row: Named) -> bool:
    """If the sentence calls the row something that wasn't recognised, that name would go stale."""
    line, sentence = scene.line, scene.sentence
    named = (scene.row_at(at) for at in line.names)
    if scene.witness.is_checking or any(
        own and own.heading.words == row.heading.words for own in named
    ):
        return True
    figures = [at for at, fact in scene.facts.items() if fact.is_about(row)]
    has_a_stranger = any(
        token.tag == "NNP" and at not in line.names
        for at, token in enumerate(sentence.tokens[1:], 1)
    )
    is_its_subject = all(placing.places[0] in line.subject(at) for at in figures)
    return is_its_subject and not has_a_stranger and "(" not in sentence.words


def _holds(standing: Position, position: int) -> bool:
    return standing.position <= position <= standing.position + len(standing.tied_with)


def _true_rankings(scene: Scene, placing: Placing) -> Iterator[Placed]:
    if placing.is_valuing and placing.position == 1 and not scene.witness.is_proof:
        is_listed = any(
            RANKS[end].at(scene.sentence.words, placing.places[0]) for end in ("top", "bottom")
        )
        if not is_listed:  # only the example's table shows which end "sunniest" means
            return
    for row, ranking in islice(likely_rankings(scene, placing), MOST_TRIED):
        query = Place(row, ranking)
        standing = scene.witness.seen(query) or query.content(scene.cast)
        position = placing.position or (
            standing.position if standing and scene.is_proved(query) else 0
        )
        if not standing or (position == 1 and not placing.position) or not position:
            continue
        is_alone = standing.out_of < 2 and not isinstance(ranking.among, Those)
        is_no_order = len(standing.tied_with) > max(2, standing.out_of / 2 - 1)
        if (
            not is_alone
            and not is_no_order
            and (not scene.is_proved(query) or _holds(standing, position))
        ):
            yield row, ranking, position


def _place(
    scene: Scene, placing: Placing, row: Named, ranking: Ranking, position: int, end: int
) -> None:
    sentence, places = scene.sentence, placing.places
    is_the_subject = set(row.heading.words) <= set(content_stems(scene.line.index.title))
    is_the_subject |= sentence.word(0) == "it" and not scene.line.names
    start = places.start - 2 * (sentence.word(places.start - 1) == "-")
    is_a_remark = places.stop in scene.facts and sentence.word(start - 1) == "a"
    scene.rankings.append(ranking)
    if placing.is_ordinal and (position > PODIUM or is_the_subject or scene.witness.is_checking):
        scene.say(Rank(scene.span(places), row, ranking))
    elif is_a_remark or scene.witness.is_checking:
        scene.say(Rank(scene.span(places), row, ranking, position))
    else:
        role = scene.ranked_as(row, Ranked(ranking, position), places[0])
        scene.say(Rank(scene.span(places), role, none=_none(scene, placing, ranking)))
        if not placing.position and len(places) > 1:  # how close is another matter
            scene.statements[-1] = Gap(scene.span(places), OF_OLD_FIGURES, instead="next")
    scene.settled.update(
        place
        for move in scene.moves
        if _is_ranked(move.places, places) and not _is_a_later_verb(scene, move.places, places)
        for place in move.places
        if not any(cue.move == move for cue in scene.cues)
    )
    _follow(scene, placing, row, ranking, position, end)


def _is_ranked(move: range, superlative: range) -> bool:
    """The "grew" of "grew fastest" and the "rise" of "the largest rise" say what is ranked."""
    return -2 <= move[0] - superlative[-1] <= 2


def _is_a_later_verb(scene: Scene, move: range, superlative: range) -> bool:
    """The "narrowed" of "the gap to the worst school narrowed" tells a move of its own."""
    return move[0] > superlative.stop and scene.sentence.tag(move[0]) in ("VBD", "VBZ", "VBP")


def _none(scene: Scene, placing: Placing, ranking: Ranking) -> str:
    """ "the largest decrease was in…", for when nothing has decreased."""
    moves = (
        m
        for m in scene.moves
        if m.places[0] > placing.places[0] and _is_ranked(m.places, placing.places)
    )
    nouns = (move for move in moves if scene.sentence.tag(move.places[0]).startswith("NN"))
    if not isinstance(ranking.among, Those) or not (move := next(nouns, None)):
        return ""
    clause = scene.line.clauses[placing.places[0]].around(Kind.CLAUSE)
    noun = noun_for(scene.sentence.word(move.places[0]), plural=False)
    return same_case(f"there was no {noun}", scene.sentence.tokens[clause.start].text[:1])


def _follow(
    scene: Scene, placing: Placing, first: Named, ranking: Ranking, position: int, end: int
) -> None:
    """The rows that are named after it, for as long as each has the next place."""
    sentence, seen = scene.sentence, {first.heading.words}
    own = next((at for at in scene.line.names if scene.row_at(at) == first), placing.places[0])
    sequels = [(a, b) for a, b, _ in RANKS["next"].find(sentence.words) if a >= placing.places.stop]
    for at in (at for at in scene.line.names if at > own and (at < end or placing.places[0] > at)):
        row = scene.row_at(at)
        query = Place(row, ranking) if row and row.heading.words not in seen else None
        if not row or not query or not query.content(scene.cast):
            continue
        sequel = next(
            (range(a, b) for a, b in sequels if b <= at and scene.is_free(range(a, b))), None
        )
        is_listed = sentence.word(at - 1 - (sentence.word(at - 1) == "the")) in (",", "and")
        standing = scene.witness.seen(query)
        is_next = not scene.is_proved(query) or (standing and _holds(standing, position + 1))
        if not is_next or not (sequel or is_listed) or (scene.witness.is_checking and not sequel):
            return
        position += 1
        seen.add(row.heading.words)
        role = scene.ranked_as(row, Ranked(ranking, position), at)
        if sequel and (role != row or sentence.word(sequel[0]) != "ahead"):
            scene.say(Rank(scene.span(sequel), role, *((ranking, position) if role == row else ())))


def _doubt(
    scene: Scene,
    placing: Placing,
    first: Placed,
    others: Iterator[Placed],
) -> None:
    """Where no figure of the sentence says what is ranked, another measure may fit as well."""
    row, ranking, position = first
    told = [fact for fact in scene.facts.values() if fact.is_about(row)]
    is_told = any(fact.for_each(fact.query) == ranking.by for fact in told)
    sheet = next(ranking.by.timelines()).sheet
    if scene.witness.is_proof and not is_told and position == 1:
        rivals = dict.fromkeys(
            [ranking, *(other for own, other, _ in islice(others, 3) if own == row)]
        )
        # One by a column that the sentence tells of outweighs all the others.
        columns = {fact.leaf.column for fact in scene.facts.values() if fact.leaf}
        is_hinted = any(own.column in columns for own in ranking.by.find(CellValue))
        shares = [len(rivals) if is_hinted and own is ranking else 1 for own in rivals]
        readings = [
            (Label(sheet, Ranked(own, position)), share / sum(shares))
            for own, share in zip(rivals, shares, strict=True)
        ]
        scene.doubts.append(Doubt(scene.span(placing.places), readings))


def _ranks_a_figure(scene: Scene, placing: Placing) -> bool:
    """ "The largest gift was £2,500": the figure is itself the highest value."""
    place = placing.places[0]
    following = [fact for at, fact in scene.facts.items() if at > place][:1]
    near = [*following, *(fact for _, fact in scene.nearest_facts(place)[:1])]
    return any(fact.extreme and not (isinstance(fact.extreme, Tally) and fact.row) for fact in near)


def _ranks_a_period(scene: Scene, placing: Placing) -> bool:
    """ "July was the busiest month" says nothing of a row that the sentence happens to name."""
    subject = scene.line.subject(placing.places[0])
    is_a_period = len(subject) == 1 and subject[0] in scene.line.periods
    return (
        is_a_period
        and subject[0] not in scene.line.names
        and scene.sentence.word(subject.stop) in BE
    )


def _describes_the_rows(scene: Scene, placing: Placing) -> bool:
    """ "our eight largest holdings" and "the top two together", where no row is named."""
    sentence, places = scene.sentence, placing.places
    counts = (
        sentence.tokens[i] for i in (places.start - 1, places.stop) if 0 <= i < len(sentence.tokens)
    )
    is_counted = any(token.tag == "CD" for token in counts) and places.stop not in scene.facts
    later = [
        at
        for at in scene.line.names
        if at > places.stop and at in scene.line.clauses[places[0]].around(Kind.CLAUSE).places
    ]
    named = [at for at in later if any(f.row == scene.row_at(at) for f in scene.facts.values())]
    return is_counted and bool(scene.facts) and len(named) < 2 and len(later) < 2

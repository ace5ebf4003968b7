"""Distant supervision: label a recap's names and numbers by what its own box score holds.

A number that equals a cell may do so by chance. So a statistic is believed only where the words
beside the number go with that statistic across the corpus, or where two numbers match as a pair.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from reteller.domains.basketball.reading.counts import partner_of
from reteller.domains.basketball.reading.roster import spellings
from reteller.domains.game import Entity, Game, Player, Team
from reteller.domains.mentions import Style
from reteller.lab.recaps.matching import Context, Match, Matcher, equal_to
from reteller.lab.tagging import Labelled
from reteller.language.tokens import tokenise
from reteller.language.words import Phrases

Beliefs = dict[Context, dict[str, float]]

NONE, OUTSIDE = "NONE", "O"
BELIEVED = 0.3  # how often a context's numbers have to match a statistic
SEEN = 15


def label_recaps(recaps: Sequence[tuple[Game, str]]) -> list[Labelled]:
    read = [Matcher(game, [token.text for token in tokenise(text)]) for game, text in recaps]
    belief = _beliefs(read)
    league = _league([game for game, _ in recaps])
    return [_labelled(recap, _matches(recap, belief), league) for recap in read]


def _beliefs(recaps: Sequence[Matcher]) -> Beliefs:
    """How often a context's numbers match each statistic, beyond matching a stranger's."""
    seen: Counter[Context] = Counter()
    own: dict[Context, Counter[str]] = defaultdict(Counter)
    by_chance: dict[Context, Counter[str]] = defaultdict(Counter)
    for recap, other in zip(recaps, [*recaps[1:], *recaps[:1]], strict=True):
        for place, count in recap.counts.items():
            strangers = other.candidates(place % len(other.words))
            for tally, owners in ((own, recap.candidates(place)), (by_chance, strangers)):
                labels = {match.label for match in equal_to(count, owners)}
                for context in recap.contexts(place):
                    tally[context].update(labels)
            seen.update(recap.contexts(place))
    return {
        context: {
            label: (hits - by_chance[context][label])
            / (size - by_chance[context][label] + SEEN / 2)
            for label, hits in own[context].items()
        }
        for context, size in seen.items()
        if size >= SEEN
    }


def _matches(recap: Matcher, belief: Beliefs) -> dict[int, Match | None]:
    matches: dict[int, Match | None] = {}
    for place in recap.counts:
        if place in matches:
            continue
        partner = partner_of(recap.words, place)
        if partner is not None and (pair := recap.pair(place, partner)):
            matches[place], matches[partner] = pair
            continue
        if partner is not None and recap.words[place + 1] == "-":
            matches[place] = matches[partner] = None
            continue
        beliefs = [belief[context] for context in recap.contexts(place) if context in belief]
        scored = {
            m: max((b.get(m.label, 0) for b in beliefs), default=0)
            for m in equal_to(recap.counts[place], recap.candidates(place))
        }
        # A team's "45 rebounds" is believed on the strength of players' rebounds.
        for match in scored if recap.counts[place] >= 10 else ():
            name = match.label.removeprefix("TEAM-").replace("TOV", "TO")
            scored[match] = max([scored[match], *(b.get(name, 0) - 0.01 for b in beliefs)])
        best = max(scored, key=scored.__getitem__, default=None)
        matches[place] = best if best and scored[best] >= BELIEVED else recap.cued(place)
    return matches


def _league(games: Sequence[Game]) -> Phrases[list[str]]:
    """Names from other games, which a recap mentions too, each with its words' labels."""
    names = {
        (name, style, isinstance(entity, Team), entity.name)
        for game in games
        for entity in game.entities.values()
        for name, style in spellings(entity)
        if isinstance(entity, Team) or style is Style.FULL
    }
    cities = {name for name, style, *_ in names if style is Style.CITY}
    entries = []
    for name, style, is_team, _ in sorted(names, key=str):
        words = [token.text for token in tokenise(name)]
        city = next((len(tokenise(c)) for c in sorted(cities) if f"{name} ".startswith(f"{c} ")), 0)
        kinds = (
            ["CITY"] * city + ["TEAM"] * (len(words) - city) if is_team else ["PLAYER"] * len(words)
        )
        if style is not Style.GIVEN:
            entries.append((words, _bio(kinds)))
    return Phrases(entries)


def _bio(kinds: Sequence[str]) -> list[str]:
    return [f"{'I' if i and kinds[i - 1] == kind else 'B'}-{kind}" for i, kind in enumerate(kinds)]


def _labelled(
    recap: Matcher, matches: dict[int, Match | None], league: Phrases[list[str]]
) -> Labelled:
    size, game = len(recap.words), recap.game
    names: list[str | None] = [OUTSIDE] * size
    sides: list[str | None] = [None] * size
    statistics: list[str | None] = [None] * size
    pointers: list[int | None] = [None] * size

    def side(entity: Entity) -> str | None:
        team = entity.team if isinstance(entity, Player) else entity
        return None if not team else "winner" if team is game.teams[0] else "loser"

    for start, end, labels in league.find(recap.words):
        names[start:end], sides[start] = labels, "other"
    for places, named in recap.mentions.items():
        entity = named[0].entity
        is_another = places.stop < size and str(names[places.stop]).startswith("I")
        if (
            isinstance(entity, Player)
            and not is_another
            and not str(names[places.start]).startswith("I")
        ):
            names[places.start : places.stop] = _bio(["PLAYER"] * len(places))
        if not is_another and str(names[places.start]).startswith("B"):
            sides[places.start] = side(entity) if len(named) == 1 else None
    for place, match in matches.items():
        statistics[place] = match.label if match else NONE
        if match:
            pointers[place], sides[place] = recap.mention_of(match.owner, place), side(match.owner)
    return Labelled(recap.words, {"name": names, "side": sides, "statistic": statistics}, pointers)

"""Who a recap speaks of. Each team or player is a persona: one role, under all of its names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from reteller.domains.basketball.box_scores.headers import HEADERS
from reteller.domains.basketball.reading.contenders import opening_verbs, with_contenders
from reteller.domains.basketball.reading.names import Found, find_names
from reteller.domains.basketball.reading.roster import Roster, key_of, name_words
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import ALIASES, CUES
from reteller.domains.game import LOSER, WINNER, Entity, Game, Team, team_of
from reteller.domains.game_queries import Part
from reteller.domains.mentions import Style
from reteller.language.team_names import NICKNAME, team_names

IN_ORDER = 0.3  # the weight of the hint that the winner is named first
SIDES = ("winner", "loser")
_NBA = [tuple(map(name_words, team_names(name))) for name in HEADERS["nba"].values()]
CITIES = {name: city for city, name in _NBA if sum(city == other for other, _ in _NBA) == 1}


@dataclass(eq=False)
class Persona:
    role: Part
    is_team: bool
    side: int | None = None  # None for one who had no part in the game
    names: set[tuple[str, ...]] = field(default_factory=set)
    told: dict[str, float] = field(default_factory=dict)  # the example's own figures


Votes = dict[Persona, dict[str, float]]  # the reader's beliefs in each side, summed


class Mention(NamedTuple):
    words: range
    persona: Persona
    style: Style


def new_persona(game: Game, *, is_team: bool, entity: Entity | None = None) -> Persona:
    role, team = Part(entity.row if entity else None), team_of(entity)
    return Persona(role, is_team, game.teams.index(team) if team else None)


def mentions_in_own_game(text: TaggedText, game: Game) -> list[Mention]:
    """By the game's roster. A name that isn't on it gets a persona that nobody plays."""
    personas = {
        e: new_persona(game, is_team=isinstance(e, Team), entity=e) for e in game.entities.values()
    }
    verbs = opening_verbs(text)
    shapes = [shape for shape in find_names(text) if verbs.isdisjoint(shape.words)]
    mentions: list[Mention] = []
    for words, namings in Roster(game).find(text.words):
        shape = next(
            (s for s in shapes if s.words.start < words.stop and words.start < s.words.stop), None
        )
        if shape and len(shape.words) > len(words):
            is_another = namings[0].style in (Style.CITY, Style.GIVEN) or (
                namings[0].style is Style.SURNAME
                and shape.parts.get("PLAYER", ("",))[0][:1] != key_of(namings[0].entity.name)[:1]
            )
            if is_another:
                continue
            words = shape.words if namings[0].style is not Style.FULL else words
        elif not shape and namings[0].style is Style.GIVEN:
            continue
        if any(words.start in venue for venue in text.venues):
            continue
        earlier = [m.persona for m in reversed(mentions)]
        named = [personas[naming.entity] for naming in namings]
        if not mentions or mentions[-1].words.stop <= words.start:
            mentions.append(
                Mention(words, next((p for p in earlier if p in named), named[0]), namings[0].style)
            )
    taken = {number for mention in mentions for number in mention.words}
    strangers = [shape for shape in shapes if taken.isdisjoint(shape.words)]
    mentions += [Mention(s.words, new_persona(game, is_team=s.is_team), s.style) for s in strangers]
    return sorted(mentions, key=lambda mention: mention.words.start)


def mentions_in_example(text: TaggedText, game: Game) -> list[Mention]:
    """By the text alone: which names belong together, and on which side each was."""
    found, contenders = with_contenders(text, find_names(text))
    personas: list[Persona] = []
    mentions: list[Mention] = []
    for name in sorted(found, key=lambda name: (name.style is not Style.FULL, name.words.start)):
        keys = set(_keys(name))
        own = (
            keys
            if name.style is not Style.FULL
            else {name.parts.get("TEAM") or name.parts["PLAYER"]}
        )
        fitting = [p for p in personas if p.names & own]
        before = [
            m.persona
            for m in sorted(mentions, key=lambda m: -m.words.start)
            if m.words.start < name.words.start
        ]
        persona = next((p for p in [*before, *fitting] if p in fitting), None)
        if not persona:
            personas.append(persona := new_persona(game, is_team=name.is_team))
        persona.names |= keys if name.style is not Style.SURNAME or not fitting else set()
        style = (
            name.style
            if persona.is_team == name.is_team
            else Style.NICKNAME
            if persona.is_team
            else Style.SURNAME
        )
        mentions.append(Mention(name.words, persona, _by_article(text, name.words, style)))
    mentions.sort(key=lambda mention: mention.words.start)
    sides = [m.persona for words in contenders for m in mentions if m.words == words]
    _take_sides(_votes(text, mentions), sides)
    return _join_halves(text, mentions, found)


def _by_article(text: TaggedText, words: range, style: Style) -> Style:
    """For a name that the reader has never seen, "the" tells a nickname from a city."""
    modifies = words.stop < len(text.tokens) and text.tokens[words.stop].is_noun
    is_a_headline = words.start < len(text.sentences[0][1]) and text.sentences[0][1][-1].is_word
    if style not in (Style.CITY, Style.NICKNAME) or modifies or is_a_headline:
        return style
    before = text.tokens[words.start - 1] if words.start else None
    is_determined = before and (
        CUES["determiners"].at([before.word], 0) or before.tag in ("JJ", "CD")
    )
    return Style.NICKNAME if is_determined else Style.CITY


def _keys(name: Found) -> Iterator[tuple[str, ...]]:
    for kind, words in name.parts.items():
        yield from (words, words[-1:]) if kind != "CITY" else (words,)
        yield from (words[:1], words[1:]) if kind == "PLAYER" and len(words) > 1 else ()
        yield from [CITIES[words]] if kind == "TEAM" and words in CITIES else ()
        for usual, others in ALIASES.items() if kind != "PLAYER" else ():
            group = [name_words(spelling) for spelling in (usual, *others)]
            yield from group if words in group else ()


def _votes(text: TaggedText, mentions: list[Mention]) -> Votes:
    votes: Votes = {mention.persona: defaultdict(float) for mention in mentions}
    for mention in mentions:
        opens = mention.words.start < len(text.sentences[0][1])
        for side, belief in text.belief("side", mention.words.start).items():
            votes[mention.persona][side] += belief * (3 if opens else 1)
    return votes


def _take_sides(votes: Votes, stated: list[Persona]) -> None:
    """`stated` are the winner and the loser, if a sentence gives the result."""
    teams = [persona for persona in votes if persona.is_team]
    for persona, vote in votes.items():
        if not persona.is_team or len(teams) == 1:
            persona.side = LOSER if vote["loser"] > vote["winner"] else WINNER
    if len(teams) > 1:
        winner, loser = max(
            permutations(teams, 2),
            key=lambda pair: votes[pair[0]]["winner"] + votes[pair[1]]["loser"],
        )
        winner, loser = stated if len(set(stated)) == 2 else (winner, loser)
        winner.side, loser.side = WINNER, LOSER


def _join_halves(text: TaggedText, mentions: list[Mention], found: list[Found]) -> list[Mention]:
    """Where a team is never named in full, its city and its nickname are joined by their side."""
    parts: dict[Persona, set[str]] = defaultdict(set)
    for mention, name in zip(mentions, found, strict=True):
        if mention.persona.is_team and not text.is_faced(mention.words.start):
            is_a_nickname = NICKNAME.search(text.words[mention.words[-1]])
            if "TEAM" not in name.parts or is_a_nickname or mention.persona.side is not None:
                parts[mention.persona].update(name.parts)
    teams = [team for team in parts if team.side is not None and len(parts[team]) == 1]
    others = [other for other in parts if other.side is None and len(parts[other]) == 1][:2]
    votes, words = _votes(text, mentions), [token.word for token in text.tokens]
    sides = {
        mention.persona: side
        for mention in mentions
        for side, cue in enumerate(("improving", "falling"))
        if CUES[cue].at(words, mention.words.stop)
    }

    def fit(pairs: list[tuple[Persona, Persona]]) -> float:
        """The winner is as a rule the first to be told of."""
        shares = (votes[b][SIDES[a.side or 0]] / sum(votes[b].values()) for a, b in pairs)
        stated = sum(sides.get(b) == a.side for a, b in pairs)
        return stated + sum(shares) + IN_ORDER * sum(a.side == others.index(b) for a, b in pairs)

    options = (
        [
            (team, other)
            for team, other in zip(order, others, strict=False)
            if parts[team] != parts[other]
        ]
        for order in permutations(teams)
    )
    same = {other: team for team, other in max(options, key=fit)}
    return [m._replace(persona=same.get(m.persona, m.persona)) for m in mentions]

"""Who a recap speaks of. Each team or player is a persona: one role, under all of its names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from reteller.domains.basketball.reading.roster import Roster, key_of, name_words
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import ALIASES, CUES
from reteller.domains.game import LOSER, WINNER, Entity, Game, Team, team_of
from reteller.domains.game_queries import Part
from reteller.domains.mentions import Style
from reteller.language.numbers import SPELLED
from reteller.language.words import Phrases
from reteller.statements.name import NAME_SUFFIXES

SURELY_NO_NAME = 0.9
SIDES = ("winner", "loser")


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


class Found(NamedTuple):
    """A name by its shape alone. A team's has a city, a nickname or both."""

    words: range
    parts: dict[str, tuple[str, ...]]

    @property
    def is_team(self) -> bool:
        return "PLAYER" not in self.parts

    @property
    def style(self) -> Style:
        if self.is_team:
            return (
                Style.FULL
                if len(self.parts) == 2
                else Style.CITY
                if "CITY" in self.parts
                else Style.NICKNAME
            )
        return Style.FULL if len(self.parts["PLAYER"]) > 1 else Style.SURNAME


def find_names(text: TaggedText) -> list[Found]:
    found: list[Found] = []
    for number, word in enumerate(text.words):
        position, _, kind = _name_label(text, number).partition("-")
        is_parted = text.words[number - 1 : number] == [","] and key_of(word) in NAME_SUFFIXES
        last = found[-1] if found and found[-1].words.stop == number - is_parted else None
        is_inside = last and (
            kind in last.parts
            if position == "I" or (kind == "PLAYER" and len(last.words) == 1)
            else (list(last.parts), kind) == (["CITY"], "TEAM")
        )
        if last and not last.is_team and key_of(word) in NAME_SUFFIXES and word[0].isupper():
            found[-1] = last._replace(words=range(last.words.start, number + 1))
        elif last and is_inside:
            parts = last.parts | {kind: (*last.parts.get(kind, ()), *name_words(word))}
            found[-1] = Found(range(last.words.start, number + 1), parts)
        elif (kind and word[0].isalnum() and not word.islower()) or (kind and word[0].isdigit()):
            found.append(Found(range(number, number + 1), {kind: name_words(word)}))
    found = _with_namesakes(text, list(_without_initials(text.words, found)))
    return [_with_initials(text.words, name) for name in found]


def _with_namesakes(text: TaggedText, found: list[Found]) -> list[Found]:
    """A name that was found once is a name wherever else it stands."""
    parts = Phrases(
        (key, kind)
        for name in found
        for kind, words in name.parts.items()
        for key in ([words, words[-1:]] if kind == "PLAYER" else [words])
        if key
    )
    taken = {number for own in (*(name.words for name in found), *text.venues) for number in own}
    keys = [key_of(word) if not word.islower() else "" for word in text.words]
    others = [
        Found(range(start, end), {kind: tuple(keys[start:end])})
        for start, end, kind in parts.find(
            ["" if i in taken else key for i, key in enumerate(keys)]
        )
    ]
    return sorted([*found, *others], key=lambda name: name.words.start)


def _name_label(text: TaggedText, number: int) -> str:
    """A proper noun gets the benefit of the doubt, but "Six" and "Led by" only open a sentence."""
    opening = [token.word for token in text.tokens[number : number + 2]]
    if opening[0] in SPELLED or CUES["led_by"].at(opening, 0):
        return "O"
    if any(number in venue for venue in text.venues) or text.is_a_title(number):
        return "O"
    label = text.label("name", number)
    if label != "O" or text.tokens[number].tag != "NNP":
        return label
    beliefs = text.belief("name", number)
    return (
        max((name for name in beliefs if name != "O"), key=beliefs.__getitem__)
        if beliefs["O"] < SURELY_NO_NAME
        else label
    )


def _without_initials(words: list[str], found: list[Found]) -> Iterator[Found]:
    return (name for name in found if len(words[name.words[-1]]) > 1 or len(name.words) > 3)


def _with_initials(words: list[str], name: Found) -> Found:
    """Tokenised text sets the stops apart: "J . J . Voss", "Voss Jr . scored"."""
    start, stop = name.words.start, name.words.stop
    stop -= stop - start > 1 and not words[stop - 1][0].isalnum()
    while (
        not name.is_team
        and start > 1
        and re.fullmatch(r"[A-Z]\.", "".join(words[start - 2 : start]))
    ):
        start -= 2
    stop += (
        words[stop - 1] == "Jr"
        and words[stop : stop + 1] == ["."]
        and stop + 1 < len(words)
        and not words[stop + 1].istitle()
    )
    return name._replace(words=range(start, stop))


def new_persona(game: Game, *, is_team: bool, entity: Entity | None = None) -> Persona:
    role, team = Part(entity.row if entity else None), team_of(entity)
    return Persona(role, is_team, game.teams.index(team) if team else None)


def mentions_in_own_game(text: TaggedText, game: Game) -> list[Mention]:
    """By the game's roster. A name that isn't on it gets a persona that nobody plays."""
    personas = {
        e: new_persona(game, is_team=isinstance(e, Team), entity=e) for e in game.entities.values()
    }
    shapes = find_names(text)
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
    found = find_names(text)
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
        persona.names |= keys if name.style is Style.FULL or not fitting else set()
        style = (
            name.style
            if persona.is_team == name.is_team
            else Style.NICKNAME
            if persona.is_team
            else Style.SURNAME
        )
        mentions.append(Mention(name.words, persona, _by_article(text, name.words, style)))
    mentions.sort(key=lambda mention: mention.words.start)
    return _take_sides(text, mentions)


def _by_article(text: TaggedText, words: range, style: Style) -> Style:
    """For a name that the reader has never seen, "the" tells a nickname from a city."""
    modifies = words.stop < len(text.tokens) and text.tokens[words.stop].is_noun
    if style not in (Style.CITY, Style.NICKNAME) or modifies:
        return style
    before = text.tokens[words.start - 1] if words.start else None
    is_determined = before and (before.word in ("the", "host", "visiting") or before.tag == "JJ")
    return Style.NICKNAME if is_determined else Style.CITY


def _keys(name: Found) -> Iterator[tuple[str, ...]]:
    for kind, words in name.parts.items():
        yield from (words, words[-1:]) if kind != "CITY" else (words,)
        yield from (words[:1], words[1:]) if kind == "PLAYER" and len(words) > 1 else ()
        for usual, others in ALIASES.items() if kind != "PLAYER" else ():
            group = [name_words(spelling) for spelling in (usual, *others)]
            yield from group if words in group else ()


def _take_sides(text: TaggedText, mentions: list[Mention]) -> list[Mention]:
    votes: Votes = {mention.persona: defaultdict(float) for mention in mentions}
    for mention in mentions:
        opens = mention.words.start < len(text.sentences[0][1])
        for side, belief in text.belief("side", mention.words.start).items():
            votes[mention.persona][side] += belief * (3 if opens else 1)
    teams = [persona for persona in votes if persona.is_team]
    for persona, vote in votes.items():
        if not persona.is_team or len(teams) == 1:
            persona.side = LOSER if vote["loser"] > vote["winner"] else WINNER
    if len(teams) > 1:
        winner, loser = max(
            permutations(teams, 2),
            key=lambda pair: votes[pair[0]]["winner"] + votes[pair[1]]["loser"],
        )
        winner.side, loser.side = WINNER, LOSER
    return _join_cities(mentions, votes)


def _join_cities(mentions: list[Mention], votes: Votes) -> list[Mention]:
    """Where a team is never named in full, its city and its nickname are joined by their side."""
    styles: dict[Persona, set[Style]] = {persona: set() for persona in votes}
    for mention in mentions:
        styles[mention.persona].add(mention.style)
    halves = [
        persona
        for persona in votes
        if persona.is_team and len(styles[persona]) == 1 and Style.FULL not in styles[persona]
    ]
    same = {
        other: team
        for team in halves
        for other in halves
        if team.side is not None
        and other.side is None
        and styles[team] != styles[other]
        and max(votes[other], key=votes[other].__getitem__) == SIDES[team.side]
    }
    return [
        mention._replace(persona=same.get(mention.persona, mention.persona)) for mention in mentions
    ]

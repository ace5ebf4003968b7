"""Read a recap's claims: as a text to check against its game, or as an example for another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from reteller.documents.document import Document
from reteller.domains.basketball.reading import references
from reteller.domains.basketball.reading.account import account_for
from reteller.domains.basketball.reading.counts import count_of
from reteller.domains.basketball.reading.figures.reader import read_figures
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import (
    SIDES,
    Mention,
    Persona,
    mentions_in_example,
    mentions_in_own_game,
    new_persona,
)
from reteller.domains.basketball.reading.predicates import read_predicates
from reteller.domains.basketball.reading.season import read_form, read_next_game
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import CUES, NOUNS
from reteller.domains.game import LOSER, WINNER, Game
from reteller.domains.mentions import Style
from reteller.domains.telling import Place
from reteller.inference.grammar import parse_sentence
from reteller.language.spans import Span
from reteller.language.tokens import Token
from reteller.statements.claims import Passage, Reading

SURE = 0.8  # the reader's belief in a player's side that outweighs the sentences before


@dataclass
class Recap:
    text: TaggedText
    reading: Reading
    lines: list[Line]
    personas: list[Persona]

    @property
    def parts(self) -> list[Persona]:
        """The players whose figures it gives, the top scorer first."""
        players = [persona for persona in self.personas if not persona.is_team and persona.told]
        return sorted(players, key=lambda part: -part.told.get("PTS", 0))


def read_recap(text: TaggedText, game: Game, *, is_checked: bool, is_own: bool = False) -> Recap:
    """An example is read without its own game; `game` is then the one that it will be told of.

    A recap that `is_own` is of `game`, but is read as strictly as an example, to be told again.
    """
    is_own = is_own or is_checked
    mentions = (mentions_in_own_game if is_own else mentions_in_example)(text, game)
    mentions += _unnamed_teams(game, mentions, is_own=is_own)
    lines = list(_lines(text, game, mentions, is_checked=is_checked))
    told = [line for line in lines if not references.read_dateline(line)]
    has_season = any(team.schedule for team in game.teams)
    earlier: list[Persona] = []
    for line in told:
        references.read_pronouns(line, earlier)
        if has_season:
            read_form(line)
        read_figures(line)
        earlier += [line.people[place] for place in sorted(line.people)][::-1]
    if not is_own:
        _join_teams(told)
    for line in told:
        if has_season:
            read_next_game(line)
        references.read_names(line)
        references.read_memberships(line, is_own=is_own)
        references.read_venues(line)
        references.read_days(line)
        read_predicates(line)
        if not is_checked:
            account_for(line)
    reading = Reading(text.document, [line.passage for line in lines])
    return Recap(text, reading, lines, list(dict.fromkeys(m.persona for m in mentions)))


def _lines(
    text: TaggedText, game: Game, mentions: list[Mention], *, is_checked: bool
) -> Iterator[Line]:
    def span_of(words: range) -> Span:
        return text.tokens[words[0]].span.through(text.tokens[words[-1]].span)

    is_a_preview = False
    for block, tokens in text.sentences:
        whole = tokens[0].span.through(tokens[-1].span)
        spans = {span_of(m.words): m for m in mentions if m.words and whole.holds(span_of(m.words))}
        venues = [span for span in map(span_of, text.venues) if whole.holds(span)]
        atoms = dict.fromkeys([*spans, *venues], "NNP")
        sentence = parse_sentence(text.document.prose, _with_nouns(tokens), atoms)
        names = {sentence.place_of(span.start): mention for span, mention in spans.items()}
        line = Line(text, game, Passage(sentence, block), mentions, names, is_checked, is_a_preview)
        if line.place is Place.LABEL:
            is_a_preview = line.has("previews", range(len(sentence.tokens)))
        yield line


def read_example(document: Document, game: Game) -> Recap:
    return read_recap(TaggedText(document), game, is_checked=False)


def _with_nouns(tokens: list[Token]) -> list[Token]:
    """After a number, "assists" and "blocked shots" are not verbs."""
    words, tokens = [token.word for token in tokens], list(tokens)
    for start, end, _ in NOUNS.find(words):
        if start and count_of(words[start - 1]) is not None:
            for place in (
                place for place in range(start, end) if tokens[place].tag.startswith("VB")
            ):
                tag = "JJ" if place < end - 1 else "NNS" if words[place].endswith("s") else "NN"
                tokens[place] = replace(tokens[place], tag=tag)
    return tokens


def _unnamed_teams(game: Game, mentions: list[Mention], *, is_own: bool) -> list[Mention]:
    """A score has two sides, even in a text that names one."""
    named = {mention.persona.side for mention in mentions if mention.persona.is_team}
    unnamed = []
    for side in {WINNER, LOSER} - named:
        persona = new_persona(game, is_team=True, entity=game.teams[side] if is_own else None)
        persona.side = side
        unnamed.append(Mention(range(0), persona, Style.NICKNAME))
    return unnamed


def _join_teams(lines: list[Line]) -> None:
    """ "X led the Hawks" settles X's side, and those who follow are taken for X's teammates."""
    stated: dict[Persona, int | None] = {}
    for line in lines:
        for _, player, team, is_the_rival in references.memberships(line):
            stated.setdefault(player, (team.side or 0) ^ is_the_rival)
        for side, cue in enumerate(("won", "lost")):
            for start, _, _ in CUES[cue].find(line.sentence.words):
                stated |= {
                    p: side for p in line.subject(start) if not p.is_team and p not in stated
                }
    for line in [line for line in lines if line.place is Place.BODY and line.gives_the_result][:1]:
        first = line.among(sorted(line.names), is_team=True)[:1]  # "Voss scored 20 and Mesa won"
        players = line.among(line.names, is_team=False)
        stated |= {p: team.side for p in players for team in first if p not in stated}
    in_view, seen = None, set[Persona]()
    for line in lines:
        teams = {m.persona.side for m in line.names.values() if m.persona.is_team}
        if teams or line.sentence.word(0) == "meanwhile":
            in_view = teams.pop() if len(teams) == 1 else None
        for place, (words, player, _) in line.names.items():
            if not player.is_team and player not in seen:
                is_sure = line.text.belief("side", words.start)[SIDES[player.side or 0]] > SURE
                is_sure &= not line.has("teammates", line.reach(place))
                player.side = stated.get(
                    player, player.side if is_sure or in_view is None else in_view
                )
                in_view = player.side if player.told else in_view
                seen.add(player)

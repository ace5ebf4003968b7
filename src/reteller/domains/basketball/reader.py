"""Read a recap's claims: as a text to check against its game, or as an example for another."""

from __future__ import annotations

from dataclasses import dataclass, replace

from reteller.documents.document import Document, Part
from reteller.domains.basketball import assertions
from reteller.domains.basketball.counts import count_of
from reteller.domains.basketball.figures import read_figures
from reteller.domains.basketball.game import Game
from reteller.domains.basketball.lexicon import CUES, NOUNS
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.people import (
    LOSER,
    SIDES,
    WINNER,
    Mention,
    Persona,
    mentions_in_example,
    mentions_in_own_game,
    new_persona,
)
from reteller.domains.basketball.residue import find_residue
from reteller.domains.basketball.roster import Style
from reteller.domains.basketball.tagged import TaggedText
from reteller.inference.grammar import parse_sentence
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
    lines: list[Line] = []
    earlier: list[Persona] = []
    for block, tokens in text.sentences:
        first = text.numbers[tokens[0].span.start]
        own = [
            m
            for m in mentions
            if m.words and first <= m.words.start and m.words.stop <= first + len(tokens)
        ]
        spans = {
            text.tokens[m.words[0]].span.through(text.tokens[m.words[-1]].span): m for m in own
        }
        sentence = parse_sentence(
            text.document.prose, _with_nouns(tokens), dict.fromkeys(spans, "NNP")
        )
        names = {sentence.place_of(span.start): mention for span, mention in spans.items()}
        line = Line(text, game, Passage(sentence, block), mentions, names, is_checked)
        read_figures(line)
        assertions.read_pronouns(line, earlier)
        earlier += [line.people[place] for place in sorted(line.people)][::-1]
        lines.append(line)
    if not is_own:
        _join_teams(lines)
    for line in lines:
        assertions.read_names(line)
        assertions.read_memberships(line)
        assertions.read_days(line)
        assertions.read_predicates(line)
        if not is_checked and not _is_a_masthead(line):
            find_residue(line)
    reading = Reading(text.document, [line.passage for line in lines])
    return Recap(text, reading, lines, list(dict.fromkeys(m.persona for m in mentions)))


def read_example(document: Document, game: Game) -> Recap:
    return read_recap(TaggedText(document), game, is_checked=False)


def _is_a_masthead(line: Line) -> bool:
    """A page's header or footer that tells of no game."""
    has_digits = any(character.isdigit() for word in line.sentence.words for character in word)
    return line.passage.block.part is Part.MARGIN and not has_digits and not line.passage.claims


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
        for _, player, team in assertions.memberships(line):
            stated.setdefault(player, team.side)
        for side, cue in enumerate(("won", "lost")):
            for start, _, _ in CUES[cue].find(line.sentence.words):
                stated |= {
                    p: side for p in line.subject(start) if not p.is_team and p not in stated
                }
    in_view, seen = None, set()
    for line in lines:
        teams = {m.persona.side for m in line.names.values() if m.persona.is_team}
        if teams or line.sentence.word(0) == "meanwhile":
            in_view = teams.pop() if len(teams) == 1 else None
        for words, player, _ in line.names.values():
            if not player.is_team and player not in seen:
                is_sure = line.text.belief("side", words.start)[SIDES[player.side or 0]] > SURE
                player.side = stated.get(
                    player, player.side if is_sure or in_view is None else in_view
                )
                in_view = player.side if player.told else in_view
                seen.add(player)

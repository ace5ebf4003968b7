"""Order a recap's sentences so that it tells the game's stories, the best of them early."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import takewhile

from reteller.domains.game import Entity, Game, Player, Team
from reteller.domains.game_queries import season_topics
from reteller.domains.mentions import Style
from reteller.domains.predicates import listed
from reteller.domains.rulebook import Rulebook
from reteller.domains.stories import Story, item_for, ranked_stories, sentences_for
from reteller.domains.telling import Fact, Place, Telling, Voice, facts_in, facts_of
from reteller.language.spans import Span
from reteller.language.tokens import TIME, spaced, tokenise
from reteller.language.words import Phrases, same_case
from reteller.writing.draft import Piece
from reteller.writing.report import Choice, LeftOut

Lend = Callable[[Player, Set[Fact]], Telling | None]  # a sentence of the examples, for a player
RESULT, HEADLINE, PLAYER, RECORD = "result", "headline", "player", "record"  # names of stories
NAMED = (Style.FULL, Style.NICKNAME, Style.CITY)
RARE = 0.15  # of games; a player with such a story is named within the opening
OPENING = 3  # sentences
NO_ROOM = "there was no room for it"


class Composer:
    def __init__(
        self, game: Game, rulebook: Rulebook, voice: Voice, own: Sequence[Telling], lend: Lend
    ) -> None:
        self.game, self.rulebook, self.voice, self.lend = game, rulebook, voice, lend
        self.own = list(own)  # one for each sentence of the example, told or not
        self.plan = list(own)  # those, with the borrowed and the moved among them
        self.stories = ranked_stories(game, rulebook)
        self.choices: list[Choice] = []
        self._needed: list[Telling] = []  # they tell a story that isn't optional
        self._early = 0  # sentences put straight after the result

    @property
    def body(self) -> list[Telling]:
        return [telling for telling in self.plan if telling.is_in_body]

    def tell_stories(self, *, may_borrow: bool = True) -> None:
        """Figures come first, since a story's own words may attach to them."""
        stories = [story for story in self.stories if not story.kind.optional]
        if not may_borrow:
            for story in stories:
                self._tell_cue(story, may_borrow=False)
            return
        for story in sorted(stories, key=lambda story: story.kind.name != RESULT):
            self._tell_figures(story)
        for story in stories:
            self._tell_cue(story)
        for team in self.game.teams:
            self._put_leader_first(team)
        for story in stories:
            if isinstance(story.about, Player) and story.kind.share <= RARE:
                self._bring_forward(story.about)

    def restate(self, lost: Telling, name: str, about: Entity) -> None:
        """Say plainly what a sentence of the example could not be made to say."""
        story = next((s for s in self.stories if (s.kind.name, s.about) == (name, about)), None)
        if not story or (name != HEADLINE and any(_is_of(story, own) for own in self.plan)):
            return
        if telling := self._sentence(story, Place.HEADLINE if name == HEADLINE else Place.BODY):
            self._insert_beside(lost, telling)

    def cover(self, lost: Telling, statistics: Iterable[str]) -> None:
        """The example told of these for a team. The first that has gone untold is told plainly."""
        told = {
            name.removesuffix("_MARGIN")
            for who, name in facts_in(self.plan)
            if who in self.game.teams
        }
        for name in statistics:
            for story in self.stories:
                figures = story.kind.figures.split()
                is_fitting = (
                    story.kind.optional and isinstance(story.about, Team) and name in figures
                )
                if is_fitting and told.isdisjoint(figures) and (telling := self._sentence(story)):
                    self._insert_beside(lost, telling)
                    return

    def give_record(self, team: Team) -> None:
        """After its first name that can take one."""
        story = next((s for s in self.stories if (s.kind.name, s.about) == (RECORD, team)), None)
        item = story and item_for(story, self.game, self.voice)
        if not item or not item.facts or not item.facts.isdisjoint(facts_in(self.plan)):
            return
        for telling in self.body:
            for piece, entity, style in telling.mentions:
                sentence = telling.passage.sentence
                following = sentence.tag(sentence.places_of(piece.span).stop)
                is_free = not following.startswith(("NN", "POS", "-LRB-")) or following == TIME
                if entity is team and style in NAMED and is_free:
                    _put_in(telling, piece.span.end, " ", item)
                    return

    def give_score(self, lost: Telling, player: Player) -> None:
        """Whoever has a part gets their score told, before anything else that is said of them."""
        is_named = any(player in telling.players for telling in self.body)
        is_news = is_named or any((s.kind.name, s.about) == (PLAYER, player) for s in self.stories)
        is_untold = (player, self.game.score) not in facts_in(self.plan)
        if is_news and is_untold and (telling := self._line(player)):
            if player in lost.players:
                self._insert_before(lost, telling)
            else:
                self._insert_beside(lost, telling)

    def _insert_beside(self, lost: Telling, telling: Telling) -> None:
        at = self.plan.index(lost) + 1
        borrowed = takewhile(lambda other: other not in self.own, self.plan[at:])
        self.plan.insert(at + len(list(borrowed)), telling)

    def fit(self, words: int) -> None:
        """Tell lesser stories while there is room, or leave out what matters least."""
        while self.length > words and (spare := list(self._spare())):
            self._leave_out(spare[-1])
        for story in (story for story in self.stories if story.kind.optional):
            plan, choices = list(self.plan), list(self.choices)
            self._tell_figures(story)
            if self.length > words:
                self.plan, self.choices = plan, choices

    @property
    def length(self) -> int:
        texts = (telling.printed()[0] for telling in self.plan)
        return sum(any(map(str.isalnum, word)) for text in texts for word in text.split())

    def _tell_figures(self, story: Story) -> None:
        wanted = {(story.about, name) for name in story.kind.figures.split()}
        score = (story.about, self.game.score)
        if isinstance(story.about, Player) and score not in facts_in(self.plan):
            self._introduce(story.about, story.kind.name)
        host = next((telling for telling in self.body if score in telling.facts), None)
        is_told = wanted <= facts_in(self.plan) or (host and self._list_in(story, host))
        if not is_told and (telling := self._sentence(story)) and wanted & telling.facts:
            if isinstance(story.about, Player) and host:
                self._insert_after([host], telling)
            else:
                self._place(story, telling)
        if not story.kind.optional:
            for fact in wanted:
                self._needed += [telling for telling in self.body if fact in telling.facts][:1]

    def _list_in(self, story: Story, host: Telling) -> bool:
        """As the next item after the subject's score: "31 points, 12 rebounds and two steals"."""
        sentence, draft, score = host.passage.sentence, host.draft, (story.about, self.game.score)
        figures = [p.claim for p in host.pieces if p.claim and p.claim.counts and p.text]
        own = [claim for claim in figures if score in facts_of(claim, host.cast)]
        if not story.kind.item or not draft or not own or not own[0].counts:
            return False
        end = sentence.places_of(own[0].counts)[-1]
        after = [i for i in range(end + 1, len(sentence.tokens)) if draft.text_at(i)][:3]
        listed = [
            c for c in figures if c.span > own[0].span and c.clause.parent is own[0].clause.parent
        ]
        goes_on = any(sentence.place_of(claim.span.start) in after[1:] for claim in listed[:1])
        if not goes_on and (listed or sentence.word(end + 1) in ("(", "-")):
            return False
        link = f"{' ' * self.voice.is_tokenised}, " if goes_on else " and "
        _put_in(host, sentence.tokens[end].span.end, link, item_for(story, self.game, self.voice))
        return True

    def _tell_cue(self, story: Story, *, may_borrow: bool = True) -> None:
        """In a sentence that is already there, if one fits."""
        cues = Phrases((words, True) for words in listed(story.kind.cues))
        is_a_players = isinstance(story.about, Player)
        about = [t for t in self.body if not is_a_players or story.about in t.players]
        said = [t for t in about if any(cues.find([own.word for own in tokenise(t.printed()[0])]))]
        host = next((t for t in about if (story.about, self.game.score) in t.facts), None)
        if said or not story.kind.cues or (host and self._work_in(story, host)):
            self._needed += said[:1]
        elif may_borrow and (telling := self._sentence(story)):
            self._needed.append(telling)
            if is_a_players and host:
                self._insert_after([host], telling)
            else:
                self._place(story, telling)

    def _work_in(self, story: Story, host: Telling) -> bool:
        """By a stronger word for one that it has, or by a phrase after the story's figures."""
        kind, sentence, draft = story.kind, host.passage.sentence, host.draft
        assert draft
        for piece in host.pieces:
            if piece.claim and (stronger := (kind.swaps or {}).get(piece.text.lower())):
                piece.text = same_case(stronger, piece.text)
                return True
        wanted = {(story.about, name) for name in kind.after.split()}
        if not kind.phrase or not wanted <= host.facts:
            return False
        claims = [
            piece.claim
            for piece in host.pieces
            if piece.claim and piece.text
            for owner, name in facts_of(piece.claim, host.cast)
            if (owner is story.about and piece.claim.counts)
            or (isinstance(story.about, Team) and name == self.game.score)
        ]
        if not claims:
            return False
        end = sentence.places_of(claims[-1].counts or claims[-1].span)[-1]
        following = next((i for i in range(end + 1, len(sentence.tokens)) if draft.text_at(i)), end)
        is_a_modifier = following == end + 1 and sentence.tag(following)[:2] in ("NN", "JJ")
        if is_a_modifier and not sentence.word(following).endswith("day"):
            return self._put_before(kind.modifier, host, following)  # "a 99-97 overtime win"
        if sentence.word(following) in (")", "(", "-", "of"):
            return False
        phrase = spaced(kind.phrase) if self.voice.is_tokenised else kind.phrase
        at = sentence.tokens[end].span.end
        draft.pieces.append(Piece(Span(at, at), f" {phrase}"))
        return True

    def _put_before(self, words: str, host: Telling, place: int) -> bool:
        if words and host.draft:
            at = host.draft.sentence.tokens[place - 1].span.end
            text = spaced(words) if self.voice.is_tokenised else words
            host.draft.pieces.append(Piece(Span(at, at), f" {text}"))
        return bool(words)

    def _sentence(self, story: Story, place: Place = Place.BODY) -> Telling | None:
        told = facts_in(self.plan) if place is Place.BODY else set()
        options = sentences_for(story, self.game, self.voice, told, place)
        used = [telling.passage for telling in self.plan]
        return min(options, key=lambda own: used.count(own.passage), default=None)

    def _place(self, story: Story, telling: Telling) -> None:
        if story.kind.name == RESULT:
            opening = takewhile(lambda other: other.place is not Place.BODY, self.plan)
            telling.leads = True
            self.plan.insert(len(list(opening)), telling)
        elif story.kind.optional:
            on_teams = list(takewhile(lambda other: not other.players, self.body))
            self._insert_after(on_teams[-1:], telling)
        else:
            self._insert_after(self._opening()[-1:], telling)
            self._early += 1

    def _opening(self) -> list[Telling]:
        """Up to the result, and what was put straight after that."""
        body, result = self.body, (self.game.teams[0], self.game.score)
        at = next((i for i, telling in enumerate(body) if result in telling.facts), 0)
        return body[: at + 1 + self._early]

    def _insert_after(self, others: Sequence[Telling], *tellings: Telling) -> None:
        at = self.plan.index(others[-1]) + 1 if others else len(self.plan)
        self.plan[at:at] = tellings

    def _line(self, player: Player) -> Telling | None:
        plain = next(kind for kind in self.rulebook.stories if kind.name == PLAYER)
        return self.lend(player, facts_in(self.plan)) or self._sentence(Story(plain, player))

    def _introduce(self, player: Player, why: str) -> None:
        """Among the teammates, after those who scored more."""
        if not (telling := self._line(player)):
            return
        self.choices.append(Choice(player.name, f"gets a borrowed sentence, for the story: {why}"))
        assert player.team
        ahead = player.team.players[: player.team.players.index(player)]
        on_players = [other for other in self.body if other.players]
        on_team = [t for t in on_players if any(p.team is player.team for p in t.players)]
        if before := [t for t in on_team if any(p in ahead for p in t.players)]:
            self._insert_after(before, telling)
        elif after := on_team or (on_players if player.team is self.game.teams[0] else []):
            self._insert_before(after[0], telling)
        else:
            self._insert_after(on_players or self.body, telling)

    def _insert_before(self, other: Telling, *tellings: Telling) -> None:
        """But never before the result."""
        if other in (opening := self._opening()):
            self._insert_after(opening, *tellings)
            return
        for telling in tellings:
            telling.leads = True
        self.plan[self.plan.index(other) : self.plan.index(other)] = tellings

    def _put_leader_first(self, team: Team) -> None:
        named = [(t, p) for t in self.body for p in t.players if p.team is team]
        if not named:
            return
        (first, player), weight = named[0], self.rulebook.data["importance"]
        leaders = (team.players[0], max(team.players, key=lambda own: own.number(weight)))
        if player not in leaders and first not in self._sentences_on(leaders[0]):
            self._insert_before(first, *self._take_out(self._sentences_on(leaders[0])))

    def _bring_forward(self, player: Player) -> None:
        if not any(player in telling.players for telling in self.body[:OPENING]):
            moved = self._take_out(self._sentences_on(player))
            self._insert_after(self._opening(), *moved)
            self._early += len(moved)

    def _sentences_on(self, player: Player) -> list[Telling]:
        """The one that gives the player's score, with its neighbours that speak of no one else."""
        body = self.body
        at = next((i for i, t in enumerate(body) if (player, self.game.score) in t.facts), None)
        if at is None or body[at] in self._opening():
            return []

        def is_theirs(telling: Telling) -> bool:
            return set(telling.players) == {player} and telling not in self._opening()

        before = list(takewhile(is_theirs, body[:at][::-1]))[::-1]
        return [*before, body[at], *takewhile(is_theirs, body[at + 1 :])]

    def _take_out(self, tellings: list[Telling]) -> list[Telling]:
        """A sentence of the example leaves its place behind, empty."""
        for telling in tellings:
            at, telling.leads = self.plan.index(telling), False
            if telling in self.own:
                hollow = replace(telling, draft=None, left_out=list(telling.left_out))
                self.plan[at] = self.own[self.own.index(telling)] = hollow
            else:
                del self.plan[at]
        return tellings

    def _spare(self) -> Iterator[Telling]:
        """The sentences that tell no story, the least important last."""
        weight = self.rulebook.data["importance"]
        spare = (telling for telling in self.body if telling not in self._needed)
        yield from sorted(
            spare, key=lambda t: -max((p.number(weight) for p in t.players if t.facts), default=0)
        )

    def _leave_out(self, telling: Telling) -> None:
        span, at = telling.passage.sentence.span, self.plan.index(telling)
        is_own = telling in self.own
        self._take_out([telling])
        if is_own:
            self.plan[at].left_out = [LeftOut(span.of(telling.prose), NO_ROOM, origin=span)]


def _put_in(host: Telling, at: int, link: str, item: Telling) -> None:
    assert host.draft
    text, parts = item.printed()
    parts = [(Span(len(link) + start, len(link) + end), piece) for (start, end), piece in parts]
    host.draft.pieces.append(Piece(Span(at, at), link + text, parts=parts))
    host.facts.update(item.facts)


def _is_of(story: Story, telling: Telling) -> bool:
    """Whether a sentence tells of the same side of its subject's season."""
    claims = (piece.claim for piece in telling.pieces if piece.claim and piece.text)
    told = (own for claim in claims for own in season_topics(claim.query))
    return any(
        (name, telling.cast.entity(role)) == (story.kind.name, story.about) for name, role in told
    )

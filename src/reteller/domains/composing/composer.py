"""See to it that a recap tells the game's stories, the best of them early."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set

from reteller.domains.composing import working_in
from reteller.domains.composing.naming import words_when_named
from reteller.domains.composing.plan import Plan
from reteller.domains.composing.shortening import shorten
from reteller.domains.composing.stories import Story, ranked_stories, sentences_for
from reteller.domains.game import Entity, Game, Player, Team
from reteller.domains.game_queries import NEXT_GAME, season_topics
from reteller.domains.predicates import listed
from reteller.domains.rulebook import Rulebook
from reteller.domains.telling import Fact, Place, Telling, Voice
from reteller.language.tokens import tokenise
from reteller.language.words import Phrases
from reteller.writing.report import Choice, LeftOut

Lend = Callable[[Player, Set[Fact]], Telling | None]  # a sentence of the examples, for a player
RESULT, HEADLINE, PLAYER, RECORD = "result", "headline", "player", "record"  # names of stories
RARE = 0.15  # of games; a player with such a story is named within the opening
NO_ROOM = "there was no room for it"
TOO_LONG = "the result alone takes more than {} words"


class Composer:
    def __init__(
        self, game: Game, rulebook: Rulebook, voice: Voice, own: Sequence[Telling], lend: Lend
    ) -> None:
        self.game, self.rulebook, self.voice, self.lend = game, rulebook, voice, lend
        self.plan = Plan(game, own, rulebook.importance)
        self.stories = ranked_stories(game, rulebook)
        self.choices: list[Choice] = []
        # Of the stories that aren't optional: their facts, and their sentences with a worth.
        self._wanted: set[Fact] = set()
        self._needed: dict[Telling, float] = {}

    def tell_stories(self, *, may_borrow: bool = True, may_move: bool = True) -> None:
        """Scores come first, since a story's other figures and its words attach to them."""
        stories = [story for story in self.stories if not story.kind.optional]
        if not may_borrow:
            for story in stories:
                self._tell_cue(story, may_borrow=False)
            return
        for story in sorted(stories, key=lambda story: story.kind.name != RESULT):
            self._tell_figures(story, may_borrow=not story.kind.item)
        for story in stories:
            self._tell_cue(story)
        for story in stories:
            self._tell_figures(story)
            if may_move and isinstance(story.about, Player) and story.kind.share <= RARE:
                self.plan.bring_forward(story.about)
        for team in self.game.teams if may_move else ():
            self.plan.order_players(team)

    def restate(self, lost: Telling, name: str, about: Entity) -> None:
        """Say plainly what a headline, or a sentence on the season, could not be made to say."""
        story = self._story(name, about)
        if not story or any(_tells(own, story) for own in self.plan.tellings):
            return
        if telling := self._sentence(story, Place.HEADLINE if name == HEADLINE else Place.BODY):
            is_last = not any(t.players for t in self.plan.following(lost))
            if name == NEXT_GAME and not is_last:
                self.plan.put_after(self.plan.tellings, telling)
            else:
                self.plan.put_in_place_of(lost, telling)

    def cover(self, lost: Telling, statistics: Iterable[str]) -> None:
        """Of the statistics that the example gave for a team, tell the first that is now untold."""
        told = {
            name.removesuffix("_MARGIN") for who, name in self.plan.facts if isinstance(who, Team)
        }
        stories = [s for s in self.stories if s.kind.optional and isinstance(s.about, Team)]
        for at, name in enumerate(statistics):
            for story in (story for story in stories if name in story.kind.figures.split()):
                if told.isdisjoint(story.kind.figures.split()) and (
                    telling := self._sentence(story)
                ):
                    is_earlier = lost.draft and not at
                    (self.plan.put_before if is_earlier else self.plan.put_in_place_of)(
                        lost, telling
                    )
                    return

    def give_score(self, lost: Telling, player: Player) -> None:
        """Whoever has a part gets their score told, before anything else that is said of them."""
        is_named = any(player in telling.players for telling in self.plan.body)
        is_untold = (player, self.game.score) not in self.plan.facts
        if (
            (is_named or self._story(PLAYER, player))
            and is_untold
            and (telling := self._line(player))
        ):
            place = self.plan.put_before if player in lost.players else self.plan.put_in_place_of
            place(lost, telling)

    def give_records(self) -> None:
        """Put each team's record after its name: in the lead, unless the other's comes later."""
        stories = [story for story in self.stories if story.kind.name == RECORD]
        untold = [s for s in stories if (s.about, s.kind.after) not in self.plan.facts]
        for story in untold:
            hosts = self.plan.body[len(untold) < len(stories) :]
            any(working_in.after_a_name(story, host, self.game, self.voice) for host in hosts)

    def fit(self, words: int) -> list[str]:
        """Leave out what matters least, or tell lesser stories while there is room.

        Returns a warning, if the result alone is too long.
        """
        plan = self.plan

        def worth(telling: Telling) -> float:
            return max(
                (float(p.number(plan.importance)) for p in telling.players if telling.facts),
                default=0,
            )

        def is_over() -> bool:
            return words_when_named(plan, self.rulebook, self.voice) > words

        for telling in sorted((t for t in plan.body[::-1] if t not in self._needed), key=worth):
            if is_over():
                self._leave_out(telling)
        for telling in plan.body[::-1]:
            while is_over() and shorten(telling, self._wanted, NO_ROOM):
                pass
        result = self._host(self.game.teams[0])
        for telling in sorted(plan.body, key=lambda own: self._needed.get(own, 0)):
            if telling is not result and is_over():
                self._leave_out(telling)
        if is_over():
            return [TOO_LONG.format(words)]
        for story in (
            story for story in self.stories if story.kind.optional and story.kind.figures
        ):
            tellings, choices = list(plan.tellings), list(self.choices)
            self._tell_figures(story)
            if is_over():
                plan.tellings, self.choices = tellings, choices
        return []

    def _need(self, story: Story, tellings: Iterable[Telling]) -> None:
        for telling in tellings:
            self._needed[telling] = max(self._needed.get(telling, 0), story.worth)

    def _leave_out(self, telling: Telling) -> None:
        span, at = telling.passage.sentence.span, self.plan.tellings.index(telling)
        is_own = telling in self.plan.own
        self.plan.take_out([telling])
        if is_own:
            self.plan.tellings[at].left_out = [
                LeftOut(span.of(telling.prose), NO_ROOM, origin=span)
            ]

    def _tell_figures(self, story: Story, *, may_borrow: bool = True) -> None:
        plan, about = self.plan, story.about
        wanted = {(about, name) for name in story.kind.figures.split()}
        if story.kind.name == RESULT:
            wanted = {(team, self.game.score) for team in self.game.teams}
        is_untold = wanted and not self._host(about)
        if isinstance(about, Player) and is_untold and (line := self._line(about)):
            plan.put_among_teammates(about, line)
            self.choices.append(
                Choice(about.name, f"gets a borrowed sentence, for the story: {story.kind.name}")
            )
        host = self._host(about)
        is_told = wanted <= plan.facts or (
            story.kind.optional and not wanted.isdisjoint(plan.facts)
        )
        is_told = is_told or bool(host and working_in.in_a_list(story, host, self.game, self.voice))
        if (
            not is_told
            and may_borrow
            and (telling := self._sentence(story))
            and wanted & telling.facts
        ):
            self._place(story, telling)
        if not story.kind.optional:
            self._wanted |= wanted
            for fact in wanted:
                self._need(story, [t for t in plan.body if fact in t.facts][:1])

    def _tell_cue(self, story: Story, *, may_borrow: bool = True) -> None:
        """Say the words that name a story, in a sentence that is already there if one fits."""
        cues = Phrases((words, True) for words in listed(story.kind.cues))
        about = [
            t for t in self.plan.body if isinstance(story.about, Team) or story.about in t.players
        ]
        said = [t for t in about if any(cues.find([own.word for own in tokenise(t.printed()[0])]))]
        self._need(story, said[:1])
        if said or not story.kind.cues:
            return
        wanted = {(story.about, name) for name in story.kind.after.split()}
        hosts = [t for t in about if wanted & t.facts and isinstance(story.about, Player)]
        host = next(iter(hosts[-1:]), None) or self._host(story.about)
        is_in = host and (
            working_in.by_a_stronger_word(story, host)
            or (
                wanted <= self.plan.facts
                and working_in.after_its_figures(story, host, self.game, self.voice)
            )
        )
        self._need(story, [host] if host and is_in else [])
        if not is_in and may_borrow and (telling := self._sentence(story)):
            self._need(story, [telling])
            self._place(story, telling)

    def _place(self, story: Story, telling: Telling) -> None:
        plan, host = self.plan, self._host(story.about)
        if story.kind.name == RESULT:
            plan.put_first(telling)
        elif isinstance(story.about, Player) and host:
            plan.put_after([host], telling)
        elif story.kind.optional:
            later = plan.body[len(plan.opening) :]
            on_players = next((at for at, other in enumerate(later) if other.players), len(later))
            plan.put_after([*plan.opening, *later[:on_players]], telling)
        else:
            plan.put_early(telling)

    def _story(self, name: str, about: Entity) -> Story | None:
        return next((s for s in self.stories if (s.kind.name, s.about) == (name, about)), None)

    def _host(self, about: Entity) -> Telling | None:
        """The sentence that gives their score, or both teams'."""
        owners = self.game.teams if isinstance(about, Team) else [about]
        scores = {(owner, self.game.score) for owner in owners}
        return next((telling for telling in self.plan.body if scores <= telling.facts), None)

    def _line(self, player: Player) -> Telling | None:
        plain = (Story(kind, player) for kind in self.rulebook.stories if kind.name == PLAYER)
        return self.lend(player, self.plan.facts) or next(map(self._sentence, plain), None)

    def _sentence(self, story: Story, place: Place = Place.BODY) -> Telling | None:
        told = self.plan.facts if place is Place.BODY else set()
        options = sentences_for(story, self.game, self.voice, told, place)
        used = [telling.passage for telling in self.plan.tellings]
        return min(options, key=lambda own: used.count(own.passage), default=None)


def _tells(telling: Telling, story: Story) -> bool:
    """Whether the sentence tells the story's topic, form or next game, for the same team."""
    claims = (piece.claim for piece in telling.pieces if piece.claim and piece.text)
    topics = (own for claim in claims for own in season_topics(claim.query))
    return (story.kind.name, story.about) in {(name, telling.cast.entity(r)) for name, r in topics}

"""Choose each mention's words once the order of a recap's sentences is known.

A player is introduced once, in full, with their team where the text was on the other. A pronoun
stays only where it can't be taken for someone else.
"""

from __future__ import annotations

from collections import Counter
from copy import copy

from reteller.domains.composing.plan import Plan
from reteller.domains.composing.sequels import drop_sequels
from reteller.domains.game import UNNAMED, Entity, Game, Player, Team, team_of
from reteller.domains.mentions import Style, TextForm, name_of
from reteller.domains.rulebook import Rulebook
from reteller.domains.telling import Place, Telling, Voice, is_a_mention
from reteller.language.agreement import possessive_for
from reteller.language.clauses import Kind
from reteller.language.pronouns import pronoun_for
from reteller.language.spans import Span
from reteller.statements.name import short_name
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair.grammar import drop_linking_word, number_verbs, repair


def name_everyone(plan: Plan, rulebook: Rulebook, voice: Voice) -> None:
    namer, last = _Namer(plan.game, voice), None
    predecessors = dict(zip(plan.own[1:], plan.own, strict=False))
    for telling in plan.tellings:
        if telling.draft:
            if last is not predecessors.get(telling):
                drop_linking_word(telling.draft)
            drop_sequels(telling, rulebook.sequels, namer.before)
            namer.name(telling, telling.draft)
            repair(telling.draft)
            last = telling


def words_when_named(plan: Plan, rulebook: Rulebook, voice: Voice) -> int:
    """Naming adds words and takes some away, so it is tried on a copy."""
    trial, twins = copy(plan), {telling: telling.twin() for telling in plan.tellings}
    trial.tellings, trial.own = list(twins.values()), [twins[telling] for telling in plan.own]
    name_everyone(trial, rulebook, voice)
    return trial.words


class _Namer:
    def __init__(self, game: Game, voice: Voice) -> None:
        self.game, self.voice = game, voice
        self.surnames = Counter(short_name(player.name) for player in game.players)
        self.introduced: set[Entity] = set()
        self.before: list[Entity] = []  # those named in the last sentence
        self.here: list[Entity] = []
        self.subject: Player | None = None  # if the last sentence opened with their name

    def name(self, telling: Telling, draft: Draft) -> None:
        is_in_body = telling.place is Place.BODY
        self._gender(draft)
        for piece, entity, style in list(telling.mentions):
            piece.expected = entity.name
            is_in_opener = draft.sentence.clause_at(piece.span).around(Kind.OPENER).parent
            if style is Style.PRONOUN and is_in_opener and _is_named_later(telling, piece, entity):
                continue
            if isinstance(entity, Team):
                self._name_team(draft, piece, entity, style, is_in_body=is_in_body)
                self.introduced.update([entity] * is_in_body)
            elif isinstance(entity, Player) and is_in_body:
                if entity not in self.introduced:
                    self._turn_to(telling, draft, piece, entity)
                else:
                    _drop_title(draft, piece)
                self._name_player(draft, piece, entity, style)
                self.introduced.add(entity)
            if piece.claim and is_a_mention(piece.claim):  # and not the next game's opponent
                self.here.append(entity)
        self.introduced.update(telling.players * is_in_body)
        self.before, self.here = [*(self.here or telling.players or self.before)] * is_in_body, []

    def _name_player(self, draft: Draft, piece: Piece, player: Player, style: Style) -> None:
        here, before = (
            [e for e in named if isinstance(e, Player)] for named in (self.here, self.before)
        )
        is_evident = set(here) == {player} if here else set(before) == {player}
        is_known = player in self.introduced and self.surnames[short_name(player.name)] == 1
        is_a_name, is_a_subject = style is not Style.PRONOUN, _is_a_subject(draft, piece)
        is_said_again = here or not is_known or self.subject is player
        if is_a_name and is_evident and is_said_again and is_a_subject and self.voice.pronoun:
            piece.text = self.voice.pronoun
        elif is_a_name or not (is_evident or (here[-1:] == [player] and not is_a_subject)):
            self._rename(draft, piece, name_of(player, Style.SURNAME if is_known else Style.FULL))
        if not here:
            self.subject = player if piece.text.lower() != self.voice.pronoun else None

    def _name_team(
        self, draft: Draft, piece: Piece, team: Team, style: Style, *, is_in_body: bool
    ) -> None:
        is_shared = team in self.game.teams and team.city == self.game.opponent(team).city
        nickname = team.article * is_in_body + team.name
        if style is Style.PRONOUN:
            if not self._is_in_view(team, piece.text.lower()):
                is_new = team not in self.introduced
                self._rename(
                    draft, piece, team.article + name_of(team, Style.FULL) if is_new else nickname
                )
                _agree(draft, piece, is_plural=bool(team.article))
        elif style is Style.CITY and _is_determined(draft, piece):
            piece.text = team.name
        elif style is Style.CITY and (is_shared or not team.city):
            is_a_modifier = draft.sentence.tag(_place(draft, piece) + 1).startswith("NN")
            piece.text = team.name if is_a_modifier else nickname
            _agree(draft, piece, is_plural=bool(team.article))
        elif not team.article and piece.text != name_of(team, Style.VENUE).removeprefix(team.name):
            _drop_article(draft, piece)
            _agree(draft, piece, is_plural=False)
        elif style is Style.FULL and draft.sentence.word(_place(draft, piece) + 1) in (
            "was",
            "has",
            "is",
        ):
            _agree(draft, piece, is_plural=team.name.endswith("s"))

    def _is_in_view(self, team: Team, pronoun: str) -> bool:
        teams = [entity for entity in self.here if isinstance(entity, Team)]
        if teams:
            return teams[0] is team or teams[-1] is team
        if pronoun.startswith("the "):
            return {team_of(entity) for entity in [*self.before, *self.here]} == {team}
        return not self.here and set(self.before) == {team}

    def _turn_to(self, telling: Telling, draft: Draft, name: Piece, player: Player) -> None:
        """ "… for the Gulls", unless the reader knows the player's team without it."""
        sentence, team = draft.sentence, player.team
        clause = sentence.clause_at(name.span).around(Kind.CLAUSE)
        named = [(p.span, entity) for p, entity, _ in telling.mentions if p.span > name.span]
        last = [e for e in [*self.before, *self.here] if isinstance(e, Player) or e in self.here]
        in_view = {team_of(entity) for entity in last[-1:] or self.before}
        is_clear = in_view == {team} or not (in_view or self.introduced)
        is_clear |= any(entity is team for _, entity in named)
        if not team or team.name.lower() in UNNAMED or is_clear:
            return
        words = [i for i in range(_place(draft, name), clause.end) if draft.text_at(i)]
        for place in words[:-1]:
            if (said := draft.text_at(place)).endswith(" the team"):
                draft.reword(place, said.removesuffix("the team") + team.article + team.name)
                return
            if [draft.text_at(place), draft.text_at(place + 1)] == ["the", "team"]:
                span = sentence.span_of(range(place, place + 2))
                draft.overwrite(Piece(span, team.article + team.name))
                return
        others = [sentence.clause_at(span).lead for span, e in named if team_of(e) is not team]
        pauses = [
            own.lead
            for own in clause.walk()
            if own.kind in (Kind.PARTICIPLE, Kind.DEPENDENT)
            if _has_figures(draft, range(_place(draft, name), own.lead))
            if _is_a_pause(draft, own.lead)
        ]
        stop = min([*others, *pauses, clause.end])
        if words := [i for i in words if i < stop and draft.text_at(i) not in ",.;"]:
            ends = (
                own.span.end
                for own in (sentence.tokens[words[-1]], draft.piece_at(words[-1]))
                if own
            )
            at = max(ends)
            draft.pieces.append(Piece(Span(at, at), f" for {team.article}{team.name}"))

    def _gender(self, draft: Draft) -> None:
        for place, token in enumerate(draft.sentence.tokens):
            said = draft.text_at(place)
            other = pronoun_for(said, self.voice.pronoun, is_possessive=token.tag == "PRP$")
            if other != said:
                draft.reword(place, other)

    def _rename(self, draft: Draft, piece: Piece, name: str) -> None:
        tag = draft.sentence.tag(_place(draft, piece))
        is_possessive = piece.text.lower() in ("his", "her", "their", "its") and tag == "PRP$"
        gap = " " * self.voice.is_tokenised
        if piece.text.lower().startswith("the ") and name.endswith("s"):  # "the team … its"
            for place in (
                i for i in range(len(draft.sentence.tokens)) if draft.text_at(i) == "its"
            ):
                draft.reword(place, "their")
        piece.text = name + (gap + possessive_for(name, "'")) * is_possessive


def _is_a_pause(draft: Draft, place: int) -> bool:
    """Not after a verb, nor inside "a 20-point night", where a cut may leave a clause's edge."""
    sentence = draft.sentence
    last = next((i for i in range(place)[::-1] if draft.text_at(i)), 0)
    is_a_modifier = (sentence.tag(last - 2), sentence.word(last - 1)) == ("CD", "-")
    is_a_verb = sentence.tag(last).startswith("VB")
    return not is_a_verb and not (is_a_modifier and sentence.tag(last) == "NN")


def _is_named_later(telling: Telling, pronoun: Piece, entity: Entity) -> bool:
    later = [(own, style) for piece, own, style in telling.mentions if piece.span > pronoun.span]
    return any(own is entity and style is not Style.PRONOUN for own, style in later[:1])


def _place(draft: Draft, piece: Piece) -> int:
    return draft.sentence.place_of(piece.span.start)


def _is_determined(draft: Draft, name: Piece) -> bool:
    """It stands alone after "the", as only a nickname can."""
    place = _place(draft, name)
    is_a_modifier = draft.sentence.tag(place + 1).startswith(("NN", "JJ", "VBG"))
    return place > 0 and draft.text_at(place - 1).lower() == "the" and not is_a_modifier


def _drop_title(draft: Draft, name: Piece) -> None:
    """ "guard" goes only with the first mention."""
    title = draft.piece_at(place - 1) if (place := _place(draft, name)) else None
    if title and title.claim and isinstance(title.claim.form, TextForm):
        draft.overwrite(Piece(Span(title.span.start, name.span.start), ""))


def _has_figures(draft: Draft, places: range) -> bool:
    pieces = map(draft.piece_at, places)
    return any(piece and piece.claim and piece.claim.figure for piece in pieces)


def _is_a_subject(draft: Draft, piece: Piece) -> bool:
    sentence, place = draft.sentence, _place(draft, piece)
    opens = place == sentence.root.innermost(place).start
    return opens and sentence.tag(sentence.places_of(piece.span).stop).startswith(
        ("VBD", "VBZ", "RB")
    )


def _agree(draft: Draft, name: Piece, *, is_plural: bool) -> None:
    subject = draft.sentence.places_of(name.span)[-1]
    number_verbs(draft, subject, is_plural=is_plural, even_if_edited=True)


def _drop_article(draft: Draft, name: Piece) -> None:
    """ "the visiting Herons" becomes "visiting Real Norte"."""
    sentence, start = draft.sentence, _place(draft, name)
    is_described = sentence.tag(start - 1).startswith(("JJ", "NN", "VBG"))
    place = start - 1 - (is_described and sentence.word(start - 1) != "the")
    is_a_modifier = sentence.tag(start + 1) in ("NN", "NNS")  # "the Real Norte bench"
    if place >= 0 and draft.text_at(place).lower() == "the" and not is_a_modifier:
        span = Span(sentence.tokens[place].span.start, sentence.tokens[place + 1].span.start)
        draft.overwrite(Piece(span, ""))

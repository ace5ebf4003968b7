"""Hold a sport's predicates to their tests, each of whoever is named before it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from reteller.documents.document import Document
from reteller.documents.sentences import sentences_of
from reteller.domains.game import Entity, Game, Player, Team, team_of
from reteller.domains.game_queries import GameCast, Part
from reteller.domains.predicates import claim_of
from reteller.domains.rulebook import Rulebook
from reteller.language.clauses import Sentence
from reteller.reading.findings import Check, judge
from reteller.statements.claims import Claim, Passage, Reading
from reteller.statements.name import short_name
from reteller.statements.passages import parsed


def predicate_claims(
    sentence: Sentence,
    text_at: Callable[[int], str],
    game: Game,
    rulebook: Rulebook,
    *,
    is_checked: bool,
    with_margins: bool = True,
) -> Iterator[Claim]:
    """`text_at` gives each word as it now stands, with the new game's names."""
    for start, end, senses in rulebook.predicates.find(sentence.words):
        clause, said = (
            sentence.root.innermost(start),
            " ".join(t.text for t in sentence.tokens[start:end]),
        )
        subject, before = (
            " ".join(map(text_at, own)) for own in (sentence.subject(clause), range(start))
        )
        for sense in (sense for sense in senses if with_margins or not sense.margin):
            named = _named(subject, game, sense.of) or _named(before, game, sense.of)
            if entity := game.teams[0] if sense.of == "game" else named:
                span, roles = sentence.span_of(range(start, end)), [Part(entity.row)]
                said = said.replace(" - ", "-")
                query, form = claim_of(sense, said, roles, is_checked=is_checked)
                yield Claim(span, query, form, clause, is_substantive=not sense.remark)
                break


def check_predicates(document: Document, game: Game, rulebook: Rulebook) -> Check:
    passages = []
    for block, span in sentences_of(document):
        sentence = parsed(document.prose, span, ())
        texts = [token.text for token in sentence.tokens]
        claims = predicate_claims(sentence, texts.__getitem__, game, rulebook, is_checked=True)
        passages.append(Passage(sentence, block, list(claims)))
    return judge(Reading(document, passages), GameCast(game))


def _named(text: str, game: Game, of: str) -> Entity | None:
    """The last one of the kind that a predicate is `of`. A player stands for their team."""
    entities = list(game.entities.values())
    found = [
        (match.end(), len(match[0]), at)
        for at, entity in enumerate(entities)
        if of != "player" or isinstance(entity, Player)
        for name in _names(entity)
        for match in re.finditer(rf"\b{re.escape(name)}\b", text)
    ]
    entity = entities[max(found)[2]] if found else None
    return team_of(entity) if of == "team" else entity


def _names(entity: Entity) -> set[str]:
    label = entity.row.label
    if isinstance(entity, Team):
        return {label, entity.name, entity.city or label.split()[0]}
    return {label, short_name(label)}

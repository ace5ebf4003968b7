"""The ways in which a recap refers to a team or a player."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from reteller.domains.game import Entity, Team
from reteller.language.words import fold, same_case
from reteller.statements.claims import Form, Wording
from reteller.statements.name import LONGEST_ACRONYM, short_name

AT_HOME = {0: "visitors", 1: "hosts"}


class Style(Enum):
    FULL = auto()
    SURNAME = auto()
    GIVEN = auto()
    CITY = auto()
    NICKNAME = auto()
    VENUE = auto()  # "hosts" or "visitors"
    PRONOUN = auto()  # or "the team"


def name_of(entity: Entity, style: Style) -> str:
    if not isinstance(entity, Team):
        return entity.name if style is Style.FULL else short_name(entity.name)
    if style is Style.VENUE and entity.value("HOME"):
        return AT_HOME[int(entity.number("HOME"))]
    if style not in (Style.CITY, Style.FULL) or not entity.city:
        return entity.name
    return entity.city if style is Style.CITY else f"{entity.city} {entity.name}"


@dataclass(frozen=True)
class MentionForm(Form[Entity]):
    said: str
    style: Style

    def holds(self, content: Entity) -> bool:
        return True  # a name is how the entity was found

    def print(self, content: Entity) -> Wording:
        if self.style is Style.PRONOUN:
            return Wording(self.said)
        name = name_of(content, self.style)
        is_shouted = self.said.isupper() and len(self.said) > LONGEST_ACRONYM
        return Wording(name.upper() if is_shouted else name)


@dataclass(frozen=True)
class OpponentForm(MentionForm):
    """Of a team that the words don't settle, and so may get wrong."""

    def holds(self, content: Entity) -> bool:
        names = {fold(name_of(content, style)) for style in (Style.CITY, Style.NICKNAME)}
        return any(name in fold(self.said) or fold(self.said) in name for name in names)


@dataclass(frozen=True)
class TextForm(Form[str]):
    """A cell's own words: an arena, a town, a position."""

    said: str
    never: frozenset[str] = frozenset()  # that can't stand in this place

    def holds(self, content: str) -> bool:
        return fold(content) == fold(self.said)

    def print(self, content: str) -> Wording | None:
        return None if content in self.never else Wording(same_case(content, self.said))

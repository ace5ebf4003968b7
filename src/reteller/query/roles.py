"""Roles that need no ranking: a row by its name, the row in hand, and their namesakes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import lru_cache

from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming, Node
from reteller.tables.labels import label_words, make_heading
from reteller.tables.table import Heading


@dataclass(frozen=True)
class Named(Role):
    label: str
    section: str = ""
    repeat: int = 0  # how many rows with the same label come before it
    # In a user's formula, `ranked('Mill')`: the reader gives it the rank that the text does.
    follows_rank: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, row: Heading) -> Named:
        return cls(row.label, row.section, row.repeat)

    @property
    def heading(self) -> Heading:
        return _heading(self.label, self.section, self.repeat)

    def choose(self, cast: Cast) -> Heading:
        return self.heading

    def as_formula(self, naming: Naming) -> str:
        if not self.section and not self.repeat:
            return naming.of(self.label)
        return naming.call("row", self.label, **self.options)

    @property
    def options(self) -> dict[str, object]:
        return {"section": self.section or None, "nth": self.repeat + 1 if self.repeat else None}

    def gloss(self) -> str:
        return str(self.heading)


@lru_cache(maxsize=4096)
def _heading(label: str, section: str, repeat: int) -> Heading:
    return replace(make_heading(label, section), repeat=repeat)


@dataclass(frozen=True)
class Each(Role):
    """Each row in turn, of the nearest sum, filter, ranking or list around it."""

    @property
    def is_fixed(self) -> bool:
        return False

    def choose(self, cast: Cast) -> Heading | None:
        return cast.each

    def as_formula(self, naming: Naming) -> str:
        return "each"

    def gloss(self) -> str:
        return "each row"


EACH = Each()


@dataclass(frozen=True)
class InSection(Role):
    """The row of another section that has the same label."""

    role: Role
    section: str

    @property
    def is_fixed(self) -> bool:
        return self.role.is_fixed

    def choose(self, cast: Cast) -> Heading | None:
        row = cast[self.role]
        if not row:
            return None
        return Heading(row.label, row.words, self.section, label_words(self.section))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("row", self.role, section=self.section)

    def gloss(self) -> str:
        return f"{self.role.gloss()} under {self.section}"


def has_each(node: Node) -> bool:
    """Whether it speaks of a row in hand that none of its own parts provides."""
    return node == EACH or (not node.provides_each and any(map(has_each, node.parts())))

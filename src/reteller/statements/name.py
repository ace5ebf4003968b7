"""The name in a statement: a row's, however the example calls it, or a word for that row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from reteller.language.agreement import possessive_for
from reteller.language.spans import Span
from reteller.language.words import fold
from reteller.query.labels import CellText
from reteller.query.queries import Query
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement

NAME = "NAME"  # not a Penn tag: the parser gives such an atom the tag of a noun
NAME_SUFFIXES = ("jr", "jr.", "sr", "sr.", "ii", "iii", "iv")
LONGEST_ACRONYM = 4  # letters; a longer word in capitals is an ordinary name
ADHERENT = ("ist", "ive", "an", "at", "al", "ent", "Green")
Shape = Literal["", "surname", "first name", "pronoun", "later pronoun"]


def short_name(name: str) -> str:
    """A surname, or the like: "Nance" for "Larry Nance Jr."."""
    words = [word for word in name.split() if word.lower() not in NAME_SUFFIXES] or [name]
    return " ".join(words[1:]).rstrip(",") or words[0]


@dataclass(frozen=True)
class Name(Statement):
    """Without a formula, it is in no table, and stays unless the table is of another subject."""

    formula: Query[str] | None = None
    shape: Shape = ""

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        if self.formula and not self.shape.endswith("pronoun"):
            yield self.words, NAME

    def tell(self, setting: Setting) -> None:
        if not self.formula:
            setting.passage.strangers.append(self.words)
            return
        sentence, first = setting.sentence, setting.places(self.words)[0]
        said, label = setting.text(self.words), setting.old(self.formula) or ""
        form = NameForm(
            said, label, self.shape, setting.habits.names, sentence.tag(first) == "PRP$"
        )
        # "Quay is closed", where a column says so.
        is_told = sentence.word(first - 1) in ("is", "was", "are", "were") and not any(
            other is not self and not isinstance(other, Name) for other in setting.statements
        )
        is_told &= isinstance(self.formula, CellText)
        setting.claim(self.words, self.formula, form, is_substantive=is_told)


@dataclass(frozen=True)
class NameForm(Form[str]):
    """A pronoun gives way to another person's name, since no table gives pronouns."""

    said: str
    label: str  # that `said` stood for
    shape: Shape
    names: Mapping[str, str]
    is_possessive: bool = False

    def holds(self, content: str) -> bool:
        return True  # the name is how the row was found

    def print(self, content: str) -> Wording:
        if content == self.label:
            return Wording(self.said)
        if self.shape == "later pronoun":
            return Wording(
                "their" if self.is_possessive else "them" if self.said in ("him", "her") else "they"
            )
        if self.said != self.label and self.said == self.label.upper():  # a dateline
            return Wording(content.upper())
        if self.said == f"{self.label}s" and self.said[0].isupper():  # "the Unionists"
            return Wording(content + "s" * content.endswith(ADHERENT))
        if content in self.names:
            return Wording(self.names[content])
        if self.label and self.said.endswith(f" {self.label}") and not self.shape:  # "Route 2"
            lead = self.said.removesuffix(self.label)
            return Wording(lead + content.removeprefix(lead.lower()))
        # A label's code that the example drops, as in "IC Coastal", goes from the new one too.
        code = self.label.partition(" (")[0].removesuffix(self.said) if not self.shape else ""
        content = content.removeprefix(code) if code.endswith(" ") else content
        content = content.rstrip("$£€% ") if self.label[-1:] != self.said[-1:] else content
        name = self._shaped(content if "(" in self.said else content.partition(" (")[0])
        return Wording(name + (possessive_for(name, "'") if self.is_possessive else ""))

    def _shaped(self, name: str) -> str:
        if self.shape in ("surname", "first name"):
            name = short_name(name) if self.shape == "surname" else name.split()[0]
        if self.shape == "pronoun" or fold(self.said) not in fold(self.label):
            return name
        if name.isupper() and len(name) <= LONGEST_ACRONYM:
            return name
        if self.said.islower() and not self.label.islower():
            return name.lower()
        return name.title() if self.label.isupper() and not self.said.isupper() else name

"""Whom a clause is about, with its pronoun resolved."""

from __future__ import annotations

from reteller.language.dependencies import SUBJECTS
from reteller.language.pronouns import THIRD_PERSON
from reteller.language.referents import is_a_referent
from reteller.reading.line import Line
from reteller.rewriting.guard.terms import Word, phrase_of


def subject_head(line: Line, verb: int) -> Word | None:
    head = line.sentence.agrees_with(verb)
    return None if head is None else Word(line, head)


def antecedent(pronoun: Word) -> Word | None:
    """What a reader takes a pronoun for: the subject before it, if that agrees with it."""
    line: Line | None = pronoun.line
    end, is_plural = pronoun.place, pronoun.token.word in ("they", "their")
    while line:
        sentence = line.sentence
        nouns = [at for at in range(end) if is_a_referent(sentence, at)]
        agreeing = [at for at in nouns if sentence.is_plural(at) == is_plural] or nouns
        if agreeing:
            depths = {at: len(list(sentence.tree.lineage(at))) for at in agreeing}
            return Word(
                line,
                min(agreeing, key=lambda at: (sentence.relation(at) not in SUBJECTS, depths[at])),
            )
        line = line.previous
        end = len(line.clauses) if line else 0
    return None


def subject_of(line: Line, verb: int) -> list[Word]:
    """Its terms, with a pronoun resolved."""
    head = subject_head(line, verb)
    if head and head.token.word in THIRD_PERSON:
        head = antecedent(head)
    return phrase_of(head) if head else []

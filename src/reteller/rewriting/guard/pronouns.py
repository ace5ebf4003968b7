"""A subject isn't swapped for a pronoun that could be another's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from reteller.language.pronouns import POSSESSIVES, THIRD_PERSON
from reteller.language.referents import is_a_referent
from reteller.rewriting.guard.alignment import Difference, roots_of
from reteller.rewriting.guard.content import Content
from reteller.rewriting.guard.subjects import antecedent, subject_head, subject_of
from reteller.rewriting.guard.terms import Word, phrase_of


def pronoun_shifts(candidate: Content, source: Content) -> Iterator[Difference]:
    had = {word for line in source.lines for word in line.sentence.words}
    yield from _names_given_up(candidate, source)
    for verb in candidate.verbs:
        pronoun = subject_head(*verb)
        if not pronoun or pronoun.token.word not in THIRD_PERSON or _is_empty(pronoun, verb):
            continue
        if pronoun.token.word in had:
            continue
        objection = f"it doesn't say who “{pronoun.token.word}” is"
        taken_for, meant = antecedent(pronoun), _subject_in(source, verb)
        if not taken_for:
            yield Difference("unnamed subject", objection)
        elif meant and roots_of(meant).isdisjoint(roots_of(phrase_of(taken_for))):
            yield Difference("pronoun for another", objection)
        elif _has_a_rival(pronoun, taken_for):
            yield Difference("unclear pronoun", objection)


def _pronouns(content: Content) -> list[Word]:
    return [
        Word(line, place)
        for line in content.lines
        for place, word in enumerate(line.sentence.words)
        if word in THIRD_PERSON or (word in POSSESSIVES and place < 2 and line.previous)
    ]


def _names_given_up(candidate: Content, source: Content) -> Iterator[Difference]:
    """An author who says a noun twice does so because a pronoun would be unclear."""
    new, old = (
        Counter(w.root for w in side.terms if w.token.is_noun) for side in (candidate, source)
    )
    repeated = {root for root, count in old.items() if 0 < new[root] < count}
    had = [word.token.word for word in _pronouns(source)]
    for pronoun in _pronouns(candidate):
        if repeated and pronoun.token.word not in had:
            yield Difference("pronoun for a name", f"it doesn't say who “{pronoun.token.word}” is")


def _is_empty(pronoun: Word, verb: Word) -> bool:
    """The "it" of "it is likely that"."""
    sentence = verb.line.sentence
    return (
        pronoun.token.word == "it"
        and bool(sentence.tree.dependents(verb.place, "ccomp"))
        and (sentence.word(pronoun.place + 1) in ("is", "was", "seems"))
    )


def _subject_in(source: Content, verb: Word) -> list[Word]:
    """Of the source's clause that tells what this verb's clause does."""
    own = {
        root
        for root in _clause_roots(verb)
        if root in source.roots or " " in root or not root.isalpha()
    }
    best = max(source.verbs, key=lambda other: len(own & _clause_roots(other)), default=None)
    return subject_of(*best) if best and own & _clause_roots(best) else []


def _clause_roots(verb: Word) -> set[str]:
    """Of the words that hang on it and on no finite verb below it."""
    line, sentence = verb.line, verb.line.sentence
    finite = {
        at
        for at in range(len(line.clauses))
        if subject_head(line, at) and sentence.tag(at)[:2] == "VB"
    }
    return {
        Word(line, at).root
        for at in sentence.subtree(verb.place)
        if (at in line.figures or line.stems(at))
        and next((up for up in sentence.tree.lineage(at) if up in finite), None) == verb.place
    }


def _has_a_rival(pronoun: Word, taken_for: Word) -> bool:
    """Another name, or for "they" another plural, between the two. "Also" rules them out."""
    if pronoun.line.sentence.word(pronoun.place + 1) == "also":
        return False
    line, sentence = taken_for.line, taken_for.line.sentence
    end = pronoun.place if line is pronoun.line else len(line.clauses)
    later = (
        at
        for at in range(sentence.subtree(taken_for.place).stop, end)
        if is_a_referent(sentence, at)
    )
    if pronoun.token.word == "they":
        return any(map(sentence.is_plural, later))
    is_like = taken_for.is_a_name or pronoun.token.word != "it"
    return any(
        Word(line, at).is_a_name and is_like and sentence.relation(at) != "pobj" for at in later
    )

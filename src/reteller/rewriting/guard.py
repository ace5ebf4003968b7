"""The faithfulness guard: why a candidate can't stand for its source, if it can't."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from reteller.inference.grammar import tag_tokens
from reteller.language.spans import Span
from reteller.rewriting.models import entailment
from reteller.rewriting.particulars import Particulars, additions, new_digits, shifts
from reteller.rewriting.relevance import terms
from reteller.rewriting.source import Source, joined, sentences_in

# For summaries, tuned on CLIFF's validation split and on false splices of its articles' sentences.
SUMMARY_ENTAILED, SPLICE_ENTAILED = 0.1, 0.98
MOST_NEW_TERMS, COPIED = 0.3, 0.1  # shares of a sentence's terms
STRAY_TERMS = 3
REWORDING_ENTAILED = 0.9  # tuned with the levels, on ASSET's validation split
LONG_WORD, ALIKE = 7, 0.8  # letters; difflib's ratio
REPEATED = 0.25  # the share of new terms under which a sentence adds nothing
PRONOUNS = frozenset({"he", "she", "they"})
MOST_NEW_FOREIGN_TERMS = 0.5  # outside English there is no entailment to go by
NOT_ENTAILED = "the source doesn't entail it"

Veto = Callable[[str], Iterator[str]]  # further objections to a sentence, such as a table's


def summary_objections(
    sentence: str, source: Source, drawn_from: Sequence[int], *, is_english: bool = True
) -> Iterator[str]:
    """`drawn_from` are the source's sentences that hold its words, the closest first."""

    def premise(numbers: Sequence[int]) -> str:
        return joined(source.sentences[n].text for n in sorted(set(numbers)) if n >= 0)

    said, passage = Particulars(sentence), Particulars(premise(drawn_from))
    if not is_english:
        yield from _foreign_objections(said, source.particulars)
        return
    yield from additions(said, source.particulars)
    yield from new_digits(said, passage)
    if "negation" in said.kinds - passage.kinds:
        yield "it adds a negation"
    if (new := _new_share(sentence, passage.text)) > MOST_NEW_TERMS:
        yield "too many of its words are not the source's"
    # The model is small, and each further sentence may hide the one that matters.
    first = drawn_from[0]
    premises = map(premise, ([first], drawn_from, [first - 1, *drawn_from]))
    # It also takes almost anything for entailed that is made of the premise's own words.
    least = SPLICE_ENTAILED if new <= COPIED and _is_spliced(sentence, source) else SUMMARY_ENTAILED
    if all(entailment(text, sentence) < least for text in premises):
        yield NOT_ENTAILED


def _is_spliced(sentence: str, source: Source) -> bool:
    """Whether its subject, or much of its predicate, is from another sentence than the rest."""
    tokens = tag_tokens(sentence, Span(0, len(sentence)))
    verb = next((token.span.start for token in tokens if token.is_finite), 0)
    subject, predicate = terms(sentence[:verb]).keys(), terms(sentence[verb:]).keys()
    held = [other.terms.keys() for other in source.sentences]
    home = max(held, key=lambda own: (len(predicate & own), len(subject & own)))
    stray = [term for term in predicate - home if any(term in own for own in held)]
    return len(stray) >= STRAY_TERMS or bool(subject and subject.isdisjoint(home))


def rewording_objections(
    candidate: str, sentence: str, *, is_english: bool = True
) -> Iterator[str]:
    said, original = Particulars(candidate), Particulars(sentence)
    if not is_english:
        yield from _foreign_objections(said, original)
        return
    yield from additions(said, original)
    yield from shifts(said, original)
    parts = sentences_in(candidate)
    yield from _slips(said, parts, original)
    # A false second sentence hides behind a true first one, so each is tried alone as well.
    if any(entailment(sentence, part) < REWORDING_ENTAILED for part in [candidate, *parts]):
        yield NOT_ENTAILED


def _slips(said: Particulars, sentences: Sequence[str], source: Particulars) -> Iterator[str]:
    """What a small model does when it is pushed to reword."""
    lost = [word for word in source.words if word not in said.words and len(word) >= LONG_WORD]
    for word in said.words:
        alike = get_close_matches(word, lost, cutoff=ALIKE) if word not in source.words else ()
        if garbled := next((w for w in alike if w[0] == word[0] and w[:4] != word[:4]), None):
            yield f"it garbles “{garbled}”"
    for first, second in pairwise(terms(part).keys() for part in sentences):
        if len(second - first) <= REPEATED * len(second):
            yield "it says the same twice"
    pronouns = [n for n, word in enumerate(said.words) if word in PRONOUNS.difference(source.words)]
    names = {name.lower() for name in source.names}
    if pronouns and names and names.isdisjoint(said.words[: pronouns[0]]) and len(sentences) == 1:
        yield f"it doesn't say who “{said.words[pronouns[0]]}” is"


def _foreign_objections(said: Particulars, source: Particulars) -> Iterator[str]:
    yield from new_digits(said, source)
    if _new_share(said.text, source.text) > MOST_NEW_FOREIGN_TERMS:
        yield "too many of its words are not the source's"


def _new_share(text: str, source: str) -> float:
    own = terms(text)
    return len(own.keys() - terms(source).keys()) / max(1, len(own))

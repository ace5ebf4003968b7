"""A model's candidates, taken apart into the cuts and swaps that could each be made alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from reteller.inference.annotator import MOVING, ORDERING, packaged
from reteller.language.clauses import Sentence
from reteller.language.dependencies import SUBJECTS
from reteller.language.spans import Edit
from reteller.language.tokens import tokenise
from reteller.language.words import FUNCTION_WORDS, load_lexicon
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, applied, is_in_a_compound, replacing
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import syllables, terms

LEXICON = load_lexicon(__package__, "proposed.toml")
QUALIFYING, COMPLETING, WEIGHING = (
    frozenset(LEXICON[name].split()) for name in ("qualifying", "completing", "weighing")
)
ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)|\w*(?:first|second|third|[^aeiou]th|ieth)")
ALIKE = 0.3  # a cosine; most wrong swaps in the development sentences were below it
LONGEST_SWAP = 4  # tokens on either side


class Hunk(NamedTuple):
    places: range
    words: str  # in their stead


def hunks(line: Line, candidates: Sequence[str]) -> Counter[Hunk]:
    """Each replacement in the sentence, with the number of candidates that have it."""
    sentence, found = line.sentence, Counter[Hunk]()
    old = tokenise(line.prose, line.span)
    for candidate in candidates:
        new = tokenise(candidate)
        matcher = SequenceMatcher(a=[t.word for t in old], b=[t.word for t in new], autojunk=False)
        for action, first, last, new_first, new_last in matcher.get_opcodes():
            if action == "replace":
                span = old[first].span.through(old[last - 1].span)
                places = sentence.places_of(span)
                words = new[new_first].span.through(new[new_last - 1].span).of(candidate)
                if sentence.span_of(places) == span:  # else it is part of a figure or a date
                    found[Hunk(places, words)] += 1
    return found


def cuts(line: Line, candidates: Sequence[str]) -> Iterator[Change]:
    """The details that half the candidates do without, the longest first."""
    sentence = line.sentence
    kept = [terms(candidate).keys() for candidate in candidates]
    heads = (head for head, token in enumerate(sentence.tokens) if token.is_word)
    parts = [_with_its_marks(sentence, head) for head in heads if _is_a_detail(line, head)]
    for places in sorted(filter(None, parts), key=lambda places: (-len(places), places.start)):
        own = terms(line.text(places)).keys()
        if own and kept and 2 * sum(own.isdisjoint(others) for others in kept) >= len(kept):
            opens = not places.start or sentence.word(places.start - 1) in ("a", "an", "(")
            change = (replacing(line, places, "") if opens else Edit(sentence.gap(places), ""),)
            if _core(lines_of(applied(line.prose, [change]))[0].sentence) == _core(sentence):
                yield change


def _core(sentence: Sentence) -> list[str]:
    """The main verb and its subject, which a misparsed detail might take along."""
    root = sentence.tree.relations.index("ROOT")
    return [sentence.word(at) for at in (root, *sentence.tree.dependents(root, *SUBJECTS))]


def _with_its_marks(sentence: Sentence, head: int) -> range:
    """A subtree, with the commas or brackets that set it off. Empty if it leaves one stranded."""
    places = sentence.subtree(head)
    start, stop = places.start, places.stop
    while start < head and sentence.word(start) == ",":
        start += 1
    while stop - 1 > head and sentence.word(stop - 1) in ",.;":
        stop -= 1
    before, after = sentence.word(start - 1), sentence.word(stop)
    if (before, after) == ("(", ")") or (
        before == after == "," and not _is_in_a_list(sentence, stop)
    ):
        start, stop = start - 1, stop + 1
    elif not start and after == ",":
        stop += 1
    elif before == "," and after in (".", ";", ")"):
        start -= 1
    elif (before, after) == (",", ",") or (
        after in ("and", "or", ",") and sentence.relation(head) == "amod"
    ):
        return range(0)
    inside = sentence.words[start:stop]
    is_paired = inside.count("(") == inside.count(")") and not inside.count('"') % 2
    return range(start, stop) if is_paired and stop < len(sentence.tokens) else range(0)


def _is_in_a_list(sentence: Sentence, comma: int) -> bool:
    return sentence.word(comma + 1) in ("and", "or", "but") or sentence.tag(comma + 1)[:2] not in (
        "VB",
        "MD",
    )


def _is_a_detail(line: Line, head: int) -> bool:
    """To drop a modifier is to say less, unless it narrows what is denied, ranked or spoken of."""
    sentence = line.sentence
    relation, places, governor = (
        sentence.relation(head),
        sentence.subtree(head),
        sentence.governor(head),
    )
    if governor is None or is_in_a_compound(line, places):
        return False
    first = next(at for at in places if sentence.tokens[at].is_word or at == head)
    is_set_off = sentence.word(first - 1) in (",", "(")
    if is_set_off and relation in ("appos", "relcl", "acl", "parataxis", "npadvmod"):
        return sentence.tokens[governor].is_noun and not sentence.tree.dependents(
            head, "conj", "appos"
        )
    if relation not in ("amod", "advmod", "prep", "advcl", "acl", "relcl", "npadvmod"):
        return False
    is_weighed = any(
        sentence.tag(at) in ("JJS", "JJR", "RBS", "RBR")
        or word in WEIGHING
        or line.marks.has(at, (*ORDERING, *MOVING))
        for at, word in enumerate(sentence.words)
        if at < places.stop
    )
    is_weighed = (
        is_weighed or "only" in sentence.words or bool(ORDINAL.fullmatch(sentence.word(head)))
    )
    is_spoken_of = any(sentence.relation(at) in SUBJECTS for at in sentence.tree.lineage(governor))
    is_named = sentence.tag(governor).startswith("NNP") or (
        sentence.tokens[head].text.istitle() and head
    )
    if (
        is_weighed
        or is_spoken_of
        or is_named
        or not QUALIFYING.isdisjoint(sentence.words[places.start : places.stop])
    ):
        return False
    if relation in ("amod", "advmod"):
        is_final = (
            relation == "advmod" and head > governor and not sentence.word(head).endswith("ly")
        )
        return not is_final and not sentence.tag(head).startswith("W")
    return not _completes(sentence, head, governor)


def _completes(sentence: Sentence, head: int, governor: int) -> bool:
    """The "of" of "a type of", and the first phrase after a verb that has no object."""
    if sentence.word(head) in COMPLETING or sentence.tag(governor).startswith(("JJ", "RB", "IN")):
        return True
    if sentence.tag(head + 1) == "NN" and len(sentence.subtree(head)) == 2:  # "set it on fire"
        return True
    if sentence.word(head + 1).endswith(("self", "selves")):  # "an end in itself"
        return True
    if not sentence.tag(governor).startswith("VB"):
        return sentence.relation(head) != "prep" or (
            head == governor + 1 and sentence.relation(governor) == "attr"
        )
    others = sentence.tree.dependents(
        governor, "dobj", "attr", "acomp", "prep", "agent", "xcomp", "oprd"
    )
    return head > governor and not any(governor < other < head for other in others)


def swaps(line: Line, found: Counter[Hunk], least: int) -> Iterator[Change]:
    """Plainer words that `least` candidates agree on, and that parse as the old ones did."""
    for (places, words), count in found.most_common():
        if count >= least and _is_a_plainer_twin(line, places, words):
            change = (replacing(line, places, words),)
            if _parses_alike(line, places, applied(line.prose, [change])):
                yield change


def _is_a_plainer_twin(line: Line, places: range, words: str) -> bool:
    """A few common words for a few longer ones that mean much the same, out of any context."""
    old, new = line.sentence.tokens[places.start : places.stop], tokenise(words)
    are_words = all(token.text.isalpha() and not token.text.isupper() for token in (*old, *new))
    is_named = any(token.tag.startswith("NNP") for token in old) or any(
        token.text.istitle() for token in new[not places.start :]
    )
    if max(len(old), len(new)) > LONGEST_SWAP or not are_words or is_named:
        return False
    if is_in_a_compound(line, places) or syllables(words) >= syllables(line.text(places)):
        return False
    said = (" ".join(t.word for t in side if t.word not in FUNCTION_WORDS) for side in (old, new))
    before, after = packaged().meanings(list(said))
    return bool(before @ after >= ALIKE)


def _parses_alike(line: Line, places: range, edited: str) -> bool:
    """Entailment is blind to grammar. So the head and its neighbours must keep their parts."""
    old, new = line.sentence, lines_of(edited)[0].sentence
    growth = len(new.tokens) - len(old.tokens)
    if places.stop + growth <= places.start:
        return False
    heads = old.tree.head_of(places), new.tree.head_of(range(places.start, places.stop + growth))
    around = [
        (at, at + growth * (at >= places.stop)) for at in range(len(old.tokens)) if at not in places
    ]
    return all(
        (old.tag(a), old.relation(a)) == (new.tag(b), new.relation(b))
        for a, b in (heads, *around)
        if old.tokens[a].is_word and abs(a - places.start) <= 2 * LONGEST_SWAP
    )

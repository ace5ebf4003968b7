"""Which modifiers a sentence can do without. It may come to say less, but never more."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.inference.annotator import MOVING, ORDERING
from reteller.language.clauses import Sentence
from reteller.language.dependencies import SUBJECTS
from reteller.language.spans import Edit
from reteller.language.words import ORDINAL, load_lexicon
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, applied, is_in_a_compound, replacing
from reteller.rewriting.editing.proposed import hunks
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import terms

LEXICON = load_lexicon(__package__, "details.toml")
QUALIFYING, COMPLETING, WEIGHING, HARMLESS = (
    frozenset(LEXICON[name].split())
    for name in ("qualifying", "completing", "weighing", "harmless")
)
# "Unaudited" warns and "foreseeable" limits, and so neither is a detail.
LIMITING = re.compile(r"(?:un|non)\w{4,}|\w{3,}(?:less|[ai]ble)")
MODIFIERS = ("amod", "advmod", "prep", "advcl", "acl", "relcl", "npadvmod")


def cuts(line: Line, candidates: Sequence[str]) -> Iterator[Change]:
    """The details that half the candidates do without, or for an aside any. The longest first."""
    sentence = line.sentence
    kept = [terms(candidate).keys() for candidate in candidates]
    reworded = {hunk.places for hunk in hunks(line, candidates)}  # and so not done without
    heads = (head for head, token in enumerate(sentence.tokens) if token.is_word)
    parts = {head: _with_its_marks(sentence, head) for head in heads if _is_a_detail(line, head)}
    for head, places in sorted(parts.items(), key=lambda part: -len(part[1])):
        is_inverted = not places.start and sentence.tokens[places.stop].is_finite
        if not places or is_inverted or places in reworded:
            continue
        least = 1 if _is_an_aside(sentence, head) else max(1, len(kept) / 2)
        own = terms(line.text(places)).keys()
        if own and sum(own.isdisjoint(others) for others in kept) >= least:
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
    sentence = line.sentence
    relation, governor = sentence.relation(head), sentence.governor(head)
    if governor is None or is_in_a_compound(line, sentence.subtree(head)):
        return False
    if _is_an_aside(sentence, head):
        is_listed = sentence.tree.dependents(head, "conj", "appos")
        return sentence.tokens[governor].is_noun and not is_listed
    is_named = sentence.tag(governor).startswith("NNP") or (
        sentence.tokens[head].text.istitle() and head
    )
    if relation not in MODIFIERS or is_named or narrows(line, head):
        return False
    return relation in ("amod", "advmod") or not _completes(sentence, head, governor)


def _is_an_aside(sentence: Sentence, head: int) -> bool:
    first = next(at for at in sentence.subtree(head) if sentence.tokens[at].is_word or at == head)
    is_set_off = sentence.word(first - 1) in (",", "(")
    return is_set_off and sentence.relation(head) in (
        "appos",
        "relcl",
        "acl",
        "parataxis",
        "npadvmod",
    )


def narrows(line: Line, head: int) -> bool:
    """Whether a modifier qualifies its word, or limits what is denied, ranked, counted or meant."""
    sentence = line.sentence
    places, governor = sentence.subtree(head), sentence.governor(head)
    if governor is None or _is_an_aside(sentence, head):
        return False
    word = sentence.word(head)
    if sentence.relation(head) == "advmod" and word not in HARMLESS:
        return True
    is_qualifying = not QUALIFYING.isdisjoint(sentence.words[places.start : places.stop])
    if is_qualifying or ORDINAL.fullmatch(word) or LIMITING.fullmatch(word):
        return True
    is_weighed = any(
        sentence.tag(at) in ("JJS", "JJR", "RBS", "RBR")
        or sentence.word(at) in WEIGHING
        or line.marks.has(at, (*ORDERING, *MOVING))
        for at in range(places.stop)
    )
    above = list(sentence.tree.lineage(governor))
    is_spoken_of = any(sentence.relation(at) in SUBJECTS for at in above)
    is_counted = any(
        not line.figures.keys().isdisjoint(sentence.subtree(at))
        for at in above
        if sentence.tokens[at].is_noun or at == governor
    )
    return is_weighed or is_spoken_of or is_counted or "only" in sentence.words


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

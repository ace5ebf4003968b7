"""What a sentence has to keep beside its figures: its markers, and who did what to whom."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from reteller.inference.annotator import MOVING
from reteller.language.dependencies import AUXILIARIES
from reteller.language.tenses import Tense
from reteller.rewriting.guard.alignment import Difference, shared_words
from reteller.rewriting.guard.content import Content
from reteller.rewriting.guard.terms import Word
from reteller.rewriting.guard.words import FAMILIES, LINKS, NEGATION
from reteller.statements.vocabulary import SIGNS


def marker_shifts(candidate: Content, source: Content) -> Iterator[Difference]:
    """Negations, conditions, doubts, links, quantifiers, stretches of time and directions."""
    gained, dropped = (
        a.markers.keys() - b.markers.keys() for a, b in ((candidate, source), (source, candidate))
    )
    for verb, kinds in (("adds", gained - source.implied), ("loses", dropped - candidate.implied)):
        yield from (Difference(f"{verb} {kind}", f"it {verb} {kind}") for kind in sorted(kinds))
    for family, members in FAMILIES.items():
        new_kinds, old_kinds = (sorted(kinds.intersection(members)) for kinds in (gained, dropped))
        if new_kinds and old_kinds:
            yield Difference(f"other {family}", f"it has {new_kinds[0]} for {old_kinds[0]}")
    added, lost = candidate.spans - source.spans, source.spans - candidate.spans
    if added or lost:
        kind = "other span" if added and lost else "new span" if added else "lost span"
        yield Difference(kind, f"it {'adds' if added else 'loses'} “{min(added or lost)}”")
    if candidate.bases and source.bases and candidate.bases.isdisjoint(source.bases):
        yield Difference("other span", "it compares with another period")
    new, old = _directions(candidate), _directions(source)
    if new != old:
        is_reversed = any(scale == own for scale, _ in new - old for own, _ in old - new)
        kind = "reversal" if is_reversed else "new move" if new - old else "lost move"
        yield Difference(
            kind, "it reverses a direction" if is_reversed else "it changes what rose or fell"
        )
    new_tenses, old_tenses = ({verb.time for verb in side.verbs} for side in (candidate, source))
    if (Tense.PAST in new_tenses) != (Tense.PAST in old_tenses):
        is_ahead = Tense.OPEN in new_tenses ^ old_tenses
        yield Difference(
            "past for future" if is_ahead else "past for present", "it changes the tense"
        )


def _directions(content: Content) -> set[tuple[str, int]]:
    """Up and down, better and worse, profit and loss."""
    return {(scale, sign) for _, scale, sign in _moves(content)}


def _moves(content: Content) -> Iterator[tuple[Word, str, int]]:
    for line, moves in content.moves.items():
        for move in moves:
            if not move.is_a_bound and line.marks.may_be(move.places, (*MOVING, "JUDGE")):
                scale = "worth" if move.word.is_valuing else "size"
                yield Word(line, move.places[0]), scale, move.word.sign
        for start, _, word in SIGNS.find(line.sentence.words):
            yield Word(line, start), "sign", word.sign


def moved_markers(candidate: Content, source: Content) -> Iterator[Difference]:
    """Two clauses have traded a negation, a doubt or a direction, which the whole still has."""
    new, old = _clause_markers(candidate), _clause_markers(source)
    gained, lost = set[str](), set[str]()
    for a, b in shared_words(candidate, source, ("NN", "JJ", "VB")):
        has, had = new[clause_of(a)], old[clause_of(b)]
        gained |= has - had
        lost |= had - has
    for kind in sorted(gained & lost & {NEGATION, "a doubt"}):
        yield Difference("moved marker", f"it moves {kind} to another clause")
    if gained & lost >= {"1", "-1"}:
        yield Difference("swapped directions", "it swaps what rose and what fell")


def _clause_markers(content: Content) -> defaultdict[Word, set[str]]:
    found: defaultdict[Word, set[str]] = defaultdict(set)
    for line in content.lines:
        for places, kind in content.markers_in(line):
            found[clause_of(Word(line, places.start))].add(kind)
    for word, _, sign in _moves(content):
        found[clause_of(word)].add(str(sign))
    return found


def clause_of(word: Word) -> Word:
    """The nearest verb above it that has a tense, or shares one with another."""
    line, sentence = word.line, word.line.sentence
    above = [
        at for at in sentence.tree.lineage(word.place) if sentence.relation(at) not in AUXILIARIES
    ]
    verbs = (
        at
        for at in above
        if sentence.has_a_tense(at)
        or (sentence.relation(at), sentence.tag(at)[:2]) == ("conj", "VB")
    )
    return Word(line, next(verbs, above[-1] if above else word.place))


def role_swaps(candidate: Content, source: Content) -> Iterator[Difference]:
    """Who did it and to whom, and which is the cause and which the effect."""
    roles = [(_role(new), _role(old), new) for new, old in shared_words(candidate, source)]
    promoted = [word for new, old, word in roles if (new, old) == ("doer", "done to")]
    demoted = [word for new, old, word in roles if (new, old) == ("done to", "doer")]
    if promoted and demoted:
        yield Difference(
            "roles", f"it swaps “{promoted[0].token.text}” and “{demoted[0].token.text}”"
        )
    sides = [
        (_side(candidate, new), _side(source, old)) for new, old in shared_words(candidate, source)
    ]
    turned = sum(new * old < 0 for new, old in sides)
    if turned > sum(new * old > 0 for new, old in sides):
        yield Difference("cause for effect", "it swaps a cause and its effect")


def _role(word: Word) -> str:
    sentence = word.line.sentence
    for place in sentence.tree.lineage(word.place):
        relation = sentence.relation(place)
        if relation in ("nsubj", "agent"):
            return "doer"
        if relation in ("dobj", "nsubjpass", "dative") or (
            relation == "prep" and sentence.word(place) in ("to", "than")
        ):
            return "done to"
        if relation not in ("compound", "amod", "pobj", "nmod", "poss"):
            break
    return ""


def _side(content: Content, word: Word) -> int:
    """1 in a cause or a condition, -1 in what comes of it, and 0 unless the text has one link."""
    links = [
        (Word(line, start), kinds[0] == "ground")
        for line in content.lines
        for start, _, kinds in LINKS.find(line.sentence.words)
    ]
    if len(links) != 1:
        return 0
    link, leads_the_ground = links[0]
    words, is_after = link.line.sentence.words, word.token.span > link.token.span
    if not link.place and leads_the_ground and "," in words:
        is_after = word.line is link.line and word.place < words.index(",")
    return 1 if is_after == leads_the_ground else -1

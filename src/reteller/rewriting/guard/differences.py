"""The ways in which a candidate's content differs from its source's, each named and sized."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from reteller.inference.annotator import MOVING, packaged
from reteller.rewriting.editing.splitting import is_a_referent
from reteller.rewriting.guard.content import (
    POSSESSIVES,
    PRONOUNS,
    Content,
    Told,
    Word,
    antecedent,
    phrase_of,
    subject_head,
    subject_of,
    tense_of,
    terms_of,
)
from reteller.rewriting.guard.words import FAMILIES, LINKS, SYNONYMS
from reteller.statements.vocabulary import SIGNS

APART = 8  # steps in a parse, between words of two sentences
PARTS_OF_SPEECH = {"noun": "NN", "verb": "VB", "adjective": "JJ", "adverb": "RB"}
PARTS = {"change": "a change", "base": "a base", "share": "a share"}
Match = tuple[Told, Told]  # the candidate's, and the source's
Pair = tuple[Word, Word]  # likewise


class Difference(NamedTuple):
    kind: str
    objection: str
    size: float = 1.0  # up to 1


def additions(said: Content, source: Content) -> Iterator[Difference]:
    """Figures, names and dates that the source doesn't have."""
    for digits in sorted(said.digits - source.digits):
        yield Difference("new digits", f"the source has no {digits}")
    known = {told.quantity for told in source.figures}
    for told in said.figures:
        if told.quantity not in known and not _is_unread(told, source):
            is_known = any(told.quantity.value == value for value, _ in known)
            yield Difference("unit" if is_known else "new figure", f"the source doesn't say “{told.text}”")
    for word in said.terms:
        if word.is_a_name and not _holds(source, word):
            yield Difference("new name", f"the source doesn't name {word.token.text}")
    for word in _periods_lacking(said, source):
        yield Difference("new period", f"the source doesn't say “{word.token.text}”")


def omissions(said: Content, source: Content) -> Iterator[Difference]:
    values = {told.quantity.value for told in said.figures}
    for told in source.figures:
        if told.quantity.value not in values and not _is_unread(told, said):
            yield Difference("lost figure", f"it loses “{told.text}”")
    for word in source.terms:
        if word.is_a_name and not _holds(said, word):
            yield Difference("lost name", f"it loses {word.token.text}")
    for word in _periods_lacking(source, said):
        yield Difference("lost period", f"it loses “{word.token.text}”")


def _is_unread(told: Told, other: Content) -> bool:
    """The other may have it where no figure is read: in a date, a score or a code."""
    is_read = any(told.quantity.value == own.quantity.value for own in other.figures)
    return not is_read and "".join(told.text.lower().split()) in "".join(other.text.lower().split())


def _holds(content: Content, word: Word) -> bool:
    return word.root in content.roots or word.token.text in content.text


def _periods_lacking(one: Content, other: Content) -> Iterator[Word]:
    fields = frozenset[tuple[str, str]]().union(*other.periods.values())
    for word, own in one.periods.items():
        if not own <= fields and word.token.word not in other.text.lower():
            yield word


def matches(said: Content, source: Content) -> list[Match]:
    """Equal figures are paired in their order or, if one side has fewer, by their sentences' words."""
    found = []
    for quantity in dict.fromkeys(told.quantity for told in said.figures):
        own, others = ([t for t in side.figures if t.quantity == quantity] for side in (said, source))
        if len(own) == len(others):
            found += zip(own, others, strict=True)
        elif others:
            found += [(told, max(others, key=lambda other: _likeness(told, other))) for told in own]
    return found


def _likeness(a: Told, b: Told) -> float:
    near = {word.root: 1 / _distance(word, b.word) for word in terms_of(b.line)}
    return sum(near.get(word.root, 0) / _distance(word, a.word) for word in terms_of(a.line))


def figure_shifts(said: Content, source: Content) -> Iterator[Difference]:
    """Each figure keeps its bound, part, direction, tense, period, subject and measure."""
    pairs = matches(said, source)
    for new, old in pairs:
        text = f"“{new.text}”"
        if new.bound != old.bound:
            kind = "other bound" if new.bound and old.bound else "new bound" if new.bound else "lost bound"
            yield Difference(kind, f"it changes the bound on {text}")
        if new.lead and old.lead and new.lead != old.lead:
            yield Difference("lead", f"it has “{new.lead}” for “{old.lead}” before {text}")
        for part, name in PARTS.items():
            shift = new.parts[part] - old.parts[part]
            said_as = f"it makes {text} {name}" if shift > 0 else f"{text} is no longer {name}"
            yield Difference(f"{'new' if shift > 0 else 'lost'} {part}", said_as, abs(shift))
        if new.cue.is_amount != old.cue.is_amount:
            shift = (new.parts["change"] - old.parts["change"]) * (1 if new.cue.is_amount else -1)
            yield Difference("level for change", f"it takes a level for a change in {text}", max(0, shift))
        if new.counted and old.counted and min(novelty(word, source) for word in new.counted):
            size = min(novelty(word, said) for word in old.counted) > 0
            yield Difference("other noun", f"it makes {text} count “{new.counted[-1].token.text}”", size)
        if new.direction * old.direction < 0:
            yield Difference("direction", f"it reverses the direction of {text}")
        if {new.tense, old.tense} == {"past", "open"}:
            yield Difference("tense", f"it changes the tense of {text}")
        if new.period and old.period and new.period not in old.period and old.period not in new.period:
            yield Difference("period", f"it dates {text} to {new.period}")
        yield from _owner(new, old, said, source)
    yield from _swaps(pairs, said, source)


def _owner(new: Told, old: Told, said: Content, source: Content) -> Iterator[Difference]:
    text = f"“{new.text}”"
    if lost := max(((c * novelty(w, said), w.token.text) for w, c in old.labels.items()), default=None):
        yield Difference("lost measure", f"it doesn't say that {text} is of “{lost[1]}”", lost[0])
    if added := max(((c * novelty(w, source), w.token.text) for w, c in new.labels.items()), default=None):
        yield Difference("new measure", f"it makes {text} a figure of “{added[1]}”", added[0])
    had, has = _roots(old.subject), _roots(new.subject)
    others = set().union(*(_roots(subject_of(*verb)) for verb in source.verbs)) - had
    if had and has and had.isdisjoint(has) and has & others:
        yield Difference("subject", f"it gives {text} to another subject")


def _roots(words: Sequence[Word]) -> set[str]:
    return {word.root for word in words}


def _distance(a: Word, b: Word) -> float:
    """Half by the parse and half by the order of words, since the parse is sometimes wrong."""
    if a.line is not b.line:
        return APART
    above_a, above_b = (set(a.line.sentence.tree.lineage(word.place)) for word in (a, b))
    between = a.line.sentence.words[min(a.place, b.place) : max(a.place, b.place)]
    pauses = sum(word in (",", ";", "and", "while", "but", "than") for word in between)
    return min(APART, max(1.0, len(above_a ^ above_b) / 2 + len(between) / 6 + pauses))


def _swaps(pairs: Sequence[Match], said: Content, source: Content) -> Iterator[Difference]:
    """Two figures have changed places if each is now nearer to the words that the other was."""
    shared = _shared(said, source)
    for (new_a, old_a), (new_b, old_b) in combinations(pairs, 2):
        if new_a.quantity.unit == new_b.quantity.unit and new_a.quantity != new_b.quantity:
            one, both = _flips((new_a.word, old_a.word), (new_b.word, old_b.word), shared)
            objection = f"it swaps “{new_a.text}” and “{new_b.text}”"
            yield Difference("swap", objection, min(1.0, both))
            yield Difference("drift", objection, min(1.0, one / 2))
    shared += [(new.word, old.word) for new, old in pairs]
    for kind, is_one in (("dates", lambda w: w in said.periods), ("names", lambda w: w.is_a_name)):
        for a, b in combinations([pair for pair in shared if is_one(pair[0])], 2):
            if _distance(a[1], b[1]) > 1:
                _, both = _flips(a, b, [pair for pair in shared if pair not in (a, b)])
                objection = f"it swaps “{a[0].token.text}” and “{b[0].token.text}”"
                yield Difference(f"swapped {kind}", objection, min(1.0, both / 2))


def _flips(a: Pair, b: Pair, others: Sequence[Pair]) -> tuple[float, float]:
    """How clearly any word has gone over from one to the other, and how clearly both ways."""
    flips = {True: 0.0, False: 0.0}
    for new, old in others:
        before = _distance(old, a[1]) - _distance(old, b[1])
        after = _distance(new, a[0]) - _distance(new, b[0])
        if before * after < 0:
            flips[before > 0] = max(flips[before > 0], min(abs(before), abs(after)))
    return max(flips.values()), min(flips.values())


def _shared(said: Content, source: Content) -> list[tuple[Word, Word]]:
    """Nouns, adjectives and periods that each side has just once."""

    def once(content: Content) -> dict[str, Word]:
        words = [w for w in [*content.terms, *content.periods] if w.token.tag[:2] in ("NN", "JJ")]
        roots = [word.root for word in words]
        return {word.root: word for word in words if roots.count(word.root) == 1}

    new, old = once(said), once(source)
    return [(word, old[root]) for root, word in new.items() if root in old]


def novelty(word: Word, other: Content) -> float:
    """0 if the other text has the word or a listed synonym, and up to 1 by how unlike its words are."""
    if word.root in other.roots or not other.roots.isdisjoint(SYNONYMS.get(word.root, ())):
        return 0.0
    vectors = packaged().meanings([word.token.word, *(own.token.word for own in other.terms)])
    return float(1 - (vectors[1:] @ vectors[0]).max(initial=0))


def marker_shifts(said: Content, source: Content) -> Iterator[Difference]:
    """Negations, conditions, doubts, links, quantifiers, stretches of time and directions."""
    gained, dropped = (a.markers.keys() - b.markers.keys() for a, b in ((said, source), (source, said)))
    for verb, kinds in (("adds", gained - source.implied), ("loses", dropped - said.implied)):
        yield from (Difference(f"{verb} {kind}", f"it {verb} {kind}") for kind in sorted(kinds))
    for family, members in FAMILIES.items():
        new_kinds, old_kinds = (sorted(kinds.intersection(members)) for kinds in (gained, dropped))
        if new_kinds and old_kinds:
            yield Difference(f"other {family}", f"it has {new_kinds[0]} for {old_kinds[0]}")
    added, lost = said.spans - source.spans, source.spans - said.spans
    if added or lost:
        kind = "other span" if added and lost else "new span" if added else "lost span"
        yield Difference(kind, f"it {'adds' if added else 'loses'} “{min(added or lost)}”")
    if said.bases and source.bases and said.bases.isdisjoint(source.bases):
        yield Difference("other span", "it compares with another period")
    new, old = _directions(said), _directions(source)
    if new != old:
        is_reversed = any(scale == own for scale, _ in new - old for own, _ in old - new)
        kind = "reversal" if is_reversed else "new move" if new - old else "lost move"
        yield Difference(kind, "it reverses a direction" if is_reversed else "it changes what rose or fell")
    new_tenses, old_tenses = ({tense_of(*verb) for verb in side.verbs} for side in (said, source))
    if ("past" in new_tenses) != ("past" in old_tenses):
        is_ahead = "open" in new_tenses ^ old_tenses
        yield Difference("past for future" if is_ahead else "past for present", "it changes the tense")


def _directions(content: Content) -> set[tuple[str, int]]:
    """Up and down, better and worse, profit and loss."""
    found = set()
    for line, moves in content.moves.items():
        for move in moves:
            if not move.is_a_bound and line.marks.may_be(move.places, (*MOVING, "JUDGE")):
                found.add(("worth" if move.word.is_valuing else "size", move.word.sign))
        found |= {("sign", word.sign) for _, _, word in SIGNS.find(line.sentence.words)}
    return found


def pronoun_shifts(said: Content, source: Content) -> Iterator[Difference]:
    """A subject isn't swapped for a pronoun that could be another's."""
    had = {word for line in source.lines for word in line.sentence.words}
    yield from _names_given_up(said, source)
    for verb in said.verbs:
        pronoun = subject_head(*verb)
        if not pronoun or pronoun.token.word not in PRONOUNS or _is_empty(pronoun, verb):
            continue
        if pronoun.token.word in had:
            continue
        objection = f"it doesn't say who “{pronoun.token.word}” is"
        taken_for, meant = antecedent(pronoun), _subject_in(source, verb)
        if not taken_for:
            yield Difference("unnamed subject", objection)
        elif meant and _roots(meant).isdisjoint(_roots(phrase_of(taken_for))):
            yield Difference("pronoun for another", objection)
        elif _has_a_rival(pronoun, taken_for):
            yield Difference("unclear pronoun", objection)


def _pronouns(content: Content) -> list[Word]:
    return [
        Word(line, place)
        for line in content.lines
        for place, word in enumerate(line.sentence.words)
        if word in PRONOUNS or (word in POSSESSIVES and place < 2 and line.previous)
    ]


def _names_given_up(said: Content, source: Content) -> Iterator[Difference]:
    """An author who says a noun twice does so because a pronoun would be unclear."""
    new, old = (Counter(w.root for w in side.terms if w.token.is_noun) for side in (said, source))
    repeated = {root for root, count in old.items() if 0 < new[root] < count}
    had = [word.token.word for word in _pronouns(source)]
    for pronoun in _pronouns(said):
        if repeated and pronoun.token.word not in had:
            yield Difference("pronoun for a name", f"it doesn't say who “{pronoun.token.word}” is")


def _is_empty(pronoun: Word, verb: Word) -> bool:
    """The "it" of "it is likely that"."""
    sentence = verb.line.sentence
    return pronoun.token.word == "it" and bool(sentence.tree.dependents(verb.place, "ccomp")) and (
        sentence.word(pronoun.place + 1) in ("is", "was", "seems")
    )


def _subject_in(source: Content, verb: Word) -> list[Word]:
    """Of the source's clause that tells what this verb's clause does."""
    own = {root for root in _clause_roots(verb) if root in source.roots or " " in root or not root.isalpha()}
    best = max(source.verbs, key=lambda other: len(own & _clause_roots(other)), default=None)
    return subject_of(*best) if best and own & _clause_roots(best) else []


def _clause_roots(verb: Word) -> set[str]:
    """Of the words that hang on it and on no finite verb below it."""
    line, sentence = verb.line, verb.line.sentence
    finite = {at for at in range(len(line.clauses)) if subject_head(line, at) and sentence.tag(at)[:2] == "VB"}
    return {
        Word(line, at).root
        for at in sentence.subtree(verb.place)
        if (at in line.figures or line.stems(at))
        and next((up for up in sentence.tree.lineage(at) if up in finite), None) == verb.place
    }


def _has_a_rival(pronoun: Word, taken_for: Word) -> bool:
    """Another name, or for "they" another plural, between the two."""
    line, sentence = taken_for.line, taken_for.line.sentence
    end = pronoun.place if line is pronoun.line else len(line.clauses)
    later = (at for at in range(sentence.subtree(taken_for.place).stop, end) if is_a_referent(line, at))
    if pronoun.token.word == "they":
        return any(map(sentence.is_plural, later))
    is_like = taken_for.is_a_name or pronoun.token.word != "it"
    return any(Word(line, at).is_a_name and is_like and sentence.relation(at) != "pobj" for at in later)


def role_swaps(said: Content, source: Content) -> Iterator[Difference]:
    """Who did it and to whom, and which is the cause and which the effect."""
    roles = [(_role(new), _role(old), new) for new, old in _shared(said, source)]
    promoted = [word for new, old, word in roles if (new, old) == ("doer", "done to")]
    demoted = [word for new, old, word in roles if (new, old) == ("done to", "doer")]
    if promoted and demoted:
        yield Difference("roles", f"it swaps “{promoted[0].token.text}” and “{demoted[0].token.text}”")
    sides = [(_side(said, new), _side(source, old)) for new, old in _shared(said, source)]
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


def term_shifts(said: Content, source: Content) -> Iterator[Difference]:
    """Words that one side has and the other lacks. A plainer word is one too, so these only weigh."""
    new, lost = ({w: size for w in a.terms if (size := novelty(w, b))} for a, b in ((said, source), (source, said)))
    for side, words, verb in (("new", new, "adds"), ("lost", lost, "loses")):
        for name, tag in PARTS_OF_SPEECH.items():
            if own := {word: size for word, size in words.items() if word.token.tag[:2] == tag}:
                most = max(own, key=own.__getitem__).token.text
                yield Difference(f"{side} {name}", f"it {verb} “{most}”", min(1.0, sum(own.values()) / 3))
    if len(lost) > len(new):
        most = max(lost, key=lost.__getitem__).token.text
        yield Difference("fewer terms", f"it loses “{most}”", min(1.0, (len(lost) - len(new)) / 5))
    for a, b in product(new, lost):
        if a.token.is_noun and b.token.is_noun and _neighbours(a) & _neighbours(b):
            yield Difference("replaced noun", f"it has “{a.token.text}” for “{b.token.text}”")


def _neighbours(word: Word) -> set[str]:
    """The words of its own noun phrase."""
    sentence = word.line.sentence
    places = sentence.tree.dependents(word.place, "compound", "amod", "nummod")
    governor = sentence.governor(word.place)
    if governor is not None and sentence.relation(word.place) == "compound":
        places.append(governor)
    return {Word(word.line, place).root for place in places}


def differences(said: Content, source: Content) -> Iterator[Difference]:
    """Between two texts that are meant to say all the same."""
    for compare in (additions, figure_shifts, pronoun_shifts, omissions, marker_shifts, role_swaps, term_shifts):
        yield from compare(said, source)

"""Put a plain word or phrase for a hard one, where its grammar shows that it has the listed sense."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reteller.inference.annotator import MOVING
from reteller.language.agreement import noun_for
from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES
from reteller.language.tokens import NUMBER, tokenise
from reteller.language.verbs import BY_TAG, tagged
from reteller.language.words import Phrases, load_lexicon
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, is_in_a_compound, replacing
from reteller.statements.vocabulary import HEDGES

LEXICON = load_lexicon(__package__, "plain_words.toml")
PARTICLES = frozenset(["out", "up", "off", "back", "down", "aside", "place"])
ABBREVIATED = re.compile(r" \([A-Z]{2,}\w?\)")  # the term has to stay, for its letters' sake
COUNTING = ("a", "an", "each", "every", "this", "these", "those", "many", "several", "much")


class Entry(NamedTuple):
    plain: str
    section: str
    tag: str = ""  # of the hard verb's form


def pairs_in(listed: str) -> Iterator[tuple[str, str]]:
    for pair in listed.split(","):
        hard, _, plain = " ".join(pair.split()).partition("/")
        yield hard, plain
        if (american := re.sub(r"(?<=\w{3})([iy])s(?=e\b|ed\b|ation)", r"\1z", hard)) != hard:
            yield american, plain


def _entries() -> Iterator[tuple[str, Entry]]:
    for section, listed in LEXICON["verbs"].items():
        for hard, plain in pairs_in(listed):
            yield from ((tagged(hard, tag), Entry(plain, section, tag)) for tag in BY_TAG)
    for section, listed in [*LEXICON["nouns"].items(), *LEXICON["words"].items()]:
        for hard, plain in pairs_in(listed):
            yield hard, Entry(plain, section)
            if section in ("counted", "moves"):
                yield plural_of(hard), Entry(plural_of(plain), section)
    for term, _ in pairs_in(LEXICON["kept"]):
        yield from ((form, Entry("", "kept")) for form in (term, plural_of(term)))


def plural_of(phrase: str) -> str:
    return re.sub(r"[\w-]+$", lambda noun: noun_for(noun[0], plural=True), phrase)


def _by_words() -> Phrases[list[Entry]]:
    found = defaultdict(list)
    for hard, entry in _entries():
        found[tuple(token.word for token in tokenise(hard))].append(entry)
    return Phrases(found.items())


HARD = _by_words()


def plain_words(line: Line) -> Iterator[Change]:
    sentence, start = line.sentence, 0
    while start < len(sentence.words):
        end, plain = _longest(line, start)
        if plain is not None:
            is_an_opener = not start and plain in ("but", "so") and sentence.word(end) == ","
            yield (replacing(line, range(start, end + is_an_opener), plain),)
        start = end


def _longest(line: Line, start: int) -> tuple[int, str | None]:
    """Where a phrase doesn't fit, its first words still may."""
    words = line.sentence.words
    while found := HARD.at(words, start):
        end, entries = found
        if any(entry.section == "kept" for entry in entries):
            return end, None
        for entry in entries if _is_free(line, range(start, end)) else ():
            if (plain := _fitted(line, range(start, end), entry)) is not None:
                return end, plain
        words = words[: end - 1]
    return start + 1, None


def _is_free(line: Line, places: range) -> bool:
    """Not part of a name, a compound or a defined term."""
    sentence = line.sentence
    tokens = [sentence.tokens[place] for place in places]
    is_a_name = any(token.text != token.text.lower() for token in tokens[not places.start :])
    if not places.start:
        is_titled = sentence.tag(places.stop) == "NNP" and tokens[-1].tag[:2] in ("NN", "JJ")
        is_a_name = is_a_name or is_titled or tokens[0].text.isupper() and len(tokens[0].text) > 1
    is_defined = any(
        ABBREVIATED.match(line.prose, token.span.end)
        for token in sentence.tokens[places[-1] : places.stop + 1]
    )
    return not (is_a_name or is_defined or is_in_a_compound(line, places))


def _fitted(line: Line, places: range, entry: Entry) -> str | None:
    sentence = line.sentence
    if not entry.tag:
        if not WORDS[entry.section](line, places, entry.plain) or _governs_a_verb(sentence, places):
            return None
        # "a loss in excess of $5" is "a loss of more than $5".
        is_a_size = sentence.word(places.start + 1) == "excess" and sentence.tag(places.start - 1)[:2] == "NN"
        return f"of {entry.plain}" if is_a_size else entry.plain
    verb = places.start
    is_attributive = sentence.relation(verb) in ("amod", "compound", "nmod", "acomp")
    if sentence.tag(verb) != entry.tag or is_attributive or not VERBS[entry.section](line, places):
        return None
    first, *rest = entry.plain.split()
    is_shared = any(sentence.word(at) in ("and", "or") for at in (verb - 1, places.stop))
    is_stranded = sentence.tag(places.stop) == "PRP" or is_shared
    if (not PARTICLES.isdisjoint(rest) and is_stranded) or _is_said_already(sentence, verb, first):
        return None
    if len(places) > 1 and _is_gapped(sentence, places):
        return None
    if first == "be":
        return (be := be_for(sentence, verb)) and " ".join([be, *rest])
    is_unpassable = first in ("have", "look", "get", "go", "come") and is_passive(sentence, verb)
    return None if is_unpassable else tagged(entry.plain, entry.tag)


def _is_gapped(sentence: Sentence, places: range) -> bool:
    """ "Gales accounted for 33 and breakdowns for 16" needs its verb twice."""
    later = sentence.words[places.stop :]
    return "and" in later and sentence.word(places[-1]) in later[later.index("and") :]


def _governs_a_verb(sentence: Sentence, places: range) -> bool:
    """In "A total of 40 was sold" the verb agrees with a word that would go."""
    nouns = [at for at in places if sentence.word(places[-1]) == "of" and sentence.tag(at) == "NN"]
    verbs = [verb for noun in nouns for verb in sentence.verbs_of(noun)]
    return any(sentence.tag(verb) == "VBZ" or sentence.word(verb) == "was" for verb in verbs)


def _is_said_already(sentence: Sentence, verb: int, plain: str) -> bool:
    """ "started to start", "found and found"."""
    forms = {tagged(plain, tag) for tag in BY_TAG} if plain not in ("be", "have") else set()
    return not forms.isdisjoint(sentence.words[max(0, verb - 3) : verb + 4])


def be_for(sentence: Sentence, verb: int) -> str | None:
    """The form of "be" that could stand in a verb's place, unless its number is unclear."""
    tag, subject = sentence.tag(verb), sentence.agrees_with(verb)
    if tag != "VBD":
        return {"VBZ": "is", "VBP": "are"}.get(tag)
    if subject is None or not sentence.tokens[subject].is_noun:
        return None
    return "were" if sentence.is_plural(subject) else "was"


def is_passive(sentence: Sentence, verb: int) -> bool:
    if sentence.tag(verb) != "VBN":
        return False
    helpers = [sentence.word(at) for at in sentence.tree.dependents(verb, *AUXILIARIES)]
    return not helpers or helpers[-1] not in ("has", "have", "had", "having")


def _object(sentence: Sentence, verb: int) -> int | None:
    """Of "rose 5%", none: the figure says by how much."""
    objects = sentence.tree.dependents(verb, "dobj")
    return next((at for at in objects if sentence.tag(at) != NUMBER), None)


def _takes_a_clause(sentence: Sentence, verb: int) -> bool:
    clauses = sentence.tree.dependents(verb, "xcomp", "ccomp", "oprd")
    return bool(clauses) or sentence.word(verb + 1) in ("that", "as")


def _is_transitive(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    has_object = bool(sentence.tree.dependents(verb, "dobj"))
    # "identified as", "purchased to": the words after may belong to the hard verb alone.
    end = sentence.subtree(sentence.tree.dependents(verb, "dobj")[0]).stop if has_object else verb + 1
    is_bound = sentence.word(end) == "as" or (sentence.word(end), sentence.tag(end)) == ("to", "TO")
    is_bound = is_bound or (sentence.word(end) == "from" and sentence.tag(end + 1) == "VBG")
    takes_one = has_object or is_passive(sentence, verb)
    return takes_one and not is_bound and not _takes_a_clause(sentence, verb)


def _is_simple(line: Line, places: range) -> bool:
    return _is_transitive(line, places) and line.sentence.tag(places.start) not in ("VBN", "VBG")


def _is_intransitive(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    objects = [at for at in sentence.tree.dependents(verb, "dobj") if at not in places]
    return not (objects or is_passive(sentence, verb) or _takes_a_clause(sentence, verb))


def _is_before_a_figure(line: Line, places: range) -> bool:
    hedge = HEDGES.at(line.sentence.words, places.stop)
    return (hedge[0] if hedge else places.stop) in line.figures


def _counts(line: Line, places: range) -> bool:
    is_a_participle = is_passive(line.sentence, places.start) or (
        line.sentence.tag(places.start) == "VBG" and line.sentence.relation(places.start) == "acl"
    )
    return _is_before_a_figure(line, places) and not is_a_participle


def _moves(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    # In "advanced €30m to its subsidiary" the money is an object, and nothing rises.
    has_object = _object(sentence, verb) is not None or (
        places.stop in line.figures
        and not line.figures[places.stop].style.percent
        and not sentence.word(verb).startswith(("increas", "decreas", "declin"))
    )
    is_active = not is_passive(sentence, verb) and not _takes_a_clause(sentence, verb)
    is_caused = sentence.tag(verb) in ("VB", "VBG") and sentence.word(verb).startswith("reduc")
    return is_active and not has_object and not is_caused and line.marks.has(verb, MOVING)


def _causes(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    moved = _object(sentence, verb)
    is_an_amount = moved is not None and any(at in line.figures for at in range(verb, moved + 1))
    is_unmeasured = sentence.word(verb).startswith("reduc") and not line.figures  # pain isn't cut
    return moved is not None and not (is_an_amount or is_unmeasured or sentence.word(moved) == "fold")


def _is_before_to(line: Line, places: range) -> bool:
    sentence = line.sentence
    follows = sentence.word(places.stop) == "to" and sentence.tag(places.stop + 1) == "VB"
    return follows and not is_passive(sentence, places.start)


def _is_before_object_to(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    clauses = sentence.tree.dependents(verb, "xcomp", "ccomp")
    has_to = any(sentence.word(at - 1) == "to" and sentence.tag(at) == "VB" for at in clauses)
    return has_to and (is_passive(sentence, verb) or sentence.word(places.stop) != "to")


def _is_before_that(line: Line, places: range) -> bool:
    return (line.sentence.word(places.stop), line.sentence.tag(places.stop)) == ("that", "IN")


VERBS: dict[str, Callable[[Line, range], bool]] = {
    "any": lambda line, places: not is_passive(line.sentence, places.start) or len(places) == 1,
    "transitive": _is_transitive,
    "simple": _is_simple,
    "intransitive": _is_intransitive,
    "counting": _counts,
    "moving": _moves,
    "causing": _causes,
    "before_to": _is_before_to,
    "before_object_to": _is_before_object_to,
    "before_that": _is_before_that,
}


def _is_a_noun(line: Line, places: range, plain: str) -> bool:
    """And one that the sentence doesn't hold against its plain twin: "employees and workers"."""
    sentence = line.sentence
    is_a_twin = plain in sentence.words and plain not in sentence.words[places.start : places.stop]
    is_tagged = sentence.tokens[places[-1]].is_noun or sentence.word(places[-1]) == "of"
    is_bound = plain in ("person", "people") and sentence.word(places.stop) in ("in", "'", "of")
    return is_tagged and not is_a_twin and not is_bound


def _is_a_head(line: Line, places: range, plain: str) -> bool:
    """ "participant numbers" is English, and "person numbers" is not; nor is "after end of"."""
    modifies = line.sentence.relation(places[-1]) in ("compound", "nmod", "amod")
    is_bare = line.sentence.tag(places[-1]) == "NN" and not line.sentence.tree.dependents(places[-1], "det", "poss")
    return _is_a_noun(line, places, plain) and not modifies and not is_bare


def _is_uncounted(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    before = sentence.tree.dependents(places[-1], "det", "amod", "nummod")
    is_counted = any(sentence.word(at) in COUNTING or sentence.tag(at) == NUMBER for at in before)
    return _is_a_noun(line, places, plain) and (not is_counted or plain == "people")


def _is_unagreed(line: Line, places: range, plain: str) -> bool:
    sentence, noun = line.sentence, places[-1]
    is_an_object = sentence.relation(noun) in ("pobj", "dobj") and not sentence.verbs_of(noun)
    return is_an_object and _is_uncounted(line, places, plain)


def _is_a_move(line: Line, places: range, _: str) -> bool:
    """Not "the reduction of waste", which someone does, nor a "price reduction", nor "on the rise"."""
    sentence, noun = line.sentence, places.start
    is_sized = noun - 1 in line.figures or (
        sentence.word(noun + 1) == "of" and _is_before_a_figure(line, range(noun, noun + 2))
    )
    is_bare = not sentence.tree.dependents(noun, "det", "poss") and sentence.tag(noun) == "NN"
    is_plain = sentence.word(noun + 1) != "of" and not is_bare and line.marks.may_be(places, MOVING)
    is_head = sentence.tokens[noun].is_noun and sentence.relation(noun) != "compound"
    return is_head and (is_sized or is_plain or (sentence.word(noun + 1) == "in" and not is_bare))


def _is_an_adjective(line: Line, places: range, plain: str) -> bool:
    """ "more rapid" can't become "more fast", nor "identical to" keep its "to"."""
    sentence = line.sentence
    is_graded = sentence.word(places.start - 1) in ("more", "most", "less", "least")
    is_completed = sentence.word(places.stop) in ("of", "with", "from", "by", "than")
    is_tagged = sentence.tag(places[-1]) == "JJ" or sentence.relation(places[-1]) == "amod"
    is_a_twin = plain in sentence.words
    return is_tagged and not (is_graded or is_completed or is_a_twin)


def _is_attributive(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    # "an additional 50" is "an extra 50", but "an initial 50" is no "a first 50".
    is_counted = sentence.tag(places.stop) == NUMBER and plain not in ("extra", "previous")
    is_owned = plain in ("many", "enough") and (
        sentence.tag(places.start - 1) in ("RB", "JJ", "DT") or sentence.word(places.start - 1) == "of"
    )
    is_before_a_noun = sentence.relation(places[-1]) == "amod" and sentence.word(places.stop) != "to"
    return is_before_a_noun and not (is_counted or is_owned) and _is_an_adjective(line, places, plain)


def _is_an_adverb(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    if sentence.tag(places[-1]) != "RB" or plain in sentence.words:
        return False
    if plain == "about":
        return sentence.tag(places.stop) in (NUMBER, "DT", "PDT") or sentence.word(places.stop) == "half"
    is_graded = sentence.word(places.start - 1) in ("more", "most", "less", "least", "very", "as", "not")
    # A phrase can open a clause or end one, but is clumsy in its middle.
    is_at_an_end = not places.start or not sentence.tag(places.stop).startswith(("VB", "JJ", "RB"))
    is_in_place = is_at_an_end or (" " not in plain and plain not in ("earlier", "worldwide"))
    modifies_a_noun = sentence.tag(places.start - 1) == "DT" and plain in ("now", "once", "later")
    if not places.start and plain in ("now", "once"):  # there they are conjunctions
        return False
    return is_in_place and not is_graded and not modifies_a_noun


def _hedges(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_a_sum = not plain and sentence.word(places.start - 1) in ("for", "of", "to", ",", "making")
    is_graded = sentence.tag(places.start - 1) == "RB" or sentence.word(places.start - 2) == "up"
    return places.stop in line.figures and not is_a_sum and not is_graded


def _opens(line: Line, places: range, _: str) -> bool:
    return not places.start and line.sentence.word(places.stop) == ","


def _is_a_preposition(line: Line, places: range, plain: str) -> bool:
    sentence, after = line.sentence, places.stop
    is_led = sentence.tag(places.start - 1) in ("DT", "PRP$", "JJ") and sentence.tag(places.start) != "IN"
    is_a_verb = sentence.word(places.start) == "following" and sentence.relation(places.start) != "prep"
    has_object = sentence.tag(after)[:2] in ("DT", "NN", "JJ", "CD", "PR", "VB", "PD")
    if plain.endswith("most of"):  # "most of patients" lacks an article
        has_object = sentence.tag(after) in ("DT", "PRP$", "PRP", "WDT", "WP")
        is_led = is_led or sentence.word(places.start - 1) in ("by", "with", "won")
    elif plain in ("many", "some", "a few", "enough", "most"):
        has_object = sentence.tag(after) in ("NNS", "JJ", "NN")
        is_led = is_led or (plain == "most" and not _is_plural_after(sentence, after))
    is_opening = plain == "about" and not places.start  # "About pay, the board said…"
    is_led = is_led or (plain == "for" and sentence.tag(places.start - 1) == "JJ")
    is_doubled = sentence.word(after) == plain or sentence.word(places.start - 1) == plain
    return has_object and not (is_led or is_a_verb or is_opening or is_doubled)


def _is_plural_after(sentence: Sentence, place: int) -> bool:
    objects = sentence.tree.dependents(place - 1, "pobj")
    return bool(objects) and sentence.tag(objects[0]) == "NNS"


def _is_a_phrase(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    if plain == "as long as":  # not "the contract provided that…"
        return sentence.tag(places.start) != "VBD" and not sentence.tree.dependents(places.start, "nsubj")
    is_graded = sentence.tag(places.start - 1) in ("DT", "RB", "RBR") and "enough" in plain
    return not is_graded and not (plain == "now" and not places.start)


WORDS: dict[str, Callable[[Line, range, str], bool]] = {
    "counted": _is_a_head,
    "fixed": _is_uncounted,
    "renumbered": _is_unagreed,
    "moves": _is_a_move,
    "attributive": _is_attributive,
    "adjectives": _is_an_adjective,
    "adverbs": _is_an_adverb,
    "hedges": _hedges,
    "openers": _opens,
    "prepositions": _is_a_preposition,
    "phrases": _is_a_phrase,
}

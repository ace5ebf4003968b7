"""Put a plain word or phrase for a hard one, where its grammar shows the listed sense."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.agreement import noun_for
from reteller.language.clauses import Sentence
from reteller.language.tenses import Tense, conjugated
from reteller.language.tokens import tokenise
from reteller.language.verbs import BY_TAG, tagged
from reteller.language.words import Phrases, load_lexicon
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, is_in_a_compound, replacing
from reteller.rewriting.editing.lexicon import LEXICON, pairs_in
from reteller.rewriting.editing.verb_senses import VERBS, done_to, is_passive
from reteller.rewriting.editing.word_senses import WORDS

COLLOCATIONS = load_lexicon(__package__, "collocations.toml")
COLLOCATED = {"verbs": "transitive", "subjects": "intransitive", "adjectives": "attributive"}
PARTICLES = frozenset(["out", "up", "off", "back", "down", "aside", "place"])
ABBREVIATED = re.compile(r" \([A-Z]{2,}\w?\)")  # the term has to stay, for its letters' sake


class Entry(NamedTuple):
    plain: str
    section: str
    tag: str = ""  # of the hard verb's form
    nouns: frozenset[str] = frozenset()  # if there are any, it has to go with one of them


def _entries() -> Iterator[tuple[str, Entry]]:
    for part, section in COLLOCATED.items():
        for pair, listed in COLLOCATIONS[part].items():
            hard, _, plain = pair.partition("/")
            nouns = frozenset(form for noun in listed.split() for form in (noun, plural_of(noun)))
            for tag in BY_TAG if section in VERBS else [""]:
                yield tagged(hard, tag) if tag else hard, Entry(plain, section, tag, nouns)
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
        for entry in entries if _is_common(line, range(start, end)) else ():
            if (plain := _fitted(line, range(start, end), entry)) is not None:
                return end, plain
        words = words[: end - 1]
    return start + 1, None


def _is_common(line: Line, places: range) -> bool:
    """Not part of a name, a compound or a defined term."""
    sentence = line.sentence
    tokens = [sentence.tokens[place] for place in places]
    is_a_name = any(token.text != token.text.lower() for token in tokens[not places.start :])
    if not places.start:
        is_titled = sentence.tag(places.stop) == "NNP" and tokens[-1].tag[:2] in ("NN", "JJ")
        is_a_name = is_a_name or is_titled or (tokens[0].text.isupper() and len(tokens[0].text) > 1)
    is_defined = any(
        ABBREVIATED.match(line.prose, token.span.end)
        for token in sentence.tokens[places[-1] : places.stop + 1]
    )
    return not (is_a_name or is_defined or is_in_a_compound(line, places))


def _fitted(line: Line, places: range, entry: Entry) -> str | None:
    sentence = line.sentence
    if entry.nouns and _partner(line, places.start, entry.section) not in entry.nouns:
        return None
    if not entry.tag:
        if not WORDS[entry.section](line, places, entry.plain) or _governs_a_verb(sentence, places):
            return None
        # After a noun, a bound is a preposition no longer: "a loss of more than $5".
        is_a_size = entry.plain.endswith(" than") and entry.section == "hedges"
        return (
            f"of {entry.plain}"
            if is_a_size and sentence.tag(places.start - 1)[:2] == "NN"
            else entry.plain
        )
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
        if sentence.tag(verb - 1) == "RB":  # it would have to follow: "are now", not "now are"
            return None
        return (be := _be_for(sentence, verb)) and " ".join([be, *rest])
    is_unpassable = first in ("have", "look", "get", "go", "come") and is_passive(sentence, verb)
    return None if is_unpassable else tagged(entry.plain, entry.tag)


def _partner(line: Line, place: int, section: str) -> str:
    """The noun that settles a word's sense."""
    noun: int | None = place + 1
    if section == "transitive":
        noun = done_to(line.sentence, place)
    elif section == "intransitive":
        is_a_participle = line.sentence.relation(place) == "acl"
        noun = (
            line.sentence.governor(place) if is_a_participle else line.sentence.agrees_with(place)
        )
    if noun is None or line.sentence.relation(noun) == "compound":
        return ""
    figure = line.figures.get(noun)
    return "£" if figure and figure.style.currency else line.sentence.word(noun)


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


def _be_for(sentence: Sentence, verb: int) -> str | None:
    """The form of "be" that could stand in a verb's place, unless its number is unclear."""
    tag, subject = sentence.tag(verb), sentence.agrees_with(verb)
    if subject is None or sentence.word(subject) == "i":
        return None
    if tag in ("VBZ", "VBP"):
        return conjugated("be", Tense.PRESENT, plural=tag == "VBP")
    is_clear = tag == "VBD" and sentence.tokens[subject].is_noun
    return conjugated("be", Tense.PAST, plural=sentence.is_plural(subject)) if is_clear else None

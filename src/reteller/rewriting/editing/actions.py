"""Unpack a noun that was made of a verb: "carried out a review of" becomes "reviewed"."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.agreement import noun_for
from reteller.language.clauses import Sentence
from reteller.language.referents import is_an_agent
from reteller.language.spans import Edit
from reteller.language.tenses import Tense, conjugated
from reteller.language.tokens import NUMBER
from reteller.language.verbs import BY_TAG, root_of, tagged
from reteller.language.words import Phrases, capitalised
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, is_in_a_compound, replacing
from reteller.rewriting.editing.lexicon import LEXICON, pairs_in
from reteller.rewriting.editing.verb_senses import is_passive
from reteller.statements.vocabulary import MOVES

ACTIONS = dict(pairs_in(LEXICON["actions"]["nouns"]))
DECIDING = dict(pairs_in(LEXICON["actions"]["deciding"]))
LIGHT_VERBS = Phrases(
    (tagged(verb, tag).split(), verb)
    for verb, _ in pairs_in(LEXICON["actions"]["light_verbs"])
    for tag in BY_TAG
)
ARTICLES = ("a", "an", "the")
EVENTS, MOVEMENTS = (dict(pairs_in(LEXICON["actions"][name])) for name in ("events", "movements"))
ONE_OFF, WORKS, OF_BODIES, OF_SUMS, MEASURES = (
    frozenset(LEXICON["actions"][name].split())
    for name in ("one_off", "works", "of_bodies", "of_sums", "measures")
)
OUTCOMES, INVOLVING = (
    frozenset(map(root_of, LEXICON["actions"][name].split())) for name in ("outcomes", "involving")
)
BEFORE_A_GERUND = ("for", "in", "through", "towards", "toward")
# Words after which "of" or "on" takes one too.
GOVERNING = {
    "of": ("cost", "costs", "purpose", "aim", "process", "method"),
    "on": ("spent", "spend", "spends", "spending", "expenditure"),
}
BEFORE_A_CLAUSE = Phrases(
    (hard.split(), plain) for hard, plain in pairs_in(LEXICON["actions"]["links"])
)
# Where "in complaints" ends, in "a rise in complaints during May".
AFTER_A_MEASURE = (".", ",", "during", "compared", "since", "between", "over", "last", "this")
LONGEST_OBJECT = 7  # tokens


def unpacked_actions(line: Line) -> Iterator[Change]:
    sentence = line.sentence
    yield from _movement(line)
    for noun, word in enumerate(sentence.words):
        if word not in ACTIONS | DECIDING | EVENTS or sentence.tag(noun) != "NN":
            continue
        start = noun - (sentence.word(noun - 1) in ARTICLES)
        is_alone = sentence.subtree(noun).start == start and sentence.relation(noun) != "conj"
        is_named = noun and sentence.tokens[noun].text != word
        if is_alone and not is_named and not is_in_a_compound(line, range(noun, noun + 1)):
            for unpack in UNPACKINGS:
                if not sentence.tree.dependents(noun, "conj") and (
                    change := unpack(line, start, noun)
                ):
                    yield change
                    break


def _object_of(sentence: Sentence, noun: int) -> int | None:
    if sentence.word(noun) not in ACTIONS | EVENTS or sentence.word(noun + 1) != "of":
        return None
    return next(iter(sentence.tree.dependents(noun + 1, "pobj")), None)


def _is_a_thing(sentence: Sentence, done_to: int) -> bool:
    """In "a sale of $5m" the figure is the price, and no object."""
    return sentence.tag(done_to) in ("NN", "NNS", "NNP", "NNPS") and not any(
        sentence.tag(place) == NUMBER and not sentence.word(place)[0].isdigit()
        for place in range(sentence.subtree(done_to).start, done_to)
    )


def _after_a_light_verb(line: Line, start: int, noun: int) -> Change | None:
    sentence, word = line.sentence, line.sentence.word(noun)
    light = LIGHT_VERBS.ending_at(sentence.words, start)
    if not light or sentence.tag(light[0]) not in BY_TAG or is_passive(sentence, light[0]):
        return None
    tag = sentence.tag(light[0])
    if word in EVENTS:
        return None
    if word in DECIDING:
        is_told = sentence.word(noun + 1) == "that" or sentence.tag(noun + 1) == "TO"
        verb = tagged(DECIDING[word], tag)
        return (replacing(line, range(light[0], noun + 1), verb),) if is_told else None
    done_to = _object_of(sentence, noun)
    is_completed = bool(
        sentence.tree.dependents(light[0], "ccomp", "oprd", "acomp")
    )  # "made X easy"
    if (
        done_to is None
        or is_completed
        or (light[1] == "make" and sentence.word(start) not in ("a", "an"))
    ):
        return None
    if not _is_a_thing(sentence, done_to) and word not in OF_SUMS:
        return None
    return (replacing(line, range(light[0], noun + 2), tagged(ACTIONS[word], tag)),)


def _as_a_gerund(line: Line, start: int, noun: int) -> Change | None:
    """ "for the cultivation of rice" becomes "for growing rice"."""
    sentence = line.sentence
    done_to, link = _object_of(sentence, noun), sentence.word(start - 1)
    if done_to is None or sentence.word(noun) not in ACTIONS or not _is_a_thing(sentence, done_to):
        return None
    if not _takes_a_gerund(sentence, start, noun):
        return None
    is_measured = MOVES.ending_at(sentence.words, start - 1)  # "a rise in the production of"
    is_a_place = link == "in" and sentence.tag(start - 2) not in ("VBN", "JJ")  # "In the review of"
    is_countable = sentence.word(start) in ("a", "an") or sentence.tree.dependents(
        noun, "relcl", "acl"
    )
    if is_measured or is_a_place or is_countable:
        return None
    if "by" in sentence.words[noun : sentence.subtree(noun).stop + 1]:
        return None
    return (replacing(line, range(start, noun + 2), tagged(ACTIONS[sentence.word(noun)], "VBG")),)


def _takes_a_gerund(sentence: Sentence, start: int, noun: int) -> bool:
    link = sentence.word(start - 1)
    before = start - 2 - (link == "on" and sentence.tag(start - 2) == NUMBER)  # "spent £40 on"
    if link in BEFORE_A_GERUND or sentence.word(before) in GOVERNING.get(link, ()):
        return True
    verb = sentence.governor(noun)
    if verb is None or sentence.word(noun) not in WORKS:
        return False
    is_a_subject = not start and sentence.relation(noun) == "nsubj"
    is_an_object = verb == start - 1 and sentence.tag(verb) != "VBG"
    verbs = OUTCOMES if is_a_subject else INVOLVING if is_an_object else frozenset()
    return (
        root_of(sentence.word(verb)) in verbs
        and "and" not in sentence.words[noun : noun + LONGEST_OBJECT]
    )


def _passive(sentence: Sentence, noun: int, done_to: int) -> str:
    be = conjugated("be", Tense.PAST, plural=sentence.is_plural(done_to))
    return f"{be} {tagged(ACTIONS[sentence.word(noun)], 'VBN')}"


def _short_object(sentence: Sentence, noun: int) -> range | None:
    """Up to its head, which no list or "of" may follow: the verb will go there."""
    done_to = _object_of(sentence, noun)
    if done_to is None or not _is_a_thing(sentence, done_to) or done_to - noun > LONGEST_OBJECT:
        return None
    is_whole = sentence.word(done_to + 1) in (",", ".", "was", "in", "on", "at", "last")
    is_listed = sentence.tree.dependents(done_to, "conj", "appos", "relcl", "acl")
    return range(noun + 2, done_to + 1) if is_whole and not is_listed else None


def _as_a_clause(line: Line, start: int, noun: int) -> Change | None:
    """ "after the installation of new meters" becomes "after new meters were installed"."""
    sentence = line.sentence
    found, places = BEFORE_A_CLAUSE.ending_at(sentence.words, start), _short_object(sentence, noun)
    tags, word = {token.tag for token in sentence.tokens}, sentence.word(noun)
    is_past = (
        "VBD" in tags and tags.isdisjoint(("MD", "VBZ", "VBP")) and "expected" not in sentence.words
    )
    if not found or not places or not is_past or not (word in ONE_OFF or word in EVENTS):
        return None
    opens, link = found
    # "Losses due to the closure of the mill" can't take "because".
    is_on_a_noun = opens and (
        sentence.tag(opens - 1)[:2] == "NN" or sentence.word(places.stop) != "."
    )
    is_a_doer = word in ONE_OFF and is_an_agent(sentence, places[-1]) and word not in OF_BODIES
    if (link == "because" and is_on_a_noun) or is_a_doer:
        return None
    verb = tagged(EVENTS[word], "VBD") if word in EVENTS else _passive(sentence, noun, places[-1])
    return (replacing(line, range(opens, places.stop), f"{link} {line.text(places)} {verb}"),)


def _as_a_subject(line: Line, start: int, noun: int) -> Change | None:
    """ "An inspection of the roof was carried out" becomes "The roof was inspected"."""
    sentence, places = line.sentence, _short_object(line.sentence, noun)
    if (
        start
        or not places
        or sentence.word(noun) not in ACTIONS
        or sentence.word(places.stop) != "was"
    ):
        return None
    light = LIGHT_VERBS.at(sentence.words, places.stop + 1)
    if not light or sentence.tree.dependents(places.stop + 1, "conj", "oprd", "acomp"):
        return None
    clause = f"{line.text(places)} {_passive(sentence, noun, places[-1])}"
    return (Edit(sentence.span_of(range(light[0])), capitalised(clause)),)


UNPACKINGS = (_after_a_light_verb, _as_a_gerund, _as_a_clause, _as_a_subject)


def _movement(line: Line) -> Iterator[Change]:
    """ "There was a 4% increase in claims" becomes "Claims rose by 4%"."""
    sentence, words = line.sentence, line.sentence.words
    if words[:2] != ["there", "was"] or sentence.word(2) not in ("a", "an"):
        return
    is_sized_first = 3 in line.figures
    noun, figure, link = (4, 3, 5) if is_sized_first else (3, 5, 6)
    is_sized = is_sized_first or (sentence.word(4) == "of" and figure in line.figures)
    if not is_sized or sentence.word(noun) not in MOVEMENTS or sentence.word(link) != "in":
        return
    end = next((at for at in range(link, len(words)) if words[at] in AFTER_A_MEASURE), link)
    measure = range(link + 1, end)
    is_a_phrase = all(sentence.tag(at)[:2] in ("NN", "JJ", "DT", "IN") for at in measure)
    is_a_time = any(at in line.periods for at in measure[:2])
    is_listed = sentence.word(end) == "," or "and" in words[end:]
    if (
        _is_a_measure(sentence, measure)
        and is_a_phrase
        and not is_a_time
        and not is_listed
        and sentence.tokens[end - 1].is_noun
    ):
        verb = tagged(MOVEMENTS[words[noun]], "VBD")
        clause = f"{line.text(measure)} {verb} by {sentence.tokens[figure].text}"
        yield (replacing(line, range(end), clause),)


def _is_a_measure(sentence: Sentence, places: range) -> bool:
    """In "a fall in Scotland" or "a rise in women", it is something unnamed that moves."""
    head = next((at for at in places if sentence.tag(at) == "IN"), places.stop) - 1
    word = sentence.word(head)
    is_listed = not MEASURES.isdisjoint([word, noun_for(word, plural=False)])
    return head in places and is_listed and sentence.tokens[head].text == word

"""Split a sentence in two at a clause, and give the second its subject."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from reteller.inference.annotator import MOVING
from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES, SUBJECTS
from reteller.language.spans import Edit, Span
from reteller.language.tokens import NUMBER, TIME
from reteller.language.verbs import PARTICIPLES, tagged
from reteller.language.words import FUNCTION_WORDS, capitalised, load_lexicon, phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change
from reteller.statements.vocabulary import HEDGES, INTENSIFIERS

LEXICON = load_lexicon(__package__, "splitting.toml")
JOINTS: dict[str, str] = LEXICON["joints"]
RESULTS = {tagged(verb, "VBG"): verb for verb in LEXICON["results"].split()}
REMARKS = {name: phrases(listed) for name, listed in LEXICON["remarks"].items()}
DEEDS = RESULTS | {tagged(verb, "VBG"): verb for verb in LEXICON["deeds"].split()}
SCOPING, QUANTIFIERS, DEGREES, PEOPLE, TIMES = (
    frozenset(LEXICON[name].split())
    for name in ("scoping", "quantifiers", "degrees", "people", "times")
)
COUNTING = ("each", "both", "many", "several", "few", "one", "either", "neither")
FEWEST_WORDS = 3  # on either side
LONGEST_SUBJECT = 5  # tokens; a longer one is tiresome to read twice

# The tokens from the joint up to this place give way to these words.
Opening = tuple[int, str]


def splits(line: Line) -> Iterator[Change]:
    """Each is for the sentence as it stands, so they are alternatives. The most even comes first."""
    sentence = line.sentence
    count = len(sentence.tokens)
    if sentence.word(count - 1) != "." or not _main_verbs(sentence, count):
        return
    yield from _conceded(line)
    yield from _described_subject(line)
    for joint in sorted(range(1, count - 1), key=lambda place: abs(2 * place - count)):
        if _can_end_at(sentence, joint):
            found = (opening for open_at in OPENINGS if (opening := open_at(line, joint)))
            if opening := next(found, None):
                yield (_stop(line, joint, *opening),)


def _stop(line: Line, joint: int, resumes: int, words: str) -> Edit:
    tokens = line.sentence.tokens
    span = Span(tokens[joint - 1].span.end, tokens[resumes].span.end)
    stop = "" if tokens[joint - 1].text.endswith(".") else "."
    gap = " " if words and tokens[resumes - 1].span.end < tokens[resumes].span.start else ""
    return Edit(span, f"{stop} {capitalised(words + gap + tokens[resumes].text)}")


def _is_finite(sentence: Sentence, verb: int) -> bool:
    helpers = sentence.tree.dependents(verb, *AUXILIARIES)
    return any(sentence.tokens[place].is_finite for place in (verb, *helpers))


def _main_verbs(sentence: Sentence, end: int) -> list[int]:
    """The root, and the verbs that are joined to it, before a place."""
    root = next(at for at in range(len(sentence.tokens)) if sentence.governor(at) is None)
    if root >= end or not _is_finite(sentence, root) or not sentence.tree.dependents(root, *SUBJECTS):
        return []
    joined = [*sentence.tree.conjuncts(root), *sentence.tree.dependents(root, "parataxis")]
    return sorted(verb for verb in joined if verb < end and sentence.tag(verb).startswith("VB"))


def _can_end_at(sentence: Sentence, joint: int) -> bool:
    """A condition, a denial or someone's saying would cease to cover the second sentence."""
    words = sentence.words
    is_a_joint = words[joint] in (",", ";", "and", "but", "while", "because", "although", "that", "which", "located", "based", "situated")
    if not is_a_joint or words[joint - 1] in (",", ";") or not _main_verbs(sentence, joint):
        return False
    before = "".join(token.text for token in sentence.tokens[:joint])
    is_inside = any(before.count(a) > before.count(b) for a, b in ("()", "[]", "“”"))
    sizes = (sum(t.is_word for t in side) for side in (sentence.tokens[:joint], sentence.tokens[joint + 1 :]))
    if is_inside or before.count('"') % 2 or min(sizes) < FEWEST_WORDS or "respectively" in words[joint:]:
        return False
    reports = any(sentence.tree.dependents(verb, "ccomp") for verb in range(joint))
    is_scoped = reports or not SCOPING.isdisjoint(words[:joint])
    return words[joint] == ";" or not (is_scoped or ":" in words[:joint])


def _head_to_the_end(sentence: Sentence, start: int) -> int | None:
    """The one word on which everything from `start` hangs, if there is one."""
    heads = [
        place
        for place in range(start, len(sentence.tokens) - 1)
        if sentence.tokens[place].is_word and (sentence.governor(place) or 0) < start
    ]
    return heads[0] if len(heads) == 1 else None


def _clause(line: Line, joint: int) -> Opening | None:
    """ "…, but costs fell", "…; costs fell", "…, because costs fell"."""
    sentence = line.sentence
    is_paused = sentence.word(joint) in (",", ";")
    start = joint + is_paused
    link = next((own for own in JOINTS if sentence.words[start:][: len(own.split())] == own.split()), "")
    start += len(link.split())
    verb = _head_to_the_end(sentence, start)
    if verb is None or not (link or sentence.word(joint) == ";") or not _is_finite(sentence, verb):
        return None
    subjects = sentence.tree.dependents(verb, *SUBJECTS)
    is_main = sentence.governor(verb) in _main_verbs(sentence, joint)
    if not subjects or not start <= subjects[0] < verb or not is_main or sentence.tag(start).startswith("W"):
        return None
    is_subordinate = any(at >= start for at in sentence.tree.dependents(verb, "mark"))
    if sentence.word(start) in (",", "that", "those") or is_subordinate or (link != "but" and _is_framed(line, joint)):
        return None
    words = JOINTS.get(link, "")
    if link == "because":
        is_qualified = sentence.tag(joint - 1) == "RB" or "," in sentence.words[joint - 4 : joint]
        is_plain = _is_a_plain_fact(sentence, joint) and not is_qualified
        return (start, f"This {_be(sentence, joint)} because") if is_plain else None
    if link in ("while", "so") and not is_paused:  # these tell when, and what for
        return None
    is_a_contrast = link in ("while", "whereas") and min(line.figures, default=joint) < joint < max(
        line.figures, default=joint
    )
    return start, "" if is_a_contrast else words


def _is_framed(line: Line, joint: int) -> bool:
    """By an opening such as "Among the over-65s,", which may hold for the second clause too."""
    sentence = line.sentence
    subject = sentence.tree.dependents(_main_verbs(sentence, joint)[0], *SUBJECTS)[0]
    opening = range(sentence.subtree(subject).start)
    is_a_time = any(at in line.periods or sentence.word(at).removesuffix("s") in TIMES for at in opening)
    return len(opening) > FEWEST_WORDS and not is_a_time


def _be(sentence: Sentence, joint: int) -> str:
    return "was" if _tense(sentence, joint) == "VBD" else "is"


def _tense(sentence: Sentence, joint: int) -> str:
    """Of the last main verb: VBD, VBZ, or none that a participle could take."""
    for verb in reversed(_main_verbs(sentence, joint)):
        finite = [*sentence.tree.dependents(verb, *AUXILIARIES), verb][0]
        if sentence.tokens[finite].is_finite:
            tags = [token.tag for token in sentence.tokens[finite:joint]]
            is_open = tags[0] == "MD" or ("TO", "VB") in pairwise(tags)
            is_unclear = tags[0] == "VBP" and tagged(sentence.word(finite), "VBD") == sentence.word(finite)
            return "" if is_open or is_unclear else "VBD" if tags[0] == "VBD" else "VBZ"
    return ""


def _is_a_plain_fact(sentence: Sentence, joint: int) -> bool:
    """So that "This" can stand for it: not denied, nor only planned."""
    return bool(_tense(sentence, joint)) and "neg" not in sentence.tree.relations[:joint]


def _predicate(line: Line, joint: int) -> Opening | None:
    """ "The mill opened in May and took £5,000": the mill is named again."""
    sentence = line.sentence
    link = joint + (sentence.word(joint) == ",")
    verb = _head_to_the_end(sentence, link + 1)
    if sentence.word(link) not in ("and", "but") or verb is None or sentence.relation(verb) != "conj":
        return None
    first, *others = _main_verbs(sentence, joint)
    start = link + 1
    finite = start + (sentence.word(start) in ("then", "later", "now", "also", "subsequently", "still"))
    if others or sentence.governor(verb) != first or sentence.tree.dependents(verb, *SUBJECTS):
        return None
    # In "was built in 1900 and restored in 1990" the second verb shares the first's auxiliary.
    helpers = [sentence.word(at) for at in sentence.tree.dependents(first, *AUXILIARIES)]
    shared = helpers if finite == verb else []
    is_passive = shared in (["was"], ["were"]) and sentence.tag(verb) == "VBN" and start == verb
    is_passive = is_passive and sentence.word(verb + 1) == "by" or is_passive and sentence.word(verb) in PARTICIPLES.values()
    is_whole = is_passive or (sentence.tokens[finite].is_finite and not shared)
    if not is_whole or joint - first < FEWEST_WORDS or _is_framed(line, joint):
        return None
    if "neg" in sentence.tree.relations[:joint] and shared:
        return None
    subject = _subject_again(line, sentence.tree.dependents(first, *SUBJECTS)[0], joint)
    lead = "But " if sentence.word(link) == "but" else ""
    return (start, " ".join([lead + subject, *shared])) if subject else None


def _subject_again(line: Line, head: int, joint: int) -> str | None:
    """A pronoun only if nothing else could be taken for it, and else the words themselves."""
    sentence = line.sentence
    places = sentence.subtree(head)
    if sentence.tag(head) == "PRP":
        return "I" if sentence.word(head) == "i" else sentence.word(head)
    is_counted = any(sentence.tag(at) == NUMBER or sentence.word(at) in QUANTIFIERS for at in places)
    if is_counted or not sentence.tokens[head].is_noun or sentence.tree.dependents(head, "conj"):
        return None
    if pronoun := _pronoun_for(line, head, joint):
        return pronoun
    if len(places) > LONGEST_SUBJECT or not all(sentence.tokens[at].is_word for at in (places[0], places[-1])):
        return None
    text, first = line.text(places), sentence.tokens[places.start]
    if first.word in ("a", "an"):
        return "the" + text[len(first.text) :]
    is_common = first.tag not in ("NNP", "NNPS", TIME) and first.text[1:].islower()
    if is_common and sentence.is_plural(head) and first.tag not in ("DT", "PRP$"):  # bare, it would mean any
        return f"the {text[0].lower()}{text[1:]}"
    return text[0].lower() + text[1:] if is_common else text


def _pronoun_for(line: Line, head: int, joint: int) -> str | None:
    sentence = line.sentence
    is_plural = sentence.is_plural(head)
    nouns = (at for at in range(joint) if at != head and is_a_referent(line, at))
    if sentence.tag(head).startswith("NNP") or any(sentence.is_plural(at) == is_plural for at in nouns):
        return None
    is_a_person = sentence.word(head) in PEOPLE or sentence.word(head).endswith(("er", "or", "ist", "ian", "ee", "ant"))
    return "they" if is_plural else None if is_a_person or "who" in sentence.words else "it"


def is_a_referent(line: Line, place: int) -> bool:
    """A noun that a pronoun after it could stand for."""
    sentence = line.sentence
    is_a_head = sentence.relation(place) not in ("compound", "nmod", "npadvmod", "amod", "attr")
    is_a_unit = any(sentence.tag(at) == NUMBER for at in sentence.tree.dependents(place, "nummod"))
    is_a_noun = sentence.tokens[place].is_noun and sentence.tag(place) != TIME
    is_a_time = sentence.word(place).removesuffix("s") in TIMES
    return is_a_noun and is_a_head and not is_a_time and not (is_a_unit and sentence.tag(place) == "NN")


def _relative(line: Line, joint: int) -> Opening | None:
    """ "This" can stand for just what "which" can, so nothing has to be resolved."""
    sentence = line.sentence
    verb = _head_to_the_end(sentence, joint + 1)
    if sentence.word(joint) != "," or verb is None or not _is_finite(sentence, verb):
        return None
    words, start = sentence.words[joint + 1 : joint + 4], joint + 2
    finite = next(token for token in sentence.tokens[joint:] if token.is_finite)
    if words[0] == "of" and words[1] in ("which", "whom") and sentence.tag(joint + 3) == NUMBER:
        is_a_sum = joint - 1 in line.figures and not line.figures[joint - 1].is_count
        return joint + 3, "Of this," if is_a_sum else "Of these,"
    if words[1:] in (["of", "which"], ["of", "whom"]) and sentence.relation(joint + 1) in SUBJECTS:
        is_counted = words[2] == "whom" or words[0] in COUNTING or joint + 1 in line.figures
        is_plural = is_counted or finite.tag == "VBP" or finite.word == "were"
        is_a_sum = finite.tag == "VBZ" or finite.word == "was"
        part = f"{sentence.tokens[joint + 1].text} of {'them' if is_plural else 'it'}"
        return (joint + 4, part) if (is_plural or is_a_sum) and words[0] != "none" else None
    if words[0] == "where" and sentence.tag(joint - 1) == "NNP":
        return start, "There"
    if sentence.relation(joint + 1) not in SUBJECTS or sentence.relation(start) in (*SUBJECTS, "det"):
        return None
    noun = sentence.governor(verb)
    if words[0] == "who":
        return (start, name) if (name := _name_before(line, joint, noun)) else None
    if words[0] != "which":
        return None
    if finite.tag == "VBP" or finite.word == "were":
        return start, "These"
    is_singular = finite.tag == "VBZ" or finite.word == "was"
    has_plurals = sentence.tag(joint - 1) in ("NNS", "NNPS") or sentence.is_plural(noun or 0)
    return (start, "This") if is_singular or not has_plurals else None


def _name_before(line: Line, joint: int, noun: int | None) -> str | None:
    sentence, start = line.sentence, joint
    while sentence.tag(start - 1) in ("NNP", "NNPS"):
        start -= 1
    # In "the son of Lee, who…" it may be either.
    is_clear = sentence.word(start - 1) not in ("of", "and", "the", "-", ".", "'s") and noun == joint - 1
    return line.text(range(start, joint)) if start < joint and is_clear else None


def _participle(line: Line, joint: int) -> Opening | None:
    """ ", leaving £500" becomes "This left £500"."""
    sentence = line.sentence
    verb = joint + 1 + (sentence.word(joint + 1) in ("thus", "thereby"))
    is_a_result = sentence.word(joint) == "," and sentence.word(verb) in RESULTS
    if not is_a_result or _head_to_the_end(sentence, joint + 1) != verb:
        return None
    goes_on = any(token.tag == "VBG" and sentence.relation(at) == "conj" for at, token in enumerate(sentence.tokens))
    is_an_idiom = sentence.tag(verb + 1) in ("RB", "RP") or sentence.word(verb + 1) in ("into", "account")
    # In "Councils got worse, taking 52 days" it is the councils that take them.
    is_the_subjects = _is_before_a_figure(line, verb) and sentence.word(verb) not in ("leaving", "representing")
    if goes_on or is_an_idiom or is_the_subjects or sentence.relation(verb) != "advcl" or not _is_a_plain_fact(sentence, joint):
        return None
    return verb + 1, f"This {tagged(RESULTS[sentence.word(verb)], _tense(sentence, joint))}"


def _is_before_a_figure(line: Line, place: int) -> bool:
    return (HEDGES.at(line.sentence.words, place + 1) or (place + 1,))[0] in line.figures


def _description(line: Line, joint: int) -> Opening | None:
    """ "Acme is a firm, based in Leeds" becomes "Acme is a firm. It is based in Leeds"."""
    sentence = line.sentence
    start = joint + (sentence.word(joint) == ",")
    verb, main = _head_to_the_end(sentence, start), _main_verbs(sentence, joint)[0]
    kinds = sentence.tree.dependents(main, "attr")
    if verb is None or not kinds or sentence.governor(verb) != kinds[0] or kinds[0] != joint - 1:
        return None
    # Of anything but a name, such words define: "A levy is a tax that funds one service."
    head = sentence.tree.dependents(main, *SUBJECTS)[0]
    is_one_of_many = sentence.word(sentence.subtree(kinds[0]).start) in ("a", "an")
    is_named = sentence.tag(head) == "NNP" and sentence.word(0) not in ("a", "an")
    if not is_one_of_many or not is_named or sentence.word(main) not in ("is", "was"):
        return None
    if sentence.word(start) in ("that", "which") and sentence.relation(start) in SUBJECTS:
        return start + 1, "It"
    is_placed = start == verb and sentence.word(verb) in ("located", "situated", "based")
    return (start, f"{line.text(sentence.subtree(head))} {sentence.word(main)}") if is_placed and head < LONGEST_SUBJECT else None


def _absolute(line: Line, joint: int) -> Opening | None:
    """ ", with fares rising most" becomes "Fares rose most"."""
    sentence, start = line.sentence, joint + 2
    verbs = [at for at in range(start, len(sentence.tokens)) if sentence.tag(at).startswith("VB")]
    if sentence.words[joint:start] != [",", "with"] or len(verbs) != 1 or _is_framed(line, joint):
        return None
    verb = verbs[0]
    has_a_subject = any(at >= start for at in sentence.tree.dependents(verb, "nsubj"))
    is_past = _tense(sentence, joint) == "VBD" and _is_a_plain_fact(sentence, joint)
    is_listed = "and" in sentence.words[verb:] or "," in sentence.words[start:verb]
    if sentence.word(verb) not in DEEDS or not has_a_subject or not is_past or is_listed:
        return None
    return verb + 1, f"{line.text(range(start, verb))} {tagged(DEEDS[sentence.word(verb)], 'VBD')}"


def _remark(line: Line, joint: int) -> Opening | None:
    """What lacks only "This was": a cause, a comparison with the figure before, or a rank."""
    sentence, start = line.sentence, joint + 1
    has_a_clause = any(
        token.is_finite and sentence.relation(at) in ("conj", "ROOT", "parataxis")
        for at, token in enumerate(sentence.tokens[start:], start)
    )
    if sentence.word(joint) != "," or has_a_clause or not _is_a_plain_fact(sentence, joint):
        return None
    at = start + (sentence.word(start) in DEGREES)
    be = _be(sentence, joint)
    if REMARKS["causes"].at(sentence.words, at):
        return start, f"This {be}"
    if not _ends_with_a_figure(line, joint) or _head_to_the_end(sentence, start) is None:
        return None
    if compared := REMARKS["comparisons"].at(sentence.words, start):
        return compared[0], "This compares with"
    # In "behind Leeds, the busiest branch" the remark is on Leeds.
    is_on_a_name = sentence.tag(joint - 1) in ("NNP", "NNPS") and sentence.tag(start) in ("DT", "PRP$")
    is_its_own = _is_a_measure(line, start) and not is_on_a_name and sentence.word(0) != "that"
    return (start, f"That {be}") if is_its_own else None


def _ends_with_a_figure(line: Line, joint: int) -> bool:
    """Whether the last stretch has a level that "That" would be taken for, and no later figure."""
    figures = [place for place in line.figures if place < joint]
    if not figures or "," in line.sentence.words[figures[-1] : joint]:
        return False
    return line.sentence.word(figures[-1] - 1) not in ("from", "with", "against", "than")


def _is_a_measure(line: Line, start: int) -> bool:
    """ "up 4% on May", "a rise of £50", "the highest since 2009", "£300 more than planned"."""
    sentence = line.sentence
    start = (HEDGES.at(sentence.words, start) or INTENSIFIERS.at(sentence.words, start) or (start,))[0]
    if REMARKS["measures"].at(sentence.words, start):
        return True
    if sentence.word(start) in ("the", "its", "their", "our"):
        return sentence.tag(start + 1) in ("JJS", "RBS") or line.marks.has(start + 1, ("HISTORY",))
    if sentence.word(start) in ("a", "an"):
        near = range(start + 1, min(start + 3, len(sentence.tokens)))
        return any(sentence.tag(at) == "NN" and line.marks.has(at, MOVING) for at in near)
    after = start + 1
    while sentence.tokens[min(after, len(sentence.tokens) - 1)].is_noun and sentence.word(after) not in FUNCTION_WORDS:
        after += 1
    return start in line.figures and bool(REMARKS["measures"].at(sentence.words, after))


OPENINGS: tuple[Callable[[Line, int], Opening | None], ...] = (
    _clause,
    _predicate,
    _description,
    _relative,
    _participle,
    _absolute,
    _remark,
)


def _conceded(line: Line) -> Iterator[Change]:
    """ "Although A, B" becomes "A. But B"."""
    sentence = line.sentence
    verb = sentence.governor(0)
    if sentence.word(0) not in ("although", "though", "whereas") or verb is None:
        return
    joint = sentence.subtree(verb).stop
    joint -= sentence.word(joint - 1) == ","
    is_whole = _is_finite(sentence, verb) and sentence.tree.dependents(verb, *SUBJECTS)
    # A pronoun may look forward from a subordinate clause, but not from a sentence.
    looks_ahead = sentence.tag(1) in ("PRP", "PRP$") and sentence.word(1) not in ("we", "our", "i")
    is_main = sentence.governor(verb) in _main_verbs(sentence, len(sentence.tokens))
    if is_whole and is_main and not looks_ahead and sentence.word(joint) == ",":
        opening = Edit(sentence.span_of(range(2)), capitalised(sentence.tokens[1].text))
        yield opening, _stop(line, joint, joint + 1, "But")


def _described_subject(line: Line) -> Iterator[Change]:
    """ "The list, which peaked in May, has fallen" becomes two sentences about the list."""
    sentence = line.sentence
    main = _main_verbs(sentence, len(sentence.tokens))[0]
    head = sentence.tree.dependents(main, *SUBJECTS)[0]
    verbs = sentence.tree.dependents(head, "relcl")
    if not verbs or sentence.subtree(head).start or not SCOPING.isdisjoint(sentence.words):
        return
    clause = sentence.subtree(verbs[0])
    opens = clause.start - (sentence.word(clause.start) != ",")
    joint = clause.stop - (sentence.word(clause.stop - 1) == ",")
    is_set_off = sentence.word(opens) == sentence.word(joint) == ","
    is_its_subject = sentence.word(opens + 1) in ("which", "who") and sentence.relation(opens + 1) in SUBJECTS
    is_next = sentence.tokens[min(joint + 1, len(sentence.tokens) - 1)].is_finite
    is_counted = any(sentence.tag(at) == NUMBER or sentence.word(at) in QUANTIFIERS for at in range(opens))
    if is_set_off and is_its_subject and is_next and opens == head + 1 <= LONGEST_SUBJECT and not is_counted:
        subject = line.text(range(opens))
        if pronoun := _pronoun_for(line, head, joint):
            subject = pronoun
        elif sentence.word(0) in ("a", "an"):
            subject = "The" + subject[len(sentence.word(0)) :]
        relative = Edit(sentence.gap(range(opens, opens + 2)), "")
        yield relative, _stop(line, joint, joint + 1, subject)

"""The words that make a sentence of a participle at the end: ", leaving £500"."""

from __future__ import annotations

from reteller.language.clauses import Sentence
from reteller.language.referents import may_act
from reteller.language.tenses import Tense, conjugated
from reteller.language.verbs import tagged
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import reworded
from reteller.rewriting.editing.splitting.joints import (
    LEXICON,
    Opening,
    head_to_the_end,
    is_a_plain_fact,
    is_before_a_figure,
    is_denied,
    is_framed,
    is_in_the_main_clause,
    main_subject,
    main_verbs,
    remark_on,
    runs_to_the_end,
    tense_before,
)
from reteller.rewriting.editing.splitting.subjects import clear_pronoun, subject_again

KINDS = {
    name: {tagged(verb, "VBG"): verb for verb in listed.split()}
    for name, listed in LEXICON["participles"].items()
}
INFINITIVES = {gerund: verb for kind in KINDS.values() for gerund, verb in kind.items()}
WITH_A_PARTICLE: dict[str, str] = LEXICON["with_a_particle"]
BEFORE_A_FIGURE: dict[str, str] = LEXICON["before_a_figure"]
THEREBY = ("thus", "thereby")  # "This" says as much
IDIOMS = ("into", "account", "aside", "out", "up", "that", "with")  # "taking into account"


def open_participle(line: Line, joint: int) -> Opening | None:
    sentence = line.sentence
    start = joint + 1 + (sentence.word(joint + 1) in THEREBY)
    verb = start + (sentence.tag(start) == "RB" and sentence.word(start).endswith("ly"))
    verb += 2 * (sentence.words[start : start + 2] == ["more", "than"])
    if sentence.word(joint) != "," or sentence.tag(verb) != "VBG":
        return None
    is_its_own = head_to_the_end(sentence, joint + 1) == verb and runs_to_the_end(sentence, verb)
    if not is_its_own or sentence.relation(verb) != "advcl":
        return None
    if sentence.word(verb) == "having":
        return _before_the_main_verb(line, joint, verb)
    is_an_idiom = sentence.tag(verb + 1) == "RP" or sentence.word(verb + 1) in IDIOMS
    verbs = joined_participles(sentence, verb)
    if not verbs or is_an_idiom or not is_a_plain_fact(sentence, joint):
        return None
    if all(_tells_a_result(line, at, is_marked=start > joint + 1) for at in verbs):
        forms = {at: remark_on(sentence, joint, INFINITIVES[sentence.word(at)]) for at in verbs}
        return verbs[-1] + 1, f"This {reworded(line, start, forms)}"
    subject, tense = _doer(line, joint, verb), tense_before(sentence, joint)
    if not subject or tense not in (Tense.PAST, Tense.PRESENT):
        return None
    plural = subject in ("we", "I", "you") or sentence.is_plural(main_subject(sentence))
    forms = {at: conjugated(INFINITIVES[sentence.word(at)], tense, plural=plural) for at in verbs}
    return verbs[-1] + 1, f"{subject} {reworded(line, start, forms)}"


def joined_participles(sentence: Sentence, first: int) -> list[int]:
    """With those that "and" or a comma joins to it. Empty if any of them is in doubt."""
    later = [
        at
        for at in range(first + 1, len(sentence.tokens))
        if sentence.word(at).endswith("ing")
        and (sentence.tag(at) == "VBG" or sentence.tag(at + 1) in ("DT", "PRP$", "CD"))
        and not sentence.is_a_modifier(at)
        and "CC" in (sentence.tag(at - 1), sentence.tag(at - 1) == "RB" and sentence.tag(at - 2))
    ]
    verbs = [first, *later]
    is_sure = sentence.tree.conjuncts(first) == verbs
    return verbs if is_sure and all(sentence.word(at) in INFINITIVES for at in verbs) else []


def _tells_a_result(line: Line, verb: int, *, is_marked: bool) -> bool:
    """In "Councils got worse, taking 52 days" it is the councils that take them."""
    sentence, word = line.sentence, line.sentence.word(verb)
    if particle := WITH_A_PARTICLE.get(word):
        return sentence.word(verb + 1) == particle
    if word in KINDS["results"]:
        return sentence.word(verb + 1) != "on"
    head, later = main_subject(sentence), range(verb + 1, len(sentence.tokens))
    is_a_thing = is_marked or not may_act(sentence, head)
    if word in KINDS["balances"]:
        return is_a_thing or any(at in line.figures for at in later)
    if word in KINDS["enablers"]:
        return is_a_thing or any(sentence.tag(at) == "VB" for at in later)
    if word not in KINDS["effects"]:
        return False
    if is_before_a_figure(line, verb) and not is_marked:
        return BEFORE_A_FIGURE.get(word) in ("", *sentence.words[verb:])
    moves_a_figure = any(
        sentence.word(at) in ("to", "by", "of") and is_before_a_figure(line, at)
        for at in range(verb + 1, line.segment(verb).stop)
    )
    return is_a_thing or moves_a_figure or sentence.word(verb + 1) in ("it", "them", "us")


def _doer(line: Line, joint: int, verb: int) -> str | None:
    """The main subject, if the participle can be no other word's."""
    sentence, head = line.sentence, main_subject(line.sentence)
    main, *others = main_verbs(sentence, joint)
    if others or not is_in_the_main_clause(sentence, joint, joint) or is_framed(line, joint):
        return None
    if sentence.word(verb) in KINDS["moves"] and not sentence.tree.dependents(main, "dobj"):
        return clear_pronoun(sentence, head, head + 1) if _has_no_rival(line, main, joint) else None
    is_active = sentence.relation(head) == "nsubj"
    is_a_deed = sentence.word(verb) in KINDS["deeds"] and is_active
    return subject_again(sentence, head, joint) if is_a_deed else None


def _has_no_rival(line: Line, main: int, joint: int) -> bool:
    """Between the main verb and the joint there are only figures and times."""
    sentence = line.sentence
    units = {at for places in line.units.values() for at in places}
    return not any(
        sentence.tokens[at].is_noun and at not in units and at not in line.periods
        for at in range(main, joint)
    )


def _before_the_main_verb(line: Line, joint: int, verb: int) -> Opening | None:
    """ ", having sold 40 in May" becomes "It had sold 40 in May"."""
    sentence = line.sentence
    is_perfect = "VBN" in (sentence.tag(verb + 1), sentence.tag(verb + 2))
    is_past = tense_before(sentence, joint) is Tense.PAST and not is_denied(sentence, joint)
    is_alone = len(main_verbs(sentence, joint)) == 1 and not is_framed(line, joint)
    if not is_perfect or not is_past or not is_alone or "having" in sentence.words[verb + 1 :]:
        return None
    subject = subject_again(sentence, main_subject(sentence), joint)
    return (verb + 1, f"{subject} had") if subject else None

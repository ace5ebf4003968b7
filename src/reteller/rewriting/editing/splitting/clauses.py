"""The words that make a sentence of a clause that is joined on by a conjunction."""

from __future__ import annotations

from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES, SUBJECTS
from reteller.language.tenses import Tense, tense_of
from reteller.language.verbs import PARTICIPLES
from reteller.language.words import BE, Phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.splitting.joints import (
    FEWEST_WORDS,
    LEXICON,
    SCOPING_BACK,
    Opening,
    head_to_the_end,
    is_between_figures,
    is_denied,
    is_framed,
    main_subject,
    main_verbs,
)
from reteller.rewriting.editing.splitting.subjects import clear_pronoun, pronoun_of, subject_again

JOINTS = Phrases((link.split(), words) for link, words in LEXICON["joints"].items())
SEQUENCING = ("then", "later", "now", "also", "subsequently", "still", "therefore", "thereafter")
CONTRASTING = ("while", "whilst", "whereas")


def own_clause(sentence: Sentence, start: int, joint: int) -> int | None:
    """The verb of a whole clause that runs from here to the end, and hangs on a main verb."""
    verb = head_to_the_end(sentence, start)
    if verb is None or not sentence.has_a_tense(verb) or sentence.tag(start).startswith("W"):
        return None
    subjects = sentence.tree.dependents(verb, *SUBJECTS)
    is_subordinate = any(at >= start for at in sentence.tree.dependents(verb, "mark"))
    is_relative = any(  # "45 of which"
        sentence.word(at - 1) == "of" and sentence.tag(at)[0] == "W" for at in range(start, verb)
    )
    is_whole = (
        bool(subjects) and start <= subjects[0] < verb and not (is_subordinate or is_relative)
    )
    return verb if is_whole and sentence.governor(verb) in main_verbs(sentence, joint) else None


def open_clause(line: Line, joint: int) -> Opening | None:
    """ "…, but costs fell", "…; costs fell"."""
    sentence = line.sentence
    is_paused = sentence.word(joint) in (",", ";")
    link = sentence.word(joint + is_paused)
    start, words = JOINTS.at(sentence.words, joint + is_paused) or (joint + is_paused, "")
    is_linked = start > joint + is_paused
    verb = own_clause(sentence, start, joint) if is_linked or sentence.word(joint) == ";" else None
    if verb is None:
        return None
    if sentence.word(start) in (",", "that", "those") or (link != "but" and is_framed(line, joint)):
        return None
    if link in ("while", "whilst", "so") and not is_paused:  # these tell when, and what for
        return None
    if link == "and" and (_ends_with_a_rider(sentence, joint) or _is_gapped(sentence, verb)):
        return None
    if not is_paused and _awaits_its_verb(sentence, joint):
        return None
    has_two = is_between_figures(line, joint)
    if (
        joint - 1 in line.figures and sentence.tokens[start].text[0].isdigit()
    ):  # "…to 640. 85% were"
        words = words or "And"
    return start, "" if link in CONTRASTING and has_two and words != "And" else words


def _awaits_its_verb(sentence: Sentence, joint: int) -> bool:
    """In "…, but interest and labour costs rose", the "and" is inside a clause's subject."""
    links = (at for at in range(1, joint) if sentence.word(at - 1) in (",", ";"))
    last = max((at for at in links if JOINTS.at(sentence.words, at)), default=0)
    return not any(token.is_finite for token in sentence.tokens[last:joint])


def _is_gapped(sentence: Sentence, verb: int) -> bool:
    """In "it was sold and its parts scattered", the second verb may be a passive too."""
    first = sentence.governor(verb) or 0
    is_bare = not sentence.tree.dependents(verb, "dobj", "attr", "acomp", "ccomp", *AUXILIARIES)
    follows_a_passive = bool(sentence.tree.dependents(first, "auxpass"))
    return follows_a_passive and is_bare and sentence.word(verb).endswith("ed")


def _ends_with_a_rider(sentence: Sentence, joint: int) -> bool:
    """A condition or a remark that may speak of what is on either side of an "and"."""
    later = sentence.words[joint:]
    has_a_remark = later[0] != "," and any(
        sentence.word(at - 1) == "," and sentence.tag(at) in ("VBG", "VBN", "WDT", "RB", "IN", "JJ")
        for at in range(joint, len(sentence.tokens))
    )
    return has_a_remark or any(SCOPING_BACK.find(later))


def open_predicate(line: Line, joint: int) -> Opening | None:
    """ "The mill opened in May and took £5,000" becomes "… It took £5,000"."""
    sentence = line.sentence
    link = joint + (sentence.word(joint) == ",")
    start, is_added = link + 1, sentence.word(link) == "and"
    verb = head_to_the_end(sentence, start) if is_added or sentence.word(link) == "but" else None
    if verb is None or sentence.relation(verb) != "conj":
        return None
    first, *others = main_verbs(sentence, joint)
    if others or sentence.governor(verb) != first or sentence.tree.dependents(verb, *SUBJECTS):
        return None
    shared = _shared_auxiliaries(sentence, first, start, verb)
    if shared is None or joint - first < FEWEST_WORDS or is_framed(line, joint):
        return None
    if (shared and is_denied(sentence, joint)) or _ends_with_a_rider(sentence, joint):
        return None
    head = main_subject(sentence)
    subject = subject_again(sentence, head, joint)
    is_parallel = is_added and start == verb and not shared and _is_like(sentence, verb, first)
    if is_parallel and not clear_pronoun(sentence, head, joint):
        # "Also" tells that the subject is the same, where a pronoun alone wouldn't.
        subject = f"{pronoun} also" if (pronoun := pronoun_of(sentence, head)) else subject
    return (start, " ".join(["But"] * (not is_added) + [subject, *shared])) if subject else None


def _shared_auxiliaries(sentence: Sentence, first: int, start: int, verb: int) -> list[str] | None:
    """The "was" of "was built in 1900 and restored by Lee". None if the parse leaves a doubt."""
    finite = start + (sentence.word(start) in SEQUENCING)
    helpers = [sentence.word(at) for at in sentence.tree.dependents(first, *AUXILIARIES)]
    if finite != verb or sentence.tag(verb) == "VBZ" or sentence.word(verb) in BE - {"be", "been"}:
        return [] if sentence.tokens[finite].is_finite else None
    has_a_doer = bool(sentence.tree.dependents(verb, "agent")) or (
        sentence.word(verb + 1) == "by" and sentence.tag(verb + 2).startswith("NNP")
    )
    if not helpers:
        is_present = (sentence.tag(first), sentence.tag(verb)) == ("VBP", "VB")
        return [] if (sentence.tokens[verb].is_finite or is_present) and not has_a_doer else None
    # Its tag is often wrong, so a participle has to show by its form or by its "by".
    is_a_participle = sentence.word(verb + 1) == "by" or sentence.word(verb) in PARTICIPLES.values()
    is_passive = helpers in (["was"], ["were"]) and sentence.tag(verb) == "VBN" and is_a_participle
    is_modal = helpers in (["will"], ["must"]) and sentence.tag(verb) == "VB"
    return helpers if (is_passive or is_modal) and start == verb else None


def _is_like(sentence: Sentence, verb: int, first: int) -> bool:
    """Both tell of something that the subject does, and so of two things."""
    has_objects = all(sentence.tree.dependents(at, "dobj") for at in (verb, first))
    is_simple = tense_of(sentence, verb) in (Tense.PAST, Tense.PRESENT)
    return has_objects and is_simple and not is_denied(sentence, len(sentence.tokens))

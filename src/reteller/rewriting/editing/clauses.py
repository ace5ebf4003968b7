"""The words that make a sentence of a clause that has a finite verb."""

from __future__ import annotations

from reteller.language.dependencies import AUXILIARIES, SUBJECTS
from reteller.language.tokens import NUMBER
from reteller.language.verbs import PARTICIPLES
from reteller.reading.line import Line
from reteller.rewriting.editing.joints import (
    FEWEST_WORDS,
    JOINTS,
    Opening,
    be_before,
    head_to_the_end,
    is_a_plain_fact,
    is_framed,
    main_verbs,
)
from reteller.rewriting.editing.subjects import LONGEST_SUBJECT, name_before, subject_again

COUNTING = ("each", "both", "many", "several", "few", "one", "either", "neither")


def open_clause(line: Line, joint: int) -> Opening | None:
    """ "…, but costs fell", "…; costs fell", "…, because costs fell"."""
    sentence = line.sentence
    is_paused = sentence.word(joint) in (",", ";")
    start = joint + is_paused
    link = next(
        (own for own in JOINTS if sentence.words[start:][: len(own.split())] == own.split()), ""
    )
    start += len(link.split())
    verb = head_to_the_end(sentence, start)
    if verb is None or not (link or sentence.word(joint) == ";") or not sentence.has_a_tense(verb):
        return None
    subjects = sentence.tree.dependents(verb, *SUBJECTS)
    is_main = sentence.governor(verb) in main_verbs(sentence, joint)
    if (
        not subjects
        or not start <= subjects[0] < verb
        or not is_main
        or sentence.tag(start).startswith("W")
    ):
        return None
    is_subordinate = any(at >= start for at in sentence.tree.dependents(verb, "mark"))
    if (
        sentence.word(start) in (",", "that", "those")
        or is_subordinate
        or (link != "but" and is_framed(line, joint))
    ):
        return None
    words = JOINTS.get(link, "")
    if link == "because":
        is_qualified = (
            sentence.tag(joint - 1) == "RB"
            or "not" in sentence.words[:joint]
            or "," in sentence.words[joint - 4 : joint]
        )
        is_plain = is_a_plain_fact(sentence, joint) and not is_qualified
        return (start, f"This {be_before(sentence, joint)} because") if is_plain else None
    if link in ("while", "so") and not is_paused:  # these tell when, and what for
        return None
    is_a_contrast = link in ("while", "whereas") and min(line.figures, default=joint) < joint < max(
        line.figures, default=joint
    )
    return start, "" if is_a_contrast else words


def open_predicate(line: Line, joint: int) -> Opening | None:
    """ "The mill opened in May and took £5,000": the mill is named again."""
    sentence = line.sentence
    link = joint + (sentence.word(joint) == ",")
    verb = head_to_the_end(sentence, link + 1)
    if (
        sentence.word(link) not in ("and", "but")
        or verb is None
        or sentence.relation(verb) != "conj"
    ):
        return None
    first, *others = main_verbs(sentence, joint)
    start = link + 1
    finite = start + (
        sentence.word(start) in ("then", "later", "now", "also", "subsequently", "still")
    )
    if others or sentence.governor(verb) != first or sentence.tree.dependents(verb, *SUBJECTS):
        return None
    # In "was built in 1900 and restored in 1990" the second verb shares the first's auxiliary.
    helpers = [sentence.word(at) for at in sentence.tree.dependents(first, *AUXILIARIES)]
    shared = helpers if finite == verb else []
    is_passive = shared in (["was"], ["were"]) and sentence.tag(verb) == "VBN" and start == verb
    # Its tag is often wrong, so a participle has to show by its form or by its "by".
    is_a_participle = sentence.word(verb + 1) == "by" or sentence.word(verb) in PARTICIPLES.values()
    is_passive = is_passive and is_a_participle
    has_a_doer = bool(sentence.tree.dependents(verb, "agent")) or (
        sentence.word(verb + 1) == "by" and sentence.tag(verb + 2).startswith("NNP")
    )
    is_whole = is_passive or (sentence.tokens[finite].is_finite and not (shared or has_a_doer))
    if not is_whole or joint - first < FEWEST_WORDS or is_framed(line, joint):
        return None
    if "neg" in sentence.tree.relations[:joint] and shared:
        return None
    subject = subject_again(line, sentence.tree.dependents(first, *SUBJECTS)[0], joint)
    lead = "But " if sentence.word(link) == "but" else ""
    return (start, " ".join([lead + subject, *shared])) if subject else None


def open_relative(line: Line, joint: int) -> Opening | None:
    """ "This" can stand for just what "which" can, so nothing has to be resolved."""
    sentence = line.sentence
    verb = head_to_the_end(sentence, joint + 1)
    if sentence.word(joint) != "," or verb is None or not sentence.has_a_tense(verb):
        return None
    words, start = sentence.words[joint + 1 : joint + 4], joint + 2
    finite = next(token for token in sentence.tokens[joint:] if token.is_finite)
    if words[0] == "of" and words[1] in ("which", "whom") and sentence.tag(joint + 3) == NUMBER:
        parts = (line.figures.get(at) for at in (joint - 1, joint + 3))
        is_a_sum = any(figure and figure.style.currency for figure in parts)
        return joint + 3, "Of this," if is_a_sum else "Of these,"
    if words[1:] in (["of", "which"], ["of", "whom"]) and sentence.relation(joint + 1) in SUBJECTS:
        is_counted = words[2] == "whom" or words[0] in COUNTING or joint + 1 in line.figures
        is_plural = is_counted or finite.tag == "VBP" or finite.word == "were"
        is_a_sum = finite.tag == "VBZ" or finite.word == "was"
        part = f"{sentence.tokens[joint + 1].text} of {'them' if is_plural else 'it'}"
        return (joint + 4, part) if (is_plural or is_a_sum) and words[0] != "none" else None
    if words[0] == "where" and sentence.tag(joint - 1) == "NNP":
        return start, "There"
    if sentence.relation(joint + 1) not in SUBJECTS or sentence.relation(start) in (
        *SUBJECTS,
        "det",
    ):
        return None
    noun = sentence.governor(verb)
    if words[0] == "who":
        return (start, name) if (name := name_before(line, joint, noun)) else None
    if words[0] != "which":
        return None
    if finite.tag == "VBP" or finite.word == "were":
        return start, "These"
    is_singular = finite.tag == "VBZ" or finite.word == "was"
    has_plurals = sentence.tag(joint - 1) in ("NNS", "NNPS") or sentence.is_plural(noun or 0)
    return (start, "This") if is_singular or not has_plurals else None


def open_description(line: Line, joint: int) -> Opening | None:
    """ "Acme is a firm, based in Leeds" becomes "Acme is a firm. It is based in Leeds"."""
    sentence = line.sentence
    start = joint + (sentence.word(joint) == ",")
    verb, main = head_to_the_end(sentence, start), main_verbs(sentence, joint)[0]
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
    return (
        (start, f"{line.text(sentence.subtree(head))} {sentence.word(main)}")
        if is_placed and head < LONGEST_SUBJECT
        else None
    )

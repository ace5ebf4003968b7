"""The words that make a sentence of a relative clause at the end."""

from __future__ import annotations

from reteller.language.dependencies import SUBJECTS
from reteller.language.referents import is_a_referent, is_a_time, is_an_agent
from reteller.language.tokens import NUMBER
from reteller.language.verbs import root_of
from reteller.language.words import BE, Phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.splitting.joints import (
    LEXICON,
    Opening,
    head_to_the_end,
    is_an_amount,
    is_before_a_figure,
    is_denied,
    last_figure,
    main_subject,
    main_verbs,
    past_hedges,
    runs_to_the_end,
)

LINKS = Phrases((link.split(), words) for link, words in LEXICON["relatives"].items())
PARTS, SINGLY = (frozenset(LEXICON[name].split()) for name in ("parts", "singly"))
LONGEST_NAME = 3  # tokens; a longer one is tiresome to read twice
RESULTS, EFFECTS = (
    frozenset(root_of(verb) for kind in kinds for verb in LEXICON["participles"][kind].split())
    for kinds in (["results", "balances", "enablers"], ["effects"])
)
RELATIVES = ("which", "whom")


def open_relative(line: Line, joint: int) -> Opening | None:
    """ ", which was £40 more" becomes "This was £40 more"."""
    sentence, start = line.sentence, joint + 1
    verb = head_to_the_end(sentence, start) if sentence.word(joint) == "," else None
    if verb is None or not sentence.has_a_tense(verb) or not runs_to_the_end(sentence, start):
        return None
    if link := LINKS.at(sentence.words, start):
        return None if is_denied(sentence, joint) else link
    word, noun = sentence.word(start), joint - 1
    if word == "where" and sentence.tag(noun) == "NNP":
        return start + 1, "There,"
    if sentence.word(start + 1) == "," or word not in ("which", "who", "whose"):
        return None
    is_its_subject = sentence.relation(start) in SUBJECTS and not any(
        start < at < verb for at in sentence.tree.dependents(verb, *SUBJECTS)
    )
    if word != "which":
        others = (at for at in range(noun) if is_a_referent(sentence, at))
        is_clear = sentence.tag(noun) == "NNS" and not any(map(sentence.is_plural, others))
        pronoun = "Their" if word == "whose" else "They" if is_its_subject else None
        return (start + 1, pronoun) if is_clear and pronoun else None
    has_plurals = sentence.tag(noun) in ("NNS", "NNPS") or sentence.is_plural(
        sentence.governor(verb) or 0
    )
    if sentence.relation(start) == "dobj" and sentence.governor(start) == verb:
        return _with_its_object(line, start, verb, has_plurals=has_plurals)
    finite = next((token for token in sentence.tokens[joint:] if token.is_finite), None)
    if not finite or not is_its_subject or sentence.relation(start + 1) == "det":
        return None
    if finite.tag == "VBP" or finite.word == "were":
        return (start + 1, "These") if sentence.tag(noun) in ("NNS", "NNPS") else None
    is_singular = finite.tag == "VBZ" or finite.word == "was"
    is_clear = (is_singular or not has_plurals) and _this_will_do(line, joint, verb)
    return (start + 1, "This") if is_clear else None


def _this_will_do(line: Line, joint: int, verb: int) -> bool:
    """For a figure, a thing just brought up, or the whole clause.

    In "margarine stood in for butter. This was scarce" it would be taken for the margarine.
    """
    sentence, noun = line.sentence, joint - 1
    figure = last_figure(line, joint)
    follows_a_figure = figure is not None and all(
        at in line.units[figure] or is_a_time(sentence, at) or not sentence.tokens[at].is_noun
        for at in range(figure + 1, joint)
    )
    is_compared = (
        figure is not None and sentence.word(verb) in BE and is_before_a_figure(line, verb)
    )
    is_new = any(sentence.word(at) in ("a", "an") for at in sentence.tree.dependents(noun, "det"))
    root, is_on_a_verb = (
        root_of(sentence.word(verb)),
        sentence.tag(sentence.governor(verb) or 0)[0] == "V",
    )
    is_active = sentence.relation(joint + 1) == "nsubj"
    is_a_result = is_active and (root in RESULTS or (root in EFFECTS and is_on_a_verb))
    is_new = is_new and (not is_active or sentence.word(verb) in BE or root in EFFECTS)
    is_a_doer = is_an_agent(sentence, noun)
    return follows_a_figure or is_compared or ((is_new or is_a_result) and not is_a_doer)


def _with_its_object(line: Line, which: int, verb: int, *, has_plurals: bool) -> Opening | None:
    """ ", which we regard as high" becomes "We regard this as high"."""
    sentence = line.sentence
    is_judged = sentence.word(verb + 1) == "as"
    is_followed = sentence.tag(verb + 1) in ("IN", ".", "RB") and not any(
        token.tag.startswith(("VB", "MD")) for token in sentence.tokens[verb + 1 :]
    )
    is_stranded = sentence.tag(len(sentence.tokens) - 2) == "IN"
    has_a_subject = any(which < at < verb for at in sentence.tree.dependents(verb, "nsubj"))
    if not is_followed or is_stranded or not has_a_subject or (has_plurals and not is_judged):
        return None
    return verb + 1, f"{line.text(range(which + 1, verb + 1))} this"


def open_part(line: Line, joint: int) -> Opening | None:
    """ ", of which 18 were sold", ", all but four of which were sold"."""
    sentence, start = line.sentence, joint + 1
    if sentence.word(joint) != ",":
        return None
    of = end_of_a_part(line, start)
    if sentence.word(of) != "of" or sentence.word(of + 1) not in RELATIVES:
        return None
    verbs = [at for at in range(of, len(sentence.tokens)) if sentence.tokens[at].is_finite]
    if not runs_to_the_end(sentence, start):
        return None
    whole, first = last_figure(line, joint), past_hedges(sentence, of + 2)
    if of == start:
        if whole is None or "," in sentence.words[whole:joint]:
            return None
        is_a_sum = is_an_amount(line, whole) and sentence.word(of + 1) == "which"
        ends_with_one = is_a_sum and is_an_amount(line, len(sentence.tokens) - 2)
        # "£2m related to fees" is tagged as if it had no verb.
        is_a_clause = verbs or (sentence.tag(first + 1), sentence.word(first + 2)) == ("VBN", "to")
        if not is_a_clause or not (sentence.tag(first) == NUMBER or ends_with_one):
            return None
        is_money = first in line.figures and line.figures[first].style.currency
        return of + 2, "Of this," if is_a_sum or is_money else "Of these,"
    if not verbs or verbs[0] > of + 3:
        return None
    finite = sentence.tokens[verbs[0]]
    is_counted = sentence.word(of - 1) in SINGLY or (
        of - 1 in line.figures and line.figures[of - 1].is_count
    )
    is_of_many = sentence.word(of + 1) == "whom" or finite.tag == "VBP" or finite.word == "were"
    is_of_a_sum = finite.tag == "VBZ" or finite.word == "was" or is_an_amount(line, joint - 1)
    if is_of_many or (is_counted and not is_an_amount(line, of - 1)):
        pronoun = "them"
    elif is_of_a_sum:
        is_of_things = sentence.word(of - 1) == "none" and not (whole and is_an_amount(line, whole))
        pronoun = "them" if is_of_things else "this"
    elif sentence.tag(joint - 1) == "NNS" and not is_a_time(sentence, joint - 1):
        pronoun = "them"
    else:
        return None
    return of + 2, f"{line.text(range(start, of + 1))} {pronoun}"


def end_of_a_part(line: Line, start: int) -> int:
    """The place after "about 60%" or "all but four"."""
    sentence = line.sentence
    end = past_hedges(sentence, start)
    while sentence.tag(end) == NUMBER or sentence.word(end) in PARTS:
        end += 1
    return end


def open_description(line: Line, joint: int) -> Opening | None:
    """ "Acme is a firm, based in Leeds" becomes "Acme is a firm. Acme is based in Leeds"."""
    sentence = line.sentence
    start = joint + (sentence.word(joint) == ",")
    main = main_verbs(sentence, joint)[0]
    kinds = sentence.tree.dependents(main, "attr")
    verb = head_to_the_end(sentence, start) if kinds[:1] == [joint - 1] else None
    if verb is None or sentence.governor(verb) != kinds[0]:
        return None
    # Of anything but a name, such words define: "A levy is a tax that funds one service."
    head = main_subject(sentence)
    is_one_of_many = sentence.word(sentence.subtree(kinds[0]).start) in ("a", "an")
    is_named = sentence.tag(head) == "NNP" and sentence.word(0) not in ("a", "an")
    if not is_one_of_many or not is_named or sentence.word(main) not in ("is", "was"):
        return None
    if sentence.word(start) in ("that", "which") and sentence.relation(start) in SUBJECTS:
        return start + 1, "It"
    is_placed = start == verb and sentence.word(verb) in ("located", "situated", "based")
    name = line.text(sentence.subtree(head))
    return (start, f"{name} {sentence.word(main)}") if is_placed and head < LONGEST_NAME else None

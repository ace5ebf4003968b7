"""Mend the grammar around a sentence's edits."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile

from reteller.language.agreement import article_for, noun_for, possessive_for, verb_for
from reteller.language.clauses import Kind, Sentence
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.words import ENGLISH, capitalised, phrases, same_case
from reteller.statements.comparison import SignForm, WhileSized
from reteller.statements.name import NameForm
from reteller.writing.draft import Draft, Piece

LINKING = phrases(ENGLISH["linking"])
JOINERS = (",", ";", ":", "—", "–", "and", "but", "or", "while")  # none can end a sentence
CONTRASTS = ("but", "yet", "although", "though")
REASONS = ("since",)  # between two facts, of which no table says that one explains the other


def repair(draft: Draft, prose: str = "") -> None:
    """`prose` is the whole example's, for its habits."""
    for piece in list(draft.pieces):
        if piece.claim and piece.claim.counts and piece.text:
            _agree(draft, piece, piece.claim.counts)
        elif piece.claim and piece.claim.figure:
            _agree_without_a_noun(draft, piece)
        if piece.claim and isinstance(piece.claim.form, SignForm) and piece.text == "loss":
            _add_article_to_loss(draft, piece)
        if piece.claim and isinstance(piece.claim.form, NameForm) and piece.text:
            _mend_definite_article(draft, piece, prose)
    _agree_with_last_item(draft)
    _drop_lost_contrast(draft)
    _drop_first_space(draft)
    _drop_last_comma(draft)
    _mend_articles(draft)
    _mend_possessives(draft)
    _capitalise(draft)


def drop_linking_word(draft: Draft) -> None:
    """ "However," has nothing to lean on once the sentence before it is gone."""
    sentence = draft.sentence
    if (found := LINKING.at(sentence.words, 0)) and found[0] + 1 < len(sentence.tokens):
        end = found[0] + (sentence.word(found[0]) == ",")
        is_a_link = end > found[0] or found[1] in ("but", "and", "yet", "then")
        if is_a_link and not any(map(draft.is_changed, range(end))):
            draft.overwrite(Piece(Span(sentence.span.start, sentence.tokens[end].span.start), ""))


def join_plainly(draft: Draft, is_borne_out: Callable[[int], bool]) -> None:
    """A "but" or a "since" becomes "and", unless the new facts bear out the one at that place."""
    for place, word in enumerate(draft.sentence.words):
        if word in (*CONTRASTS, *REASONS) and not draft.piece_at(place) and not is_borne_out(place):
            if place:
                draft.reword(place, "and")
            else:
                draft.delete(place)


def number_verbs(
    draft: Draft, subject: int, *, is_plural: bool, even_if_edited: bool = False
) -> None:
    for verb in draft.sentence.verbs_of(subject):
        if (said := draft.text_at(verb)) and (even_if_edited or not draft.piece_at(verb)):
            first, space, rest = said.partition(" ")
            agreed = verb_for(first, draft.sentence.tag(verb), plural=is_plural)
            draft.reword(verb, agreed + space + rest)


def _agree(draft: Draft, piece: Piece, counted: Span) -> None:
    sentence, noun = draft.sentence, draft.sentence.place_of(counted.start)
    figures = list(find_figures(piece.text))
    is_plural = not figures or figures[-1].value != 1 or figures[-1].style.decimals > 0
    is_counted = bool(figures) or piece.text.lower() == "no"
    if is_plural == (sentence.tag(noun) == "NNS") or not draft.text_at(noun) or not is_counted:
        return
    if is_plural and _is_a_modifier(sentence, sentence.place_of(piece.span.start), noun):
        return
    *head, last = draft.text_at(noun).split(" ")
    draft.reword(noun, " ".join([*head, noun_for(last, plural=is_plural)]))
    if not sentence.tree.dependents(noun, "conj"):
        number_verbs(draft, noun, is_plural=is_plural)


def _is_a_modifier(sentence: Sentence, figure: int, noun: int) -> bool:
    """The "point" of "a 15 point lead" is singular after any figure."""
    precedes_a_noun = sentence.tag(noun + 1) in ("NN", "NNS")
    is_a_time = sentence.relation(noun + 1) == "npadvmod"  # "1 order yesterday"
    return sentence.word(figure - 1) in ("a", "an") or (precedes_a_noun and not is_a_time)


def _agree_without_a_noun(draft: Draft, piece: Piece) -> None:
    """ "two are open" becomes "one is open"."""
    sentence, figures = draft.sentence, list(find_figures(piece.text))
    place = sentence.places_of(piece.span)[-1]
    if figures and figures[-1].is_count and not sentence.tree.dependents(place, "conj"):
        is_one = figures[-1].value == 1
        if draft.is_changed(place) and (is_one or sentence.word(place) in ("1", "one", "none")):
            number_verbs(draft, place, is_plural=not is_one)


def _agree_with_last_item(draft: Draft) -> None:
    """ "North and South were" becomes "South was"."""
    sentence = draft.sentence
    for clause in sentence.root.series(Kind.CLAUSE):
        items = clause.series(Kind.ITEM)
        left = [item for item in items if any(map(draft.text_at, item.places))]
        if len(left) == 1:
            first, head = (sentence.tree.head_of(range(i.start, i.end)) for i in (items[0], *left))
            is_plural = sentence.tag(head) in ("NNS", "NNPS") and draft.text_at(head).endswith("s")
            number_verbs(draft, first, is_plural=is_plural)


def _add_article_to_loss(draft: Draft, piece: Piece) -> None:
    """ "posted net income of" becomes "posted a net loss of"."""
    sentence = draft.sentence
    first = noun = sentence.place_of(piece.span.start)
    while sentence.tag(first - 1) in ("JJ", "NN"):
        first -= 1
    is_an_object = sentence.tag(first - 1).startswith("VB") and sentence.word(noun + 1) == "of"
    is_an_object &= sentence.tag(first - 2) != "DT"  # "an operating profit"
    if is_an_object and draft.is_changed(noun) and not draft.piece_at(first - 1):
        article = article_for(draft.text_at(first))
        draft.reword(first - 1, f"{sentence.tokens[first - 1].text} {article}")


def _mend_definite_article(draft: Draft, piece: Piece, prose: str) -> None:
    """ "The North" gives way to "Wales", and "Wales" to "the North", as the example writes each."""
    sentence = draft.sentence
    name = sentence.place_of(piece.span.start)
    if not draft.is_changed(name) or draft.piece_at(name - 1) or sentence.tag(name + 1)[:2] == "NN":
        return
    articles = re.findall(rf"(\b[Tt]he\s)?\b{re.escape(piece.text)}\b", prose)
    if sentence.word(name - 1) == "the" and articles and not any(articles):
        draft.overwrite(Piece(sentence.gap(range(name - 1, name)), ""))
    elif (
        articles
        and all(articles)
        and (not name or sentence.tag(name - 1) in ("IN", "TO", "CC", ","))
    ):
        draft.pieces.append(
            Piece(Span(piece.span.start, piece.span.start), "the " if name else "The ")
        )


def _drop_lost_contrast(draft: Draft) -> None:
    """ "rose, but fell" is no contrast once only one of the two has turned."""
    sentence = draft.sentence
    forms = [(p.claim.form, p.text) for p in draft.pieces if p.claim and p.text]
    moves = [(f.plain if isinstance(f, WhileSized) else f, text) for f, text in forms]
    moves = [(form, text) for form, text in moves if isinstance(form, SignForm)]
    turned = {getattr(form, "said", "").lower() != text.lower() for form, text in moves}
    is_lost = len(turned) == 2 or (len(moves) == 1 and True in turned)

    def is_a_contrast(place: int) -> bool:
        follows = sentence.tag(place) == "CC" or sentence.word(place - 1) == ","
        is_listed = sentence.word(place) in CONTRASTS and sentence.word(place - 1) != "not"
        return is_listed and follows and place > 0

    join_plainly(draft, lambda place: not (is_lost and is_a_contrast(place)))


def _drop_first_space(draft: Draft) -> None:
    """Two cuts in a row at a sentence's start leave the space after the second."""
    tokens = draft.sentence.tokens
    first = next((place for place in range(len(tokens)) if draft.text_at(place)), 0)
    piece, start = draft.piece_at(first), tokens[first].span.start
    if first and (not piece or piece.span.start == start):
        draft.overwrite(Piece(Span(draft.sentence.span.start, start), ""))


def _drop_last_comma(draft: Draft) -> None:
    """A cut at the end may leave its comma or its "and" behind, or the stop of "a.m."."""
    *left, last = draft.kept or [0]
    if left and draft.text_at(last) in (".", "!") and left[-1] + 1 < last:
        joiners = list(takewhile(lambda place: draft.text_at(place) in JOINERS, reversed(left[1:])))
        if joiners:
            draft.overwrite(Piece(draft.sentence.gap(range(joiners[-1], last)), ""))
        if draft.text_at(left[-1 - len(joiners)]).endswith(".") and draft.text_at(last) == ".":
            draft.delete(last)


def _mend_articles(draft: Draft) -> None:
    for place, token in enumerate(draft.sentence.tokens):
        if token.word in ("a", "an") and token.tag == "DT" and not draft.piece_at(place):
            following = draft.next_word(place + 1)
            if following is not None and (following > place + 1 or draft.is_changed(following)):
                draft.reword(place, same_case(article_for(draft.text_at(following)), token.text[0]))


def _mend_possessives(draft: Draft) -> None:
    for place, token in enumerate(draft.sentence.tokens):
        if (
            place
            and token.tag == "POS"
            and draft.is_changed(place - 1)
            and not draft.piece_at(place)
        ):
            name = next((text for i in range(place - 1, -1, -1) if (text := draft.text_at(i))), "")
            draft.reword(place, possessive_for(name, token.text))


def _capitalise(draft: Draft) -> None:
    sentence, first = draft.sentence, draft.next_word(0)
    opening = next((token for token in sentence.tokens if token.is_word), None)
    if first is None or not opening or opening.text[0].islower():
        return
    if draft.is_changed(first) or sentence.tokens[first] is not opening:
        draft.reword(first, capitalised(draft.text_at(first)))

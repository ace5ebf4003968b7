"""Make the words on the two sides of a cut go together."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import dropwhile, pairwise, takewhile

from reteller.language.agreement import article_for
from reteller.language.numbers import read_ordinal
from reteller.language.spans import Span
from reteller.language.words import ENGLISH, same_case
from reteller.statements.claims import Passage
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair.grammar import repair

COORDINATING = ENGLISH["coordinating"].split()
LINKS = (*COORDINATING, "and", "as")
Past = Callable[[str], str]  # of a verb in any form; one that it doesn't know comes back as it is


def close_joints(draft: Draft) -> None:
    """A sentence that has lost no word stays as its author wrote it."""
    if not any(map(draft.is_cut, range(len(draft.sentence.tokens)))):
        return
    for before, after in pairwise(draft.kept):
        cut = draft.sentence.words[before + 1 : after]
        if draft.text_at(before) == ",":
            if _is_parted_from_its_subject(draft, after) or (
                cut and draft.text_at(after) in (",", ".")
            ):
                draft.delete(before)
            elif _is_the_last_verb(draft, after):
                _comma_to_and(draft, before)
        elif cut:
            _mend_determiner(draft, before, after)
    first = draft.next_word(0)
    if first is not None and _is_left_dependent(draft, first):
        draft.delete(first)
        repair(draft)
    _join_last_item(draft)
    _restore_full_stop(draft)


def mend_slips(passage: Passage, draft: Draft) -> None:
    """For a hasty example: a stray "as" at its start, a word typed twice, a list with no "and"."""
    if draft.text_at(0) in LINKS:  # in lower case
        draft.delete(0)
        repair(draft)
    for first, second in pairwise(draft.kept):
        word = draft.text_at(second)
        is_doubled = second == first + 1 and word.isalpha() and word == draft.text_at(first)
        if is_doubled and word != "had" and draft.sentence.tag(first) != "CD":  # "three threes"
            draft.delete(second)
    _punctuate_lists(passage, draft)


def finish_verbs(draft: Draft, past: Past) -> None:
    """A verb goes into the past once the "to" or the participle that it hung on is gone."""
    _finish_infinitives(draft, past)
    _finish_participles(draft, past)


def put_in_the_past(draft: Draft, verb: int, past: Past) -> None:
    first, space, rest = draft.text_at(verb).partition(" ")
    draft.reword(verb, past(first) + space + rest)


def _finish_participles(draft: Draft, past: Past) -> None:
    """ "scoring 20 and grabbing nine", where "scoring" has become "scored"."""
    sentence = draft.sentence
    participles = [place for place, token in enumerate(sentence.tokens) if token.tag == "VBG"]
    for earlier, verb in pairwise(participles):
        words = [i for i in draft.kept if i < verb and sentence.tag(i) != "RB"]
        is_joined = bool(words) and draft.text_at(words[-1]) == "and"
        is_led = any(
            draft.text_at(i).partition(" ")[0].endswith("ing") for i in participles if i < verb
        )
        if is_joined and draft.is_changed(earlier) and draft.text_at(verb) and not is_led:
            put_in_the_past(draft, verb, past)


def _finish_infinitives(draft: Draft, past: Past) -> None:
    """ "[were able to rally and] carry"."""
    sentence = draft.sentence
    for before, after in pairwise(draft.kept):
        if "to" not in sentence.words[before + 1 : after]:
            continue
        tags = [sentence.tag(place) for place in draft.kept if place < after]
        is_led = any(tag.startswith(("VB", "MD", "TO")) for tag in tags)
        if draft.text_at(after) == "and" and sentence.tag(after + 1) == "VB":
            put_in_the_past(draft, after + 1, past)  # "[to hit 3] and add 9"
        elif sentence.tag(after) in ("VB", "VBP") and not is_led:
            put_in_the_past(draft, after, past)


def _comma_to_and(draft: Draft, comma: int) -> None:
    draft.overwrite(Piece(draft.sentence.gap(range(comma, comma + 1)), " and"))


def _is_parted_from_its_subject(draft: Draft, verb: int) -> bool:
    """Whether a cut aside has left one of its commas between a verb and its subject."""
    sentence = draft.sentence
    *earlier, _ = (place for place in draft.kept if place < verb)
    is_first = not any(sentence.tag(i)[:2] == "VB" or sentence.word(i) == "," for i in earlier)
    return sentence.tokens[verb].is_finite and is_first and any(map(draft.is_cut, range(verb)))


def _is_the_last_verb(draft: Draft, verb: int) -> bool:
    """Whether it now ends a series whose "and" was cut: "scored 17, grabbed eight rebounds"."""
    sentence, later = draft.sentence, range(verb, len(draft.sentence.tokens) - 1)
    verbs = [place for place in draft.kept if sentence.tag(place) == "VBD"]
    has_lost = any(sentence.word(i) == "and" and draft.is_cut(i) for i in later)
    is_relative = not {"who", "which"}.isdisjoint(sentence.words[:verb])
    return len(verbs) > 1 and verbs[-1] == verb and has_lost and not is_relative


def _mend_determiner(draft: Draft, place: int, following: int) -> None:
    """ "a [team-high] six rebounds" loses its article, and "her [20th] win" gets one."""
    sentence, word, piece = draft.sentence, draft.text_at(place), draft.piece_at(following)
    cut = sentence.words[place + 1 : following]
    has_lost_its_rank = sentence.tag(place) == "PRP$" and any(map(read_ordinal, cut))
    is_a_figure = piece and piece.claim and piece.claim.figure
    if is_a_figure and sentence.tag(following + 1) == "NNS" and word.lower() in ("a", "an"):
        draft.delete(place)
    elif has_lost_its_rank and sentence.tag(following) in ("NN", "JJ"):
        draft.reword(place, same_case(article_for(draft.text_at(following)), word[0]))


def _is_left_dependent(draft: Draft, first: int) -> bool:
    """ "While" opens what is left, and the clause that it leaned on is gone."""
    word = draft.text_at(first).lower()
    follows_a_clause = any(token.tag[:2] == "VB" for token in draft.sentence.tokens[:first])
    if first and (follows_a_clause or word == "and"):  # and not "[However,] as of June"
        return word in LINKS
    after_a_comma = dropwhile(lambda place: draft.text_at(place) != ",", draft.kept)
    has_a_main_verb = any(draft.sentence.tokens[place].is_finite for place in after_a_comma)
    return word in COORDINATING and not has_a_main_verb


def _join_last_item(draft: Draft) -> None:
    """ "on 4-of-10 shooting, four rebounds in 40 minutes", where "and two assists" was cut."""
    sentence, pieces = draft.sentence, sorted(draft.pieces, key=lambda piece: piece.span)
    counts = [(p.span, p.claim.counts) for p in pieces if p.claim and p.claim.counts]
    for figure, noun in counts[1:]:
        start, end = sentence.place_of(figure.start), sentence.places_of(noun).stop
        cut = list(takewhile(draft.is_cut, range(end, len(sentence.tokens))))
        comma = next((i for i in range(start)[::-1] if draft.text_at(i)), 0)
        after = end + len(cut)
        is_followed = any(sentence.place_of(own.start) - after in (1, 2) for own, _ in counts)
        goes_on = is_followed and draft.text_at(after) in (",", "and")
        if "and" in map(sentence.word, cut) and draft.text_at(comma) == "," and not goes_on:
            _comma_to_and(draft, comma)


def _punctuate_lists(passage: Passage, draft: Draft) -> None:
    """ "13 points, nine rebounds" gets its "and", and "13 points, and nine rebounds" no comma."""
    links = list(_links(passage, draft))
    figures = sum(bool(claim.figure) for claim in passage.claims)
    for link, following in zip(links, [*links[1:], []], strict=False):
        words = [draft.text_at(place) for place in link]
        ending = [text for i in following if (text := draft.text_at(i).strip()) != "a"][-1:]
        goes_on = any(text.endswith((",", "and")) for text in ending)
        if words == [",", "and"] and len(links) == 1 and figures > 2:
            draft.delete(link[0])
        elif words == [","] and not goes_on and not _is_in_brackets(draft, link[0]):
            _comma_to_and(draft, link[0])


def _is_in_brackets(draft: Draft, place: int) -> bool:
    words = draft.sentence.words[:place]
    return words.count("(") > words.count(")")


def _links(passage: Passage, draft: Draft) -> Iterator[list[int]]:
    """The places between each count's noun and the next count."""
    sentence, kept = draft.sentence, draft.kept
    counts = sorted(
        (sentence.place_of(claim.span.start), sentence.places_of(claim.counts).stop)
        for claim in passage.claims
        if claim.counts and not draft.is_cut(sentence.place_of(claim.counts.start))
    )
    for (_, end), (start, _) in pairwise(counts):
        yield [place for place in kept if end <= place < start]


def _restore_full_stop(draft: Draft) -> None:
    """A cut may take the stop with a stray quotation mark. It comes back spaced as it was."""
    sentence, kept = draft.sentence, draft.kept
    stops = [i for i in range(len(sentence.tokens))[-2:] if sentence.word(i) == "."]
    if kept and draft.text_at(kept[-1]).endswith("."):
        return
    if stops and kept and kept[-1] < len(sentence.tokens) - 2 and draft.is_cut(stops[0]):
        before, stop = (sentence.tokens[i].span for i in (stops[0] - 1, stops[0]))
        end = sentence.span.end
        draft.pieces.append(Piece(Span(end, end), " " * (before.end < stop.start) + "."))

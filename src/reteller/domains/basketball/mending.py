"""Ways to save a clause that has a word too many: leave out the word, or shorten the clause."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.claims.claim import Claim, Fault
from reteller.domains.basketball.expressions import MentionForm, Who
from reteller.domains.basketball.lexicon import CUES, LOADED, PLAIN, past_tense
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.roster import Style
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.writing.draft import Draft, Piece

# Verbs that can take a list of statistics whoever the player is.
PLAIN_VERBS = ("VBG", "VBD", "VB", "VBN")


def spare_places(line: Line, fault: Fault) -> range | None:
    """The words to leave out for a fault, if the sentence reads without them."""
    sentence = line.sentence
    places = _compound(line, sentence.places_of(fault.span))
    words, following = {sentence.word(i) for i in places}, places.stop
    if fault.span == sentence.span_of(fault.clause.places) and len(places) > 3:
        return None
    if found := _venue(line, places) or _title(line, places):
        return found
    is_a_high = sentence.word(places[-1]) in ("high", "best", "leading") and len(places) > 1
    if (LOADED & words and not is_a_high) or any(
        i in line.figures or i in line.people for i in places
    ):
        return None
    if any(sentence.tag(i) == "CD" for i in places):
        return None
    if CUES["times_of_day"].at(sentence.words, places[0]) or sentence.word(places[-1]) in (
        "just",
        "only",
    ):
        return places
    following += is_a_high and sentence.word(following) == "of"
    if following in line.figures and not _is_compound(line, following):
        has_article = sentence.word(places.start - 1) in ("a", "an")
        is_adverb = sentence.tag(places[-1]) == "RB"
        return (
            range(places.start - has_article, following)
            if has_article or is_a_high or is_adverb
            else None
        )
    if len(places) == 1 and sentence.tag(places[0]) == "RB":
        return (
            places
            if not sentence.tag(following).startswith(("IN", "TO"))
            or sentence.word(places[0]).endswith("ly")
            else None
        )
    is_modifier = sentence.tag(places[-1]) == "JJ" or is_a_high
    # Without its adjective "a solid game" says nothing, but "a big win" or "a 20-point game" does.
    is_claimed = following in line.read or places.start - 3 in line.figures
    is_claimed = is_claimed and sentence.tag(following).startswith(("NN", "CD", "JJ"))
    return places if is_modifier and is_claimed else None


def _is_compound(line: Line, figure: int) -> bool:
    """ "a 30-point night" keeps its article; "a 7-of-9 shooting" has none to keep."""
    sentence = line.sentence
    is_a_score = line.figures[figure].owner.is_team and figure + 2 in line.figures
    return sentence.word(figure + 1) == "-" and (
        sentence.tag(figure + 2).startswith("NN") or is_a_score
    )


def _compound(line: Line, places: range) -> range:
    start, stop, word = places.start, places.stop, line.sentence.word
    while word(start - 1) == "-" and start >= 2:
        start -= 2
    while word(stop) == "-" and stop + 1 < len(line.sentence.tokens):
        stop += 2
    if word(stop) == "high" or (
        word(stop - 1) == "high" and word(start - 1) in ("season", "career", "team", "game")
    ):
        start, stop = (start, stop + 1) if word(stop) == "high" else (start - 1, stop)
    return range(start, stop)


def _venue(line: Line, places: range) -> range | None:
    """ "at the Harbor Dome in Mesa"."""
    sentence, start, stop = line.sentence, places.start, places.stop

    def is_part(place: int) -> bool:
        token = sentence.tokens[place] if 0 < place < len(sentence.tokens) else None
        is_proper = token is not None and (
            token.text[0].isupper() or token.word in ("'s", "&", "the", "1")
        )
        return is_proper and not sentence.word(place).endswith("day")

    while is_part(start - 1):
        start -= 1
    while is_part(stop) or (
        sentence.word(stop) == "in" and is_part(stop + 1) and sentence.word(stop + 1) != "the"
    ):
        stop += 1
    return (
        range(start - 1, stop)
        if is_part(places.start) and sentence.word(start - 1) in ("at", "in")
        else None
    )


def _title(line: Line, places: range) -> range | None:
    """ "Star point guard" before a name."""
    sentence, start, stop = line.sentence, places.start, places.stop

    def is_part(place: int) -> bool:
        is_taken = place in line.people or place in line.figures
        is_compound = "-" in sentence.words[max(0, place - 1) : place + 2]
        is_nominal = (
            sentence.tag(place).startswith(("NN", "JJ")) or sentence.word(place) == "shooting"
        )
        return not is_taken and (is_nominal or is_compound)

    while is_part(start - 1):
        start -= 1
    while is_part(stop):
        stop += 1
    persona = line.people.get(stop) if stop in line.names else None
    is_bare = sentence.tag(start - 1) not in ("DT", "PRP$", "POS") and start - 1 not in line.people
    return (
        range(start, stop)
        if persona and not persona.is_team and is_bare and all(map(is_part, places))
        else None
    )


def shorten(line: Line, draft: Draft, clause: Clause, faults: Sequence[Fault]) -> Span | None:
    """Replace what stands before a player's figures by a plain verb, and return what was replaced.

    "Voss kept up her hot streak, scoring 20" becomes "Voss scored 20".
    """
    sentence = line.sentence
    holder = clause if clause.kind is Kind.CLAUSE else clause.parent
    made = {sentence.place_of(p.span.end - 1) for p in draft.pieces if p.claim}
    figures = [
        i
        for i in sorted(line.figures)
        if i in clause.places
        and i in made | {j - 1 for j in made}
        and not line.figures[i].owner.is_team
    ]
    if not holder or not figures or holder.kind is Kind.PARTICIPLE:
        return None
    owner, verb = line.figures[figures[0]].owner, _verb_before(line, figures[0], clause.start)
    subject = sentence.subject(clause) if clause is not holder else range(0)
    if verb is None or any(i in line.figures for i in subject if sentence.word(i - 1) not in "(-") or any(line.figures[i].owner is not owner for i in figures):
        return None
    is_relative = "who" in sentence.words[holder.start : clause.start]
    keeps_subject = (
        clause is not holder and line.subject(clause.start) == [owner] and not is_relative
    )
    if not keeps_subject and (
        holder.kind is not Kind.CLAUSE
        or holder.series(Kind.PREDICATE)[:1]
        not in ([clause], holder.series(Kind.PREDICATE)[:1] if clause is holder else [])
    ):
        return None
    start = clause.start if keeps_subject else holder.start
    span = sentence.span_of(range(start, verb + 1))
    left = [
        f for f in faults if f.clause in (clause, holder) and not span.holds(f.span) and not f.spare
    ]
    if left or (not keeps_subject and start == verb):
        return None
    if not keeps_subject:
        first = sentence.tokens[start].span
        claim = Claim(
            first,
            Who(line.game, owner.role),
            MentionForm("", Style.FULL),
            holder,
            is_substantive=False,
        )
        draft.overwrite(Piece(first, "He", claim, "true"))
    draft.overwrite(
        Piece(sentence.span_of(range(start + (not keeps_subject), verb + 1)), _finite(line, verb))
    )
    participle = line.clauses[verb].parent
    for sibling in (
        participle.series(Kind.PREDICATE)
        if participle and participle.kind is Kind.PARTICIPLE
        else ()
    ):
        if sibling.start > verb and sentence.tag(sibling.start) == "VBG":
            draft.reword(sibling.start, past_tense(sentence.word(sibling.start)))
    return span


def _verb_before(line: Line, figure: int, limit: int) -> int | None:
    """The verb, or the "with", that leads straight into a figure."""
    sentence, place = line.sentence, figure - 1
    while (
        place > limit
        and sentence.word(place) not in ("with", "of")
        and not sentence.tag(place).startswith("VB")
    ):
        if place in line.people or sentence.word(place) in (",", "and", "("):
            return None
        place -= 1
    if sentence.word(place) == "of" and sentence.word(place - 1) in ("high", "total", "pair"):
        return _verb_before(line, place - 1, limit)
    is_verb = sentence.tag(place) in PLAIN_VERBS
    is_plain = sentence.word(place) in PLAIN or sentence.word(place).startswith("pour")
    is_list = sentence.word(place) in ("with", "of") and sentence.tag(figure + 1).startswith("NN")
    is_list = is_list or (
        sentence.word(place) == "with"
        and sentence.word(figure + 1) == "-"
        and sentence.word(place + 1) in ("a", "an")
    )
    return (
        place
        if place >= limit and (is_list or (is_verb and is_plain and figure - place <= 7))
        else None
    )


def _finite(line: Line, verb: int) -> str:
    word, tag = line.sentence.word(verb), line.sentence.tag(verb)
    if word in ("with", "of"):
        return "finished with"
    if word.startswith("pour"):
        return "put"  # "poured in" is for a big night
    if tag == "VB":
        return past_tense(
            {"grab": "grabb", "go": "go", "put": "putt", "hit": "hitt"}.get(
                word, word.removesuffix("e")
            )
            + "ing"
        )
    return past_tense(word) if word.endswith("ing") else word

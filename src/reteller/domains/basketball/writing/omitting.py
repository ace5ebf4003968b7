"""Words that a sentence can do without: an adjective, a title before a name, a venue."""

from __future__ import annotations

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import ASIDES, CUES, LOADED, TOPICS
from reteller.domains.game import LOSER, WINNER
from reteller.domains.predicates import PredicateForm
from reteller.language.agreement import article_for
from reteller.language.clauses import Kind
from reteller.language.cutting import with_its_commas
from reteller.statements.claims import Fault
from reteller.statements.omissions import title_around
from reteller.writing.draft import Draft


def with_spare(line: Line, draft: Draft, fault: Fault) -> Fault:
    """The fault with fewer words to leave out than its clause, if the sentence reads so."""
    sentence = line.sentence
    if fault.spare:
        return fault
    if another := _another(line, draft, fault):
        return another
    places = (
        _one_modifier(line, fault) or _spare_places(line, fault) or _own_words(line, draft, fault)
    )
    if not places:
        return _beaten(line, fault) or _relinked(line, fault)
    span, clause = sentence.span_of(places), line.clauses[places[0]]
    if not all(span.holds(c.span) for c in line.passage.claims if c.span.overlaps(span)):
        return fault
    if (
        places.start <= clause.start
        and places.stop >= clause.end
        and clause.parent
        and clause.kind is not Kind.PHRASE
    ):
        return fault._replace(clause=clause)
    return fault._replace(span=span, spare=sentence.gap(places))


def _another(line: Line, draft: Draft, fault: Fault) -> Fault | None:
    """ "another double-double" is at least "a double-double"."""
    following = draft.next_word(line.sentence.places_of(fault.span).stop)
    if not following or fault.span.of(line.text.document.prose) != "another":
        return None
    piece = draft.piece_at(following)
    if not piece or not piece.claim or not isinstance(piece.claim.form, PredicateForm):
        return None
    return fault._replace(spare=fault.span, instead=article_for(piece.text))


def _one_modifier(line: Line, fault: Fault) -> range | None:
    """ ", 11-rebound" of "a 20-point, 11-rebound night"."""
    word, place = line.sentence.word, line.sentence.place_of(fault.span.start)
    if (
        word(place + 1) != "-"
        or line.sentence.tag(place + 2) != "NN"
        or line.sentence.tag(place) != "CD"
    ):
        return None
    if word(place - 1) == "," and word(place - 3) == "-":
        return range(place - 1, place + 3)
    return range(place, place + 4) if (word(place + 3), word(place + 5)) == (",", "-") else None


def _own_words(line: Line, draft: Draft, fault: Fault) -> range | None:
    """The parser hangs "in 26 minutes" on "with four triples", which it doesn't need."""
    clause = fault.clause
    if clause.kind is Kind.PHRASE and clause.parent and clause.parent.kind is Kind.ADDITION:
        is_bare = not any((piece := draft.piece_at(i)) and piece.claim for i in clause.places)
        if is_bare and line.passage.is_claimed(
            line.sentence.span_of(range(clause.parent.start, clause.lead))
        ):
            return clause.places  # ", on Friday in a close game"
    if clause.kind not in (Kind.PHRASE, Kind.ITEM) or not clause.children:
        return None
    child = clause.children[0]
    is_free = line.sentence.word(child.start) in ("in", "off", "on", "for", "over", "at", "to")
    is_last = clause.kind is Kind.PHRASE or clause.lead < clause.start
    is_made = any((piece := draft.piece_at(i)) and piece.claim for i in child.places)
    if (
        (child.kind is Kind.PHRASE or line.sentence.word(child.start) == "to")
        and is_free
        and is_last
        and is_made
        and fault.span.end <= line.sentence.tokens[child.lead].span.start
    ):
        return range(clause.lead, child.lead)
    return None


def _beaten(line: Line, fault: Fault) -> Fault | None:
    """Whatever the winner did to the loser before the final score, it beat them."""
    sentence, verb = line.sentence, line.sentence.places_of(fault.span)
    after = next((i for i in range(verb.stop, verb.stop + 4) if i in line.names), None)
    has_score = any(told.statistic == "PTS" for told in line.figures.values())
    if not after or not has_score or sentence.tag(verb.start) != "VBD":
        return None
    sides = [
        persona.side if persona.is_team else None
        for persona in (*line.subject(verb.start), line.people[after])
    ]
    start = next((i for i in range(verb.stop, after) if sentence.word(i) == "the"), after)
    is_direct = all(sentence.tag(i) == "RP" for i in range(verb.stop, start))
    if sides != [WINNER, LOSER] or not is_direct:
        return None
    return fault._replace(spare=sentence.span_of(range(verb.start, start)), instead="beat")


def _relinked(line: Line, fault: Fault) -> Fault:
    """ "came off the bench to provide 18" keeps its figures with a plain "with"."""
    sentence, phrase = line.sentence, fault.clause.around(Kind.PHRASE)
    figure = next((place for place in phrase.places if place in line.figures), 0)
    is_a_purpose = phrase.kind is Kind.PHRASE and sentence.tag(phrase.start + 1) == "VB"
    if not is_a_purpose or figure < sentence.places_of(fault.span).stop:
        return fault
    if line.figures[figure].owner.is_team or not sentence.tag(figure + 1).startswith("NN"):
        return fault
    return fault._replace(spare=sentence.span_of(range(phrase.start, figure)), instead="with")


def _spare_places(line: Line, fault: Fault) -> range | None:
    sentence = line.sentence
    places = _compound(line, sentence.places_of(fault.span))
    if fault.span == sentence.span_of(fault.clause.places) and len(places) > 3:
        return None
    for find in (_aside, _role, _venue, _title, _apposition, _side, _feat):
        if found := find(line, places):
            return found
    words, following = {sentence.word(i) for i in places}, places.stop
    is_before_a_count = following in line.figures and not _is_compound(line, following)
    if words <= {"all", "another"} and is_before_a_count:
        return places
    is_a_high = sentence.word(places[-1]) in ("high", "best", "leading") and len(places) > 1
    is_needed = any(
        i in line.figures or i in line.people or sentence.tag(i) == "CD" for i in places
    )
    if is_needed or (LOADED & words and not is_a_high):
        return None
    if CUES["times_of_day"].at(sentence.words, places[0]):
        return places
    if words <= {"just", "only"}:  # "the only starter" is not "the starter"
        is_a_count = following in line.figures or sentence.tag(following) == "CD"
        return places if is_a_count or sentence.word(following) == "a" else None
    return _modifier(line, places, is_a_high=is_a_high)


def _modifier(line: Line, places: range, *, is_a_high: bool) -> range | None:
    """An adverb, an adjective, or "a season-high" with its article."""
    sentence, tag = line.sentence, line.sentence.tag(places[-1])
    following = places.stop + (is_a_high and sentence.word(places.stop) == "of")
    if following in line.figures and not _is_compound(line, following):
        has_article = sentence.word(places.start - 1) in ("a", "an")
        stands_free = has_article or is_a_high or tag == "RB"
        return range(places.start - has_article, following) if stands_free else None
    if len(places) == 1 and tag == "RB":
        has_an_object = sentence.tag(following) in ("IN", "TO")  # "ahead of"
        is_last = sentence.tag(following) in (",", ".", "CC") and "VB" in sentence.tag(
            places.start - 1
        ) + sentence.tag(places.start - 2)
        before = sentence.word(places.start - 1)  # "played well", "shot the ball poorly"
        is_the_point = is_last or before.startswith(("play", "ball"))
        is_free = not has_an_object or sentence.word(places[0]).endswith("ly")
        return places if is_free and not is_the_point else None
    # Without its adjective "a solid game" says nothing, but "a big win" or "a 20-point game" does.
    is_a_time = TOPICS.at(sentence.words, following) and _is_indefinite(line, places.start)
    if sentence.tag(places.start - 1) == "IN" and TOPICS.at(sentence.words, following):
        return None  # "on stellar shooting"
    is_claimed = (following in line.read and not is_a_time) or places.start - 3 in line.figures
    is_inside = sentence.word(places.start - 1) in ("a", "an") and tag in ("VBN", "VBG", "VBD")
    modifies = (tag == "JJ" or is_a_high or is_inside) and sentence.tag(following).startswith(
        ("NN", "CD", "JJ")
    )
    return places if modifies and is_claimed else None


def _is_indefinite(line: Line, adjective: int) -> bool:
    before = adjective - 1 - (line.sentence.tag(adjective - 1) == "RB")
    return line.sentence.word(before) in ("a", "an")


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


def _aside(line: Line, places: range) -> range | None:
    """ "once again" or ", however,": with the commas that set it off."""
    sentence, word = line.sentence, line.sentence.word
    for start, stop, _ in ASIDES.find(sentence.words):
        is_a_link = word(start) == "though" and word(stop) not in (",", ".")
        if start <= places.start and places.stop <= stop and not is_a_link:
            return with_its_commas(sentence, range(start, stop))
    return None


def _role(line: Line, places: range) -> range | None:
    """ "coming off the bench" after a figure, which holds of a starter too."""
    sentence = line.sentence
    start = places.start - (sentence.word(places.start - 1) == "coming")
    start -= sentence.word(start - 1) == "while"
    is_a_role = sentence.words[places.start : places.stop] == ["off", "the", "bench"]
    return range(start, places.stop) if is_a_role and start - 2 in line.figures else None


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
    while is_part(stop):
        stop += 1
    return (
        range(start - 1, stop)
        if is_part(places.start) and sentence.word(start - 1) in ("at", "in")
        else None
    )


def _apposition(line: Line, places: range) -> range | None:
    """ ", a 6-foot-2 senior," between a name and its verb."""
    words, tag = line.sentence.words, line.sentence.tag
    start = next((i for i in range(places.start)[::-1] if words[i] == ","), 0)
    stop = next((i for i in range(places.stop, len(words)) if words[i] == ","), 0)
    is_between = start - 1 in line.names and stop and tag(stop + 1) == "VBD"
    is_bare = not any(tag(i) in ("VBD", "VBZ") or i in line.figures for i in range(start, stop))
    return range(start, stop + 1) if is_between and is_bare else None


def _feat(line: Line, places: range) -> range | None:
    """ "a double-double of" before its figures."""
    sentence, start = line.sentence, places.start
    start -= sentence.tag(start - 1) == "JJ"
    is_a_feat = sentence.word(places[-1]) == "double" and sentence.word(start - 1) in ("a", "an")
    leads = sentence.word(places.stop) == "of" and places.stop + 1 in line.figures
    return range(start - 1, places.stop + 1) if is_a_feat and leads else None


def _side(line: Line, places: range) -> range | None:
    """The "host" of "the host Herons", the rank of "No. 5 Mesa", or "men's" in "men's team"."""
    word = line.sentence.word
    if word(places[-1]) == "'s" and word(places.start) in ("men", "women"):
        return places
    if (
        word(start := places.start - (word(places.start - 1) == "no.")) == "no."
        and start + 2 in line.names
    ):
        return range(start, start + 2)
    mention = line.names.get(places.stop)
    is_inside = len(places) == 1 and line.sentence.word(places.start - 1) == "the"
    is_needed = word(places.start) in (*LOADED, "only") or places.start in line.figures
    return places if mention and mention.persona.is_team and is_inside and not is_needed else None


def _title(line: Line, places: range) -> range | None:
    """With the team of "Mesa big man Voss"."""
    players = {at for at, mention in line.names.items() if not mention.persona.is_team}
    pronouns = line.people.keys() - line.names.keys()
    return title_around(line.sentence, places, players, {*line.figures, *pronouns})

"""The statements of a sentence's names, epithets, venue and date."""

from __future__ import annotations

import re
from decimal import Decimal

from reteller.language.pronouns import PERSONAL
from reteller.language.spans import Span
from reteller.query.cast import Role
from reteller.query.labels import CellText, Label
from reteller.query.measures import Constant, difference
from reteller.query.queries import Measure
from reteller.reading.matches.lexicon import BY_RESULT, EPITHETS, VENUES
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity, column_named
from reteller.reading.matches.mentions import Mention
from reteller.statements.account import OF_OLD_FIGURES, Gap
from reteller.statements.date import Date
from reteller.statements.matches.epithet import Epithet
from reteller.statements.name import Name, Shape
from reteller.tables.matches.sides import HOME, NAME, PLACE, WITH_ARTICLE

HALF = Constant(Decimal("0.5"))
DATELINE = re.compile(r"([A-Z][A-Z.' ]{2,}[A-Z])(, [A-Z][\w. ]+?)?( \([\w ]+\))? ?(?:[—–]|--?) ")
CREDIT = re.compile(r"[^()]{0,30}(\([A-Z][\w ]*\)) ?(?:[—–]|--?) ")  # a news agency's
SEEDING = re.compile(r"(?:No\. ?|#)\d+(?:[- ](?:ranked|seeded|seed))?(?= [A-Z])")
NO_TOWN = "the table doesn't say where it was played"


def side_name(mention: Mention, role: Role) -> Name:
    sheet = mention.entity.sheet
    column = column_named(sheet, mention.form) or column_named(sheet, PLACE)
    return Name(mention.span, CellText(sheet, role, column) if column else Label(sheet, role))


def read_dateline(line: Line) -> None:
    """Its town is the match's, not that of the side which happens to be from there."""
    match = line.match
    if credit := CREDIT.match(line.prose, *line.span):
        line.settled.update(line.sentence.places_of(Span(*credit.span(1))))
    if not (found := DATELINE.match(line.prose, *line.span)):
        return
    whole, sheet = Span(found.start(), found.end() - 1), match.itself.sheet
    places = line.sentence.places_of(whole)
    for place in places:
        line.mentions.pop(place, None)
    said = found[1] + (found[2] or "")
    for (_, column, _), cell in sheet.texts.items():
        if cell.text.lower() == said.lower():
            name = CellText(sheet, match.role(match.itself), column)
            line.say(Name(Span(found.start(), found.start() + len(said)), name))
            line.settled.update(places)
            return
    line.say(Gap(whole, NO_TOWN))


def read_names(line: Line) -> None:
    match = line.match
    for place, mention in sorted(line.mentions.items()):
        entity = mention.entity
        if not line.is_free([place]):
            continue
        if mention.column:
            _read_text(line, place, mention)
        elif entity.is_a_side and line.words[place] not in PERSONAL:
            _read_side(line, mention)
        elif _has_a_part(line, place, entity):
            shape: Shape = "surname" if mention.form else ""
            shape = "first name" if mention.form == "first name" else shape
            shape = "later pronoun" if line.sentence.tag(place) == "PRP$" else shape
            line.say(Name(mention.span, Label(entity.sheet, match.role(entity)), shape))
    _read_venues(line)
    for seeding in SEEDING.finditer(line.prose, *line.span):
        line.say(Gap(Span(*seeding.span()), OF_OLD_FIGURES))
    for place, date in line.dates.items():
        if line.is_free([place]):
            line.say(Date(date.span, match.day_of(date)))


def _has_a_part(line: Line, place: int, entity: Entity) -> bool:
    """One who only passed to the scorer, say, has none that the table could give to another."""
    is_told = any(owner == entity for owner, _ in line.told)
    is_billed = line.is_a_heading and not place and line.sentence.word(1) == ","
    is_told |= entity.is_a_side
    is_described = line.mentions[place].form == "epithet"
    return is_told or is_billed or not (line.match.sides or is_described)


def _read_text(line: Line, place: int, mention: Mention) -> None:
    """A club or a position is that of the nearest person who has it."""
    match, column = line.match, mention.column
    assert column
    said = match.value(CellText(mention.entity.sheet, match.role(mention.entity), column))
    near = sorted(line.mentions, key=lambda at: abs(at - place))
    for entity in [*line.named(near), match.itself]:
        text = CellText(entity.sheet, match.role(entity), column)
        if entity.sheet is mention.entity.sheet and match.value(text) == said:
            line.say(Name(mention.span, text))
            line.settled.update(i for i, own in enumerate(line.stems) if own in column.words)
            return


def _read_side(line: Line, mention: Mention) -> None:
    match, side = line.match, mention.entity
    name = side_name(mention, match.role(side))
    determiner, *words = mention.span.of(line.prose).lower().split()
    found = EPITHETS.at(words, 0) or BY_RESULT.at(words, 0) if mention.form == "epithet" else None
    if mention.form not in ("pronoun", "epithet"):
        line.say(name)
    elif not found and determiner not in PERSONAL:
        line.settled.update(line.sentence.places_of(mention.span))
    elif found and (sign := (_at_home if EPITHETS.at(words, 0) else _margin)(line, side)):
        up, down = (f"{determiner} {own}" for own in (found[1].won, found[1].lost))
        line.say(Epithet(mention.span, sign, up, down, name.formula))
    else:
        line.say(Name(mention.span, match.text_named(side, NAME + WITH_ARTICLE)))


def _at_home(line: Line, side: Entity) -> Measure | None:
    home = line.match.cell_named(side, HOME)
    return difference(home, HALF) if home else None


def _margin(line: Line, side: Entity) -> Measure | None:
    match = line.match
    return match.margin(side, match.score) if match.score else None


def _read_venues(line: Line) -> None:
    match = line.match
    for place, _ in enumerate(line.words):
        host = line.entity_at(place + 1)
        if line.words[place] == "at" and host in match.sides and host and line.is_free([place]):
            sign = _at_home(line, host)
            away = Epithet(line.at(place), sign, "at", "at home to") if sign else None
            line.say(away or Gap(line.at(place), NO_TOWN, instead="against"))
    for places, words in line.find(VENUES) if match.sides else ():
        follows = line.sentence.word(places.stop)
        is_a_venue = len(places) > 1 or line.sentence.tag(places.stop)[:2] == "NN" or follows == ")"
        described = line.entity_at(places.stop) if len(places) == 1 else None
        in_view = [described, line.subject(places.start), *line.before(places.start), match.lead]
        in_view = [match.lead] if follows == ")" and match.followed else in_view  # "v Deal (home)"
        side = next(own for entity in in_view if (own := match.side_of(entity)))
        sign = _at_home(line, side)
        if is_a_venue and sign and (match.value(sign) or 0) * words.sign > 0 and follows != "run":
            line.say(Epithet(line.span_of(places), sign, words.won, words.lost))

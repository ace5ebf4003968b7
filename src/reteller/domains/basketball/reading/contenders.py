"""The sentence that gives the result names the two teams, whatever the tagger took them for.

The tagger has read only the NBA's recaps, and takes "Oak Grove" for a player.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from reteller.domains.basketball.reading.names import Found
from reteller.domains.basketball.reading.roster import name_words
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import CUES, OUTCOMES, REPORTING, RULES
from reteller.language.team_names import NICKNAME, team_names

LONGEST_SCORELINE = 12  # tokens
BEFORE_A_TEAM = ("the", "host", "visiting")
LEAD = 4  # sentences, within which the result is looked for
LEAST_FINAL_SCORE = 30  # the least score that is taken for a whole game's


def with_contenders(text: TaggedText, found: list[Found]) -> tuple[list[Found], Sequence[range]]:
    """The names, put right, and the words of the winner and the loser."""
    found = [name for name in found if not _is_a_verb(text, name.words)]
    runs = list(_capitalised(text, found))
    pair = _result(text, runs) or ()
    teams = [_team(text, run, found) for run in pair]
    known = list(teams)
    for run in (run for run in runs if run not in pair):
        tagged = [name for name in found if not set(run).isdisjoint(name.words)]
        is_whole = [name.words for name in tagged] == [run]
        if is_whole and len(tagged[0].parts) == 2 and NICKNAME.search(_said(text, run)):
            continue
        name = _part_of(text, run, teams) or _rejoined(text, run, tagged) or _nicknamed(text, run)
        is_settled = is_whole and (len(run) == 1 or not tagged[0].is_team)
        is_open = not is_settled and not text.is_faced(run.start)
        known += filter(None, [name or (_player(text, run) if is_open else None)])
    taken = {number for name in known for number in name.words}
    known += [name for name in found if taken.isdisjoint(name.words)]
    return sorted(known, key=lambda name: name.words.start), pair


def _is_a_verb(text: TaggedText, words: range) -> bool:
    """One that has a capital for its place: "Trailing by six", "Owls: Committed 12 turnovers"."""
    word = text.tokens[words.start].word
    is_known = word in REPORTING or RULES.predicates.at([word], 0)
    return len(words) == 1 and bool(is_known) and word.endswith(("ed", "ing"))


def opening_verbs(text: TaggedText) -> set[int]:
    """The words that give the result in the first line, as in "Owls Roll Past Mesa"."""
    words = [token.word for _, tokens in text.sentences[:1] for token in tokens]
    verbs = (own for own in RULES.predicates.find(words) if own[2][0].against)
    return {number for start, end, _ in verbs for number in range(start, end)}


def _capitalised(text: TaggedText, found: list[Found]) -> Iterator[range]:
    """Runs of proper nouns, with "St. Mary's" as one."""
    named = {number for name in found for number in name.words}
    others = {number for venue in text.venues for number in venue}
    verbs = opening_verbs(text)

    def is_proper(number: int) -> bool:
        token = text.tokens[number]
        is_a_saints = token.word == "'s" and text.tokens[number - 2].word in ("st", "st.", "saint")
        is_a_noun = (
            token.tag.startswith("NNP") and token.text[0].isupper() and not text.is_a_title(number)
        )
        is_other = (
            number in text.labels
            or number in verbs
            or _is_a_verb(text, range(number, number + 1))
            or number in others
            or token.word.endswith("day")
            or token.word == "no."
        )
        return not is_other and (number in named or is_a_noun or is_a_saints)

    for _, tokens in text.sentences:
        first = text.numbers[tokens[0].span.start]
        for is_a_name, group in groupby(range(first, first + len(tokens)), is_proper):
            numbers = list(group)
            yield from [range(numbers[0], numbers[-1] + 1)] if is_a_name else ()


def _result(text: TaggedText, runs: list[range]) -> tuple[range, range] | None:
    words = [token.word for token in text.tokens]
    # A headline has only parts of the names, so it is tried last.
    for _, tokens in sorted(text.sentences[:LEAD], key=lambda own: own[1][-1].is_word):
        first = text.numbers[tokens[0].span.start]
        own = [run for run in runs if first <= run.start < first + len(tokens)]
        scores = [
            t for t in tokens if t.word.isdecimal() and LEAST_FINAL_SCORE <= int(t.word) < 200
        ]
        for at, second in enumerate(own if len(scores) > 1 else ()):
            start = second.start
            while (
                words[start - 1] in ("the", "host", "visiting", "rival", "no.")
                or words[start - 1].isdecimal()
            ):
                start -= 1
            is_a_line = at and (own[at - 1].stop + 2, words[second.start - 1]) == (
                second.start,
                ",",
            )
            if (
                is_a_line
                and words[own[at - 1].stop].isdecimal()
                and len(tokens) < LONGEST_SCORELINE
            ):
                return own[at - 1], second  # "Mesa 88, Harbor 79"
            subjects = [run for run in own[:at] if _acts(text, words, run)]
            if subjects and (side := _side_before(words, start)) is not None:
                return (second, subjects[-1]) if side else (subjects[-1], second)
        said = [token.word for token in tokens]
        outcomes = [b for a, b in pairwise(said) if a.isdecimal() and b in OUTCOMES]
        is_of_teams = len(own) == 2 and not any(_is_a_players(words, run) for run in own)
        if is_of_teams and outcomes and _acts(text, words, own[0]):  # "… for a 68-56 win"
            is_handed = any(CUES["handing"].find(said))  # "handed Mesa a 68-56 loss"
            return (own[1], own[0]) if OUTCOMES[outcomes[0]] and not is_handed else (own[0], own[1])
    return None


def _is_a_players(words: list[str], run: range) -> bool:
    """It is followed by a verb and a figure: "Voss scored 20"."""
    return any(word.isdecimal() for word in words[run.stop + 1 : run.stop + 3]) and any(
        word in REPORTING for word in words[run.stop : run.stop + 1]
    )


def _side_before(words: list[str], end: int) -> int | None:
    """Of the subject, if the words that end here set it against another team."""
    if end > 3 and words[end - 4].isdecimal() and words[end - 2].isdecimal():
        words, end = [*words[: end - 4], words[end - 1]], end - 3  # "were beaten 85-81 by"
    if CUES["beating"].ending_at(words, end):
        return 0
    if CUES["losing"].ending_at(words, end):
        return 1
    nouns = [word for word in words[max(0, end - 7) : end] if word in OUTCOMES]
    if nouns and CUES["meeting"].ending_at(words, end):
        return OUTCOMES[nouns[-1]]
    found = RULES.predicates.ending_at(words, end)
    return 0 if found and any(sense.against for sense in found[1]) else None


def _acts(text: TaggedText, words: list[str], run: range) -> bool:
    """It has a verb or an "'s" after it, or a player "lifted" it."""
    if CUES["lifting"].ending_at(words, run.start - (words[run.start - 1] == "the")):
        return True
    after = run.stop
    if words[after : after + 1] == ["("] and ")" in words[after:]:
        after = words.index(")", after) + 1
    after = found[0] if (found := CUES["programmes"].at(words, after)) else after
    tags = [token.tag for token in text.tokens[after : after + 2] if token.tag != "RB"]
    return any(tag in ("VBD", "VBZ", "VBP", "VBN", "POS") for tag in tags[:1])


def _said(text: TaggedText, run: range) -> str:
    return text.tokens[run[0]].span.through(text.tokens[run[-1]].span).of(text.document.prose)


def _team(text: TaggedText, run: range, found: Sequence[Found] = ()) -> Found:
    prose, said = text.document.prose, _said(text, run)
    is_never_parted = {prose.count(word) for word in said.split()} == {prose.count(said)}
    if is_never_parted and prose.count(said) > 2 and f"the {said.lower()}" not in prose.lower():
        return Found(run, {"CITY": name_words(said)})  # "Cedar Falls" is no team of Cedar
    tagged = next((name for name in found if name.words == run and name.is_team), None)
    if tagged and "TEAM" in tagged.parts and NICKNAME.search(_said(text, run)):
        return tagged
    city, name = team_names(_said(text, run))
    is_determined = text.tokens[run.start - 1].word in BEFORE_A_TEAM
    is_a_school = CUES["programmes"].at([token.word for token in text.tokens[run.stop :][:6]], 0)
    if is_determined and not is_a_school and not city:
        city, _, name = name.rpartition(" ")
    elif not city and not NICKNAME.search(name):
        city, name = name, ""
    parts = {"CITY": name_words(city), "TEAM": name_words(name)}
    return Found(run, {kind: words for kind, words in parts.items() if words})


def _part_of(text: TaggedText, run: range, teams: list[Found]) -> Found | None:
    """ "Millbrook" of "Millbrook College", or "Peaks" of "Denver Peaks"."""
    words = set(name_words(_said(text, run)))
    for team in teams:
        parts = {kind: own for kind, own in team.parts.items() if words & set(own)}
        if parts and words <= {word for own in parts.values() for word in own}:
            return Found(run, parts)
    return None


def _rejoined(text: TaggedText, run: range, tagged: list[Found]) -> Found | None:
    """A city and its nickname, which the tagger took for two teams."""
    is_parted = len(tagged) > 1 and all(name.is_team for name in tagged)
    is_covered = [number for name in tagged for number in name.words] == list(run)
    is_determined = text.tokens[run.start - 1].word in BEFORE_A_TEAM  # a surname may end in s too
    is_one = is_parted and is_covered and is_determined and NICKNAME.search(_said(text, run))
    return _team(text, run) if is_one else None


def _nicknamed(text: TaggedText, run: range) -> Found | None:
    """ "the Scots", which the result didn't use."""
    said, pairs = _said(text, run), pairwise(token.word for token in text.tokens)
    is_determined = ("the", said.lower()) in pairs and NICKNAME.search(said)
    return Found(run, {"TEAM": name_words(said)}) if is_determined else None


def _player(text: TaggedText, run: range) -> Found | None:
    is_a_subject = any(token.tag == "VBD" for token in text.tokens[run.stop : run.stop + 1])
    is_a_subject |= len(run) > 1 and text.tokens[run.start - 1].word in ("from", "by")
    return (
        Found(run, {"PLAYER": name_words(_said(text, run))})
        if is_a_subject and len(run) < 4 and text.tokens[run.start - 1].word != "the"
        else None
    )

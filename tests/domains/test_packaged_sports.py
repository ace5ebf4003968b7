"""Football, ice hockey and baseball: which tables are theirs, and the stories that each tells."""

import re

import pytest

import reteller
from reteller import domains
from reteller.domains.sport.domain import Sport

SPORTS = [domain for domain in domains.DOMAINS if isinstance(domain, Sport)]
# The teams' sheet and the players', with the example's figures and then the new ones.
MATCHES = {
    "football": (
        "Team,Goals,HT,Corners,RC\nHarwich Town,{}\nColne Rovers,{}",
        "Player,Team,Goals\nDanny Webb,Harwich Town,{}\nTom Ince,Colne Rovers,{}",
        ("4,2,8,0", "1,0,2,0", "2", "1"),
        ("3,0,5,0", "2,1,4,1", "3", "1"),
    ),
    "ice_hockey": (
        "Team,1st,2nd,3rd,T,PIM\nDuluth Jets,{}\nFargo Bears,{}",
        "Player,Team,G,A\nErik Lund,Duluth Jets,{}\nSean Doyle,Fargo Bears,{}",
        ("2,2,2,6,8", "0,1,0,1,12", "2,1", "1,0"),
        ("0,1,2,4,6", "2,1,0,3,10", "3,0", "1,1"),
    ),
    "baseball": (
        "Team,R,H,E\nDayton Owls,{}\nAkron Miners,{}",
        "Player,Team,AB,H,HR,RBI\nNick Soto,Dayton Owls,{}\nCarl Webb,Akron Miners,{}",
        ("9,11,0", "1,6,2", "4,3,1,4", "4,2,0,1"),
        ("3,8,1", "0,5,3", "5,2,2,3", "4,1,0,0"),
    ),
}


@pytest.fixture
def tables(csv):
    def old_and_new(sport):
        teams, players, *games = MATCHES[sport]
        return [
            [csv(teams.format(*own[:2]), "teams.csv"), csv(players.format(*own[2:]), "players.csv")]
            for own in games
        ]

    return old_and_new


@pytest.mark.parametrize("sport", MATCHES)
def test_a_table_is_known_by_its_columns(sport, tables):
    domain, _ = domains.recognise(reteller.read_table(tables(sport)[1]), "")
    assert domain.folder.name == sport


@pytest.mark.parametrize(
    ("sport", "like", "wanted"),
    [
        (
            "football",
            "Harwich Town thrashed Colne Rovers 4-1.",
            ["beat Colne Rovers 3-2", "from 0-1 down", "Webb", "hat-trick", "one player sent off"],
        ),
        (
            "ice_hockey",
            "The Duluth Jets routed the Fargo Bears 6-1.",
            ["beat the Fargo Bears 4-3", "overtime", "rallied from 1-3 down", "Lund", "hat trick"],
        ),
        (
            "baseball",
            "The Dayton Owls pounded the Akron Miners 9-1.",
            ["shut out the Akron Miners 3-0", "Soto hit two home runs"],
        ),
    ],
)
def test_the_stories_are_told_and_the_words_fit(sport, like, wanted, tables):
    old, new = tables(sport)
    report = reteller.write(new, like, old)
    assert [words for words in wanted if words not in report.text] == [], report.text
    assert len(re.findall(r"\b(?:beat|shut out) ", report.text)) == 1
    assert all(report.text[f.start : f.end] == f.text for f in report.findings)


@pytest.mark.parametrize(
    ("sport", "text", "wrong"),
    [
        (
            "football",
            "Danny Webb scored a brace. Harwich Town kept a clean sheet.",
            ["brace", "clean sheet"],
        ),
        ("ice_hockey", "Erik Lund had a hat trick. The Jets blanked the Bears.", ["blanked"]),
        ("baseball", "The Owls blanked the Miners. It was a no-hitter.", ["no-hitter"]),
    ],
)
def test_check_knows_the_sports_words(sport, text, wrong, tables):
    findings = reteller.check(text, tables(sport)[1]).findings
    assert [finding.text for finding in findings if finding.verdict == "false"] == wrong


def test_a_hat_trick_is_told_once_and_a_red_card_by_its_player(csv):
    teams = "Team,Goals,Corners\nHarwich Town,{},8\nColne Rovers,1,2"
    players = (
        "Player,Team,Goals,Red cards\nDanny Webb,Harwich Town,{},0\nTom Ince,Colne Rovers,0,{}"
    )
    old, new = (
        [csv(teams.format(goals), "teams.csv"), csv(players.format(goals, reds), "players.csv")]
        for goals, reds in ((2, 0), (3, 1))
    )
    like = "Danny Webb scored twice as Harwich Town beat Colne Rovers 2-1."
    assert reteller.write(new, like, old).text.strip() == (
        "Danny Webb scored a hat-trick as Harwich Town beat Colne Rovers 3-1. "
        "Tom Ince was sent off for Colne Rovers."
    )


@pytest.mark.parametrize(("saves", "told"), [(16, True), (9, False)])
def test_saves_are_of_the_other_sides_shots_if_one_keeper_faced_them(saves, told, csv):
    teams = "Team,Final,SOG,PIM\nDuluth Jets,{},{},8\nFargo Bears,{},28,4"
    players = "Player,Team,G,Saves\nSean Doyle,Fargo Bears,{},\nHal Voss,Fargo Bears,0,{}"
    old, new = (
        [csv(teams.format(*own[:3]), "teams.csv"), csv(players.format(*own[2:]), "players.csv")]
        for own in ((4, 35, 2, 31), (6, 22, 0, saves))
    )
    like = "Duluth beat Fargo 4-2. Sean Doyle scored twice, and Hal Voss stopped 31 of 35 shots."
    text = reteller.write(new, like, old).text
    assert ("Hal Voss stopped 16 of 22 shots." in text, "stopped" in text) == (told, told)


def test_a_lost_headline_gives_way_to_the_score(tables):
    like = "# Prentiss double sinks Ashby\n\nSam Prentiss scored twice as Deal beat Ashby 2-0."
    text = reteller.write(tables("football")[1], like).text
    assert text.startswith("# Harwich Town 3, Colne Rovers 2\n")


@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.folder.name)
def test_a_rulebook_names_only_its_columns_and_measures(sport):
    """A misspelt name has no value, and would silently never hold."""
    data = sport.rulebook.data
    known = {*data["columns"], *data["measures"]["team"], *data["measures"]["player"], "STREAK"}
    entries = [data["measures"], data["story"], [{**p, "words": ""} for p in data["predicate"]]]
    tests = re.sub(r"'cues': '[^']*'", "", str(entries))
    names = set(re.findall(r"(?<![}\w])[A-Z][A-Z0-9_]+\b", tests))
    assert {name.removesuffix("_MARGIN") for name in names} <= known


@pytest.mark.parametrize(
    "players",
    [
        "Team,Player,T,C,PG,Pts\nLudbrook,Jack Tranter,1,0,0,5\nKington,Owen Bufton,0,2,3,13",
        "Team,Player,Tries,Points\nLudbrook,Jack Tranter,1,5\nKington,Owen Bufton,0,13",
    ],
)
def test_a_rugby_table_is_no_sport_of_these(players, csv):
    table = reteller.read_table(
        [csv("Team,Points\nLudbrook,5\nKington,13", "teams.csv"), csv(players)]
    )
    text = "Abbotsleigh won 34-17. Fergus Bell kicked nine points, and the three-point lead held."
    assert domains.recognise(table, text) is None

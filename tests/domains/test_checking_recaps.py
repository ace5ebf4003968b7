import re

import pytest

import reteller
from reteller.domains.basketball.box_scores import recognise
from reteller.domains.basketball.rules import RULES

RESULT = "The Port Avery Gulls defeated the Red Hollow Foxes 106-97 on Friday. "


def flagged(text, game, verdict):
    return {f.text: f.expected for f in reteller.check(text, game).findings if f.verdict == verdict}


@pytest.mark.parametrize("verb", ["Defeat", "Top", "Edge"])
def test_a_headlines_verb_is_no_name_for_its_capital(verb, game):
    assert reteller.check(f"# Gulls {verb} Red Hollow, 106-97\n\n{RESULT}", game).passes(
        strict=True
    )
    assert flagged(f"# Foxes {verb} Port Avery\n\n{RESULT}", game, "false")


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("Orlov had 31 points and seven assists, and Tamsin added 13 rebounds.", {}),
        ("Nadia Orlov had 31 points and nine assists.", {"nine": "seven"}),
        ("Nadia Orlov scored 31 points. She went 11-of-20 from the field.", {"20": "19"}),
        ("Zoe Abara led the Foxes with 19 points.", {"led": None}),
        ("Cora Lindqvist scored 26 points for the Gulls.", {"Gulls": None}),
        (
            "Cora Lindqvist had a double-double with 26 points and nine rebounds.",
            {"double-double": None},
        ),
        ("Bea Tamsin added 19 points off the bench.", {"off the bench": None}),
        ("The Foxes led 53-44 at halftime.", {"44": "46"}),
        ("The Gulls shot 49 percent from the field.", {"49": "53"}),
        ("The Gulls shot 43 percent from deep, while the Foxes shot 34 percent.", {}),
        ("The Gulls rallied from seven points down at the half.", {}),
        ("Bea Tamsin led the Gulls in scoring.", {"led": None}),
        ("Nadia Orlov scored a game-high 31 for the Gulls.", {}),
        ("Nadia Orlov scored a game-high 33 for the Gulls.", {"33": "31"}),
        ("Bea Tamsin was held scoreless.", {"was held scoreless": None}),
        ("The Foxes remain unbeaten.", {"remain unbeaten": None}),
        ("The Foxes shot 53 percent from the field and 43 percent from deep.", {"Foxes": "Gulls"}),
        ("The Gulls shot 43 percent from deep, and the Foxes 34 percent.", {}),
        ("Nadia Orlov scored 44.", {"44": "31"}),
        ("Zoe Abara had 19 points for the Foxes, who committed seven turnovers.", {"seven": "14"}),
        ("Orlov and Tamsin combined for 50 points.", {}),
        ("The Gulls went 10-of-23 from deep, a 43 percent clip.", {}),
        ("The Gulls outscored the Foxes by 16 in the second half.", {}),
        ("The Gulls dominated the third quarter, outscoring the Foxes 31-21.", {}),
    ],
)
def test_the_wrong_word_is_found(sentence, wrong, game):
    assert flagged(RESULT + sentence, game, "false") == wrong
    assert flagged(RESULT + sentence, game, "unsupported") == {}


@pytest.mark.parametrize(
    "sentence",
    ["Bea Tamsin was held scoreless in the first half.", "The Gulls are unbeaten on the road."],
)
def test_words_that_are_narrowed_are_not_called_false(sentence, game):
    assert flagged(RESULT + sentence, game, "false") == {}


def test_an_abbreviation_is_part_of_a_name(game):
    cities = game["box_score"]["TEAM_CITY"]
    cities |= {row: "Mt. Avery" for row, city in cities.items() if city == game["vis_city"]}
    game["vis_city"] = "Mt. Avery"
    assert reteller.check(RESULT.replace("Port", "Mt."), game).passes(strict=True)


def test_the_wrong_winner_place_and_day(game):
    text = "The visiting Red Hollow Foxes defeated the Port Avery Gulls 106-97 on Monday."
    assert flagged(text, game, "false") == {
        "visiting": "host",
        "defeated": "lost to",
        "Monday": "Friday",
    }


@pytest.mark.parametrize(
    ("sentence", "unsupported"),
    [
        ("Orlov is averaging 25 points per game this season.", ["25"]),
        ("It was Tamsin's second double-double in a row.", ["second double-double"]),
        ("Tamsin and Tamsin started.", ["Tamsin"]),
        ("Kit Marlowe added 12 points.", ["Kit Marlowe"]),
        ("Tamsin left with a sprained ankle.", ["Tamsin"]),
        ("The Gulls will host the Eastfield Owls on Sunday.", ["Eastfield Owls", "Sunday"]),
    ],
)
def test_what_lies_beyond_the_box_score_is_flagged_at_its_name_or_figure(
    sentence, unsupported, game
):
    assert list(flagged(RESULT + sentence, game, "unsupported")) == unsupported
    assert flagged(RESULT + sentence, game, "false") == {}


def test_teams_of_one_city_are_told_apart_by_their_points(game):
    game["home_city"] = game["vis_city"]
    game["box_score"]["TEAM_CITY"] = dict.fromkeys(game["box_score"]["TEAM_CITY"], game["vis_city"])
    assert [team.players[0].name for team in recognise(reteller.read_table(game)).teams] == [
        "Nadia Orlov",
        "Cora Lindqvist",
    ]


def test_every_test_of_the_rulebook_names_only_what_a_game_can_have(game):
    """A misspelt name has no value, and would silently never hold."""
    read = recognise(reteller.read_table(game))
    from_feeds = {"LARGEST_LEAD", "OVERTIMES", "LEAGUE", "IS_SEASON_HIGH", "NEXT_HOME"}
    from_feeds |= {"STREAK", "STREAK_BEFORE", "WINS_IN_LAST_10", "DAYS_TO_NEXT"}
    names = set()
    for entry in [*RULES.data["predicate"], *RULES.data["story"]]:
        others = [
            own[1]
            for own in entry.get("otherwise", entry.get("sentences", []))
            if isinstance(own, list)
        ]
        for test in (entry["test"], entry.get("never", ""), *others):
            topic = "FG_PCT" if "_EXACT" in test else "FTM" if "_ALL" in test else "PTS"
            topic = "HALF1" if "_GROWTH" in test or "_GAIN" in test else topic
            topic = "HALF2" if "{}_START " in test else topic
            names.update(re.findall(r"\b[A-Z][A-Z0-9_]+", test.replace("{}", topic)))
    entities = list(read.entities.values())
    unknown = {n for n in names if not any(e.value(n) or e.text(n) for e in entities)}
    assert unknown <= from_feeds

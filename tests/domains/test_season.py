"""A season around the packaged game, in which the Gulls won at the Foxes on 14 March."""

import pytest

import reteller

SEASON = """Date,Home,Away,Home score,Away score
2025-03-04,Port Avery Gulls,Mesa Owls,80,90
2025-03-07,Port Avery Gulls,Dale Kites,91,70
2025-03-10,Mesa Owls,Port Avery Gulls,77,85
2025-03-11,Red Hollow Foxes,Dale Kites,88,80
2025-03-14,Red Hollow Foxes,Port Avery Gulls,97,106
2025-03-16,Port Avery Gulls,Mesa Owls,{}
2025-03-17,Dale Kites,Red Hollow Foxes,,
"""
RESULT = "The Port Avery Gulls beat the Red Hollow Foxes 106-97. "


@pytest.fixture
def season(csv):
    return csv(SEASON.format(","), "season.csv")


def test_a_streak_and_the_next_game_are_told(game, recap, season):
    report = reteller.write(game, recap, season=season)
    assert "The Gulls have now won three games in a row." in report.text
    assert "The Foxes will visit the Dale Kites on Monday." in report.text
    assert all(report.text[f.start : f.end] == f.text and f.cells for f in report.findings)


@pytest.mark.parametrize("later", ["120,60", "60,120"])
def test_a_later_score_changes_nothing(later, game, recap, season, csv):
    ahead = csv(SEASON.format(later), "season.csv")
    texts = {reteller.write(game, recap, season=own).text for own in (season, ahead)}
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("The Gulls have won three straight.", []),
        ("The Gulls have won five straight.", ["five"]),
        ("The Gulls will host the Mesa Owls on Sunday.", []),
        ("The Gulls will visit the Dale Kites on Sunday.", ["visit", "Dale Kites"]),
    ],
)
def test_check_takes_a_season(sentence, wrong, game, season):
    findings = reteller.check(RESULT + sentence, game, season=season).findings
    assert [finding.text for finding in findings if finding.verdict != "true"] == wrong


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("The Gulls lead the season series 1-0.", {}),
        ("The season series is tied 1-1.", {"tied": None, "1": "0"}),
        ("The Foxes have lost four straight.", {"four": "a run of one loss"}),
    ],
)
def test_a_finding_on_the_season_says_what_it_has(sentence, wrong, game, season):
    for side, won in (("home", (1, 1)), ("vis", (3, 1))):
        game[f"{side}_line"] |= {"TEAM-WINS": str(won[0]), "TEAM-LOSSES": str(won[1])}
    findings = reteller.check(RESULT + sentence, game, season=season).findings
    assert {f.text: f.expected for f in findings if f.verdict != "true"} == wrong


def test_a_team_that_is_at_home_next_heads_nowhere(game, season):
    like = "The Herons beat the Comets 88-79. The Herons head to Dover to take on the Kites Sunday."
    text = reteller.write(game, like, season=season).text
    assert "The Gulls return home to take on the Owls Sunday." in text


THREE_DEFEATS = (
    SEASON.replace("91,70", "70,91").replace("77,85", "85,77")
    + "2025-03-01,Port Avery Gulls,Dale Kites,90,80\n"
)


@pytest.mark.parametrize(
    ("results", "told"),
    [
        (SEASON, "The Gulls have now won three games in a row."),
        (THREE_DEFEATS, "The Gulls saw their three-game losing streak come to an end."),
    ],
    ids=["it goes on", "it ended"],
)
def test_a_streak_that_came_to_an_end_is_the_one_before(results, told, game, csv):
    like = (
        "The Lakemont Herons beat the Stonebridge Comets 88-79. "
        "The Herons saw their five-game losing streak come to an end."
    )
    assert reteller.write(game, like, season=csv(results.format(","))).text == RESULT + told


def test_the_series_and_a_home_record(game, csv):
    for side in ("home_line", "vis_line"):
        game[side] |= {"TEAM-WINS": "N/A", "TEAM-LOSSES": "N/A"}
    season = csv(SEASON.format(",") + "2025-03-01,Port Avery Gulls,Red Hollow Foxes,90,80\n")
    like = (
        "The Lakemont Herons beat the Stonebridge Comets 88-79. "
        "The Herons lead the season series 3-1. The Herons are 8-3 at home."
    )
    text = reteller.write(game, like, season=season).text
    assert text.endswith("The Gulls lead the season series 2-0. The Gulls are 2-1 at home.")


def test_a_list_without_dates_is_refused(game, recap, csv):
    with pytest.raises(reteller.TableError, match="has no column for the date"):
        reteller.write(game, recap, season=csv("Home,Away\nOwls,Gulls\nKites,Foxes"))


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "Up next for the Herons is a road game against the Pine Larks on Monday.",
            "Up next for the Gulls is a home matchup against the Mesa Owls on Sunday.",
        ),
        (
            "The Herons will host the Pine Larks on Monday in the second half of a back-to-back.",
            "The Gulls will host the Mesa Owls on Sunday.",
        ),
    ],
)
def test_a_preview_keeps_what_the_schedule_backs(like, text, game, season):
    lead = "The Lakemont Herons beat the Stonebridge Comets 88-79. "
    assert reteller.write(game, lead + like, season=season).text.strip().endswith(text)

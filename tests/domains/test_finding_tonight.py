"""Which line of a season is tonight's game. A wrong one would tell of results still to come."""

import pytest

import reteller

HEADER = "Date,Home,Away,Home score,Away score\n"
# Deal have won their last two before 7 March, and lose the three after it.
SEASON = """2026-02-07,Deal Town,Hythe Town,0,2
2026-02-14,Deal Town,Rye Town,2,0
2026-02-21,Lydd Town,Deal Town,1,3
2026-03-07,Deal Town,Erith Town,{}
2026-03-14,Deal Town,Lydd Town,0,2
2026-03-21,Rye Town,Deal Town,4,0
2026-03-28,Erith Town,Deal Town,{}
"""
DOUBLEHEADER = [
    "2026-02-07,Deal Town,Hythe Town,0,2",
    "2026-02-14,Deal Town,Rye Town,2,0",
    "2026-02-21,Lydd Town,Deal Town,1,3",
    "2026-03-07,Deal Town,Erith Town,{}",
    "2026-03-07,Deal Town,Erith Town,{}",
]
WON = "Deal Town beat Erith Town 1-0."
STREAK = WON + " Deal Town has now won {} games in a row."


@pytest.fixture
def written(csv):
    old = csv("Team,Goals,Corners\nHarwich Town,2,7\nColne Rovers,0,2", "teams.csv")

    def write(season, day=None):
        new = [csv("Team,Goals,Corners\nDeal Town,1,4\nErith Town,0,4", "teams.csv")]
        new += [csv(f"Field,Value\nDate,{day}\nVenue,The Oval", "match.csv")] if day else []
        like, results = "Harwich Town beat Colne Rovers 2-0.", csv(HEADER + season)
        return reteller.write(new, like, old, season=results, words=40).text

    return write


def test_a_win_is_not_taken_for_a_later_defeat_by_the_same_score(written):
    with pytest.raises(reteller.TableError, match="the game has no date"):
        written(SEASON.format(",", "1,0"))


def test_an_undated_game_is_found_by_each_teams_own_score(written):
    assert written(SEASON.format("1,0", "1,0")) == STREAK.format("three")


@pytest.mark.parametrize("tonight", [",", "1,0"])
def test_an_undated_game_that_may_be_either_of_two_is_refused(tonight, written):
    with pytest.raises(reteller.TableError, match=r"2026-03-07 and 2026-03-28.*the game's date"):
        written(SEASON.format(tonight, "0,1"))


@pytest.mark.parametrize("day", ["7 March 2026", "2026-03-07", "Sat 7 Mar 2026"])
def test_the_tables_own_date_finds_a_fixture(day, written):
    assert written(SEASON.format(",", "0,1"), day) == STREAK.format("three")


@pytest.mark.parametrize("order", [1, -1], ids=["earliest first", "latest first"])
@pytest.mark.parametrize(
    ("scores", "text"),
    [
        (("1,0", "5,2"), STREAK.format("three")),
        (("5,2", "1,0"), STREAK.format("four")),
        (("5,2", ","), STREAK.format("four")),
        (("2,5", "1,0"), WON),
    ],
)
def test_a_doubleheaders_games_are_told_apart(scores, text, order, written):
    lines = "\n".join(DOUBLEHEADER).format(*scores).splitlines()
    assert written("\n".join(lines[::order]), "7 March 2026") == text


@pytest.mark.parametrize("score", [",", "1,0"])
def test_a_doubleheader_whose_games_look_alike_is_refused(score, written):
    with pytest.raises(reteller.TableError, match="may be this one"):
        written("\n".join(DOUBLEHEADER).format(score, score), "7 March 2026")

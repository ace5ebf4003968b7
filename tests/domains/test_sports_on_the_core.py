"""A sport adds to the core's reading of a match, and changes nothing that the core has settled."""

from pathlib import Path

import pytest

import reteller

JOBS = Path(__file__).parents[2] / "benchmarks" / "jobs" / "sports"
RESULT = "Harwich Town beat Colne Rovers 2-0."
PLAYERS = "Player,Team,Goals\n{},{},{}\n{},{},{}"
RELEASED_STYLE = '''version = 1

[[sentence]]
text = "Harwich Town had 14 efforts."
claims = [{ words = "14", formula = "cell('Harwich Town', column='SH')" }]

[[table]]
name = "teams"
csv = """
Team,Goals,SH,Corners
Harwich Town,2,14,7
Colne Rovers,0,6,2
"""

[example]
text = "Harwich Town had 14 efforts."
'''


@pytest.fixture
def old(csv):
    teams = "Team,Goals,SH,Corners\nHarwich Town,2,14,7\nColne Rovers,0,6,2"
    players = PLAYERS.format("Dan Webb", "Harwich Town", 2, "Tom Ince", "Colne Rovers", 0)
    return [csv(teams, "teams.csv"), csv(players, "players.csv")]


@pytest.fixture
def new(csv):
    teams = "Team,Goals,SH,Corners\nDeal Town,2,17,3\nPort Ellis,1,9,4"
    players = PLAYERS.format("Sam Cole", "Deal Town", 2, "Jo Ray", "Port Ellis", 1)
    return [csv(teams, "teams.csv"), csv(players, "players.csv")]


@pytest.mark.parametrize("column", ["Corners", "Fouls"])
@pytest.mark.parametrize(
    ("said", "margin", "verb"),
    [("thrashed", 2, "thrashed"), ("thrashed", 5, "beat"), ("held off", 2, "held off")],
)
def test_a_margin_is_judged_alike_whether_or_not_the_sport_is_known(
    column, said, margin, verb, csv
):
    old = csv(f"Team,Goals,{column}\nHarwich Town,{margin},7\nColne Rovers,0,2")
    new = csv(f"Team,Goals,{column}\nDeal Town,2,3\nErith Town,0,4")
    report = reteller.write(new, f"Harwich Town {said} Colne Rovers {margin}-0.", old)
    assert report.text == f"Deal Town {verb} Erith Town 2-0."


def test_a_player_is_introduced_where_the_sentence_with_the_name_is_gone(old, new):
    like = f"{RESULT} Dan Webb was booed by the crowd. Webb scored twice."
    text = reteller.write(new, like, old).text
    assert text == "Deal Town beat Port Ellis 2-1. Sam Cole scored twice."


@pytest.mark.parametrize(
    "layout",
    [
        "Stat,{0},{1}\nGoals,{2},{3}\nHT,{4},{5}\nCorners,5,4",
        "Home,Away,HG,AG,HT,Home corners,Away corners\n{0},{1},{2},{3},{4}-{5},5,4",
    ],
)
def test_any_layout_that_the_core_reads_gets_its_stories(layout, csv):
    old = csv(layout.format("Harwich Town", "Colne Rovers", 2, 0, 1, 0))
    new = csv(layout.format("Deal Town", "Port Ellis", 1, 2, 1, 0))
    assert reteller.write(new, RESULT, old).text == (
        "Port Ellis beat Deal Town 2-1. Port Ellis came back from 0-1 down at half-time."
    )


@pytest.mark.parametrize(
    ("job", "story"),
    [
        ("football-club-site", "Saltash Vale won the corner count 6-3."),
        ("hockey-wire", "The Bison went 2-for-5 on the power play."),
    ],
)
def test_the_benchmarks_matches_get_stories(job, story):
    new, old = (sorted((JOBS / job / name).iterdir()) for name in ("new", "old"))
    lead = (JOBS / job / "example.md").read_text().split("\n\n")[:3]
    assert story in reteller.write(new, "\n\n".join(lead), old, words=150).text


def test_a_scorer_who_was_named_is_not_told_again_to_fill_a_space(old, new):
    like = "Goals from Dan Webb gave Harwich Town a 2-0 win over Colne Rovers."
    assert reteller.write(new, like, old, words=60).text.count("Cole") == 1


def test_no_story_rests_on_the_sum_of_some_players(csv):
    teams = csv("Team,Goals,Corners\nDeal Town,2,4\nPort Ellis,1,4", "teams.csv")
    players = csv("Player,Team,Shots\nSam Cole,Deal Town,5\nAl Fry,Deal Town,3", "players.csv")
    old = csv("Team,Goals,Corners\nHarwich Town,2,7\nColne Rovers,0,2", "teams.csv")
    text = reteller.write([teams, players], RESULT, old, words=60).text
    assert text == "Deal Town beat Port Ellis 2-1."


def test_a_stored_formula_finds_its_column_under_the_tables_own_header(csv, tmp_path):
    (style := tmp_path / "style.toml").write_text(RELEASED_STYLE)
    new = csv("Team,Goals,SH,Corners\nHarwich Town,3,19,7\nColne Rovers,1,5,2", "teams.csv")
    report = reteller.write(new, style)
    assert report.text == "Harwich Town beat Colne Rovers 3-1. Harwich Town had 19 efforts."
    assert report.table.grids[0].header == ["Team", "Goals", "SH", "Corners"]


def test_check_reads_a_column_by_its_name_and_cites_its_own_header(new):
    findings = reteller.check("Deal Town had 16 shots.", new).findings
    [wrong] = [finding for finding in findings if finding.verdict == "false"]
    assert (wrong.expected, [cell.column for cell in wrong.cells]) == ("17", ["SH"])


def test_a_style_stores_its_statements_and_writes_as_its_example_does(old, new, tmp_path):
    like = f"{RESULT} Harwich had 14 shots."
    reteller.learn(like, old).save(style := tmp_path / "style.toml")
    assert '{ feat = "14", formula = ' in style.read_text()
    texts = {reteller.write(new, style).text, reteller.write(new, like, old).text}
    assert texts == {"Deal Town beat Port Ellis 2-1. Deal had 17 shots."}

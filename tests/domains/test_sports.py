"""A sport that is only a folder of TOML."""

from pathlib import Path

import pytest

import reteller
from reteller import domains
from reteller.domains.sport.domain import Sport

TEAMS = "Team,G,Sh,2min\nVale Otters,{},{},{}\nDunmore Kites,{},{},{}"
PLAYERS = (
    "Player,Team,G\nIda Holm,Vale Otters,{}\nRia Voss,Vale Otters,{}\nEma Lund,Dunmore Kites,{}"
)
LIKE = (
    "Vale Otters thrashed Dunmore Kites 34-21. Vale Otters had 13 misses and 6 suspensions. "
    "Ida Holm scored 9 goals."
)


@pytest.fixture(autouse=True)
def handball(monkeypatch):
    sport = Sport(Path(__file__).parent / "handball")
    monkeypatch.setattr(domains, "DOMAINS", [*domains.DOMAINS, sport])


@pytest.fixture
def match(csv):
    def files(teams, players):
        return [
            csv(TEAMS.format(*teams), "teams.csv"),
            csv(PLAYERS.format(*players), "players.csv"),
        ]

    return files


@pytest.fixture
def retold(match):
    old = match((34, 47, 6, 21, 44, 3), (9, 4, 7))
    return lambda *new, like=LIKE, **options: reteller.write(match(*new), like, old, **options)


def test_a_predicate_stays_while_its_test_holds(match):
    old, like = match((36, 47, 6, 21, 44, 3), (9, 4, 7)), "Vale ran riot against Dunmore 36-21."
    for goals, verb in [(35, "ran riot against"), (34, "beat")]:
        new = match((goals, 41, 2, 30, 40, 5), (8, 3, 6))
        assert reteller.write(new, like, old).text == f"Vale {verb} Dunmore {goals}-30."


def test_a_derived_measure_and_a_column_go_by_their_names(retold):
    assert "11 misses and 2 suspensions" in retold((30, 41, 2, 18, 40, 5), (8, 3, 6)).text


def test_a_saved_style_keeps_a_derived_measure(match, tmp_path):
    old = match((34, 47, 6, 21, 44, 3), (9, 4, 7))
    reteller.learn(LIKE, old).save(path := tmp_path / "style.toml")
    report = reteller.write(match((30, 41, 2, 18, 40, 5), (8, 3, 6)), path)
    assert "Vale Otters had 11 misses and 2 suspensions." in report.text
    assert "2min" in {cell.column for finding in report.findings for cell in finding.cells}


def test_a_story_is_told_that_the_example_lacked(retold):
    report = retold((30, 41, 2, 18, 40, 5), (8, 3, 12))
    assert "Lund" in report.text
    assert "reached double figures" in report.text
    assert all(report.text[f.start : f.end] == f.text for f in report.findings)


def test_the_result_is_told_where_the_example_had_none(retold):
    text = retold((18, 41, 2, 30, 40, 5), (8, 3, 6), like="Ida Holm scored 9 goals.").text
    assert text.startswith("The Dunmore Kites beat the Vale Otters 30-18. ")


def test_words_fills_the_space_with_lesser_stories(retold):
    assert "Ema Lund scored" in retold((30, 41, 2, 18, 40, 5), (8, 3, 6), words=60).text


def test_check_holds_a_predicate_to_its_test(match):
    findings = reteller.check(
        "Vale thrashed Dunmore.", match((25, 41, 2, 23, 40, 5), (8, 3, 6))
    ).findings
    assert [(f.text, f.expected) for f in findings if f.verdict == "false"] == [
        ("thrashed", "beat")
    ]


def test_goals_alone_could_be_any_sport(csv):
    table = reteller.read_table(csv("Team,Goals\nVale,3\nDunmore,1"))
    assert domains.recognise(table, "Vale won 3-1.") is None
    assert domains.recognise(table, "Vale won the handball final 3-1.")

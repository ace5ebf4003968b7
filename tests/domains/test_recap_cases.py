"""Examples in several voices. A folder without a game takes the packaged one."""

from pathlib import Path

import pytest

import reteller

CASES = Path(__file__).parents[1] / "cases" / "recaps"


@pytest.fixture
def written(game):
    def write(name):
        folder = CASES / name
        table = next((path for path in folder.iterdir() if path.suffix != ".txt"), game)
        report = reteller.write(table, folder / "like.txt")
        assert all(report.text[f.start : f.end] == f.text for f in report.findings)
        assert reteller.check(report.text, table).count("false") == 0
        return report.text

    return write


def test_a_bold_heading_gives_the_result(written):
    text = written("bold-broken-no-result")
    assert text.startswith("**Gulls 106, Foxes 97**\n")
    assert text.count("**") == 2


def test_a_british_voice_is_kept(written):
    text = written("british-voice-lost")
    own = ["top-scored", "whilst", "at the interval", "53 per cent", "rebound count 40-36"]
    assert [words for words in own if words not in text] == []


def test_the_score_is_told_and_no_sum_is_one_players(written):
    text = written("combined-points-and-no-score")
    assert text == (
        "The visiting Port Avery Gulls defeated the Red Hollow Foxes, 106-97, on Friday. "
        "The Gulls recorded 106 points in the win. Guard Nadia Orlov recorded a team-high 31 "
        "points. Port Avery shot 53 percent from the field on the night. The Foxes saw five "
        "players score in double digits, with Cora Lindqvist and Zoe Abara combining for 45 points "
        "in the game. Abara shot 7-of-16 en route to 19 points. Lindqvist wound up leading the "
        "team with 26 points on 9-of-20 shooting from the field."
    )


def test_heads_and_bullets_are_kept(written):
    text = written("double-bullets")
    assert "• •" not in text
    own = ["HOW IT HAPPENED\n•", "INSIDE THE NUMBERS\n•", "53-46 advantage into the locker room"]
    own += ["40-36 edge on the glass", "26 points from its bench"]
    assert [words for words in own if words not in text] == []


def test_overtime_and_a_triple_double_are_told(written):
    text = written("overtime-triple-double-comeback-untold")
    own = ["106-97 in overtime", "triple-double", "31 points", "12 boards", "11 assists"]
    assert [words for words in own if words not in text] == []


def test_a_name_stays_whole(written):
    text = written("st-marys")
    assert text.count("St.") == text.count("Mary's") == text.count("St. Mary's") > 0
    assert "the St. Mary's" not in text.replace("The", "the")
    assert text.startswith("Jake Turner had 31 points")


def test_check_reads_ordinary_sports_english(game):
    findings = reteller.check(CASES / "check-misses-and-false-alarms/recap.txt", game).findings
    false = [finding.text for finding in findings if finding.verdict == "false"]
    assert false == [
        "wire to wire",
        "double overtime",
        "in front of their home fans",
        "12",
        "won",
        "improved to",
    ]
    assert {"26", "19"} <= {finding.text for finding in findings if finding.verdict == "true"}


def test_the_nbas_third_feed_and_its_live_one():
    folder = CASES / "nba-v3"

    def written(*names):
        return reteller.write([folder / name for name in names], folder / "recap.txt").text

    with pytest.raises(reteller.TableError, match="the game isn't over"):
        written("box.json", "summary.json")
    assert "81-70 on Friday" in written("box.json", "final.json")
    assert "Ana Orlov led the Gulls with 41 points" in written("live.json")

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reteller

CASES = Path(__file__).parents[1] / "cases" / "matches"
JOBS = Path(__file__).parents[2] / "benchmarks" / "jobs"


@pytest.fixture(scope="session")
def sheets(csv):
    return lambda *texts: [csv(text, f"sheet{number}.csv") for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "cricket-margin",
            "Belton beat Ashby. Belton made 151 for 3 from 28 overs, and Ashby were bowled out for "
            "150. Jon Ames top-scored with 102 from 80 balls, hitting 12 fours and four sixes. "
            "Sam Cook made 45 for Ashby. Asif Khan took 5 for 21.",
        ),
        (
            "old-team-names-leak-soccer",
            "Brightsea Athletic beat Maldon United 4-1. Ali Musa scored a hat-trick and Joe Finch "
            "also scored for Brightsea, while Rob Kane replied for Maldon. Brightsea had 39% of "
            "possession and were outshot by Maldon 15-11, with six shots on target to Maldon's "
            "four. Brightsea Athletic won three corners. Maldon picked up two yellow cards.",
        ),
        (
            "stale-article-counts-hockey",
            "Oskar Niemi had a hat trick and an assist as the Bemidji Loons beat the Minot Wolves "
            "4-3. Leo Marsh added a goal and one assist for Bemidji. Kyle Berg (2) and Dan Frost "
            "scored for Minot. The Loons were outshot by the Wolves 41-22 and went 0-for-3 on the "
            "power play. Minot took eight penalty minutes.",
        ),
        (
            "stale-home-run-baseball",
            "The Canton Bears beat the Toledo Jays 5-2. Hal Grey went 2-for-4 with two home runs "
            "and three RBIs to lead the Bears. Ed Nash had one hit and scored once. Ben Ruiz led "
            "the Jays with four hits and one RBI. Canton was outhit by Toledo 9-8, and the Jays "
            "committed one error.",
        ),
    ],
)
def test_a_match_between_other_sides(name, expected):
    old, new = (sorted((CASES / name).glob(f"{own}_*.csv")) for own in ("old", "new"))
    text = " ".join(reteller.write(new, CASES / name / "like.txt", old).text.split())
    assert [sentence for sentence in expected.split(". ") if sentence not in text] == []
    before, after = (
        set(re.findall(r"[A-Z][a-z]+", "".join(path.read_text() for path in paths)))
        for paths in (old, new)
    )
    assert [name for name in before - after if name in text] == []


HEADER = "Team,Venue,HT,Goals,Shots,Corners\n"
OLD = HEADER + "Ashby Town,Home,1,4,15,7\nColne Rovers,Away,0,0,8,2\n"
AWAY_WIN = HEADER + "Deal United,Home,1,1,12,3\nErith Borough,Away,0,2,9,3\n"
DRAW = HEADER + "Deal United,Home,0,2,12,3\nErith Borough,Away,0,2,9,6\n"


@pytest.mark.parametrize(
    ("like", "new", "expected"),
    [
        ("Ashby beat Colne 4-0.", DRAW, "Deal drew with Erith 2-2."),
        ("Ashby thrashed Colne 4-0.", AWAY_WIN, "Erith beat Deal 2-1."),
        ("Ashby stunned Colne 4-0.", AWAY_WIN, "Erith beat Deal 2-1."),
        ("Colne lost to Ashby 4-0.", AWAY_WIN, "Deal lost to Erith 2-1."),
        ("Ashby cruised to a 4-0 win over Colne.", DRAW, "Deal earned a 2-2 draw with Erith."),
        (
            "Ashby Town 4 Colne Rovers 0\n\nAshby won 4-0.",
            AWAY_WIN,
            "Deal United 1 Erith Borough 2",
        ),
        ("Ashby won 4-0. The hosts had 15 shots.", AWAY_WIN, "The visitors had nine shots."),
        ("Ashby won 4-0. The winners had 15 shots.", DRAW, "Deal had 12 shots."),
        ("Ashby won 4-0. They led 1-0 at half-time.", AWAY_WIN, "They trailed 1-0 at half-time."),
        ("Ashby won 4-0. They led 1-0 at half-time.", DRAW, "They were level 0-0 at half-time."),
        ("Ashby won 4-0 and outshot Colne 15-8.", AWAY_WIN, "and were outshot by Deal 12-9."),
        ("Colne lost 4-0 at Ashby.", AWAY_WIN, "Deal lost 2-1 at home to Erith."),
        ("Ashby put Colne to the sword in a 4-0 derby romp.", DRAW, "drew with Erith Borough 2-2."),
        ("Ashby put four past Colne in a 4-0 win.", DRAW, "in a 2-2 draw."),
        ("Ashby beat Colne 4-0 to go top.", AWAY_WIN, "Erith beat Deal 2-1."),
        ("Colne slumped to a 4-0 defeat.", AWAY_WIN, "Deal suffered a 2-1 defeat."),
        ("# Derby delight\n\nAshby won 4-0.", AWAY_WIN, "# Erith beat Deal 2-1"),
    ],
)
def test_who_won(write, like, new, expected):
    assert expected in write(like, OLD, new).text


@pytest.mark.parametrize(
    "table",
    [
        "Stat,{} (home),{} (away)\nFinal,{},{}\nShots,{},{}\n",
        "Team,Final,Shots\n{0} (H),{2},{4}\n{1} (A),{3},{5}\n",
    ],
)
def test_a_side_may_have_its_venue_in_its_name(write, table):
    old, new = (
        table.format("Ashby", "Colne", 5, 2, 36, 27),
        table.format("Deal", "Erith", 3, 4, 38, 25),
    )
    text = write("Ashby won 5-2 at home. Shots: 36-27 Ashby.", old, new).text
    assert text == "Erith won 4-3 on the road. Shots: 38-25 Deal."


def test_a_narrow_verb_after_another_goes_by_the_margin(write):
    text = write("Erith rallied to edge Deal 2-1.", AWAY_WIN, OLD).text
    assert text == "Ashby beat Colne 4-0."


@pytest.mark.parametrize(
    "like",
    [
        "Ashby Town beat Colne Rovers 4-0. Ashby had 15 shots. Colne won two corners.",
        "# Prentiss sinks Colne\n\nSam Prentiss scored twice as Ashby beat Colne by two goals.",
        "Deal beat Erith 2-1. Prentiss had a fine game.",
    ],
)
def test_without_the_old_table_no_old_name_is_kept(like, csv):
    text = reteller.write(csv(AWAY_WIN), like).text
    assert not re.search("Ashby|Colne|Prentiss", text)


@pytest.mark.parametrize(
    ("job", "told", "untold"),
    [
        ("football-sunday-email", [], ["Man of the match"]),
        ("football-wire", [], ["79th minutes", "14 attempts."]),
        ("ice-hockey-scout-note", ["Ashgrove won 4-3"], ["Kettleford", "Thibeau", "at home"]),
        ("rugby-league-local-paper", [], ["three to five"]),
        ("softball-county-paper", ["against Varner earned"], []),
    ],
)
def test_whole_reports_keep_nothing_false(job, told, untold):
    folder = JOBS / "matches" / "2" / job
    old, new = (next(folder.glob(f"{own}*")) for own in ("old", "new"))
    text = reteller.write(new, folder / "example.md", old).text
    assert [words for words in told if words not in text] == []
    assert [words for words in untold if words in text] == []


@pytest.mark.parametrize(
    ("like", "stale"),
    [
        ("Ashby beat Colne 4-0 in a bad-tempered derby.", "derby"),
        ("Ashby won 4-0. They never trailed and had 15 shots.", "never"),
        ("Ashby won 4-0. It was their first win since May.", "win"),
        ("Ashby won 4-0. The win leaves Ashby unbeaten.", "leaves"),
        ("Ashby won 4-0. Ashby struck again seven minutes later.", "minutes"),
        ("Ashby won 4-0. Ashby rode their luck, but Colne had 8 shots.", "luck"),
        ('Ashby won 4-0. "We had 15 shots," said the Ashby coach.', "shots"),
    ],
)
def test_what_the_table_does_not_hold_goes(write, like, stale):
    text = write(like, OLD, AWAY_WIN).text
    assert "2-1" in text
    assert not re.search(f"{stale}|Ashby|Colne", text)


def test_a_score_at_the_break_is_not_the_final_one(write):
    old, new = "Team,Goals\nAshby,1\nColne,0\n", "Team,Goals\nDeal,3\nErith,2\n"
    assert write("Ashby won 1-0. It was 1-0 at the break.", old, new).text == "Deal won 3-2."


def test_our_club_keeps_its_part_when_it_loses(sheets):
    def table(opponent, venue, ours, theirs):
        fields = f"Opponent,{opponent}\nH/A,{venue}\nGoals for,{ours}\nGoals against,{theirs}\n"
        return sheets(f"Field,Value\n{fields}")

    like = "We beat Colne 3-1 at home."
    report = reteller.write(table("Deal", "A", 0, 2), like, table("Colne", "H", 3, 1))
    assert report.text == "We lost to Deal 2-0 on the road."


@pytest.mark.parametrize(
    "layout",
    [
        ["Team,Goals,Shots\n{0},{2},{4}\n{1},{3},{5}\n"],
        ["Stat,{0},{1}\nGoals,{2},{3}\nShots,{4},{5}\n"],
        ["{0},Stat,{1}\n{2},Goals,{3}\n{4},Shots,{5}\n"],
        ["Home,Away,HG,AG,Home shots,Away shots\n{0},{1},{2},{3},{4},{5}\n"],
        [
            "Home,{0}\nAway,{1}\nScore,{2}-{3}\nCrowd,90\n",
            "Stat,Home,Away\nShots,{4},{5}\nFouls,1,1\n",
        ],
    ],
)
def test_layouts(sheets, layout):
    old, new = (
        sheets(*(text.format(*values) for text in layout))
        for values in (("Ashby", "Colne", 3, 1, 15, 8), ("Deal", "Erith", 0, 2, 11, 14))
    )
    report = reteller.write(new, "Ashby beat Colne 3-1. Colne had 8 shots.", old)
    assert report.text == "Erith beat Deal 2-0. Deal had 11 shots."
    assert all(finding.cells for finding in report.findings)


TEAMS = "Team,Goals\nAshby,3\nColne,1\n", "Team,Goals\nDeal,4\nErith,0\n"
PLAYERS = (
    "Player,Team,Goals,Assists\nDan Webb,Ashby,2,1\nLuis Prado,Ashby,1,0\nTom Ince,Colne,1,0\n",
    "Player,Team,Goals,Assists\nAl Nye,Deal,3,0\nBo Orr,Deal,1,2\nCy Fox,Erith,0,0\n",
)


@pytest.mark.parametrize(
    ("like", "expected"),
    [
        ("Dan Webb scored twice.", "Al Nye scored three times."),
        ("Striker Dan Webb bagged a brace.", "Al Nye bagged a hat-trick."),
        ("Dan Webb had two goals and an assist.", "Al Nye had three goals."),
        ("Dan Webb and Luis Prado scored for Ashby.", "Al Nye (3) and Bo Orr scored for Deal."),
        ("Dan Webb was booed. Webb scored twice.", "Al Nye scored three times."),
        ("Dan Webb stole the show with two goals.", "Al Nye had three goals."),
        ("Tom Ince replied for Colne.", ""),
    ],
)
def test_people(sheets, like, expected):
    old, new = (sheets(*own) for own in zip(TEAMS, PLAYERS, strict=True))
    report = reteller.write(new, f"Ashby beat Colne 3-1. {like}", old)
    assert report.text == f"Deal beat Erith 4-0. {expected}".strip()


def test_each_goal_is_told_by_what_it_did(sheets):
    old = sheets(
        TEAMS[0],
        "Min,Team,Scorer\n9,Ashby,Jo Day\n30,Colne,Tom Ince\n50,Ashby,Jo Day\n70,Ashby,Al Ray\n",
    )
    new = sheets(
        "Team,Goals\nDeal,2\nErith,1\n",
        "Min,Team,Scorer\n5,Deal,Al Nye\n22,Deal,Bo Orr\n80,Erith,Cy Fox\n",
    )
    like = "Ashby won 3-1. Tom Ince headed an equaliser in the 30th minute."
    assert reteller.write(new, like, old).text.endswith(
        "Bo Orr extended Deal's lead in the 22nd minute."
    )


def test_sets_are_as_many_as_were_played(write):
    header = "Team,Set 1,Set 2,Set 3\n"
    old, new = header + "Ashby,25,25,\nColne,18,21,\n", header + "Deal,25,20,9\nErith,21,25,15\n"
    assert (
        write("Ashby beat Colne 25-18, 25-21.", old, new).text
        == "Erith beat Deal 21-25, 25-20, 15-9."
    )


def test_a_race(write):
    header = "Pos,Name,Club,Time\n"
    old = header + "1,Ann Lee,Bath,32:14\n2,Zoe Kim,Otter,33:02\n3,Meg Ryan,Bath,33:47\n"
    new = header + "1,Nia Cole,Derby,33:41\n2,Eva Roth,Bath,33:44\n3,Una Shaw,Otter,34:29\n"
    like = "Ann Lee of Bath won in 32:14, 48 seconds clear of Zoe Kim. Ryan was third."
    expected = (
        "Nia Cole of Derby won in 33:41, three seconds clear of Eva Roth. Una Shaw was third."
    )
    assert write(like, old, new).text == expected


def test_columns_that_nothing_tells_apart_are_a_question(write):
    header = "Team,Goals,Stat X,Stat Y\n"
    old, new = header + "Ashby,3,44,44\nColne,1,20,21\n", header + "Deal,2,30,50\nErith,0,9,9\n"
    report = write("Ashby beat Colne 3-1. Ashby managed 44.", old, new)
    assert report.text == "Deal beat Erith 2-0."
    assert [answer.result for answer in report.questions[0].answers] == ["30", "50"]


def test_a_table_within_the_report_follows(write):
    like = (
        "Ashby beat Colne 3-1.\n\n| Team | Goals |\n| --- | --- |\n| Ashby | 3 |\n| Colne | 1 |\n"
    )
    assert write(like, *TEAMS).text.endswith("| Deal | 4 |\n| Erith | 0 |\n")


def test_a_table_without_sides_is_refused(write):
    with pytest.raises(reteller.RetellerError, match="has no two sides"):
        write("Ashby beat Colne 3-1.", TEAMS[0], "Shop,Sold\nQuay,5\nMill,7\nElm,1\n")


@pytest.mark.parametrize(
    "job", ["hockey-wire", "football-local-paper", "football-match-league", "golf-leaderboard"]
)
def test_a_saved_style_writes_the_same(job, tmp_path):
    old, new = (next((JOBS / "sports" / job).glob(f"{own}*")) for own in ("old", "new"))
    example = JOBS / "sports" / job / "example.md"
    style = reteller.learn(example, old)
    style.save(tmp_path / "style.toml")
    assert style.differences == []
    saved = reteller.write(new, tmp_path / "style.toml").text
    assert saved == reteller.write(new, example, old).text


@pytest.fixture(scope="module")
def style(sheets):
    like = (
        "Ashby Town claimed a 4-0 win over Colne Rovers. The hosts led 1-0 at the break, but "
        "Colne won two corners. Ashby outshot the visitors 15-8."
    )
    return reteller.learn(like, sheets(OLD))


@settings(max_examples=40)
@given(figures=st.lists(st.integers(0, 3), min_size=8, max_size=8))
def test_any_match_is_told_truly(style, csv, figures):
    rows = "Deal,Home,{},{},{},{}\nErith,Away,{},{},{},{}\n".format(*figures)
    text = reteller.write(csv(HEADER + rows), style).text
    home, away = figures[1], figures[5]
    first, second = ("Deal", "Erith") if home >= away else ("Erith", "Deal")
    outcome = "draw with" if home == away else "win over"
    assert text.startswith(
        f"{first} claimed a {max(home, away)}-{min(home, away)} {outcome} {second}."
    )
    assert not re.search("Ashby|Colne", text)
    assert ("were outshot" in text) == (
        figures[2::4][first == "Erith"] < figures[2::4][first == "Deal"]
    )


@pytest.mark.parametrize(
    ("job", "told", "untold"),
    [
        ("baseball-prep-roundup", ["6-5 at Legion Field", "Norwell committed four errors"], []),
        (
            "field-hockey-coach-note",
            ["Won 3-2. 2-1 down", "Izzy Crowe (2) and Noor Haddad", "7 shots on target, 43%"],
            ["Needless", "from 5"],
        ),
        ("football-club-website-draw", ["set up by Owen Tapp", "their way, eight to three"], []),
        (
            "netball-captains-email",
            ["Subject: Round 6", "Beth top-scored with 22 from 27 (that's 81%)", "five of our 11"],
            ["hen do"],
        ),
        (
            "rugby-local-paper",
            ["second half 18-10", "Hartopp crossed twice", "10 points"],
            ["thumb"],
        ),
        (
            "volleyball-campus-bulletin",
            ["ATHLETICS BULLETIN", "3-2 on the road (20-25,", "improved to 12-4", "hitting .319"],
            ["took the opening set"],
        ),
    ],
)
def test_other_layouts_and_voices(job, told, untold):
    folder = JOBS / "matches" / "1" / job
    old, new = (next(folder.glob(f"{own}*")) for own in ("old", "new"))
    text = reteller.write(new, folder / "example.md", old).text
    assert [words for words in told if words not in text] == []
    assert [words for words in untold if words in text] == []


BOX = "Team,R,H\nAshby,{},9\n{},2,{}\n\nTeam,Batter,AB,H,2B,RBI\nAshby,Al Farr,4,3,1,{}\n"


@pytest.mark.parametrize(
    ("like", "expected"),
    [
        (
            "Al Farr drove in two runs Friday as Ashby won.",
            "Al Farr drove in four runs as Ashby won.",
        ),
        ("The hero was Al Farr, who had two RBIs.", "Al Farr had four RBIs."),
        ("Left fielder Al Farr had two RBIs on his birthday.", "Al Farr had four RBIs."),
        ("Ashby held Colne to five hits.", ""),
    ],
)
def test_what_goes_from_a_sentence(write, like, expected):
    old, new = BOX.format(7, "Colne", 5, 2), BOX.format(6, "Deal", 11, 4)
    text = write(f"Ashby beat Colne 7-2. {like}", old, new).text
    assert text == f"Ashby beat Deal 6-2. {expected}".strip()


def test_a_side_that_kept_wickets_was_not_bowled_out(write):
    table = "Team,Runs,Wickets\nAshby,214,6\nColne,{},{}\n"
    like = "Ashby beat Colne. Colne were bowled out for 167."
    assert write(like, table.format(167, 10), table.format(190, 7)).text.endswith("Colne made 190.")


def test_what_kind_of_win_it_was_is_left_out(csv):
    table = "Team,FT,Tries\n{},{},3\n{},{},2"
    old, new = table.format("Stow", 34, "Brill", 17), table.format("Deal", 23, "Erith", 18)
    like = "Stow claimed a bonus-point victory, beating Brill 34-17."
    text = reteller.write(csv(new), like, csv(old)).text
    assert text == "Deal claimed a victory, beating Erith 23-18."


QUARTERS = "Team,Q1,Q2,Q3,Q4,Total,Draws,PIM\nAshby,{},{},{},{},{},{},{}\nColne,2,2,3,2,9,11,6"
SQUAD = "Player,Team,Goals,SA,GA\nAl Farr,Ashby,{}\nBo Amos,Ashby,{}\nCy Voss,Ashby,{}"


@pytest.mark.parametrize(
    ("like", "text"),
    [
        ("We won three of the four quarters.", "We won two of the four quarters."),
        ("The fourth was our best, at 5-2.", "The first was our best, at 6-2."),
        ("Up 7-4 after two.", "Up 7-4 after two."),
        ("We took 18 of 29 draws.", "We took 12 of 23 draws."),
        ("We had 18 draws to their 11.", "We had 12 draws to their 11."),
        ("Ashby took more penalty minutes, 10 to 6.", "took fewer penalty minutes, 4 to 6."),
        ("Cy Voss stopped 18 of 27 (.667).", "Cy Voss stopped 11 of 20 (.550)."),
        ("Al Farr got nine. The rest came from Bo Amos (5).", "The rest came from Bo Amos (4)."),
    ],
)
def test_what_a_line_score_and_a_squad_imply(like, text, sheets):
    old = sheets(QUARTERS.format(4, 3, 2, 5, 14, 18, 10), SQUAD.format("9,,", "5,,", "0,27,9"))
    new = sheets(QUARTERS.format(6, 1, 1, 3, 11, 12, 4), SQUAD.format("7,,", "4,,", "0,20,9"))
    assert text in reteller.write(new, f"We beat Colne 14-9. {like}", old).text


@pytest.mark.parametrize(
    "table",
    [
        "Date,{} March 2026\nVenue,Park Road\n\n,Ashby,Colne\nGoals,{},1\nShots,9,4",
        "Division 2,{} March 2026,Park Road\n\nTeam,Goals,Shots\nAshby,{},9\nColne,1,4",
        "{} March 2026,Ashby,Colne\nGoals,{},1\nShots,9,4",
    ],
)
def test_the_day_may_be_in_a_field_a_title_or_a_corner(table, write):
    text = write("Ashby beat Colne 3-1 on 7 March.", table.format(7, 3), table.format(21, 2)).text
    assert text == "Ashby beat Colne 2-1 on 21 March."


def test_a_sides_line_may_name_its_keeper(write):
    table = "Team,Goalie,Goals,Saves\nAshby,Al Farr,{},26\nColne,Bo Amos,{},{}"
    like = "Ashby beat Colne 4-2. Bo Amos made 32 saves."
    text = write(like, table.format(4, 2, 32), table.format(3, 1, 39)).text
    assert text == "Ashby beat Colne 3-1. Bo Amos made 39 saves."


@pytest.mark.parametrize(
    ("like", "text"),
    [
        ("Ashby won 4-1 in front of their own supporters.", "Ashby lost 3-2."),
        ("Ashby won 4-1 in Tri-River League play.", "Ashby lost 3-2."),
        (
            "Ashby won 4-1. Ashby put 8 of their 18 shots on target.",
            "8 of their 18 shots on target.",
        ),
    ],
)
def test_a_cut_leaves_no_half_of_a_phrase(like, text, write):
    table = "Team,Goals,Shots,Shots on target\nAshby,{},18,8\nColne,{},15,7"
    assert write(like, table.format(4, 1), table.format(2, 3)).text.endswith(text)

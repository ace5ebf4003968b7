import json
from pathlib import Path

import pytest

import reteller

SHARED = Path(__file__).parents[3] / "shared" / "data" / "box-scores"
LIKE = (
    "The host Lakemont Herons (9-4) defeated the Stonebridge Comets (6-7) 88-79 on Tuesday. "
    "Mina Halloran led the Herons with 24 points and six rebounds. "
    "Sasha Rook scored 22 points for the Comets."
)
RESULT = "The Port Avery Gulls defeated the Red Hollow Foxes 31-20."
PLAYERS = (
    "Ana Orlov led the Gulls with 21 points and nine rebounds. "
    "Dee Marsh scored 12 points for the Foxes."
)
ROWS = [
    ("Ana Orlov", "Port Avery Gulls", 21, 9),
    ("Bo Tran", "Port Avery Gulls", 10, 2),
    ("Dee Marsh", "Red Hollow Foxes", 12, 3),
    ("Eve Soto", "Red Hollow Foxes", 8, 4),
]


def sheet(header, line="{},{},{},{}", rows=ROWS):
    return "\n".join([header, *(line.format(*row) for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Player,Team,Pts,Reb"),
        sheet("Game night\n\nNAME;CLUB;POINTS;REBOUNDS", "{};{};{};{}").upper(),
        sheet("jugadora,equipo,puntos,rebotes"),
        sheet("#,Player,Team,PTS,OREB,DREB", "7,{},{},{},0,{}"),
        'Player,Pts,Reb\nPort Avery Gulls\n"Orlov, Ana",21,9\nBo Tran,10,2\nTotals,31,11\n'
        "Red Hollow Foxes\nDee Marsh,12,3\nEve Soto,8,4\nFay Lund,DNP,",
    ],
)
def test_a_coachs_sheet_leaves_unsaid_what_it_lacks(text, csv):
    assert reteller.write(csv(text), LIKE).text == f"{RESULT} {PLAYERS}"


def test_one_side_alone_has_no_result(csv):
    report = reteller.write(csv(sheet("Player,Pts,Reb", "{0},{2},{3}", ROWS[:2])), LIKE)
    assert "Ana Orlov" in report.text
    assert "21 points and nine rebounds" in report.text
    assert not {"defeated", "side", "Herons", "Comets"} & set(report.text.replace(".", "").split())


def test_a_line_score_and_players_in_separate_files(csv):
    teams = csv("Team,Code,Home,Date,PTS\nGulls,PAG,no,2025-03-14,40\nFoxes,RHF,yes,2025-03-14,20")
    rows = [(name, "PAG" if "Gulls" in team else "RHF", *rest) for name, team, *rest in ROWS]
    text = reteller.write([teams, csv(sheet("Player,Team,Pts,Reb", rows=rows))], LIKE).text
    assert text.startswith("The visiting Gulls defeated the Foxes 40-20 on Friday. Ana Orlov")
    assert reteller.write(teams, LIKE).text == text.partition(" Ana")[0]


def test_a_club_takes_no_article(csv):
    text = sheet("Player,Team,Pts,Reb").replace("Port Avery Gulls", "REAL NORTE")
    assert reteller.write(csv(text), LIKE).text.startswith(
        "Real Norte defeated the Red Hollow Foxes 31-20. Ana Orlov led Real Norte with"
    )


def test_unknown_headers_are_mapped_as_the_error_says(csv, recap):
    path = csv(sheet("Who,Team,Buckets,Glass"))
    with pytest.raises(reteller.TableError, match=r"Who, Buckets, Glass.*--column"):
        reteller.write(path, recap)
    table = reteller.read_table(
        path, columns={"who": "player", "Buckets": "points", "Glass": "REB"}
    )
    assert reteller.write(table, LIKE).text == f"{RESULT} {PLAYERS}"


def test_shots_that_a_spreadsheet_took_for_a_date_are_named(csv):
    with pytest.raises(reteller.TableError, match="has a date, 7-May"):
        reteller.write(csv(sheet("Player,Team,Pts,Reb,FG", "{},{},{},{},7-May")), LIKE)


def test_a_seasons_averages_are_no_game(csv):
    table = csv("Player,Team,PTS,REB\nAna Orlov,Gulls,21.4,9.1\nBo Tran,Gulls,10.2,2.5")
    (finding,) = reteller.check("Ana Orlov had 21.4 points.", table).findings
    assert (finding.verdict, finding.cells[0].sheet) == ("true", "table")


def espn(completed=True):
    sides = [
        ("1", "Port Avery", "Gulls", "away", ROWS[:2]),
        ("2", "Red Hollow", "Foxes", "home", ROWS[2:]),
    ]
    competitors = [
        {
            "team": {"id": n, "location": city, "name": name},
            "homeAway": side,
            "score": sum(r[2] for r in rows),
        }
        for n, city, name, side, rows in sides
    ]
    game = {
        "date": "2025-03-15T02:30Z",
        "status": {"type": {"completed": completed}},
        "competitors": competitors,
    }
    players = [
        {
            "team": {"id": n},
            "statistics": [
                {
                    "names": ["PTS", "REB"],
                    "totals": [],
                    "athletes": [
                        {"athlete": {"displayName": row[0]}, "starter": True, "stats": row[2:]}
                        for row in rows
                    ],
                }
            ],
        }
        for n, *_, rows in sides
    ]
    return json.loads(
        json.dumps({"header": {"competitions": [game]}, "boxscore": {"players": players}})
    )


def test_an_evening_game_in_espns_reply_is_on_its_local_day():
    assert reteller.write(espn(), LIKE).text == (
        f"The visiting Port Avery Gulls defeated the Red Hollow Foxes 31-20 on Friday. {PLAYERS}"
    )
    with pytest.raises(reteller.TableError, match="isn't over"):
        reteller.write(espn(completed=False), LIKE)


def test_a_second_verb_has_the_first_ones_subject(game, recap):
    (finding,) = (f for f in reteller.write(game, recap).findings if f.cells[0].column == "FG_PCT")
    assert finding.cells[0].row == "Gulls"


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the real box scores in ../shared")
@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        ("bbref*BOS*", ["Boston Celtics defeated the Philadelphia 76ers 105-87", "23 points"]),
        ("bbref*PHI*", ["105-87 on Tuesday", "points for the 76ers"]),
        ("espn*", ["visiting Atlanta Dream (30-14)", "88-72 on Wednesday"]),
        ("fiba*players*", ["CD Illapel Basquetbol defeated", "67-51", "24 points"]),
        ("fiba*teams*", ["67-51 on Sunday"]),
        ("*summaryv2*", ["host Cleveland Cavaliers (24-14)", "145-134 in overtime on Monday"]),
        ("*traditionalv2*", ["145-134", "Donovan Mitchell led the Cavaliers with 71 points"]),
        ("*v3*", ["host Cleveland Cavaliers", "DeMar DeRozan scored 44 points"]),
        ("nba*", ["(24-14)", "71 points"]),
    ],
)
def test_real_box_scores(pattern, wanted):
    files = sorted(SHARED.glob(pattern))
    text = reteller.write(files, LIKE).text
    assert [words for words in wanted if words not in text] == []
    assert reteller.check(text, files).passes(strict=True)
